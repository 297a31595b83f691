package name

import (
	"encoding/binary"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

// HashKey folds a name into a word. For up to eight bytes it is the bytes
// themselves, little-endian, so that a tokenizer can load it from the source.
// The loads overlap, which spares a loop.
func HashKey(s string) uint64 {
	switch n := uint(len(s)); {
	case n > 8:
		return unsafeview.Word(s, 0) + 31*unsafeview.Word(s, n/2-4) + 1021*unsafeview.Word(s, n-8)
	case n >= 4:
		b := unsafeview.Bytes(s)
		return uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[n-4:]))<<(8*(n-4))
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)) | uint64(s[n-1])<<(8*(n-1))
	}
	return 0
}

// HashSlot returns the place of a key in a table of 2^bits slots.
func HashSlot(key, multiplier uint64, bits uint) uint64 { return key * multiplier >> (64 - bits) }
