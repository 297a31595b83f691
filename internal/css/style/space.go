package style

import (
	"bytes"
	"math/bits"
	"strings"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

// IsCollapsible reports whether CSS takes c for white space. A form feed is not.
func IsCollapsible(c byte) bool {
	const mask uint64 = 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\r'
	return c <= ' ' && mask>>c&1 != 0
}

// BlankPrefix returns the number of collapsible bytes that s starts with.
func BlankPrefix(s string) int {
	n := 0
	for n < len(s) && IsCollapsible(s[n]) {
		// Most white space is indentation.
		for n++; n+8 <= len(s); n += 8 {
			if other := unsafeview.Word(s, uint(n)) ^ ones*' '; other != 0 {
				n += bits.TrailingZeros64(other) / 8
				break
			}
		}
	}
	return n
}

// HasNewline reports whether a run of white space holds a newline.
func HasNewline(blank string) bool {
	return blank != " " && (blank[0] == '\n' || strings.Contains(blank, "\n"))
}

// IsBlank reports whether s is all collapsible.
func IsBlank(s string) bool { return BlankPrefix(s) == len(s) }

// WordsPrefix returns the length of a prefix of s that collapsing leaves as it
// is: words with single spaces between them. The prefix ends before white
// space or with s, which must not start with white space.
func WordsPrefix(s string) int {
	n := 0
	// Steps of seven bytes see every pair of neighbours.
	for ; n+8 <= len(s); n += 7 {
		w := unsafeview.Word(s, uint(n))
		blank := below(w, ' '+1)
		if doubts := below(w, ' ') | blank&(blank>>8); doubts != 0 {
			n += bits.TrailingZeros64(doubts) / 8
			break
		}
	}
	for ; n < len(s); n++ {
		if c := s[n]; IsCollapsible(c) && (c != ' ' || n+1 == len(s) || IsCollapsible(s[n+1])) {
			break
		}
	}
	return n
}

// JoinsLines reports whether a newline between two texts vanishes instead of
// becoming a space, as it does beside a zero width space.
func JoinsLines(before []byte, after string) bool {
	const zeroWidthSpace = "\u200b"
	return bytes.HasSuffix(before, []byte(zeroWidthSpace)) || strings.HasPrefix(after, zeroWidthSpace)
}

const ones = 0x0101010101010101

// below sets the top bit of each byte of w that is less than limit, which is ASCII.
func below(w uint64, limit byte) uint64 {
	return ^((w | ones*0x80) - ones*uint64(limit) | w) & (ones * 0x80)
}
