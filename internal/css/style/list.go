package style

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Numbering returns the number of an ol element's first item, the step to the
// next, and how many items it has.
//
// https://html.spec.whatwg.org/#concept-ol-start
func Numbering(t *tree.Tree, ol tree.ID) (first, step, count int) {
	for child := t.Node(ol).First(); child != 0; child = t.Node(child).Next() {
		if t.Node(child).Is(name.Li) {
			count++
		}
	}
	first, step = 1, 1
	if t.HasAttr(ol, name.Reversed) {
		first, step = count, -1
	}
	value, _ := t.Attr(ol, name.Start)
	if start, ok := ascii.Integer(value); ok {
		first = start
	}
	return first, step, count
}
