package tree

import "strings"

// Following returns the node after id in tree order, or 0 at the end of root's
// subtree. It enters neither template contents nor shadow trees.
func (t *Tree) Following(id, root ID) ID {
	if first := t.nodes[id].first; first != 0 {
		return first
	}
	return t.After(id, root)
}

// After is Following, but passes over the descendants of id.
func (t *Tree) After(id, root ID) ID {
	for ; id != root; id = t.nodes[id].parent {
		if next := t.nodes[id].next; next != 0 {
			return next
		}
	}
	return 0
}

// Extent returns end such that the descendants of id are the nodes from id+1
// up to end, in tree order. Scanning those is several times faster than
// following links. It works for a tree as parsed, until a node is moved.
func (t *Tree) Extent(id ID) (end ID, ok bool) {
	if id >= t.sorted || id == 0 {
		return 0, false
	}
	if id == Root {
		return t.sorted, true
	}
	for t.nodes[id].first != 0 {
		id = t.Last(id)
	}
	return id + 1, true
}

// Sorted reports whether Extent works for id, and so for all its ancestors and
// siblings. Among such nodes a smaller ID comes first in tree order.
func (t *Tree) Sorted(id ID) bool { return id != 0 && id < t.sorted }

// TextContent returns a node's data, or else the text of all its descendants.
func (t *Tree) TextContent(id ID) string {
	if t.nodes[id].kind.HasData() {
		return t.Data(id)
	}
	size, last := 0, ID(0)
	for n := t.nodes[id].first; n != 0; n = t.Following(n, id) {
		if node := &t.nodes[n]; node.kind == Text && node.span.Len > 0 {
			size, last = size+int(node.span.Len), n
		}
	}
	if only := t.Data(last); len(only) == size {
		return only
	}
	var text strings.Builder
	text.Grow(size)
	for n := t.nodes[id].first; n != 0; n = t.Following(n, id) {
		if node := &t.nodes[n]; node.kind == Text {
			text.WriteString(t.Text(node.span))
		}
	}
	return text.String()
}

// AppendDescendants appends the descendants of root in tree order.
func (t *Tree) AppendDescendants(ids []ID, root ID) []ID {
	for id := t.nodes[root].first; id != 0; id = t.Following(id, root) {
		ids = append(ids, id)
	}
	return ids
}
