package tree

import (
	"bytes"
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
	if tooLarge(t.Nodes) || tooLarge(t.Attrs) || tooLarge(t.Extra) {
		to.Nodes, to.Attrs, to.Extra = Detach(&t.Nodes), Detach(&t.Attrs), Detach(&t.Extra)
	} else {
		// Join allocates once, and without zeroing.
		block := bytes.Join([][]byte{asBytes(t.Nodes), asBytes(t.Attrs), t.Extra}, nil)
		to.Nodes, block = carve[Node](block, len(t.Nodes))
		to.Attrs, to.Extra = carve[Attr](block, len(t.Attrs))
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

func tooLarge[T any](scratch []T) bool {
	var item T
	return uintptr(cap(scratch))*unsafe.Sizeof(item) > MaxScratch
}

// asBytes and carve let several arrays share one allocation. T holds no
// pointers, and its size is a multiple of the 4 bytes that it is aligned to.
func asBytes[T Node | Attr](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), uintptr(len(items))*unsafe.Sizeof(item))
}

func carve[T Node | Attr](block []byte, n int) (items []T, rest []byte) {
	if n == 0 {
		return nil, block
	}
	items = unsafe.Slice((*T)(unsafe.Pointer(&block[0])), n)
	return items, block[len(asBytes(items)):]
}
