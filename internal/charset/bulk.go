package charset

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/scan"
)

// These loops decode runs of ordinary characters. Each stops before whatever
// it does not know, and near the end of its input or of the room in dst, where
// its wide loads and stores would not fit.

const (
	wordSize = 8
	highBits = 0x8080808080808080
)

// validPrefix returns the size of the valid UTF-8 that src starts with.
func validPrefix(src []byte) (n int) {
	for n < len(src) {
		if src[n] < utf8.RuneSelf {
			n += scan.ASCIIPrefix(scan.String(src[n:]))
			continue
		}
		_, size := utf8.DecodeRune(src[n:])
		if size == 1 {
			break
		}
		n += size
	}
	return n
}

// copyASCII copies the ASCII that src starts with, as far as it fits.
func copyASCII(dst, src []byte) int {
	src = src[:min(len(src), len(dst))]
	return copy(dst, src[:scan.ASCIIPrefix(scan.String(src))])
}

func (t *table) appendSingles(dst, src []byte) (text []byte, n int) {
	out, w := dst[:cap(dst)], len(dst)
	for n+wordSize <= len(src) && w+4*wordSize <= len(out) {
		word := (*[wordSize]byte)(src[n:])
		if binary.LittleEndian.Uint64(word[:])&highBits == 0 {
			size := copyASCII(out[w:], src[n:])
			n, w = n+size, w+size
			continue
		}
		// Letters and spaces alternate unpredictably, so both take the table.
		for _, b := range word {
			c := t.singles[b]
			if c == 0 {
				return out[:w], n
			}
			binary.LittleEndian.PutUint32(out[w:], uint32(c))
			n, w = n+1, w+c.size()
		}
	}
	return out[:w], n
}

func (t *table) appendPairs(dst, src []byte) (text []byte, n int) {
	out, w, pairs := dst[:cap(dst)], len(dst), t.pairs
	for n+wordSize <= len(src) && w+wordSize <= len(out) {
		word := binary.LittleEndian.Uint64(src[n:])
		switch {
		case word&0x80 != 0:
			c := pairs[word&0x7F][byte(word>>8)]
			if c == 0 {
				return out[:w], n
			}
			binary.LittleEndian.PutUint32(out[w:], uint32(c))
			n, w = n+2, w+c.size()
		case word&highBits != 0:
			binary.LittleEndian.PutUint64(out[w:], word)
			size := bits.TrailingZeros64(word&highBits) >> 3
			n, w = n+size, w+size
		default:
			size := copyASCII(out[w:], src[n:])
			n, w = n+size, w+size
		}
	}
	return out[:w], n
}

func appendUTF16(dst, src []byte, bigEndian bool) (text []byte, n int) {
	out, w := dst[:cap(dst)], len(dst)
	for n+wordSize <= len(src) && w+wordSize <= len(out) {
		units := binary.LittleEndian.Uint64(src[n:])
		if bigEndian {
			const lowBytes = 0x00FF00FF00FF00FF
			units = units>>8&lowBytes | units&lowBytes<<8
		}
		if units&0xFF80FF80FF80FF80 == 0 {
			units |= units >> 8
			binary.LittleEndian.PutUint32(out[w:], uint32(units&0xFFFF|units>>32<<16))
			n, w = n+wordSize, w+wordSize/2
			continue
		}
		r := rune(units & 0xFFFF)
		if utf16.IsSurrogate(r) {
			break
		}
		n, w = n+2, w+utf8.EncodeRune(out[w:], r)
	}
	return out[:w], n
}
