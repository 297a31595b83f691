package tree

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
)

type flags uint16

const (
	// ownsSpan: no other node refers to this node's text or attributes, and there
	// is room after them up to the next power of two.
	ownsSpan flags = 1 << iota
	hasContents
)

// Node is an entry of a tree's array. It takes 32 bytes and holds no pointers.
type Node struct {
	parent, first, next ID
	// The first child's prev is the last child, which saves a link in every node.
	prev ID
	// name is an element's local name, an instruction's target or a doctype's name.
	name  name.ID
	kind  Kind
	ns    Namespace
	flags flags
	// span is the text of a node that has data, or a run of Attrs: an element's
	// own, or a doctype's two identifiers. For contents, see Host and ShadowOptions.
	span Span
}

// Is reports whether n is the HTML element with this name.
func (n *Node) Is(local name.ID) bool { return n.name == local && n.ns == HTML }

// HTMLName returns the name of an HTML element, and 0 for any other node.
func (n *Node) HTMLName() name.ID {
	if n.ns == HTML {
		return n.name
	}
	return 0
}

// IsVoid reports whether n is an element that has neither children nor an end tag.
func (n *Node) IsVoid() bool { return n.ns == HTML && name.IsVoid(n.name) }

// Parent returns the node's parent, or 0.
func (n *Node) Parent() ID { return n.parent }

// First returns the node's first child, or 0.
func (n *Node) First() ID { return n.first }

// Next returns the node's next sibling, or 0.
func (n *Node) Next() ID { return n.next }

// Name returns an element's local name, an instruction's target or a doctype's name.
func (n *Node) Name() name.ID { return n.name }

// Kind tells what the node is.
func (n *Node) Kind() Kind { return n.kind }

// NS returns an element's namespace.
func (n *Node) NS() Namespace { return n.ns }

// Span returns where the node's text or its run of attributes is stored.
func (n *Node) Span() Span { return n.span }

// IsRawText reports whether the text in an element is written without escaping.
func (t *Tree) IsRawText(id ID) bool {
	n := &t.nodes[id]
	return n.ns == HTML && rawtext.IsVerbatim(n.name, t.Scripting)
}

// Node returns a node for reading. The pointer is good until the tree grows.
func (t *Tree) Node(id ID) *Node { return &t.nodes[id] }

// NodeCount returns the first ID that is not in use.
func (t *Tree) NodeCount() int { return len(t.nodes) }

// NodeRoom returns how many nodes fit without the array growing.
func (t *Tree) NodeRoom() int { return cap(t.nodes) }

// Nodes is a tree's array of nodes, for reading. A loop that holds it in a
// variable need not load it from the tree at each step.
type Nodes struct{ all []Node }

// Nodes returns the array. It is good until the tree grows.
func (t *Tree) Nodes() Nodes { return Nodes{t.nodes} }

// At is Tree.Node.
func (ns Nodes) At(id ID) *Node { return &ns.all[id] }

// Range returns the nodes from start up to end, for reading.
func (ns Nodes) Range(start, end ID) []Node { return ns.all[start:end] }
