package xpath

import (
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// texts serves the string values of elements. Once gathering them one by one has cost
// as much as reading the whole tree, all text is joined, and each is a part of that.
type texts struct {
	work    int
	joined  string
	offsets []int // in joined, by rank
}

// stringValue returns a node's text, or "" for no node.
func (e *evaluation) stringValue(n node) string {
	if n.isAttr() {
		return e.t.Text(e.attr(n).Value)
	}
	id := n.id()
	own := e.nodes.At(id)
	switch first := e.nodes.At(own.First()); {
	case own.First() == 0:
		return e.t.Data(id)
	case first.Kind() == tree.Text && first.Next() == 0:
		return e.t.Text(first.Span())
	case e.texts.work <= e.t.NodeCount():
		return e.gatherText(id)
	case e.texts.offsets == nil:
		e.joinTexts()
	}
	return e.texts.joined[e.texts.offsets[e.numbering.rank[id]]:e.texts.offsets[e.numbering.end[id]]]
}

// Copying this many bytes costs as much as visiting a node.
const bytesPerVisit = 64

func (e *evaluation) gatherText(root tree.ID) string {
	text, last := e.bytes[:0], ""
	for id := e.nodes.At(root).First(); id != 0; id = e.t.Following(id, root) {
		e.texts.work++
		if n := e.nodes.At(id); n.Kind() == tree.Text {
			text, last = append(text, last...), e.t.Text(n.Span())
		}
	}
	if len(text) == 0 {
		return last
	}
	e.bytes = append(text, last...)
	e.texts.work += len(e.bytes) / bytesPerVisit
	return string(e.bytes)
}

func (e *evaluation) joinTexts() {
	numbers, root := e.numbered(), e.root()
	offsets, size := make([]int, len(numbers.ids)+1), 0
	for _, id := range numbers.subtree(root) {
		offsets[numbers.rank[id]] = size
		if n := e.nodes.At(id); n.Kind() == tree.Text {
			size += int(n.Span().Len)
		}
	}
	offsets[numbers.end[root]] = size
	joined := make([]byte, 0, size)
	for _, id := range numbers.subtree(root) {
		if n := e.nodes.At(id); n.Kind() == tree.Text {
			joined = append(joined, e.t.Text(n.Span())...)
		}
	}
	e.texts.joined, e.texts.offsets = unsafeview.String(joined), offsets
}

func (e *evaluation) stringValues(nodes []node) []string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = e.stringValue(n)
	}
	return texts
}
