package tree

import (
	"iter"

	"github.com/namu-html/namu/internal/base/name"
)

// Named yields the HTML elements with one of some fixed names among root and
// its descendants, in tree order. The loop must not change the tree.
func (t *Tree) Named(root ID, names ...name.ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		var wanted [name.Known + 1]bool
		for _, local := range names {
			wanted[local] = true
		}
		end, sorted := t.Extent(root)
		for id := root; id != end; {
			if n := &t.nodes[id]; wanted[min(n.name, name.Known)] && n.ns == HTML && !yield(id) {
				return
			}
			if sorted {
				id++
			} else {
				id = t.Following(id, root)
			}
		}
	}
}
