package weburl

import (
	"iter"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// Candidate is one image of a srcset attribute.
type Candidate struct {
	URL         string
	Descriptors string // such as "2x"
	Start, End  int    // where the URL starts and the descriptors end
}

// Srcset yields the candidates of a srcset attribute. A URL may hold commas, so
// splitting at them would be wrong.
//
// https://html.spec.whatwg.org/#parsing-a-srcset-attribute
func Srcset(srcset string) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		for start := 0; start < len(srcset); {
			if srcset[start] == ',' || ascii.IsSpace(srcset[start]) {
				start++
				continue
			}
			end := start
			for end < len(srcset) && !ascii.IsSpace(srcset[end]) {
				end++
			}
			c := Candidate{URL: strings.TrimRight(srcset[start:end], ","), Start: start}
			c.End = start + len(c.URL)
			if c.End == end {
				c.End += descriptorsEnd(srcset[end:])
				c.Descriptors = ascii.TrimSpace(srcset[end:c.End])
			}
			if !yield(c) {
				return
			}
			start = c.End
		}
	}
}

// descriptorsEnd finds the first comma outside parentheses.
func descriptorsEnd(s string) int {
	inParens := false
	for i := range len(s) {
		switch c := s[i]; {
		case c == '(' || c == ')':
			inParens = c == '('
		case c == ',' && !inParens:
			return i
		}
	}
	return len(s)
}
