package ascii

import (
	"slices"
	"strings"
	"testing"
)

func TestClasses(t *testing.T) {
	for i := range 256 {
		c := byte(i)
		alpha := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if IsSpace(c) != (strings.IndexByte(Spaces, c) >= 0) || IsAlpha(c) != alpha || IsDigit(c) != ('0' <= c && c <= '9') {
			t.Errorf("byte %#x is in the wrong class", c)
		}
	}
}

func TestOnlyASCIIHasCaseOrIsSpace(t *testing.T) {
	if EqualFold("\u212a", "k") || !EqualFold("DiV", "dIv") || Lower("aÄB") != "aÄb" {
		t.Error("case folding goes beyond ASCII, or misses it")
	}
	if got := slices.Collect(Fields(" a\u00a0b\fc\v ")); !slices.Equal(got, []string{"a\u00a0b", "c\v"}) {
		t.Errorf("Fields = %q", got)
	}
}

func TestWhitespace(t *testing.T) {
	const s = "\f a\r\n B\u00a0\t"
	if TrimSpace(s) != "a\r\n B\u00a0" || TrimSpace(Spaces) != "" || Collapse(s) != "a B\u00a0" {
		t.Errorf("TrimSpace = %q, Collapse = %q", TrimSpace(s), Collapse(s))
	}
	if !HasFieldFold(s, "A") || HasFieldFold(s, "b") || HasFieldFold(s, "") {
		t.Error("HasFieldFold finds a part of a field, or misses a whole one")
	}
}
