package tree

import (
	"github.com/namu-html/namu/internal/base/name"
)

// Last returns the last child.
func (t *Tree) Last(id ID) ID { return t.Nodes[t.Nodes[id].First].prev }

// Top returns the root of the tree that id is in: its last ancestor, or itself.
func (t *Tree) Top(id ID) ID {
	for t.Nodes[id].Parent != 0 {
		id = t.Nodes[id].Parent
	}
	return id
}

// Prev returns the previous sibling.
func (t *Tree) Prev(id ID) ID {
	if prev := t.Nodes[id].prev; t.Nodes[prev].Next == id {
		return prev
	}
	return 0
}

// Child returns the first child that has this kind.
func (t *Tree) Child(parent ID, kind Kind) ID {
	id := t.Nodes[parent].First
	for id != 0 && t.Nodes[id].Kind != kind {
		id = t.Nodes[id].Next
	}
	return id
}

// Section returns the first child of the html element that has one of two names.
func (t *Tree) Section(local, other name.ID) ID {
	html := &t.Nodes[t.Child(Root, Element)]
	if !html.Is(name.HTML) {
		return 0
	}
	id := html.First
	for id != 0 && !t.Nodes[id].Is(local) && !t.Nodes[id].Is(other) {
		id = t.Nodes[id].Next
	}
	return id
}

// Append makes child, which has no parent, the last child of parent. It is for
// building a tree in tree order; anything else takes Insert.
func (t *Tree) Append(parent, child ID) {
	nodes := t.Nodes
	p, c := &nodes[parent], &nodes[child]
	c.Parent = parent
	if p.First == 0 {
		p.First, c.prev = child, child
		return
	}
	first := &nodes[p.First]
	nodes[first.prev].Next, c.prev, first.prev = child, first.prev, child
}

// AppendNew is Add and then Append in a third fewer steps, for the parser. It
// makes nothing and returns 0 if that would put two text nodes side by side.
func (t *Tree) AppendNew(parent ID, kind Kind, ns Namespace, local name.ID, span Span) ID {
	nodes := t.Nodes
	if len(nodes) == cap(nodes) {
		t.Grow(1)
		return t.AppendNew(parent, kind, ns, local, span)
	}
	id := ID(len(nodes))
	nodes = nodes[:len(nodes)+1]
	n, prev := &nodes[len(nodes)-1], id
	if p := &nodes[parent]; p.First == 0 {
		p.First = id
	} else {
		first := &nodes[p.First]
		prev = first.prev
		last := &nodes[prev]
		if kind == Text && last.Kind == Text {
			return 0
		}
		last.Next, first.prev = id, id
	}
	n.Parent, n.First, n.Next, n.prev = parent, 0, 0, prev
	n.Name, n.Kind, n.NS, n.flags, n.Span = local, kind, ns, 0, span
	t.Nodes = t.Nodes[:len(nodes)]
	return id
}

// Insert puts child, which has no parent, into parent: before a child, or last
// if before is 0.
func (t *Tree) Insert(parent, child, before ID) {
	t.Moves++
	t.Unsort(Root)
	if before == 0 {
		t.Append(parent, child)
	} else {
		t.linkBefore(parent, child, before)
	}
	if t.OnMove != nil {
		t.OnMove(child)
	}
}

func (t *Tree) linkBefore(parent, child, before ID) {
	p, c, b := &t.Nodes[parent], &t.Nodes[child], &t.Nodes[before]
	c.Parent, c.Next, c.prev = parent, before, b.prev
	if p.First == before {
		p.First = child
	} else {
		t.Nodes[b.prev].Next = child
	}
	b.prev = child
}

// Remove takes a node from its parent, if it has one.
func (t *Tree) Remove(id ID) {
	n := &t.Nodes[id]
	if n.Parent == 0 {
		return
	}
	t.Moves++
	t.Unsort(Root)
	p := &t.Nodes[n.Parent]
	if n.Next != 0 {
		t.Nodes[n.Next].prev = n.prev
	} else {
		t.Nodes[p.First].prev = n.prev
	}
	if p.First == id {
		p.First = n.Next
	} else {
		t.Nodes[n.prev].Next = n.Next
	}
	if n.Parent, n.Next, n.prev = 0, 0, 0; t.OnMove != nil {
		t.OnMove(id)
	}
}

// RemoveChildren leaves a node without children.
func (t *Tree) RemoveChildren(id ID) {
	for t.Nodes[id].First != 0 {
		t.Remove(t.Nodes[id].First)
	}
}

// MoveChildren inserts all children of from into parent, as Insert does.
func (t *Tree) MoveChildren(from, parent, before ID) {
	for child := t.Nodes[from].First; child != 0; child = t.Nodes[from].First {
		t.Remove(child)
		t.Insert(parent, child, before)
	}
}

// Encloses reports whether id is ancestor or lies inside it, template contents
// and shadow trees included.
func (t *Tree) Encloses(ancestor, id ID) bool {
	if n := &t.Nodes[ancestor]; n.First == 0 && n.flags&hasContents == 0 {
		return id == ancestor
	}
	for id != 0 && id != ancestor {
		id = t.Above(id)
	}
	return id != 0
}
