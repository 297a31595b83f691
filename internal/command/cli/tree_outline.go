package cli

import (
	"strconv"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
)

// foldDepth is the depth at which the outline returns to the left margin. Lines
// that grew with the depth would make the output quadratic.
const foldDepth = 32

// writeOutline draws a line for each node, joined by guides.
func writeOutline(w *output, doc *namu.Document) {
	var (
		guides []byte // what the ancestors put before a line
		starts []int  // where each ancestor's guide starts; the root has none
	)
	for n, entering := range visits(doc.Root()) {
		switch {
		case w.err != nil:
			return
		case isIndentation(n):
		case n == doc.Root():
			if entering {
				outlineNode(w, n)
			}
		case entering:
			branch, guide := "├─ ", "│  "
			if isLastShown(n) {
				branch, guide = "└─ ", "   "
			}
			starts = append(starts, len(guides))
			folded := (len(starts) - 1) / foldDepth * foldDepth
			w.setStyle(styleFaint)
			if folded > 0 {
				w.text("+", strconv.Itoa(folded), " ")
			}
			_, _ = w.Write(guides[starts[folded]:])
			w.text(branch)
			w.setStyle(stylePlain)
			outlineNode(w, n)
			guides = append(guides, guide...)
		default:
			last := len(starts) - 1
			guides, starts = guides[:starts[last]], starts[:last]
		}
	}
}

// isIndentation reports whether n is nothing but white space with a line break.
func isIndentation(n namu.Node) bool {
	if n.Kind() != namu.TextNode {
		return false
	}
	text := n.Data()
	return ascii.TrimSpace(text) == "" && strings.Contains(text, "\n")
}

func isLastShown(n namu.Node) bool {
	for n = nextBeside(n); isIndentation(n); {
		n = n.NextSibling()
	}
	return n.IsZero()
}

func nextBeside(n namu.Node) namu.Node {
	if n.Parent().IsZero() {
		return n.Host().FirstChild()
	}
	return n.NextSibling()
}

func outlineNode(w *output, n namu.Node) {
	switch n.Kind() {
	case namu.ElementNode:
		outlineElement(w, n)
	case namu.TextNode:
		w.quoted(n.Data())
	case namu.CommentNode:
		w.styled(styleComment, "#comment ")
		w.quoted(n.Data())
	case namu.ProcessingInstructionNode:
		w.styled(styleComment, "?", n.Name(), " ")
		w.quoted(n.Data())
	case namu.DoctypeNode:
		w.styled(styleComment, "#doctype ", n.Name())
		if public, system := n.Identifiers(); public != "" || system != "" {
			w.text(" ")
			w.quoted(public)
			w.text(" ")
			w.quoted(system)
		}
	case namu.DocumentNode:
		w.styled(styleComment, "#document")
		w.styled(styleFaint, " (", n.Document().Encoding(), ", ", n.Document().Mode().String(), ")")
	default:
		w.styled(styleComment, "#", n.Kind().String())
	}
	if span := n.Span(); !span.IsZero() {
		w.styled(styleFaint, "  ", span.Start.String(), "-", span.End.String())
		if n.Kind() == namu.ElementNode && n.StartTagSpan().IsZero() {
			w.styled(styleFaint, " implied")
		}
	}
	w.line()
}

func outlineElement(w *output, n namu.Node) {
	if prefix := namespacePrefix(n); prefix != "" {
		w.styled(styleFaint, prefix, " ")
	}
	w.styled(styleTag, n.Name())
	for name, value := range n.Attrs() {
		w.styled(styleAttr, " ", name)
		if value != "" {
			w.text("=")
			w.setStyle(styleValue)
			w.quoted(value)
			w.setStyle(stylePlain)
		}
	}
}
