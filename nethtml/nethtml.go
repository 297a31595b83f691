// Package nethtml converts between namu's nodes and those of
// golang.org/x/net/html, so that a program built on that package, cascadia,
// goquery or htmlquery can change its parser and keep the rest.
//
//	root, err := nethtml.Parse(r)                                 // was html.Parse(r)
//	doc, err := nethtml.ParseWith(goquery.NewDocumentFromNode, r) // was goquery.NewDocumentFromReader(r)
//
// [ToNode] and [FromNode] copy a tree from one side to the other, for a program
// that moves over in parts.
package nethtml

import (
	"io"
	"sync"

	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// spares holds documents that were converted, for their memory.
var spares sync.Pool

// Parse replaces [html.Parse]. Like that function it has scripting on, so
// noscript holds text. It decodes the input as [namu.Parse] does, so a page that
// a program has converted to UTF-8 is read so whatever it declares. Options can
// name the encoding, set limits or add hooks.
func Parse(r io.Reader, opts ...namu.Option) (*html.Node, error) {
	spare, _ := spares.Get().(*namu.Document)
	doc, err := namu.Parse(r, append([]namu.Option{namu.Scripting(), namu.Reuse(spare)}, opts...)...)
	if err != nil {
		return nil, err
	}
	root := ToNode(doc.Root())
	if t, _ := tree.Open(doc.Root()); !t.Origin.Settings.HasHooks { // which may have kept the document
		spares.Put(doc)
	}
	return root, nil
}

// ParseWith is Parse, with the root passed through a function such as
// goquery.NewDocumentFromNode.
func ParseWith[T any](wrap func(*html.Node) T, r io.Reader, opts ...namu.Option) (T, error) {
	root, err := Parse(r, opts...)
	if err != nil {
		var none T
		return none, err
	}
	return wrap(root), nil
}
