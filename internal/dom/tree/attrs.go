package tree

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/name"
)

// AttrsOf returns an element's attributes in source order, for reading only.
func (t *Tree) AttrsOf(id ID) []Attr {
	if n := &t.nodes[id]; n.kind == Element {
		return t.AttrsIn(n.span)
	}
	return nil
}

// SnapshotAttrs is AttrsOf, but later changes to the element do not show in it.
func (t *Tree) SnapshotAttrs(id ID) []Attr {
	attrs := t.AttrsOf(id)
	if t.nodes[id].flags&ownsSpan != 0 {
		return append(attrs[:0:0], attrs...)
	}
	return attrs
}

// Attr returns the value of the first attribute with this qualified name.
func (t *Tree) Attr(id ID, key name.ID) (string, bool) {
	if n := &t.nodes[id]; n.kind == Element {
		return t.AttrIn(n.span, key)
	}
	return "", false
}

// HasAttr reports whether an element has an attribute with this qualified name.
func (t *Tree) HasAttr(id ID, key name.ID) bool {
	_, ok := t.Attr(id, key)
	return ok
}

// LocalName returns an attribute's name without its namespace prefix.
func (t *Tree) LocalName(attr Attr) string {
	qualified := t.Names.String(attr.Name)
	if attr.NS == NoNamespace {
		return qualified
	}
	return qualified[strings.IndexByte(qualified, ':')+1:]
}

// ownAttrs gives an element a run of attributes that no clone shares, with room for size
// of them, so that the caller can change the run in place.
func (t *Tree) ownAttrs(id ID, size uint32) *Span {
	t.beforeChange(id)
	n := &t.nodes[id]
	if n.flags&ownsSpan == 0 || attrRoom(size) > attrRoom(n.span.Len) {
		n.span = t.Relocate(n.span, attrRoom(size))
		n.flags |= ownsSpan
	}
	t.version.Content++
	return &n.span
}

func attrRoom(size uint32) int { return int(Room(uint64(size))) }

// AddAttr gives an element one more attribute.
func (t *Tree) AddAttr(id ID, attr Attr, position AttrPosition) {
	if n := &t.nodes[id]; n.span.Len == 0 && position == (AttrPosition{}) && len(t.AttrPositions) <= len(t.Attrs) {
		// There are no earlier attributes to relocate, and a run of one needs no spare
		// room.
		t.beforeChange(id)
		t.version.Content++
		n.span, n.flags = Span{uint32(len(t.Attrs)), 1}, n.flags|ownsSpan
		if len(t.Attrs) == cap(t.Attrs) {
			t.Attrs = Grow(t.Attrs, 1)
		}
		t.Attrs = append(t.Attrs, attr)
		return
	}
	run := t.ownAttrs(id, t.nodes[id].span.Len+1)
	t.Attrs[run.Off+run.Len] = attr
	t.SetAttrPosition(run.Off+run.Len, position)
	run.Len++
}

// AppendAttr is AddAttr for an element that is being built: no other element
// may have got attributes since this one got its first.
func (t *Tree) AppendAttr(id ID, attr Attr) {
	t.Attrs = append(Grow(t.Attrs, 1), attr)
	run := &t.nodes[id].span
	run.Len++
	run.Off = uint32(len(t.Attrs)) - run.Len
	t.version.Content++
}

// SetAttr replaces an element's attribute number i.
func (t *Tree) SetAttr(id ID, i int, attr Attr) {
	t.AttrsIn(*t.ownAttrs(id, t.nodes[id].span.Len))[i] = attr
}

// RemoveAttr drops an element's attribute number i.
func (t *Tree) RemoveAttr(id ID, i int) {
	run := t.ownAttrs(id, t.nodes[id].span.Len)
	run.Len--
	for at := run.Off + uint32(i); at < run.Off+run.Len; at++ {
		t.CopyAttr(at, at+1)
	}
}

var namespaceURIs = [FirstCustom]string{
	HTML:   "http://www.w3.org/1999/xhtml",
	SVG:    "http://www.w3.org/2000/svg",
	MathML: "http://www.w3.org/1998/Math/MathML",
	XLink:  "http://www.w3.org/1999/xlink",
	XML:    "http://www.w3.org/XML/1998/namespace",
	XMLNS:  "http://www.w3.org/2000/xmlns/",
}

// NamespaceURI returns the URI of a namespace, or "" for none.
func (t *Tree) NamespaceURI(ns Namespace) string {
	if ns < FirstCustom {
		return namespaceURIs[ns]
	}
	return t.namespaces[ns-FirstCustom]
}

// FindNamespace returns the number that a URI has in this tree.
func (t *Tree) FindNamespace(uri string) (Namespace, bool) {
	if i := slices.Index(namespaceURIs[:], uri); i >= 0 {
		return Namespace(i), true
	}
	i := slices.Index(t.namespaces, uri)
	return FirstCustom + Namespace(i), i >= 0
}

// ErrNamespaces is the error for one namespace too many.
var ErrNamespaces = errors.New("a document can use at most 255 namespaces")

// InternNamespace is FindNamespace, but numbers a new URI.
func (t *Tree) InternNamespace(uri string) (Namespace, error) {
	if ns, ok := t.FindNamespace(uri); ok {
		return ns, nil
	}
	next := int(FirstCustom) + len(t.namespaces)
	if next > math.MaxUint8 {
		return 0, ErrNamespaces
	}
	t.namespaces = append(t.namespaces, uri)
	return Namespace(next), nil
}
