// Package namehash is the hash function that the generated tables of names share
// with their generators.
package namehash

import (
	"encoding/binary"

	"github.com/namu-html/namu/internal/scan"
)

// Key folds a name into a word. For up to eight bytes it is the bytes
// themselves, little-endian, so that a tokenizer can load it from the source.
// The loads overlap, which spares a loop.
func Key(s string) uint64 {
	switch n := uint(len(s)); {
	case n > 8:
		return scan.Word(s, 0) + 31*scan.Word(s, n/2-4) + 1021*scan.Word(s, n-8)
	case n >= 4:
		b := scan.Bytes(s)
		return uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[n-4:]))<<(8*(n-4))
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)) | uint64(s[n-1])<<(8*(n-1))
	}
	return 0
}

// Slot returns the place of a key in a table of 2^bits slots.
func Slot(key, multiplier uint64, bits uint) uint64 { return key * multiplier >> (64 - bits) }
