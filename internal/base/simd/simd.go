// Package simd holds the vector kernels that look for delimiters, and their
// portable twins. It is the only package with assembly.
//
// Every kernel reads only the bytes of its input. It takes whole blocks while
// they last, and then what is left as one more block, padded with NUL.
package simd

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// WindowSize is the most bytes that one call of Classify takes.
const WindowSize = 4096

// Bitmap has one bit for each byte of a window, lowest bit first. The slack
// lets Next load a word at any position without a bounds check.
type Bitmap [bitmapSpan + 64]byte

const bitmapSpan = 2 * WindowSize / 8

// Window marks the bytes at which each kind of run stops. Assembly never
// inlines, so a kernel classifies kilobytes at once and Go walks the bits.
type Window struct {
	Text  Bitmap // < & CR NUL
	Value Bitmap // " ' & CR NUL
	Name  Bitmap // tab LF FF CR space / > = " ' < NUL
}

// Classify fills the bitmaps for s, which is at most WindowSize long. In each
// bitmap the bit at len(s) is set too, so that every search ends there. The
// bits after it mean nothing.
func (w *Window) Classify(s string) {
	if len(s) > WindowSize {
		panic("scan: input is longer than a window")
	}
	classify(w, s)
}

// Next returns the first marked position at or after i, which is at most the
// length of the classified string.
func (b *Bitmap) Next(i uint) uint {
	for {
		// Loading from the byte, not the aligned word, always sees 57 bits ahead.
		if word := binary.LittleEndian.Uint64(b[i/8%bitmapSpan:][:8]) >> (i % 8); word != 0 {
			return i + uint(bits.TrailingZeros64(word))
		}
		i += 56
	}
}

// maxRun is the most bytes that a kernel is given at once. The collector cannot
// preempt assembly, so a longer input takes several calls.
const maxRun = 256 << 10

// RawText returns the length of the run before the first "</" or "<!", or
// before a "<" that ends s, and whether that run holds a CR or NUL.
func RawText(s string) (n int, dirty bool) {
	for {
		end := n + min(len(s)-n, maxRun)
		run, runDirty := rawText(s[n:end])
		n, dirty = n+run, dirty || runDirty
		// A "<" that ends a piece is looked at again with the next piece.
		if n < end-1 || end == len(s) {
			return n, dirty
		}
	}
}

// ASCIIPrefix returns the number of bytes below 0x80 that s starts with.
func ASCIIPrefix(s string) (n int) {
	for len(s) > maxRun {
		if run := asciiPrefix(s[:maxRun]); run < maxRun {
			return n + run
		}
		n, s = n+maxRun, s[maxRun:]
	}
	return n + asciiPrefix(s)
}

// IsASCII reports whether all bytes of s are below 0x80.
func IsASCII(s string) bool { return ASCIIPrefix(s) == len(s) }

// IndexEscape returns the index of the first byte that a serializer may have to
// escape, or len(s). Those are & < > " CR and 0xC2, which starts U+00A0.
func IndexEscape(s string) (n int) {
	for len(s) > maxRun {
		if run := indexEscape(s[:maxRun]); run < maxRun {
			return n + run
		}
		n, s = n+maxRun, s[maxRun:]
	}
	return n + indexEscape(s)
}

// IndexSuspect returns the index of the first byte that may start a control
// character or a noncharacter, or len(s): one below 0x20 other than tab, LF and
// CR, or 0x7F, 0xC2, or 0xEF and above.
func IndexSuspect(s string) (n int) {
	for len(s) > maxRun {
		if run := indexSuspect(s[:maxRun]); run < maxRun {
			return n + run
		}
		n, s = n+maxRun, s[maxRun:]
	}
	return n + indexSuspect(s)
}

// ValidUTF8 reports whether s is valid UTF-8.
func ValidUTF8(s string) bool {
	for len(s) > maxRun {
		// Cut between characters. Where no start is near, s is invalid, and so
		// is the piece that begins with the stray byte.
		cut := maxRun
		for cut > maxRun-utf8.UTFMax && !utf8.RuneStart(s[cut]) {
			cut--
		}
		if !validUTF8(s[:cut]) {
			return false
		}
		s = s[cut:]
	}
	return validUTF8(s)
}
