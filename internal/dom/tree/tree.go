// Package tree stores the nodes of a document in one pointer-free array.
// Reading never writes. Nothing here checks the DOM's rules: callers do.
package tree

import (
	"github.com/namu-html/namu/internal/base/name"
)

// ID is a node's index. IDs are never reused. Zero is no node, and reads as zeros.
type ID uint32

// Root is the document node, or the fragment that a fragment parse made.
const Root ID = 1

// Kind tells what a node is.
type Kind uint8

// The kinds of node.
const (
	None Kind = iota
	Element
	Text
	Comment
	Instruction
	Doctype
	Document
	Fragment
	ShadowRoot
)

// HasData reports whether a node of this kind has text in its Span.
func (k Kind) HasData() bool { return k-Text <= Instruction-Text }

// IsLeaf reports whether a node of this kind can have no children.
func (k Kind) IsLeaf() bool { return k-Text <= Doctype-Text }

// Mode is a document's quirks mode.
type Mode uint8

// The modes.
const (
	NoQuirks Mode = iota
	LimitedQuirks
	Quirks
)

type flags uint16

const (
	// ownsSpan: no other node refers to this node's text or attributes, and there
	// is room after them up to the next power of two.
	ownsSpan flags = 1 << iota
	hasContents
)

// Node is 32 bytes.
type Node struct {
	Parent, First, Next ID
	// The first child's prev is the last child, which saves a link in every node.
	prev ID
	// Name is an element's local name, an instruction's target or a doctype's name.
	Name  name.ID
	Kind  Kind
	NS    Namespace
	flags flags
	// Span is the text of a node that has data, or a run of Attrs: an element's
	// own, or a doctype's two identifiers. For contents, see Host and ShadowOptions.
	Span Span
}

// Is reports whether n is the HTML element with this name.
func (n *Node) Is(local name.ID) bool { return n.Name == local && n.NS == HTML }

// HTMLName returns the name of an HTML element, and 0 for any other node.
func (n *Node) HTMLName() name.ID {
	if n.NS == HTML {
		return n.Name
	}
	return 0
}

// Tree is a document and every node that was made for it, attached or not.
type Tree struct {
	Store
	Nodes []Node

	Mode      Mode
	Scripting bool // whether noscript holds text
	Origin    Origin

	// Moves counts the calls of Insert and Remove.
	Moves uint
	// OnMove, if set, is called after each of them.
	OnMove func(ID)

	contents   map[ID]ID // of a template, or the shadow root of a host
	namespaces []string  // from store.FirstCustom on

	sorted      ID // Nodes[Root:sorted] are the tree under Root, in tree order
	suspectFrom ID // while parsing: the first node that may be out of order, or 0

	version Version
}

// New returns a tree that holds only a Root of this kind.
func New(kind Kind) *Tree {
	t := new(Tree)
	t.Reset(kind)
	return t
}

// Reset leaves only a Root of this kind. It reuses the memory, so no string
// from the tree may be in use any more.
func (t *Tree) Reset(kind Kind) {
	t.Names.Reset()
	t.Source, t.Extra, t.Attrs, t.Full = "", t.Extra[:0], t.Attrs[:0], false
	t.AttrPositions = t.AttrPositions[:0]
	t.Nodes = append(t.Nodes[:0], Node{}, Node{Kind: kind})
	t.Mode, t.Scripting, t.OnMove = NoQuirks, false, nil
	t.Origin = Origin{Positions: t.Origin.Positions[:0]}
	t.contents, t.namespaces, t.sorted, t.suspectFrom = nil, nil, 0, 0
	t.version.Links.serial = lastSerial.Add(1)
}

// Add makes a node that has no parent yet.
func (t *Tree) Add(kind Kind, ns Namespace, local name.ID, span Span) ID {
	// Filling the node in place is much faster than copying a literal into it.
	id := len(t.Nodes)
	t.Grow(1)
	t.Nodes = append(t.Nodes, Node{})
	n := &t.Nodes[id]
	n.Name, n.Kind, n.NS, n.Span = local, kind, ns, span
	return ID(id)
}

// Grow makes room for n more nodes.
func (t *Tree) Grow(n int) {
	if n > cap(t.Nodes)-len(t.Nodes) {
		t.Nodes = Grow(t.Nodes, n)
	}
}

// AddElement makes an element with a run of attributes, which it may share,
// and gives a template its contents.
func (t *Tree) AddElement(ns Namespace, local name.ID, attrs Span) ID {
	id := t.Add(Element, ns, local, attrs)
	if t.Nodes[id].Is(name.Template) {
		t.addContents(id, Fragment)
	}
	return id
}

// AddDoctype makes a doctype node.
func (t *Tree) AddDoctype(root name.ID, public, system Span) ID {
	run := Span{Off: uint32(len(t.Attrs)), Len: 2}
	t.Attrs = append(t.Attrs, Attr{Value: public}, Attr{Value: system})
	return t.Add(Doctype, NoNamespace, root, run)
}

// Identifiers returns the public and system identifier of a doctype node.
func (t *Tree) Identifiers(doctype ID) (public, system string) {
	ids := t.AttrsIn(t.Nodes[doctype].Span)
	return t.Text(ids[0].Value), t.Text(ids[1].Value)
}

// Name returns the spelling of a node's name.
func (t *Tree) Name(id ID) string { return t.Names.String(t.Nodes[id].Name) }

// Data returns the text of a text, comment or instruction node; else "".
func (t *Tree) Data(id ID) string {
	if n := &t.Nodes[id]; n.Kind.HasData() {
		return t.Text(n.Span)
	}
	return ""
}

// SetData replaces the text of a node that has data.
func (t *Tree) SetData(id ID, data Span) {
	n := &t.Nodes[id]
	n.Span, n.flags = data, n.flags&^ownsSpan
	t.version.Content++
}

// AppendData adds to the text of a node that has data, in amortized linear time.
func (t *Tree) AppendData(id ID, more Span) {
	n := &t.Nodes[id]
	joined, roomy := t.Concat(n.Span, n.flags&ownsSpan != 0, more)
	t.SetData(id, joined)
	if roomy {
		n.flags |= ownsSpan
	}
}
