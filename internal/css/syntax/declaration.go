package syntax

import (
	"iter"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// Declaration is a property and its value.
type Declaration struct {
	Name       string // with escapes resolved, in the case in which it is written
	Value      string // as it is written, without "!important" and the white space around it
	Important  bool
	Start, End int // from the name up to the semicolon, or to the end of the list
	ValueStart int
}

// Declarations yields those of a list, such as a style attribute. As in a
// browser, whatever else stands there is dropped up to the next semicolon. A
// value is not checked: it may hold a BadString, a BadURL or stray brackets.
func Declarations(list string) iter.Seq[Declaration] {
	return func(yield func(Declaration) bool) {
		z := Tokenizer{Source: list}
		for ; z.Pos < len(list); z.stepOver() {
			z.Pos = blankEnd(list, z.Pos)
			start := z.Pos
			name, ok := z.propertyName()
			if !ok && at(list, start) == '@' && startsIdent(list, start+1) {
				if z.SkipTo(AtSemicolon|AtOpenBrace) == '{' {
					z.stepOver()
					z.SkipTo(AtCloseBrace)
				}
				continue
			}
			valueStart := z.Pos
			z.SkipTo(AtSemicolon)
			if !ok {
				continue
			}
			value, important := CutImportant(list[valueStart:z.Pos])
			if !yield(Declaration{name, value, important, start, z.Pos, valueStart}) {
				return
			}
		}
	}
}

// propertyName reads a name and a colon, up to the value. If they are not next, it reads nothing.
func (z *Tokenizer) propertyName() (name string, ok bool) {
	s := z.Source
	if !startsIdent(s, z.Pos) {
		return "", false
	}
	end, f := nameEnd(s, z.Pos)
	colon := blankEnd(s, end)
	if at(s, colon) != ':' {
		return "", false
	}
	if name = s[z.Pos:end]; f&escaped != 0 {
		name = unescape(name, false)
	}
	z.Pos = blankEnd(s, colon+1)
	return name, true
}

// CutImportant takes "!important" and white space from the end of a value.
func CutImportant(value string) (_ string, important bool) {
	if last := at(value, len(value)-1); last > ' ' && last != '/' && !strings.Contains(value, "!") {
		return value, false
	}
	if rest, ok := strings.CutSuffix(value, "!important"); ok && isBare(rest) {
		return ascii.TrimSpace(rest), true
	}
	// The last three tokens outside brackets, the newest first.
	var last [3]Token
	var ends [3]int
	z := Tokenizer{Source: value}
	for t := z.NextSolid(); t.Kind != End; t = z.NextSolid() {
		z.SkipBlock(t)
		last = [...]Token{t, last[0], last[1]}
		ends = [...]int{z.Pos, ends[0], ends[1]}
	}
	if last[1].IsDelim('!') && last[0].Is(Ident, "important") {
		return value[:ends[2]], true
	}
	return value[:ends[0]], false
}

// isBare reports whether a value has no bracket, string, comment or escape.
func isBare(value string) bool {
	var all Stops
	for i := range len(value) {
		all |= punctuation[value[i]]
	}
	return all&(nests|conceals) == 0
}

// URLs yields the tokens of a style sheet or a declaration list that stand for
// the URL of a resource: each URL, and each String in url(), src(), image() or
// image-set() or after @import. The URL is the token's Value.
func URLs(css string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		z := Tokenizer{Source: css}
		var room [32]bool
		takesStrings := append(room[:0], false) // for each open parenthesis
		var before Token
		for t := z.NextSolid(); t.Kind != End; before, t = t, z.NextSolid() {
			depth := len(takesStrings) - 1
			switch {
			case t.Is(AtKeyword, "namespace"): // its URL is a name, not a resource
				z.SkipTo(AtSemicolon | AtOpenBrace | AtCloseBrace)
			case t.Kind == Function || t.Kind == OpenParen:
				takesStrings = append(takesStrings, isURLFunction(t))
			case t.Kind == CloseParen && depth > 0:
				takesStrings = takesStrings[:depth]
			case t.Kind == URL, t.Kind == String && (takesStrings[depth] || before.Is(AtKeyword, "import")):
				if !yield(t) {
					return
				}
			}
		}
	}
}

func isURLFunction(t Token) bool {
	switch ascii.Lower(t.Value()) {
	case "url", "src", "image", "image-set", "-webkit-image-set":
		return true
	}
	return false
}
