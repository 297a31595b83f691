package style

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

func TestPrefixesAgreeWithPatterns(t *testing.T) {
	blank := regexp.MustCompile(`^[ \t\n\r]*`)
	words := regexp.MustCompile(`^([^ \t\n\r]+( [^ \t\n\r]+)*)?`)
	pieces := []string{"a", "word", "longer-than-eight", " ", " ", "         ", "\n", "\t", "\r", "\f", "\x00", "!", "\u00a0", "한"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var text []byte
		for range random.IntN(12) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		s := string(text)
		n := BlankPrefix(s)
		if want := len(blank.FindString(s)); n != want {
			t.Fatalf("BlankPrefix(%q) = %d, want %d", s, n, want)
		}
		if got, want := WordsPrefix(s[n:]), len(words.FindString(s[n:])); got != want {
			t.Fatalf("WordsPrefix(%q) = %d, want %d", s[n:], got, want)
		}
	}
}
