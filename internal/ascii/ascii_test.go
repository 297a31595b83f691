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
