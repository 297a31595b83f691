package namu

import "github.com/namu-html/namu/internal/dom/mutation"

// SetInnerHTML replaces n's children, or a template's Content, with markup. That
// is parsed as a browser would inside n, so "<td>" makes a cell in a tr only.
// Markup is not sanitized: for text from outside use [Node.SetTextContent].
func (n Node) SetInnerHTML(markup string) error {
	t, id := n.open()
	return mutation.SetInnerHTML(t, id, markup)
}

// SetOuterHTML replaces n with markup, parsed as inside its parent. Afterwards n
// is the old node, without a parent.
func (n Node) SetOuterHTML(markup string) error {
	t, id := n.open()
	return mutation.SetOuterHTML(t, id, markup)
}

// Where is a place for [Node.InsertAdjacentHTML].
type Where uint8

// The places, named after the element's tags.
const (
	BeforeBegin = Where(mutation.BeforeBegin) // before the node
	AfterBegin  = Where(mutation.AfterBegin)  // before its first child
	BeforeEnd   = Where(mutation.BeforeEnd)   // after its last child
	AfterEnd    = Where(mutation.AfterEnd)    // after the node
)

// InsertAdjacentHTML parses markup as [Node.SetInnerHTML] does and adds it beside or inside n.
func (n Node) InsertAdjacentHTML(where Where, markup string) error {
	t, id := n.open()
	return mutation.InsertHTML(t, id, mutation.Position(where), markup)
}
