package charset

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// These loops decode runs of ordinary characters. Each stops before whatever
// it does not know, and near the end of its input or of the room in dst, where
// its wide loads and stores would not fit.

const (
	wordSize = 8
	stride   = 4 * wordSize
	ones     = 0x0101010101010101
	highBits = 0x80 * ones
)

func loadWord(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// zeroBytes sets the high bit of each zero byte of word, and perhaps of bytes above one.
func zeroBytes(word uint64) uint64 { return (word - ones) &^ word & highBits }

// validPrefix returns the size of the valid UTF-8 that src starts with.
func validPrefix(src []byte) (n int) {
	for n < len(src) {
		if src[n] < utf8.RuneSelf {
			n += simd.ASCIIPrefix(unsafeview.String(src[n:]))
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

// copyASCII copies the ASCII that src starts with, as far as it fits. Both
// hold at least a stride.
func copyASCII(dst, src []byte) int {
	// Between words of prose, a call of the kernel would cost more than it saves.
	for n := 0; n < stride; n += wordSize {
		word := loadWord(src[n:])
		binary.LittleEndian.PutUint64(dst[n:], word)
		if word&highBits != 0 {
			return n + bits.TrailingZeros64(word&highBits)/8
		}
	}
	src = src[:min(len(src), len(dst))]
	return copy(dst, src[:simd.ASCIIPrefix(unsafeview.String(src))])
}

func (t *table) appendSingles(dst, src []byte) (text []byte, n int) {
	out, w := dst[:cap(dst)], len(dst)
	for n+stride <= len(src) && w+2*stride <= len(out) {
		word := (*[wordSize]byte)(src[n:])
		if loadWord(word[:])&highBits == 0 {
			size := copyASCII(out[w:], src[n:])
			n, w = n+size, w+size
			continue
		}
		// Letters and spaces alternate unpredictably, so both take the table.
		room, size := (*[2 * stride]byte)(out[w:]), uint(0)
		put := func(b byte) {
			at := size % stride
			binary.LittleEndian.PutUint32(room[at:at+4], uint32(t.singles[b]))
			size += uint(t.sizes[b])
		}
		put(word[0])
		put(word[1])
		put(word[2])
		put(word[3])
		put(word[4])
		put(word[5])
		put(word[6])
		put(word[7])
		if size >= unmapped {
			break
		}
		n, w = n+wordSize, w+int(size)
	}
	return out[:w], n
}

func (t *table) appendPairs(dst, src []byte) (text []byte, n int) {
	out, w, pairs := dst[:cap(dst)], len(dst), t.pairs
	for n+stride <= len(src) && w+stride <= len(out) {
		in, room := (*[stride]byte)(src[n:]), (*[stride]byte)(out[w:])
		if in[0] < utf8.RuneSelf {
			size := 1
			if room[0] = in[0]; in[1] < utf8.RuneSelf {
				size = copyASCII(out[w:], src[n:])
			}
			n, w = n+size, w+size
			continue
		}
		c := pairs[in[0]&0x7F][in[1]]
		binary.LittleEndian.PutUint32(room[:], uint32(c))
		switch second := pairs[in[2]&0x7F][in[3]]; {
		case !c.hasThreeBytes():
			if c == 0 || c > 0xFFFF { // Four bytes can be two characters, which addText would miscount.
				return out[:w], n
			}
			n, w = n+2, w+2
		case in[2] >= utf8.RuneSelf && second.hasThreeBytes():
			binary.LittleEndian.PutUint32(room[3:], uint32(second))
			n, w = n+4, w+6
		default:
			n, w = n+2, w+3
		}
	}
	return out[:w], n
}

func appendUTF16(dst, src []byte, bigEndian bool) (text []byte, n int) {
	out, w := dst[:cap(dst)], len(dst)
	for n+wordSize <= len(src) && w+wordSize <= len(out) {
		units := loadWord(src[n:])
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
