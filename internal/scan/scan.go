// Package scan holds the vector kernels that look for delimiters, and their
// portable twins. It is the only package with assembly.
package scan

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// WindowSize is the most bytes that one call of Classify takes.
const WindowSize = 4096

// Bitmap has one bit for each byte of a window, lowest bit first. The slack
// lets Next load a word at any position.
type Bitmap [WindowSize/8 + 64]byte

// Window marks the bytes at which each kind of run stops. Assembly never
// inlines, so a kernel classifies kilobytes at once and Go walks the bits.
type Window struct {
	Text  Bitmap // < & CR NUL
	Value Bitmap // " ' & CR NUL
	Name  Bitmap // tab LF FF CR space / > = " ' < NUL
}

// Classify fills the bitmaps for s, which is at most WindowSize long. In each
// bitmap the bit at len(s) is set too, so that every search ends there.
func (w *Window) Classify(s string) {
	clear(w.Text[:len(s)/8+1])
	clear(w.Value[:len(s)/8+1])
	clear(w.Name[:len(s)/8+1])
	for i := 0; i <= len(s); i++ {
		c := byte(0)
		if i < len(s) {
			c = s[i]
		}
		bit := byte(1) << (i % 8)
		if strings.IndexByte("<&\r\x00", c) >= 0 {
			w.Text[i/8] |= bit
		}
		if strings.IndexByte("\"'&\r\x00", c) >= 0 {
			w.Value[i/8] |= bit
		}
		if strings.IndexByte("\t\n\f\r />=\"'<\x00", c) >= 0 {
			w.Name[i/8] |= bit
		}
	}
}

// Next returns the first marked position at or after i, which is at most the
// length of the classified string.
func (b *Bitmap) Next(i uint) uint {
	for {
		// Loading from the byte, not the aligned word, always sees 57 bits ahead.
		if word := binary.LittleEndian.Uint64(b[i/8:]) >> (i % 8); word != 0 {
			return i + uint(bits.TrailingZeros64(word))
		}
		i += 56
	}
}

// RawText returns the length of the run before the first "</" or "<!", or
// before a "<" that ends s, and whether that run holds a CR or NUL.
func RawText(s string) (n int, dirty bool) {
	for ; n < len(s); n++ {
		if s[n] == '<' && (n+1 == len(s) || s[n+1] == '/' || s[n+1] == '!') {
			break
		}
		dirty = dirty || s[n] == '\r' || s[n] == 0
	}
	return n, dirty
}

// ASCIIPrefix returns the number of bytes below 0x80 that s starts with.
func ASCIIPrefix(s string) int {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return i
		}
	}
	return len(s)
}

// ValidUTF8 reports whether s is valid UTF-8.
func ValidUTF8(s string) bool { return utf8.ValidString(s) }
