package cli

import (
	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// writeTreeJSON writes a document as nested objects, on one line.
func writeTreeJSON(w *output, file string, doc *namu.Document, positions bool) {
	root := doc.Root()
	t, _ := tree.Open(root)
	for n, entering := range visits(root) {
		_, id := tree.Open(n)
		node := t.Node(id)
		switch {
		case w.err != nil:
			return
		case entering:
			b := append(appendLead(w.borrow(), t, id), `{"kind":"`...)
			w.keep(append(append(b, n.Kind().String()...), '"'))
			if n == root {
				w.field("file", file)
				w.field("encoding", doc.Encoding())
				w.field("mode", doc.Mode().String())
			}
			nodeFields(w, n)
			if positions {
				positionFields(w, n)
			}
		case node.First() != 0:
			w.keep(append(w.borrow(), "]}"...))
		case node.Kind().IsLeaf():
			w.keep(append(w.borrow(), '}'))
		default:
			w.keep(append(w.borrow(), `,"children":[]}`...))
		}
	}
	w.line()
}

// appendLead appends what joins a node's object to the one before or around it.
func appendLead(b []byte, t *tree.Tree, id tree.ID) []byte {
	switch parent := t.Node(id).Parent(); {
	case parent != 0 && t.Node(parent).First() != id:
		return append(b, ',')
	case parent != 0:
		return append(b, `,"children":[`...)
	case id == tree.Root:
		return b
	case t.Node(id).Kind() == tree.Kind(namu.ShadowRootNode):
		return append(b, `,"shadowRoot":`...)
	}
	return append(b, `,"content":`...)
}

func nodeFields(w *output, n namu.Node) {
	switch n.Kind() {
	case namu.ElementNode:
		w.field("name", n.Name())
		if prefix := namespacePrefix(n); prefix != "" {
			w.field("namespace", prefix)
		}
		w.attrsField(n)
	case namu.TextNode, namu.CommentNode:
		w.field("data", n.Data())
	case namu.ProcessingInstructionNode:
		w.field("name", n.Name())
		w.field("data", n.Data())
	case namu.DoctypeNode:
		public, system := n.Identifiers()
		w.field("name", n.Name())
		w.field("publicId", public)
		w.field("systemId", system)
	}
}

func positionFields(w *output, n namu.Node) {
	span := n.Span()
	if span.IsZero() {
		return
	}
	w.spanFields(span)
	if n.Kind() == namu.ElementNode {
		tagField(w, "startTag", n.StartTagSpan())
		tagField(w, "endTag", n.EndTagSpan())
	}
}

func tagField(w *output, name string, span namu.Span) {
	if span.IsZero() {
		w.text(`,"`, name, `":null`)
		return
	}
	w.text(`,"`, name, `":[`)
	w.number(span.Start.Offset)
	w.text(",")
	w.number(span.End.Offset)
	w.text("]")
}
