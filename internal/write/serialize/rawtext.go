package serialize

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/tree"
)

// hidesEndTag reports whether a script's end tag would be read as more of its text.
func hidesEndTag(t *tree.Tree, script tree.ID) bool {
	return rawtext.ScanScript(t.TextContent(script)) == rawtext.ScriptDoubleEscaped
}

// unclosable returns the element that the tree ends in, if no end tag can close it.
func unclosable(t *tree.Tree) tree.ID {
	id := tree.Root
	for {
		inner := t.Last(id)
		if n := t.Node(inner); n.Is(name.Body) && n.First() == 0 && n.Span().Len == 0 {
			inner = t.Prev(inner) // the end of the input implies this body again
		}
		if inner == 0 {
			inner = t.Contents(id)
		}
		if inner == 0 || t.Node(inner).Kind() == tree.Text {
			break
		}
		id = inner
	}
	n := t.Node(id)
	if n.Is(name.Script) && hidesEndTag(t, id) {
		return id
	}
	if !n.Is(name.Plaintext) {
		return 0
	}
	for child := n.First(); child != 0; child = t.Node(child).Next() {
		if t.Node(child).Kind() != tree.Text {
			return 0
		}
	}
	return id
}
