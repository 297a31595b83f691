package tree

import (
	"slices"
	"unsafe"
)

// MaxScratch is the size in bytes up to which an array is worth keeping for the
// next parse.
const MaxScratch = 8 << 20

// MoveTo hands all that t holds to an empty tree. Parsing fills warm scratch
// arrays and then copies them out at their exact size, which costs less than
// growing or zeroing fresh ones. Only Reset may be called on t afterwards.
func (t *Tree) MoveTo(to *Tree) {
	*to = *t
	to.Nodes = Detach(&t.Nodes)
	to.Attrs = Detach(&t.Attrs)
	to.Extra = Detach(&t.Extra)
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

func tooLarge[T any](scratch []T) bool {
	var item T
	return uintptr(cap(scratch))*unsafe.Sizeof(item) > MaxScratch
}
