package name

import (
	"strconv"
	"strings"
	"testing"
)

func TestEveryKnownNameFindsItself(t *testing.T) {
	for id := ID(1); id < Known; id++ {
		s := spellings[id]
		if got := Fixed(s); got != id {
			t.Errorf("Fixed(%q) = %d, want %d", s, got, id)
		}
		isWord := len(s) <= 8 && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz") == ""
		if got, ok := FromWord(HashKey(s)); ok != isWord || ok && got != id {
			t.Errorf("FromWord(%q) = %d, %v, want %d", s, got, ok, id)
		}
	}
	for _, s := range []string{"DIV", "div\x00", "di", "blockquotes"} {
		if id := Fixed(s); id != 0 {
			t.Errorf("Fixed(%q) = %q, want none", s, spellings[id])
		}
	}
}

func TestPoolKeepsIDsAsItGrows(t *testing.T) {
	var pool Pool
	for i := range 1000 {
		if id := pool.Intern("n-" + strconv.Itoa(i)); int(id) != Known+i {
			t.Fatalf("name %d got the ID %d", i, id)
		}
	}
	clone := pool.Clone()
	pool.Reset()
	pool.Intern("overwrites")
	for i := range 1000 {
		s := "n-" + strconv.Itoa(i)
		if id := clone.Find(s); int(id) != Known+i || clone.String(id) != s || pool.Find(s) != 0 {
			t.Fatalf("%s: the clone has the ID %d, the reset pool %d", s, id, pool.Find(s))
		}
	}
}
