package diag

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// Cursor counts lines and columns, from 0. LF, CR and CRLF each end a line.
type Cursor struct {
	Line, Column int
	afterCR      bool
}

// shortText is the size below which a plain loop is faster than vector searches.
const shortText = 24

// Advance moves over text, which holds whole characters.
func (c *Cursor) Advance(text string) {
	if len(text) < shortText {
		c.step(text)
		return
	}
	if c.afterCR && text[0] == '\n' {
		c.Line--
	}
	c.afterCR = text[len(text)-1] == '\r'
	breaks := strings.Count(text, "\n")
	if first := strings.IndexByte(text, '\r'); first >= 0 {
		breaks += strings.Count(text[first:], "\r") - strings.Count(text[first:], "\r\n")
	}
	if breaks > 0 {
		c.Line, c.Column, text = c.Line+breaks, 0, lastLine(text)
	}
	c.Column += characters(text)
}

func (c *Cursor) step(text string) {
	line, column, afterCR := c.Line, c.Column, c.afterCR
	for i := range len(text) {
		b := text[i]
		switch {
		case b == '\n' && afterCR:
		case b == '\n' || b == '\r':
			line, column = line+1, 0
		case utf8.RuneStart(b):
			column++
		}
		afterCR = b == '\r'
	}
	c.Line, c.Column, c.afterCR = line, column, afterCR
}

const (
	ones     = 0x0101010101010101
	highBits = 0x80 * ones
)

// lastLine returns what follows the last line break, which text must have.
func lastLine(text string) string {
	for start := len(text); ; start-- {
		for ; start >= 8; start -= 8 {
			// A byte up to CR borrows from its high bit.
			if word := unsafeview.Word(text, uint(start-8)); (word-('\r'+1)*ones)&^word&highBits != 0 {
				break
			}
		}
		if text[start-1] == '\n' || text[start-1] == '\r' {
			return text[start:]
		}
	}
}

// characters counts the bytes that do not continue a character.
func characters(text string) int {
	count, i := len(text), simd.ASCIIPrefix(text)
	for i+8 <= len(text) {
		word := unsafeview.Word(text, uint(i))
		count -= bits.OnesCount64(word &^ (word << 1) & highBits)
		i += 8
		if word&highBits == 0 {
			i += simd.ASCIIPrefix(text[i:])
		}
	}
	for ; i < len(text); i++ {
		if !utf8.RuneStart(text[i]) {
			count--
		}
	}
	return count
}
