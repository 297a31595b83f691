package namu

import (
	"iter"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Parent returns the node that has n as a child.
func (n Node) Parent() Node { return Node{n.ref.Parent()} }

// FirstChild returns n's first child, of any kind.
func (n Node) FirstChild() Node { return Node{n.ref.First()} }

// LastChild returns n's last child, of any kind.
func (n Node) LastChild() Node {
	t, id := n.open()
	return n.at(t.Last(id))
}

// NextSibling returns the node after n, of any kind.
func (n Node) NextSibling() Node { return Node{n.ref.Next()} }

// PreviousSibling returns the node before n, of any kind.
func (n Node) PreviousSibling() Node {
	t, id := n.open()
	return n.at(t.Prev(id))
}

// FirstElementChild returns n's first child that is an element.
func (n Node) FirstElementChild() Node { return n.FirstChild().firstElement(Node.NextSibling) }

// LastElementChild returns n's last child that is an element.
func (n Node) LastElementChild() Node { return n.LastChild().firstElement(Node.PreviousSibling) }

// NextElementSibling returns the nearest element after n.
func (n Node) NextElementSibling() Node { return n.NextSibling().firstElement(Node.NextSibling) }

// PreviousElementSibling returns the nearest element before n.
func (n Node) PreviousElementSibling() Node {
	return n.PreviousSibling().firstElement(Node.PreviousSibling)
}

func (n Node) firstElement(step func(Node) Node) Node {
	for !n.IsZero() && n.Kind() != ElementNode {
		n = step(n)
	}
	return n
}

// Contains reports whether other is n or one of its descendants.
func (n Node) Contains(other Node) bool {
	for !other.IsZero() && other != n {
		other = other.Parent()
	}
	return !other.IsZero()
}

// Ancestors yields n's parent, that node's parent, and so on. It looks up each
// node's parent before it yields the node.
func (n Node) Ancestors() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for ancestor := n.Parent(); !ancestor.IsZero(); {
			next := ancestor.Parent()
			if !yield(ancestor) {
				return
			}
			ancestor = next
		}
	}
}

// ChildNodes yields the children that n has when the loop starts. The loop may
// change the tree.
func (n Node) ChildNodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		t, parent := n.open()
		ids := make([]tree.ID, 0, snapshotRoom)
		for id := t.Node(parent).First(); id != 0; id = t.Node(id).Next() {
			ids = append(ids, id)
		}
		for _, id := range ids {
			if !yield(n.at(id)) {
				return
			}
		}
	}
}

// Children is ChildNodes for elements only.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.ChildNodes() {
			if child.Kind() == ElementNode && !yield(child) {
				return
			}
		}
	}
}

// snapshotRoom is the number of nodes that an iterator notes without allocating.
const snapshotRoom = 32

// Descendants yields, in tree order, the nodes that lie below n when the loop
// starts. The loop may change the tree.
func (n Node) Descendants() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		t, root := n.open()
		// IDs are never reused, so a range of them is a snapshot that costs nothing.
		end, sorted := t.Extent(root)
		i, ids := root+1, []tree.ID(nil)
		if !sorted {
			ids = t.AppendDescendants(make([]tree.ID, 0, snapshotRoom), root)
			i, end = 0, tree.ID(len(ids))
		}
		for ; i < end; i++ {
			id := i
			if !sorted {
				id = ids[i]
			}
			if !yield(n.at(id)) {
				return
			}
		}
	}
}
