package simd

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

// A byte's classes lie 16 bits apart, so that shifting and adding those of 16
// bytes builds a piece of all three bitmaps in one word.
const (
	endsText uint64 = 1 << (16 * iota)
	endsValue
	endsName
)

var classes = [256]uint64{
	0:    endsText | endsValue | endsName,
	'\r': endsText | endsValue | endsName,
	'&':  endsText | endsValue,
	'<':  endsText | endsName,
	'"':  endsValue | endsName,
	'\'': endsValue | endsName,
	'\t': endsName,
	'\n': endsName,
	'\f': endsName,
	' ':  endsName,
	'/':  endsName,
	'=':  endsName,
	'>':  endsName,
}

func classifyPortable(w *Window, s string) {
	b := unsafeview.Bytes(s)
	var tail [16]byte
	for at := 0; at <= WindowSize/8; at += 2 {
		block := &tail
		if len(b) >= len(block) {
			block, b = (*[16]byte)(b), b[16:]
		} else {
			copy(tail[:], b)
		}
		marks := classesOf4(block[0:]) + classesOf4(block[4:])<<4 + classesOf4(block[8:])<<8 + classesOf4(block[12:])<<12
		binary.LittleEndian.PutUint16(w.Text[at:at+2], uint16(marks))
		binary.LittleEndian.PutUint16(w.Value[at:at+2], uint16(marks>>16))
		binary.LittleEndian.PutUint16(w.Name[at:at+2], uint16(marks>>32))
		if block == &tail {
			return
		}
	}
}

func classesOf4(b []byte) uint64 {
	return classes[b[0]] + 2*classes[b[1]] + 4*(classes[b[2]]+2*classes[b[3]])
}

func rawTextPortable(s string) (n int, dirty bool) {
	for ; ; n++ {
		i := strings.IndexByte(s[n:], '<')
		if i < 0 {
			n = len(s)
			break
		}
		n += i
		if n+1 == len(s) || s[n+1] == '/' || s[n+1] == '!' {
			break
		}
	}
	return n, strings.IndexByte(s[:n], '\r') >= 0 || strings.IndexByte(s[:n], 0) >= 0
}

func asciiPrefixPortable(s string) int {
	const highBits = 0x8080808080808080
	b := unsafeview.Bytes(s)
	for len(b) >= 32 && (word(b)|word(b[8:])|word(b[16:])|word(b[24:]))&highBits == 0 {
		b = b[32:]
	}
	for ; len(b) >= 8; b = b[8:] {
		if high := word(b) & highBits; high != 0 {
			return len(s) - len(b) + bits.TrailingZeros64(high)/8
		}
	}
	for len(b) > 0 && b[0] < utf8.RuneSelf {
		b = b[1:]
	}
	return len(s) - len(b)
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

var escapes = [256]byte{'&': 1, '<': 1, '>': 1, '"': 1, '\r': 1, 0xC2: 1}

func indexEscapePortable(s string) int {
	rest := s
	for len(rest) >= 4 && escapes[rest[0]]|escapes[rest[1]]|escapes[rest[2]]|escapes[rest[3]] == 0 {
		rest = rest[4:]
	}
	for i := range len(rest) {
		if escapes[rest[i]] != 0 {
			return len(s) - len(rest) + i
		}
	}
	return len(s)
}

func indexSuspectPortable(s string) int {
	const ones = 0x0101010101010101
	for i := 0; i < len(s); {
		// A word of printable ASCII has no high bit, also after either sum.
		if i+8 <= len(s) {
			if w := unsafeview.Word(s, uint(i)); (w|(w+ones)|(w-' '*ones))&(0x80*ones) == 0 {
				i += 8
				continue
			}
		}
		for end := min(i+8, len(s)); i < end; i++ {
			if c := s[i]; c < ' ' && c != '\t' && c != '\n' && c != '\r' || c == 0x7F || c == 0xC2 || c >= 0xEF {
				return i
			}
		}
	}
	return len(s)
}

func validUTF8Portable(s string) bool { return utf8.ValidString(s) }
