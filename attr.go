package namu

import (
	"iter"

	"github.com/namu-html/namu/internal/dom/mutation"
)

// Attrs yields an element's attributes in source order, as qualified name
// ("href", "xlink:href") and value. They are those that n has when the loop
// starts, so the loop may change them.
func (n Node) Attrs() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		t, id := n.open()
		for _, attr := range t.SnapshotAttrs(id) {
			// The loop may have given the document to Reuse.
			if n.IsZero() || !yield(t.Names.String(attr.Name), t.Text(attr.Value)) {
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
func (n Node) LookupAttr(name string) (value string, ok bool) { return n.attrValue(n.attrIndex(name)) }

// AttrNS returns the value of the attribute with this namespace and local name,
// as in AttrNS(XLinkNamespace, "href"), or "" if n has none.
func (n Node) AttrNS(namespace, localName string) string {
	value, _ := n.LookupAttrNS(namespace, localName)
	return value
}

// LookupAttrNS is AttrNS, but tells a missing attribute from an empty one.
func (n Node) LookupAttrNS(namespace, localName string) (value string, ok bool) {
	t, id := n.open()
	return n.attrValue(mutation.FindAttrNS(t, id, namespace, localName))
}

// AttrNamespace returns the namespace of the attribute that Attr finds. Most have none.
func (n Node) AttrNamespace(name string) string {
	i := n.attrIndex(name)
	if i < 0 {
		return ""
	}
	t, id := n.open()
	return t.NamespaceURI(t.AttrsOf(id)[i].NS)
}

// SetAttr sets an element's attribute. A new one goes last, and on an HTML
// element its name is lowered. Any value is safe to write out.
func (n Node) SetAttr(name, value string) error {
	t, id := n.open()
	return mutation.SetAttr(t, id, name, value)
}

// SetAttrNS is SetAttr with a namespace, as in SetAttrNS(XLinkNamespace, "xlink:href", url).
func (n Node) SetAttrNS(namespace, qualifiedName, value string) error {
	t, id := n.open()
	return mutation.SetAttrNS(t, id, namespace, qualifiedName, value)
}

// RemoveAttr removes an attribute, if n has it.
func (n Node) RemoveAttr(name string) { n.removeAttr(n.attrIndex(name)) }

// RemoveAttrNS is RemoveAttr by namespace and local name.
func (n Node) RemoveAttrNS(namespace, localName string) {
	t, id := n.open()
	n.removeAttr(mutation.FindAttrNS(t, id, namespace, localName))
}

// attrIndex returns the number of the first attribute with this qualified name, or -1.
func (n Node) attrIndex(name string) int {
	t, id := n.open()
	return mutation.FindAttr(t, id, name)
}

func (n Node) attrValue(i int) (value string, ok bool) {
	if i < 0 {
		return "", false
	}
	t, id := n.open()
	return t.Text(t.AttrsOf(id)[i].Value), true
}

func (n Node) removeAttr(i int) {
	if t, id := n.open(); i >= 0 {
		mutation.RemoveAttr(t, id, i)
	}
}
