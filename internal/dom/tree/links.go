package tree

import (
	"github.com/namu-html/namu/internal/base/name"
)

// Last returns the last child.
func (t *Tree) Last(id ID) ID { return t.nodes[t.nodes[id].first].prev }

// Top returns the root of the tree that id is in: its last ancestor, or itself.
func (t *Tree) Top(id ID) ID {
	for t.nodes[id].parent != 0 {
		id = t.nodes[id].parent
	}
	return id
}

// Prev returns the previous sibling.
func (t *Tree) Prev(id ID) ID {
	if prev := t.nodes[id].prev; t.nodes[prev].next == id {
		return prev
	}
	return 0
}

// Child returns the first child that has this kind.
func (t *Tree) Child(parent ID, kind Kind) ID {
	id := t.nodes[parent].first
	for id != 0 && t.nodes[id].kind != kind {
		id = t.nodes[id].next
	}
	return id
}

// Section returns the first child of the html element that has either name, such as body
// or frameset, or 0.
func (t *Tree) Section(local, other name.ID) ID {
	html := &t.nodes[t.Child(Root, Element)]
	if !html.Is(name.HTML) {
		return 0
	}
	id := html.first
	for id != 0 && !t.nodes[id].Is(local) && !t.nodes[id].Is(other) {
		id = t.nodes[id].next
	}
	return id
}

// Append makes child, which has no parent, the last child of parent. It is for
// building a tree in tree order; anything else takes Insert.
func (t *Tree) Append(parent, child ID) {
	nodes := t.nodes
	p, c := &nodes[parent], &nodes[child]
	c.parent = parent
	if p.first == 0 {
		p.first, c.prev = child, child
		return
	}
	first := &nodes[p.first]
	nodes[first.prev].next, c.prev, first.prev = child, first.prev, child
}

// AppendNew is Add and then Append in a third fewer steps, for the parser. It
// makes nothing and returns 0 if that would put two text nodes side by side.
func (t *Tree) AppendNew(parent ID, kind Kind, ns Namespace, local name.ID, span Span) ID {
	nodes := t.nodes
	if len(nodes) == cap(nodes) {
		t.Grow(1)
		return t.AppendNew(parent, kind, ns, local, span)
	}
	id := ID(len(nodes))
	nodes = nodes[:len(nodes)+1]
	n, prev := &nodes[len(nodes)-1], id
	if p := &nodes[parent]; p.first == 0 {
		p.first = id
	} else {
		first := &nodes[p.first]
		prev = first.prev
		last := &nodes[prev]
		if kind == Text && last.kind == Text {
			return 0
		}
		last.next, first.prev = id, id
	}
	n.parent, n.first, n.next, n.prev = parent, 0, 0, prev
	n.name, n.kind, n.ns, n.flags, n.span = local, kind, ns, 0, span
	t.nodes = t.nodes[:len(nodes)]
	return id
}

// Insert puts child, which has no parent, into parent: before a child, or last
// if before is 0.
func (t *Tree) Insert(parent, child, before ID) {
	t.beforeMove(child, parent, before)
	t.Moves++
	t.Unsort(Root)
	if before == 0 {
		t.Append(parent, child)
	} else {
		t.linkBefore(parent, child, before)
	}
}

func (t *Tree) linkBefore(parent, child, before ID) {
	p, c, b := &t.nodes[parent], &t.nodes[child], &t.nodes[before]
	c.parent, c.next, c.prev = parent, before, b.prev
	if p.first == before {
		p.first = child
	} else {
		t.nodes[b.prev].next = child
	}
	b.prev = child
}

// Remove takes a node from its parent, if it has one.
func (t *Tree) Remove(id ID) {
	n := &t.nodes[id]
	if n.parent == 0 {
		return
	}
	t.beforeMove(id, n.parent, n.next)
	t.Moves++
	t.Unsort(Root)
	p := &t.nodes[n.parent]
	if n.next != 0 {
		t.nodes[n.next].prev = n.prev
	} else {
		t.nodes[p.first].prev = n.prev
	}
	if p.first == id {
		p.first = n.next
	} else {
		t.nodes[n.prev].next = n.next
	}
	n.parent, n.next, n.prev = 0, 0, 0
}

// RemoveChildren leaves a node without children.
func (t *Tree) RemoveChildren(id ID) {
	for t.nodes[id].first != 0 {
		t.Remove(t.nodes[id].first)
	}
}

// MoveChildren inserts all children of from into parent, as Insert does.
func (t *Tree) MoveChildren(from, parent, before ID) {
	for child := t.nodes[from].first; child != 0; child = t.nodes[from].first {
		t.Remove(child)
		t.Insert(parent, child, before)
	}
}

// Encloses reports whether ancestor is id or contains it, also through template contents
// and shadow trees.
func (t *Tree) Encloses(ancestor, id ID) bool {
	if n := &t.nodes[ancestor]; n.first == 0 && n.flags&hasContents == 0 {
		return id == ancestor
	}
	for id != 0 && id != ancestor {
		id = t.Above(id)
	}
	return id != 0
}
