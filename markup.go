package namu

import "github.com/namu-html/namu/internal/parser"

// SetInnerHTML replaces n's children, or a template's Content, with markup. That
// is parsed as a browser would inside n, so "<td>" makes a cell in a tr only.
// Markup is not sanitized: for text from outside use [Node.SetTextContent].
// The limits that the document was parsed with apply to each call.
func (n Node) SetInnerHTML(markup string) error {
	t, id := n.open()
	return public(parser.SetInnerHTML(t, id, markup))
}

// SetOuterHTML replaces n with markup, parsed as inside its parent. Afterwards n
// is the old node, without a parent.
func (n Node) SetOuterHTML(markup string) error {
	t, id := n.open()
	return public(parser.SetOuterHTML(t, id, markup))
}

// Where is a place for [Node.InsertAdjacentHTML].
type Where uint8

// The places, named after the element's tags.
const (
	BeforeBegin Where = iota // before the node
	AfterBegin               // before its first child
	BeforeEnd                // after its last child
	AfterEnd                 // after the node
)

// InsertAdjacentHTML parses markup as [Node.SetInnerHTML] does and adds it beside or inside n.
func (n Node) InsertAdjacentHTML(where Where, markup string) error {
	t, id := n.open()
	return public(parser.InsertHTML(t, id, parser.Position(where), markup))
}
