// Package shapes generates pages for tests: shapes on which time or memory can
// outgrow the input, and tag soup.
package shapes

import (
	"slices"
	"strconv"
	"strings"
)

// Shape is a kind of page that comes in any size.
type Shape struct {
	Name string
	// Pattern is markup in which each {part} is repeated, all equally often, until
	// the page has its size. In a part, # counts up and % counts down. A «part»
	// is repeated up to 500 times, just below the depth at which browsers give up.
	Pattern string
}

// Multiplies reports whether the standard's tree for the shape is so much larger
// than its input that a limit may end the parse.
func (s Shape) Multiplies() bool { return slices.Contains(multiplying, s) }

// Page returns the shape in about this many bytes.
func (s Shape) Page(size int) string {
	pattern := s.Pattern
	for near := min(size/100, 500); strings.Contains(pattern, "«"); {
		before, rest, _ := strings.Cut(pattern, "«")
		part, after, _ := strings.Cut(rest, "»")
		pattern = before + repeat(part, near) + after
	}
	// Every second piece is a part.
	pieces := strings.Split(strings.ReplaceAll(pattern, "}", "{"), "{")
	unit, digits := 0, len(strconv.Itoa(size/10))
	for i, piece := range pieces {
		if i%2 == 0 {
			size -= len(piece)
		} else {
			unit += len(piece) + (digits-1)*(strings.Count(piece, "#")+strings.Count(piece, "%"))
		}
	}
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = repeat(pieces[i], max(size/unit, 1))
	}
	return strings.ReplaceAll(strings.Join(pieces, ""), "♯", "#")
}

func repeat(part string, count int) string {
	if !strings.ContainsAny(part, "#%") {
		return strings.Repeat(part, count)
	}
	var out []byte
	for i := range count {
		for _, c := range []byte(part) {
			switch c {
			case '#':
				out = strconv.AppendInt(out, int64(i), 10)
			case '%':
				out = strconv.AppendInt(out, int64(count-1-i), 10)
			default:
				out = append(out, c)
			}
		}
	}
	return string(out)
}

// All returns every shape.
func All() []Shape {
	return slices.Concat(deep, near, multiplying, formatting, attributes, text, LongTokens, selects, patches, encodings, content)
}
