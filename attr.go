package namu

import (
	"iter"
	"slices"

	"github.com/namu-html/namu/internal/ascii"
	"github.com/namu-html/namu/internal/store"
)

// Attrs yields an element's attributes in source order, as qualified name
// ("href", "xlink:href") and value.
func (n Node) Attrs() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		t, id := n.open()
		for _, attr := range t.AttrsOf(id) {
			if !yield(t.Names.String(attr.Name), t.Text(attr.Value)) {
				return
			}
		}
	}
}

// Attr returns the value of an attribute, or "" if n has none of that name. On
// an HTML element the name may be in any case.
func (n Node) Attr(name string) string {
	value, _ := n.LookupAttr(name)
	return value
}

// HasAttr reports whether n has an attribute.
func (n Node) HasAttr(name string) bool { return n.attrIndex(name) >= 0 }

// LookupAttr is Attr, but tells a missing attribute from an empty one.
func (n Node) LookupAttr(name string) (value string, ok bool) {
	i := n.attrIndex(name)
	if i < 0 {
		return "", false
	}
	t, id := n.open()
	return t.Text(t.AttrsOf(id)[i].Value), true
}

// attrIndex returns the number of the first attribute with this qualified name, or -1.
func (n Node) attrIndex(name string) int {
	t, id := n.open()
	if t.Nodes[id].NS == store.HTML {
		name = ascii.Lower(name)
	}
	key := t.Names.Find(name)
	return slices.IndexFunc(t.AttrsOf(id), func(attr store.Attr) bool { return attr.Name == key })
}
