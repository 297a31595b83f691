package namu

import (
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
)

// CreateElement makes an HTML element that is not yet in the tree. The name is lowered.
func (d *Document) CreateElement(name string) (Node, error) {
	return d.CreateElementNS(HTMLNamespace, name)
}

// CreateElementNS makes an element in a namespace, such as [SVGNamespace].
// As in HTML's syntax, a colon is just a part of the name.
func (d *Document) CreateElementNS(namespace, name string) (Node, error) {
	return d.created(mutation.CreateElement(d.tree(), namespace, name))
}

// CreateTextNode makes a text node. If d is full (see [ErrFull]) it returns the
// zero Node, which cannot be inserted.
func (d *Document) CreateTextNode(text string) Node {
	node, _ := d.created(mutation.CreateText(d.tree(), text))
	return node
}

// CreateComment makes a comment. Text that would end it, such as "-->", is an error.
func (d *Document) CreateComment(text string) (Node, error) {
	return d.created(mutation.CreateComment(d.tree(), text))
}

// CreateProcessingInstruction makes <?target data?>.
func (d *Document) CreateProcessingInstruction(target, data string) (Node, error) {
	return d.created(mutation.CreateInstruction(d.tree(), target, data))
}

// CreateDoctype makes a doctype; today's is ("html", "", ""). Unlike a browser's,
// a document's [Mode] follows when its doctype is inserted, replaced or removed.
func (d *Document) CreateDoctype(name, public, system string) (Node, error) {
	return d.created(mutation.CreateDoctype(d.tree(), name, public, system))
}

// CreateFragment makes an empty fragment. Inserting a fragment moves its children.
func (d *Document) CreateFragment() Node {
	return d.node(d.tree().Add(tree.Fragment, tree.NoNamespace, 0, tree.Span{}))
}

// Import copies a node of another document into d, with all that Clone would
// copy. The copy is not yet in the tree. The other document is only read, and
// the copy does not keep it alive.
func (d *Document) Import(n Node) (Node, error) {
	from, id := n.open()
	return d.created(mutation.Import(d.tree(), from, id))
}

func (d *Document) created(id tree.ID, err error) (Node, error) { return d.node(id), err }

// Clone returns a copy of the tree under Root that shares no memory with d.
//
// A document never frees anything: each new node takes 32 bytes, and each text or
// value that is set takes its length, for as long as the document lives. The clone
// leaves behind removed nodes and replaced text, so a program that keeps changing
// one document calls doc = doc.Clone() now and then. It also leaves behind the
// source, with its positions and parse errors. Nodes of d stay nodes of d.
func (d *Document) Clone() *Document {
	clone := new(Document)
	d.tree().CloneInto(clone.tree())
	return clone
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
		empty := new(Document)
		empty.tree().ResetLike(n.Document().tree())
		return empty.Root()
	}
	return n.clone(false)
}

func (n Node) clone(deep bool) Node {
	if n.IsZero() {
		return n
	}
	t, id := n.open()
	twin, _ := t.Copy(t, id, deep) // only a copy to another tree can fail
	return n.at(twin)
}
