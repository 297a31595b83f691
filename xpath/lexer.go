package xpath

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	symbolToken
	nameToken // also "*" and "prefix:*"
	numberToken
	literalToken // its text has the quotes
	strayToken   // a character that starts no token
)

type token struct {
	kind   tokenKind
	text   string
	offset int
}

// errorAt returns an error about a token of an expression.
func errorAt(source string, t token, problem string) error {
	if t.kind == endToken {
		return fmt.Errorf("the end %s", problem)
	}
	return fmt.Errorf("the %.40s at column %d %s", t.text, utf8.RuneCountInString(source[:t.offset])+1, problem)
}

// tokenAt returns the first token from an offset on. Whether a name such as "div" is an
// operator is for the parser to tell.
//
// https://www.w3.org/TR/xpath-10/#exprlex
func tokenAt(source string, offset int) token {
	for offset < len(source) && isSpace(source[offset]) {
		offset++
	}
	if offset == len(source) {
		return token{offset: offset}
	}
	kind, size := scan(source[offset:])
	return token{kind, source[offset : offset+size], offset}
}

// strayError returns the error for a strayToken.
func strayError(source string, t token) error {
	switch t.text {
	case `"`, "'":
		return errorAt(source, t, "is never closed")
	case "\x00":
		t.text = "NUL"
	default:
		t.text = strconv.Quote(t.text)
	}
	return errorAt(source, t, "cannot stand outside quotes")
}

// scan returns the token that s starts with.
func scan(s string) (kind tokenKind, size int) {
	if size := numberSize(s); size > 0 {
		return numberToken, size
	}
	if size := nameSize(s); size > 0 {
		if rest, ok := strings.CutPrefix(s[size:], ":"); ok && strings.HasPrefix(rest, "*") {
			size += len(":*")
		} else if ok && nameSize(rest) > 0 {
			size += len(":") + nameSize(rest)
		}
		return nameToken, size
	}
	switch s[:min(2, len(s))] {
	case "//", "::", "..", "!=", "<=", ">=":
		return symbolToken, 2
	}
	switch s[0] {
	case '*':
		return nameToken, 1
	case '(', ')', '[', ']', '.', '@', ',', '/', '|', '+', '-', '=', '<', '>', '$':
		return symbolToken, 1
	case '"', '\'':
		if end := strings.IndexByte(s[1:], s[0]); end >= 0 {
			return literalToken, end + 2
		}
	}
	_, size = utf8.DecodeRuneInString(s)
	return strayToken, size
}

// numberSize returns the length of the digits, with at most one point, that s starts with.
func numberSize(s string) int {
	size, digits := 0, 0
	for ; size < len(s) && (ascii.IsDigit(s[size]) || s[size] == '.' && size == digits); size++ {
		if s[size] != '.' {
			digits++
		}
	}
	if digits == 0 {
		return 0
	}
	return size
}

// nameSize returns the length of the name without a colon that s starts with.
func nameSize(s string) int {
	for i, r := range s {
		if r < utf8.RuneSelf && ascii.IsAlpha(byte(r)) {
			continue
		}
		continues := r == '-' || r == '.' || r == '·' || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !continues) {
			return i
		}
	}
	return len(s)
}

// isSpace is XML's white space, which unlike HTML's lacks the form feed.
func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

const spaces = " \n\t\r"
