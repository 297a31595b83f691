// Package visible takes out of text whatever a terminal would obey, so that a
// page cannot move the cursor, set the title or hide what namu prints.
package visible

import (
	"strings"
	"unicode/utf8"
)

// Append appends s with only tabs and line ends left of its control characters.
// C0 controls and DEL become their Unicode pictures, such as ␛. C1 controls and
// bytes that are not UTF-8 become U+FFFD.
func Append(dst []byte, s string) []byte { return appendText(dst, s, false) }

// AppendLine is [Append] for text that is measured and laid out in columns. Tabs
// and line ends become a space each, and what [IsDropped] reports is left out.
func AppendLine(dst []byte, s string) []byte { return appendText(dst, s, true) }

// IsDropped reports whether c is a soft hyphen or a byte order mark, whose width
// terminals disagree on, or a control that could reverse the rest of a line.
func IsDropped(c rune) bool {
	return c == '\u00ad' || c == '\ufeff' || c >= '\u202a' && c <= '\u202e' || c >= '\u2066' && c <= '\u2069'
}

func appendText(dst []byte, s string, oneLine bool) []byte {
	start := 0
	for i := 0; i < len(s); {
		if c := s[i]; c >= ' ' && c <= '~' {
			i++
			continue
		}
		c, size := utf8.DecodeRuneInString(s[i:])
		with := c
		switch {
		case oneLine && (c == '\t' || c == '\n' || c == '\f' || c == '\r' || c == '\u2028' || c == '\u2029'):
			with = ' '
		case oneLine && IsDropped(c):
			dst, start = append(dst, s[start:i]...), i+size
		case c == '\t', c == '\n', strings.HasPrefix(s[i:], "\r\n"):
		case c < ' ':
			with = '␀' + c
		case c == 0x7f:
			with = '␡'
		case c <= 0x9f:
			with = utf8.RuneError
		}
		if with != c || c == utf8.RuneError {
			dst, start = utf8.AppendRune(append(dst, s[start:i]...), with), i+size
		}
		i += size
	}
	return append(dst, s[start:]...)
}
