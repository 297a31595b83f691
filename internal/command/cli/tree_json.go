package cli

import (
	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// writeTreeJSON writes a document as nested objects, on one line.
func writeTreeJSON(w *output, file string, doc *namu.Document) {
	for n, entering := range visits(doc.Root()) {
		switch {
		case w.err != nil:
			return
		case entering:
			w.text(jsonLead(n), `{"kind":"`, n.Kind().String(), `"`)
			if n == doc.Root() {
				w.field("file", file)
				w.field("encoding", doc.Encoding())
				w.field("mode", doc.Mode().String())
			}
			nodeFields(w, n)
			positionFields(w, n)
		case !n.FirstChild().IsZero():
			w.text("]}")
		case canHaveChildren(n):
			w.text(`,"children":[]}`)
		default:
			w.text("}")
		}
	}
	w.line()
}

// jsonLead returns what joins n's object to the one before or around it.
func jsonLead(n namu.Node) string {
	switch {
	case !n.PreviousSibling().IsZero():
		return ","
	case !n.Parent().IsZero():
		return `,"children":[`
	case n.Host().IsZero():
		return ""
	case n.Kind() == namu.ShadowRootNode:
		return `,"shadowRoot":`
	}
	return `,"content":`
}

func canHaveChildren(n namu.Node) bool {
	return !tree.Kind(n.Kind()).IsLeaf()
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
