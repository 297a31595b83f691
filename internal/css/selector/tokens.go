package selector

import (
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/css/syntax"
)

// Error tells why a selector was refused.
type Error struct {
	Offset   int // of the offending character, in bytes
	Reason   string
	TooLarge bool // the selector may be valid, but it is past a limit
}

// tokens is the parser's input, with one token of lookahead. After an error it
// stands at the end, so that every loop ends.
type tokens struct {
	z     syntax.Tokenizer
	ahead syntax.Token
	err   *Error
}

func (s *tokens) advance() { s.ahead = s.z.Next() }

// seek goes on at an offset where a token starts.
func (s *tokens) seek(offset int) {
	if s.err == nil {
		s.z.Pos = offset
		s.advance()
	}
}

func (s *tokens) at(kind syntax.Kind) bool { return s.ahead.Kind == kind }

func (s *tokens) failAt(offset int, format string, args ...any) {
	if s.err == nil {
		s.seek(len(s.z.Source))
		s.err = &Error{Offset: offset, Reason: fmt.Sprintf(format, args...)}
	}
}

func (s *tokens) fail(format string, args ...any) { s.failAt(s.ahead.Start, format, args...) }

// expected fails at the next token.
func (s *tokens) expected(what string) {
	found := "the end"
	if !s.at(syntax.End) {
		_, size := utf8.DecodeRuneInString(s.ahead.Raw)
		found = strconv.Quote(s.ahead.Raw[:size])
	}
	s.fail("expected %s, found %s", what, found)
}

func (s *tokens) accept(kind syntax.Kind) bool {
	if !s.at(kind) {
		return false
	}
	s.advance()
	return true
}

func (s *tokens) acceptDelim(c byte) bool { return s.ahead.IsDelim(c) && s.accept(syntax.Delim) }

// keyword reads an identifier if it is word, in any case.
func (s *tokens) keyword(word string) bool {
	return s.at(syntax.Ident) && s.ahead.Is(syntax.Ident, word) && s.accept(syntax.Ident)
}

// skipSpace reports whether there was any.
func (s *tokens) skipSpace() bool {
	if !s.at(syntax.Space) {
		return false
	}
	s.ahead = s.z.NextSolid()
	return true
}

// closeWith reads a closing bracket. In CSS the end of the input closes all.
func (s *tokens) closeWith(bracket syntax.Kind, spelling string) {
	s.skipSpace()
	if !s.accept(bracket) && !s.at(syntax.End) {
		s.expected(spelling)
	}
}

// ident reads an identifier, or fails saying what it should have been.
func (s *tokens) ident(what string) string {
	if !s.at(syntax.Ident) {
		s.expected(what)
		return ""
	}
	return s.take()
}

func (s *tokens) take() string {
	text := s.ahead.Value()
	s.advance()
	return text
}

// value reads an identifier or a string.
func (s *tokens) value(what string) string {
	switch s.ahead.Kind {
	case syntax.String:
		return s.take()
	case syntax.BadString:
		s.failAt(s.ahead.End(), `a string cannot hold a line break; write \a`)
	}
	return s.ident(what)
}

// integer reads the next token if it is of a kind and its number is an integer.
// A huge one is clamped.
func (s *tokens) integer(kind syntax.Kind) (n int32, ok bool) {
	if !s.at(kind) {
		return 0, false
	}
	number, ok := s.ahead.Number()
	if ok {
		s.advance()
	}
	return int32(max(min(number, math.MaxInt32), -math.MaxInt32)), ok
}
