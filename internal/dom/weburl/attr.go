package weburl

import (
	"iter"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Syntax tells how an attribute holds URLs.
type Syntax uint8

// The syntaxes.
const (
	NoURL Syntax = iota
	Single
	SpaceSeparated
	srcsetSyntax
)

// SyntaxOf returns the syntax of an element's attribute. Besides the standard's
// attributes it knows those that scripts for lazy loading have made common.
func SyntaxOf(t *tree.Tree, element tree.ID, attr string) Syntax {
	n := t.Node(element)
	switch ascii.Lower(attr) {
	case "href", "xlink:href", "src", "action", "formaction", "poster", "cite", "background", "longdesc", "manifest", "data-src":
		return Single
	case "data":
		if n.Is(name.Object) {
			return Single
		}
	case "ping":
		if n.NS() == tree.HTML {
			return SpaceSeparated
		}
	case "srcset", "imagesrcset", "data-srcset":
		return srcsetSyntax
	}
	return NoURL
}

// Attr returns an attribute's value with the URLs in it made absolute.
func (b *Base) Attr(t *tree.Tree, element tree.ID, attr, value string) string {
	syntax := SyntaxOf(t, element, attr)
	if b == nil || syntax == NoURL {
		return value
	}
	var urls []string
	for url, descriptors := range b.URLs(t, element, attr, value) {
		if syntax == Single {
			return url
		}
		urls = append(urls, strings.TrimSuffix(url+" "+descriptors, " "))
	}
	if syntax == srcsetSyntax {
		return strings.Join(urls, ", ")
	}
	return strings.Join(urls, " ")
}

// Rewrite makes the URLs of root and its descendants absolute, in the tree itself.
func (b *Base) Rewrite(t *tree.Tree, root tree.ID) {
	for id := root; id != 0; id = t.Following(id, root) {
		for i, attr := range t.AttrsOf(id) {
			value := t.Text(attr.Value)
			if absolute := b.Attr(t, id, t.Names.String(attr.Name), value); absolute != value {
				attr.Value = t.Store.Add(absolute)
				t.SetAttr(id, i, attr)
			}
		}
	}
}

// URLs yields each URL in an attribute, resolved, and its descriptors if it has any.
func (b *Base) URLs(t *tree.Tree, element tree.ID, attr, value string) iter.Seq2[string, string] {
	return func(yield func(url, descriptors string) bool) { b.eachURL(t, element, attr, value, yield) }
}

func (b *Base) eachURL(t *tree.Tree, element tree.ID, attr, value string, yield func(url, descriptors string) bool) {
	switch SyntaxOf(t, element, attr) {
	case Single:
		if b != nil && t.Node(element).Is(name.Base) { // against itself, a relative path would repeat
			b = b.Fallback()
		}
		if ascii.EqualFold(attr, "href") || ascii.TrimSpace(value) != "" { // an empty src names nothing, not the page
			yield(b.Resolve(value), "")
		}
	case SpaceSeparated:
		for ref := range ascii.Fields(value) {
			if !yield(b.Resolve(ref), "") {
				return
			}
		}
	case srcsetSyntax:
		for ref, descriptors := range Candidates(value) {
			if !yield(b.Resolve(ref), descriptors) {
				return
			}
		}
	}
}
