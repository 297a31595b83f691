package namu

import (
	"fmt"

	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
)

// CreateElement makes an HTML element that is not yet in the tree. The name is lowered.
func (d *Document) CreateElement(name string) (Node, error) {
	t, root := d.node(tree.Root).open()
	if root == 0 {
		return Node{}, errNoDocument
	}
	id, err := mutation.CreateElement(t, tree.HTML, name)
	return d.node(id), err
}

// CreateElementNS makes an element in a namespace, such as [SVGNamespace].
// As in HTML's syntax, a colon is just a part of the name.
func (d *Document) CreateElementNS(namespace, name string) (Node, error) {
	return d.create(func(t *tree.Tree) (tree.ID, error) { return mutation.CreateElementNS(t, namespace, name) })
}

// CreateTextNode makes a text node. If d is full (see [ErrFull]) it returns the
// zero Node, which cannot be inserted.
func (d *Document) CreateTextNode(text string) Node {
	t, root := d.node(tree.Root).open()
	if root == 0 {
		return Node{}
	}
	id, _ := mutation.CreateText(t, text)
	return d.node(id)
}

// CreateComment makes a comment. Text that would end it, such as "-->", is an error.
func (d *Document) CreateComment(text string) (Node, error) {
	return d.create(func(t *tree.Tree) (tree.ID, error) { return mutation.CreateComment(t, text) })
}

// CreateProcessingInstruction makes <?target data?>.
func (d *Document) CreateProcessingInstruction(target, data string) (Node, error) {
	return d.create(func(t *tree.Tree) (tree.ID, error) { return mutation.CreateInstruction(t, target, data) })
}

// CreateDoctype makes a doctype; today's is ("html", "", ""). Unlike a browser's,
// a document's [Mode] follows when its doctype is inserted, replaced or removed.
func (d *Document) CreateDoctype(name, public, system string) (Node, error) {
	return d.create(func(t *tree.Tree) (tree.ID, error) { return mutation.CreateDoctype(t, name, public, system) })
}

// CreateFragment makes an empty fragment. Inserting a fragment moves its children.
func (d *Document) CreateFragment() Node {
	node, _ := d.create(mutation.CreateFragment)
	return node
}

// Import copies a node of another document into d, with all that Clone would
// copy. The copy is not yet in the tree. The other document is only read, and
// the copy does not keep it alive.
func (d *Document) Import(n Node) (Node, error) {
	from, id := n.open()
	return d.create(func(t *tree.Tree) (tree.ID, error) { return mutation.Import(t, from, id) })
}

var errNoDocument = fmt.Errorf("%w: the Document is nil or was reused", ErrKind)

func (d *Document) create(add func(*tree.Tree) (tree.ID, error)) (Node, error) {
	t, root := d.node(tree.Root).open()
	if root == 0 {
		return Node{}, errNoDocument
	}
	id, err := add(t)
	return d.node(id), err
}

// Clone returns a copy of the tree under Root that shares no memory with d.
//
// A document never frees anything: each new node takes 32 bytes, and each text or
// value that is set takes its length, for as long as the document lives. The clone
// leaves behind removed nodes and replaced text, so a program that keeps changing
// one document calls doc = doc.Clone() now and then. It also leaves behind the
// source, with its positions and parse errors. Nodes of d stay nodes of d.
func (d *Document) Clone() *Document {
	if d.Root().IsZero() {
		return nil
	}
	clone := new(tree.Owner)
	d.tree().CloneInto(clone.Tree())
	return documentOf(clone)
}

// Clone returns a copy of n that has no parent, with n's descendants, template
// contents and clonable shadow roots. It adds to n's document, so it counts as a
// change. The copy of a document node is the Root of a [Document.Clone].
func (n Node) Clone() Node {
	if n.Kind() == DocumentNode {
		return n.Document().Clone().Root()
	}
	return n.clone(true)
}

// CloneShallow is Clone without the descendants.
func (n Node) CloneShallow() Node {
	if n.Kind() == DocumentNode {
		empty := new(tree.Owner)
		empty.Tree().ResetLike(n.Document().tree())
		return documentOf(empty).Root()
	}
	return n.clone(false)
}

func (n Node) clone(deep bool) Node {
	if n.IsZero() {
		return Node{}
	}
	t, id := n.open()
	twin, _ := t.Copy(t, id, deep) // only a copy to another tree can fail
	return n.at(twin)
}
