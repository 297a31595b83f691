// Package namehash is the hash function that the generated tables of names share
// with their generators.
package namehash

import (
	"encoding/binary"

	"github.com/namu-html/namu/internal/scan"
)

const slotBits = 14

// Slots is the size of the hash table.
const Slots = 1 << slotBits

// Key folds a name into a word. For up to eight bytes it is the bytes
// themselves, little-endian, so that a tokenizer can load it from the source.
func Key(s string) uint64 {
	if len(s) > 8 {
		b := scan.Bytes(s)
		order := binary.LittleEndian
		return order.Uint64(b) + 31*order.Uint64(b[len(b)/2-4:]) + 1021*order.Uint64(b[len(b)-8:])
	}
	var key uint64
	for i := range len(s) {
		key |= uint64(s[i]) << (8 * i)
	}
	return key
}

// Slot returns the place of a key in the table.
func Slot(key, multiplier uint64) uint64 { return key * multiplier >> (64 - slotBits) }
