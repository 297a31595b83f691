package weburl

import (
	"iter"
	"strings"

	"github.com/namu-html/namu/internal/ascii"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/store"
	"github.com/namu-html/namu/internal/tree"
)

// Syntax tells how an attribute holds URLs.
type Syntax uint8

// The syntaxes.
const (
	NoURL Syntax = iota
	Single
	SpaceSeparated
	Srcset
)

// SyntaxOf returns the syntax of an element's attribute. Besides the standard's
// attributes it knows those that scripts for lazy loading have made common.
func SyntaxOf(t *tree.Tree, element tree.ID, attr string) Syntax {
	n := &t.Nodes[element]
	switch attr {
	case "href", "xlink:href", "src", "action", "formaction", "poster", "cite", "background", "longdesc", "manifest", "data-src":
		return Single
	case "data":
		if n.Is(name.Object) {
			return Single
		}
	case "ping":
		if n.NS == store.HTML {
			return SpaceSeparated
		}
	case "srcset", "imagesrcset", "data-srcset":
		return Srcset
	}
	return NoURL
}

// Attr returns an attribute's value with the URLs in it made absolute.
func (b *Base) Attr(t *tree.Tree, element tree.ID, attr, value string) string {
	if b == nil {
		return value
	}
	var urls []string
	switch SyntaxOf(t, element, attr) {
	case NoURL:
		return value
	case Single:
		switch {
		case t.Nodes[element].Is(name.Base): // resolving it against itself would repeat a relative path
			return b.own.Resolve(value)
		case attr == "href" || ascii.TrimSpace(value) != "": // an empty src names nothing, not the page
			return b.Resolve(value)
		}
		return value
	case SpaceSeparated:
		for ref := range ascii.Fields(value) {
			urls = append(urls, b.Resolve(ref))
		}
		return strings.Join(urls, " ")
	}
	for ref, descriptors := range Candidates(value) {
		urls = append(urls, strings.TrimSuffix(b.Resolve(ref)+" "+descriptors, " "))
	}
	return strings.Join(urls, ", ")
}

// Candidates yields each URL of a srcset attribute with its descriptors, such
// as "2x". A URL may hold commas, so splitting at them would be wrong.
//
// https://html.spec.whatwg.org/#parsing-a-srcset-attribute
func Candidates(srcset string) iter.Seq2[string, string] {
	return func(yield func(ref, descriptors string) bool) {
		for rest := srcset; ; {
			if rest = strings.TrimLeft(rest, ascii.Spaces+","); rest == "" {
				return
			}
			ref := rest
			if end := strings.IndexAny(rest, ascii.Spaces); end >= 0 {
				ref = rest[:end]
			}
			rest = rest[len(ref):]
			end := 0
			if !strings.HasSuffix(ref, ",") {
				end = descriptorsEnd(rest)
			}
			if !yield(strings.TrimRight(ref, ","), ascii.TrimSpace(rest[:end])) {
				return
			}
			rest = rest[end:]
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
