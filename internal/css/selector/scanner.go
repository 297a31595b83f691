package selector

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
)

// Error tells why a selector was refused.
type Error struct {
	Offset int // of the offending character, in bytes
	Reason string
}

// scanner reads the tokens of https://drafts.csswg.org/css-syntax/#tokenization.
// After an error it stands at the end of the input, so that every loop ends.
type scanner struct {
	src string
	pos int
	err *Error
}

func (s *scanner) failAt(offset int, format string, args ...any) {
	if s.err == nil {
		s.err = &Error{offset, fmt.Sprintf(format, args...)}
	}
	s.pos = len(s.src)
}

// expected fails at the next character.
func (s *scanner) expected(what string) {
	found := "the end"
	if !s.atEnd() {
		_, size := utf8.DecodeRuneInString(s.rest())
		found = strconv.Quote(s.rest()[:size])
	}
	s.failAt(s.pos, "expected %s, found %s", what, found)
}

func (s *scanner) atEnd() bool { return s.pos == len(s.src) }

// advance passes over a byte that was seen, unless an error has come since.
func (s *scanner) advance() { s.pos = min(s.pos+1, len(s.src)) }

func (s *scanner) rest() string { return s.src[s.pos:] }

// byteAt looks ahead. Past the end it gives 0. So NUL, which CSS reads as
// U+FFFD, is given as that character's first byte.
func (s *scanner) byteAt(ahead int) byte {
	switch i := s.pos + ahead; {
	case i >= len(s.src):
		return 0
	case s.src[i] == 0:
		return "\uFFFD"[0]
	default:
		return s.src[i]
	}
}

// peek passes over comments and returns the next byte.
func (s *scanner) peek() byte {
	for strings.HasPrefix(s.rest(), "/*") {
		_, after, _ := strings.Cut(s.rest()[2:], "*/")
		s.pos = len(s.src) - len(after)
	}
	return s.byteAt(0)
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// skipSpace reports whether there was any.
func (s *scanner) skipSpace() (skipped bool) {
	for ascii.IsSpace(s.peek()) {
		s.pos++
		skipped = true
	}
	return skipped
}

// closeWith reads a closing bracket. In CSS the end of the input closes all.
func (s *scanner) closeWith(bracket byte) {
	if s.skipSpace(); !s.accept(bracket) && !s.atEnd() {
		s.expected(strconv.Quote(string(bracket)))
	}
}

func isNewline(c byte) bool { return c == '\n' || c == '\r' || c == '\f' }

func (s *scanner) startsName(ahead int) bool {
	c := s.byteAt(ahead)
	return ascii.IsAlpha(c) || c == '_' || c >= utf8.RuneSelf || c == '\\' && !isNewline(s.byteAt(ahead+1))
}

func (s *scanner) inName() bool {
	return s.startsName(0) || s.byteAt(0) == '-' || ascii.IsDigit(s.byteAt(0))
}

func (s *scanner) atIdent() bool {
	return s.startsName(0) || s.byteAt(0) == '-' && (s.byteAt(1) == '-' || s.startsName(1))
}

// ident reads an identifier, or fails saying what it should have been.
func (s *scanner) ident(what string) string {
	if !s.atIdent() {
		s.expected(what)
		return ""
	}
	start := s.pos
	for !s.atEnd() && (ascii.IsAlphanumeric(s.src[s.pos]) || s.src[s.pos] == '-') {
		s.pos++
	}
	if !s.inName() {
		return s.src[start:s.pos]
	}
	text := append(make([]byte, 0, 32), s.src[start:s.pos]...)
	for s.inName() {
		text = s.appendChar(text)
	}
	return string(text)
}

// keyword reads an identifier if it is word, in any case.
func (s *scanner) keyword(word string) bool {
	s.peek()
	start := s.pos
	if s.atIdent() && ascii.EqualFold(s.ident(word), word) {
		return true
	}
	s.pos = start
	return false
}

// value reads an identifier or a string.
func (s *scanner) value(what string) string {
	quote := s.peek()
	if quote != '"' && quote != '\'' {
		return s.ident(what)
	}
	s.pos++
	text := make([]byte, 0, 32)
	for !s.atEnd() {
		switch c := s.byteAt(0); {
		case c == quote:
			s.pos++
			return string(text)
		case isNewline(c):
			s.failAt(s.pos, `a string cannot hold a line break; write \a`)
		case c == '\\' && (isNewline(s.byteAt(1)) || s.byteAt(1) == 0):
			s.pos++
			s.skipOneSpace()
		default:
			text = s.appendChar(text)
		}
	}
	return string(text)
}

func (s *scanner) skipOneSpace() {
	if strings.HasPrefix(s.rest(), "\r\n") {
		s.pos += 2
	} else if ascii.IsSpace(s.byteAt(0)) {
		s.pos++
	}
}

// appendChar reads one character, which may be escaped.
func (s *scanner) appendChar(text []byte) []byte {
	escaped := s.byteAt(0) == '\\'
	if escaped {
		s.pos++
	}
	r, size := utf8.DecodeRuneInString(s.rest())
	digits := 0
	for escaped && digits < 6 && isHex(s.byteAt(digits)) {
		digits++
	}
	if digits > 0 {
		code, _ := strconv.ParseInt(s.rest()[:digits], 16, 32)
		r = rune(code)
		s.pos += digits
		s.skipOneSpace()
	} else {
		s.pos += size
	}
	if r == 0 {
		r = utf8.RuneError
	}
	return utf8.AppendRune(text, r)
}

func isHex(c byte) bool { return ascii.IsDigit(c) || ascii.ToLower(c)-'a' < 6 }

// digits reads a number, if there is one. A huge one is clamped.
func (s *scanner) digits() (n int64, ok bool) {
	for ; ascii.IsDigit(s.byteAt(0)); s.pos++ {
		n, ok = min(n*10+int64(s.byteAt(0)-'0'), math.MaxInt32), true
	}
	return n, ok
}

// sign reads a plus or a minus, if there is one.
func (s *scanner) sign() (sign int64, ok bool) {
	if s.accept('-') {
		return -1, true
	}
	return 1, s.accept('+')
}
