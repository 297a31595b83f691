package ascii

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestFieldHashesAreThoseOfTheFields(t *testing.T) {
	pieces := []string{"a", "B", "long-name", "é", " ", " ", "\n", "\t", "\x01", "!", "\x00"}
	random := rand.New(rand.NewPCG(1, 1))
	text := func() (s string) {
		for range random.IntN(10) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 20000 {
		before, s, after := text(), text(), text()
		var want []uint32
		for field := range Fields(s) {
			want = append(want, HashFold(strings.ReplaceAll(Lower(field), "a", "A")))
		}
		if got := AppendFieldHashes([]uint32{}, before+s+after, len(before), len(before+s)); !slices.Equal(got, want) {
			t.Fatalf("%q between %q and %q: got %x, want %x", s, before, after, got, want)
		}
	}
}
