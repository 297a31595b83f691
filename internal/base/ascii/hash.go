package ascii

import (
	"math/bits"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

const ones = 0x0101010101010101

// HashFold returns a hash of s that is the same whatever the case of its letters.
// It is quick but has no seed: use it only where a collision costs a bounded time.
func HashFold(s string) uint32 {
	if len(s) >= 8 {
		return hashLong(s)
	}
	var word uint64
	for i := len(s) - 1; i >= 0; i-- {
		word = word<<8 | uint64(s[i])
	}
	return finishHash(0, word)
}

const multiplier, caseBits = 0x9E3779B97F4A7C15, ones * 0x20

func finishHash(h, word uint64) uint32 {
	h = (h ^ (word | caseBits)) * multiplier
	return uint32((h ^ h>>32) * multiplier >> 32)
}

func hashLong(s string) uint32 {
	h := uint64(len(s))
	for i := 0; i+8 < len(s); i += 8 {
		h = bits.RotateLeft64((h^(unsafeview.Word(s, uint(i))|caseBits))*multiplier, 29)
	}
	return finishHash(h, unsafeview.Word(s, uint(len(s)-8)))
}

// AppendFieldHashes appends the HashFold of each of the Fields of s[start:end].
// It reads a word at a time, so it is faster if s goes on after end.
func AppendFieldHashes[H ~uint32](hashes []H, s string, start, end int) []H {
	for i := start; i < end; i++ {
		first := i
		for i+8 <= len(s) && i < end {
			word := unsafeview.Word(s, uint(i))
			// The lowest bit that is set is in the first byte up to a space.
			low := (word - ones*(' '+1)) &^ word & (ones * 0x80)
			i += bits.TrailingZeros64(low) / 8
			if low != 0 {
				break
			}
		}
		for i < end && !IsSpace(s[i]) {
			i++
		}
		switch length := min(i, end) - first; {
		case length >= 8:
			hashes = append(hashes, H(hashLong(s[first:first+length])))
		case length == 0:
		case first+8 <= len(s):
			hashes = append(hashes, H(finishHash(0, unsafeview.Word(s, uint(first))&(1<<(8*length&63)-1))))
		default:
			hashes = append(hashes, H(HashFold(s[first:first+length])))
		}
	}
	return hashes
}
