package tree

import (
	"cmp"
	"slices"
	"strings"
)

// Equal reports whether two nodes and their descendants are alike.
//
// https://dom.spec.whatwg.org/#concept-node-equals
func (t *Tree) Equal(id ID, other *Tree, otherID ID) bool {
	return t.equalNode(id, other, otherID) && t.EqualChildren(id, other, otherID)
}

// EqualChildren is Equal for the descendants alone.
func (t *Tree) EqualChildren(root ID, other *Tree, otherRoot ID) bool {
	for a, b := root, otherRoot; ; {
		// With the same links at each step, the two walks stay side by side.
		m, n := &t.nodes[a], &other.nodes[b]
		if (m.first == 0) != (n.first == 0) || a != root && (m.next == 0) != (n.next == 0) {
			return false
		}
		a, b = t.Following(a, root), other.Following(b, otherRoot)
		if a == 0 {
			return true
		}
		if !t.equalNode(a, other, b) {
			return false
		}
	}
}

func (t *Tree) equalNode(a ID, other *Tree, b ID) bool {
	m, n := &t.nodes[a], &other.nodes[b]
	if m.kind != n.kind || t.Name(a) != other.Name(b) || t.NamespaceURI(m.ns) != other.NamespaceURI(n.ns) {
		return false
	}
	switch m.kind {
	case Element:
		return m.span.Len == n.span.Len && slices.Equal(t.sortedAttrs(a), other.sortedAttrs(b))
	case Doctype:
		public, system := t.Identifiers(a)
		otherPublic, otherSystem := other.Identifiers(b)
		return public == otherPublic && system == otherSystem
	}
	return t.Data(a) == other.Data(b)
}

type spelledAttr struct{ namespace, local, value string }

func (t *Tree) sortedAttrs(id ID) []spelledAttr {
	attrs := t.AttrsOf(id)
	spelled := make([]spelledAttr, len(attrs))
	for i, attr := range attrs {
		spelled[i] = spelledAttr{t.NamespaceURI(attr.NS), t.LocalName(attr), t.Text(attr.Value)}
	}
	slices.SortFunc(spelled, func(a, b spelledAttr) int {
		return cmp.Or(strings.Compare(a.local, b.local), strings.Compare(a.namespace, b.namespace))
	})
	return spelled
}
