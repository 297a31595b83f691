package namu

import (
	"github.com/namu-html/namu/internal/dom/tree"
)

// Node is a node of a [Document]. It is a small value: copy it and compare it
// with ==. The zero Node means "none". Reading from it gives zero values, so
// lookups chain without checks.
type Node struct{ ref tree.Ref }

func (n Node) open() (*tree.Tree, tree.ID) { return n.ref.Open() }

func (n Node) at(id tree.ID) Node { return Node{n.ref.At(id)} }

// Kind tells what a node is.
type Kind uint8

// The kinds of node.
const (
	NoNode Kind = iota
	ElementNode
	TextNode
	CommentNode
	ProcessingInstructionNode
	DoctypeNode
	DocumentNode
	FragmentNode
	ShadowRootNode
)

var kindNames = [...]string{
	"none", "element", "text", "comment", "processing-instruction", "doctype", "document", "fragment", "shadow-root",
}

// String returns the kind in lower case, such as "element".
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		k = NoNode
	}
	return kindNames[k]
}

// The namespaces that the parser gives to elements and attributes.
const (
	HTMLNamespace   = "http://www.w3.org/1999/xhtml"
	SVGNamespace    = "http://www.w3.org/2000/svg"
	MathMLNamespace = "http://www.w3.org/1998/Math/MathML"
	XLinkNamespace  = "http://www.w3.org/1999/xlink"
	XMLNamespace    = "http://www.w3.org/XML/1998/namespace"
	XMLNSNamespace  = "http://www.w3.org/2000/xmlns/"
)

// IsZero reports whether n is no node.
func (n Node) IsZero() bool { return n.ref.IsZero() }

// Document returns the document that n was made for, also after n was removed.
func (n Node) Document() *Document { return documentOf(n.ref.Owner()) }

// Kind returns what n is.
func (n Node) Kind() Kind { return Kind(n.ref.Kind()) }

// Name returns an element's local name ("div", "linearGradient"), a processing
// instruction's target or a doctype's name; else "".
func (n Node) Name() string { return n.ref.Name() }

// Namespace returns an element's namespace, such as [HTMLNamespace]; else "".
func (n Node) Namespace() string {
	t, id := n.open()
	return t.NamespaceURI(t.Node(id).NS())
}

// Data returns the text of a text node, comment or processing instruction; else "".
func (n Node) Data() string { return n.ref.Data() }

// TextContent returns n's Data, or else the text of all its descendants joined
// as it stands, scripts and styles included. Package render gives text for people to read.
func (n Node) TextContent() string {
	t, id := n.open()
	return t.TextContent(id)
}

// Identifiers returns a doctype's public and system identifier.
func (n Node) Identifiers() (public, system string) {
	if n.Kind() != DoctypeNode {
		return "", ""
	}
	t, id := n.open()
	return t.Identifiers(id)
}

// IsEqualNode reports whether n and other, which may be of another document, have
// the same kind, name, data and attributes, in any order, and equal children. As
// in the DOM, template contents and shadow trees do not count, and the zero Node
// equals nothing. To ask whether two Nodes are the same one, use ==.
func (n Node) IsEqualNode(other Node) bool {
	t, id := n.open()
	otherTree, otherID := other.open()
	return id != 0 && t.Equal(id, otherTree, otherID)
}

// Content returns the fragment that holds a template element's contents. They
// are not its children, so walks and queries from outside do not meet them.
func (n Node) Content() Node { return n.contents(FragmentNode) }

// ShadowRoot returns an element's shadow root, open or closed. See [ShadowRoots].
func (n Node) ShadowRoot() Node { return n.contents(ShadowRootNode) }

func (n Node) contents(kind Kind) Node {
	t, id := n.open()
	if contents := n.at(t.Contents(id)); contents.Kind() == kind {
		return contents
	}
	return Node{}
}

// Host returns the element whose Content or ShadowRoot n is.
func (n Node) Host() Node {
	t, id := n.open()
	return n.at(t.Host(id))
}
