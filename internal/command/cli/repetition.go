package cli

import (
	"fmt"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Some output repeats parts of a page: a match that lies in another is printed
// again, and each record has the header for its keys. That could be the square
// of the page, so it is limited, counting a node or an attribute as nodeSize bytes.
const (
	freeRepetition = 16 << 20
	timesPage      = 64
	nodeSize       = 8
)

// repetition is how many more bytes of a page may be repeated.
type repetition int64

func repetitionOf(t *tree.Tree) repetition {
	return freeRepetition + timesPage*(repetition(len(t.Source))+nodeSize*repetition(t.NodeCount()))
}

// spend fails past the limit, with a message that says what repeats and what to do.
func (r *repetition) spend(bytes int64, what, remedy string) error {
	if *r -= repetition(bytes); *r >= 0 {
		return nil
	}
	return fmt.Errorf("%s repeat too much: the limit is %d times the page, plus %d MiB (%s)", what, timesPage, freeRepetition>>20, remedy)
}

// sizeOf returns about how much it takes to print a subtree.
func sizeOf(t *tree.Tree, root tree.ID) (size int64) {
	for id := root; id != 0; id = t.FollowingAll(id, root) {
		size += nodeSize
		if n := t.Node(id); n.Kind().HasData() {
			size += int64(n.Span().Len)
		} else if n.Kind() == tree.Element {
			size += int64(len(t.Name(id)))
			for _, attr := range t.AttrsOf(id) {
				size += nodeSize + int64(len(t.LocalName(attr))) + int64(attr.Value.Len)
			}
		}
	}
	return size
}

// spendOnMatch pays for printing a match that lies in another.
func (r *repetition) spendOnMatch(t *tree.Tree, id tree.ID) error {
	return r.spend(sizeOf(t, id), "nested matches", "narrow the selector, or use --first")
}
