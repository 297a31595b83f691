// Package syntax reads CSS as https://drafts.csswg.org/css-syntax/ says: its
// tokens, and the rules and declarations that they make up. It knows no
// property and no selector. Whatever it returns is a part of the source, with
// its offset. Only a name or a string that holds an escape is ever copied.
package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
)

// Kind is the type of a token.
type Kind uint8

// The kinds of token. Comments make none.
const (
	End Kind = iota // of the input
	Space
	Ident
	Function  // a name and its "("
	AtKeyword // @name
	Hash      // #name
	String
	BadString // one that a line break cuts off
	URL       // url(...) without quotes. With them it is a Function, a String and a CloseParen
	BadURL
	Delim // any other character; always one byte
	Number
	Percentage
	Dimension
	CDO // <!--
	CDC // -->
	Colon
	Semicolon
	Comma
	OpenBracket
	CloseBracket
	OpenParen
	CloseParen
	OpenBrace
	CloseBrace
)

// Token is a piece of the source.
type Token struct {
	Raw   string // as it is written
	Start int    // the offset of Raw
	Kind  Kind
	flags flags
}

type flags uint8

const (
	escaped  flags = 1 << iota // it holds a backslash or a NUL
	unclosed                   // the input ends within a string or a URL
)

// End returns the offset after the token.
func (t Token) End() int { return t.Start + len(t.Raw) }

// Unclosed reports whether the input ended within a String or a URL.
func (t Token) Unclosed() bool { return t.flags&unclosed != 0 }

// IsDelim reports whether the token is the Delim c.
func (t Token) IsDelim(c byte) bool { return t.Kind == Delim && t.Raw[0] == c }

// Is reports whether the token is of a kind and has a Value, in any case.
func (t Token) Is(kind Kind, value string) bool {
	return t.Kind == kind && ascii.EqualFold(t.Value(), value)
}

// IsID reports whether the token is a Hash that can be an ID selector.
func (t Token) IsID() bool { return t.Kind == Hash && startsIdent(t.Raw, 1) }

// Value returns the name of an Ident, Function, AtKeyword or Hash, the contents
// of a String or URL, or the unit of a Dimension, with escapes resolved. For
// the other kinds it returns Raw.
func (t Token) Value() string {
	if t.Kind == Ident && t.flags == 0 {
		return t.Raw
	}
	return t.value()
}

func (t Token) value() string {
	text := t.Raw
	switch t.Kind {
	case Ident:
	case Function:
		text = text[:len(text)-1]
	case AtKeyword, Hash:
		text = text[1:]
	case Dimension:
		text = text[numberEnd(text, 0):]
	case String:
		if text = text[1:]; !t.Unclosed() {
			text = text[:len(text)-1]
		}
	case URL:
		text = ascii.SkipSpace(text[strings.IndexByte(text, '(')+1:])
		end, _ := urlTextEnd(text, 0)
		text = text[:end]
	default:
		return text
	}
	if t.flags&escaped == 0 {
		return text
	}
	return unescape(text, t.Kind == String)
}

// Number returns the number in a Number, Percentage or Dimension, and whether
// it is written as an integer. One that is too large is infinite.
func (t Token) Number() (value float64, isInteger bool) {
	text := t.Raw[:numberEnd(t.Raw, 0)]
	if len(text) == 1 {
		return float64(text[0] - '0'), true
	}
	value, _ = strconv.ParseFloat(text, 64)
	return value, !strings.ContainsAny(text, ".eE")
}

// https://drafts.csswg.org/css-syntax/#consume-escaped-code-point
func unescape(text string, inString bool) string {
	out := make([]byte, 0, 32)
	for i := 0; i < len(text); {
		if text[i] == 0 {
			out, i = utf8.AppendRune(out, utf8.RuneError), i+1
			continue
		}
		if text[i] != '\\' {
			out, i = append(out, text[i]), i+1
			continue
		}
		end := escapeEnd(text, i)
		switch body := text[i+1 : end]; {
		case inString && (body == "" || isNewline(body[0])):
		case body == "" || body[0] == 0:
			out = utf8.AppendRune(out, utf8.RuneError)
		case isHex(body[0]):
			code, _ := strconv.ParseInt(ascii.TrimSpace(body), 16, 32)
			if code == 0 {
				code = utf8.RuneError
			}
			out = utf8.AppendRune(out, rune(code))
		default:
			out = append(out, body...)
		}
		i = end
	}
	return string(out)
}

// AppendQuoted appends text as a string in double quotes. It escapes "<" too,
// so that the string cannot end a style element.
func AppendQuoted(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\':
			dst = append(dst, '\\', c)
		case c < ' ' || c == 0x7F || c == '<':
			dst = append(strconv.AppendInt(append(dst, '\\'), int64(c), 16), ' ')
		default:
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}
