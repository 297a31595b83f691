package tree

import (
	"bytes"
	"slices"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

// MaxScratch is the size in bytes up to which an array is worth keeping for the
// next parse.
const MaxScratch = 8 << 20

// MoveTo hands all that t holds to an empty tree. Parsing fills warm scratch
// arrays and then copies them out at their exact size, which costs less than
// growing or zeroing fresh ones. Only Reset may be called on t afterwards.
func (t *Tree) MoveTo(to *Tree) {
	*to = *t
	if tooLarge(t.nodes) || tooLarge(t.Attrs) || tooLarge(t.Extra) {
		to.nodes, to.Attrs, to.Extra = Detach(&t.nodes), Detach(&t.Attrs), Detach(&t.Extra)
	} else {
		// Join allocates once, and without zeroing. Nodes and attributes hold no
		// pointers, and their sizes are multiples of their alignment.
		block := bytes.Join([][]byte{unsafeview.AsBytes(t.nodes), unsafeview.AsBytes(t.Attrs), t.Extra}, nil)
		to.nodes, block = unsafeview.Carve[Node](block, len(t.nodes))
		to.Attrs, to.Extra = unsafeview.Carve[Attr](block, len(t.Attrs))
	}
	to.AttrPositions = Detach(&t.AttrPositions)
	to.Origin.Positions = Detach(&t.Origin.Positions)
	to.Names = t.Names.Clone()
}

// Detach returns the items of a scratch array in memory of their own: a copy,
// or the array itself if it is too large to keep.
func Detach[T any](scratch *[]T) []T {
	items := *scratch
	if len(items) == 0 {
		return nil
	}
	if tooLarge(items) {
		if *scratch = nil; len(items) > cap(items)/2 {
			return items
		}
	}
	return slices.Clone(items)
}

func tooLarge[T any](scratch []T) bool { return cap(scratch)*unsafeview.SizeOf[T]() > MaxScratch }
