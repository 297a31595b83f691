// Package tree stores the nodes of a document in one pointer-free array.
// Only this package writes to it, so Version sees every change. Reading never
// writes. Nothing here checks the DOM's rules: callers do.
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

// Tree is a document and every node that was made for it, attached or not.
type Tree struct {
	Store
	nodes []Node

	Mode      Mode
	Scripting bool // whether noscript holds text
	Origin    Origin

	// Moves counts the calls of Insert and Remove.
	Moves uint

	contents   map[ID]ID // of a template, or the shadow root of a host
	namespaces []string  // the URIs from FirstCustom on

	sorted       ID // nodes[Root:sorted] are the tree under Root, in tree order
	unsortedFrom ID // while parsing: the first node that may be out of order, or 0

	version  Version
	memos    memos
	journal  journal
	unedited unedited

	selectedcontents selectedcontents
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
	t.nodes = append(t.nodes[:0], Node{}, Node{kind: kind})
	t.Mode, t.Scripting = NoQuirks, false
	t.Origin = Origin{Positions: t.Origin.Positions[:0]}
	t.contents, t.namespaces, t.sorted, t.unsortedFrom = nil, nil, 0, 0
	t.memos, t.journal, t.unedited = memos{}, journal{}, unedited{}
	t.selectedcontents = selectedcontents{}
	t.version.Links.serial = lastSerial.Add(1)
}

// Add makes a node that has no parent yet.
func (t *Tree) Add(kind Kind, ns Namespace, local name.ID, span Span) ID {
	// Filling the node in place is much faster than copying a literal into it.
	id := len(t.nodes)
	t.Grow(1)
	t.nodes = append(t.nodes, Node{})
	n := &t.nodes[id]
	n.name, n.kind, n.ns, n.span = local, kind, ns, span
	return ID(id)
}

// Grow makes room for n more nodes.
func (t *Tree) Grow(n int) {
	if n > cap(t.nodes)-len(t.nodes) {
		t.nodes = Grow(t.nodes, n)
	}
}

// AddElement makes an element with a run of attributes, which it may share,
// and gives a template its contents.
func (t *Tree) AddElement(ns Namespace, local name.ID, attrs Span) ID {
	id := t.Add(Element, ns, local, attrs)
	if t.nodes[id].Is(name.Template) {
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
	ids := t.AttrsIn(t.nodes[doctype].span)
	return t.Text(ids[0].Value), t.Text(ids[1].Value)
}

// Name returns the spelling of a node's name.
func (t *Tree) Name(id ID) string { return t.Names.String(t.nodes[id].name) }

// Data returns the text of a text, comment or instruction node; else "".
func (t *Tree) Data(id ID) string {
	if n := &t.nodes[id]; n.kind.HasData() {
		return t.Text(n.span)
	}
	return ""
}

// SetData replaces the text of a node that has data.
func (t *Tree) SetData(id ID, data Span) {
	t.beforeChange(id)
	n := &t.nodes[id]
	n.span, n.flags = data, n.flags&^ownsSpan
	t.version.Content++
}

// AppendData adds to the text of a node that has data, in amortized linear time.
func (t *Tree) AppendData(id ID, more Span) {
	n := &t.nodes[id]
	joined, roomy := t.Concat(n.span, n.flags&ownsSpan != 0, more)
	t.SetData(id, joined)
	if roomy {
		n.flags |= ownsSpan
	}
}
