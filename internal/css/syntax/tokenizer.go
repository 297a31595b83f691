package syntax

import (
	"math/bits"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// Tokenizer splits CSS into tokens. It has no state but its place, so a copy
// can look ahead, and setting Pos to the start of a token goes back.
//
//	z := syntax.Tokenizer{Source: css}
//	for t := z.Next(); t.Kind != syntax.End; t = z.Next() {
//	}
type Tokenizer struct {
	Source string
	Pos    int
}

// Next returns the next token, and End from the end on.
//
// https://drafts.csswg.org/css-syntax/#consume-token
func (z *Tokenizer) Next() Token {
	s, start := z.Source, z.Pos
	if at(s, start) == '/' {
		start = commentsEnd(s, start)
	}
	if start >= len(s) {
		z.Pos = len(s)
		return Token{Start: len(s)}
	}
	c := s[start]
	kind, end, f := kindByFirst[c], start+1, flags(0)
	switch kind {
	case Ident:
		for end < len(s) && plainInName[s[end]] {
			end++
		}
		if next := at(s, end); next == '(' || next == '\\' || next == 0 || c == 0 {
			kind, end, f = identLike(s, start)
		}
	case Space:
		end = spaceEnd(s, end)
	case Number:
		kind, end, f = numeric(s, start)
	case String:
		kind, end, f = quoted(s, start)
	case undecided:
		kind = Delim
		if c != '.' || ascii.IsDigit(at(s, end)) {
			kind, end, f = ambiguous(s, start)
		}
	}
	z.Pos = end
	return Token{s[start:end], start, kind, f}
}

// NextSolid is Next, but passes over white space.
func (z *Tokenizer) NextSolid() Token {
	z.Pos = blankEnd(z.Source, z.Pos)
	return z.Next()
}

// Name reads the characters of a name, if any are next, and returns them with
// escapes resolved. It is for callers that need no more of a token than that.
func (z *Tokenizer) Name() string {
	start := z.Pos
	end, f := nameEnd(z.Source, start)
	z.Pos = end
	if f&escaped != 0 {
		return unescape(z.Source[start:end], false)
	}
	return z.Source[start:end]
}

const undecided = CloseBrace + 1

// kindByFirst tells what a token's first byte says about it.
var kindByFirst = func() (kinds [256]Kind) {
	for c := range kinds {
		switch c := byte(c); {
		case isNameStart(c):
			kinds[c] = Ident
		case ascii.IsDigit(c):
			kinds[c] = Number
		case ascii.IsSpace(c):
			kinds[c] = Space
		case strings.IndexByte(`#+-.<@\`, c) >= 0:
			kinds[c] = undecided
		default:
			kinds[c] = Delim
		}
	}
	kinds['"'], kinds['\''] = String, String
	for i, c := range ":;,[](){}" {
		kinds[c] = Colon + Kind(i)
	}
	return kinds
}()

// ambiguous reads a token whose first byte is a Delim unless the right ones follow.
func ambiguous(s string, start int) (kind Kind, end int, f flags) {
	switch c := s[start]; {
	case c == '#' && (plainInName[at(s, start+1)] || startsIdent(s, start+1)):
		end, f = nameEnd(s, start+1)
		return Hash, end, f
	case c == '@' && startsIdent(s, start+1):
		end, f = nameEnd(s, start+1)
		return AtKeyword, end, f
	case numberEnd(s, start) > start:
		return numeric(s, start)
	case strings.HasPrefix(s[start:], "<!--"):
		return CDO, start + len("<!--"), 0
	case strings.HasPrefix(s[start:], "-->"):
		return CDC, start + len("-->"), 0
	case startsIdent(s, start):
		return identLike(s, start)
	}
	return Delim, start + 1, 0
}

// at returns a byte of s. Past the end it returns one that means nothing to CSS.
func at(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return '?'
}

func isNewline(c byte) bool { return c == '\n' || c == '\r' || c == '\f' }

func isHex(c byte) bool { return ascii.IsDigit(c) || (c|0x20)-'a' < 6 }

// isNameStart is true of NUL, which stands for U+FFFD, and as in browsers of all that is not ASCII.
func isNameStart(c byte) bool { return ascii.IsAlpha(c) || c == '_' || c >= 0x80 || c == 0 }

// plainInName has the bytes that stand for themselves in a name.
var plainInName = func() (plain [256]bool) {
	for c := 1; c < len(plain); c++ {
		plain[c] = isNameStart(byte(c)) || ascii.IsDigit(byte(c)) || c == '-'
	}
	return plain
}()

func startsEscape(s string, i int) bool { return at(s, i) == '\\' && !isNewline(at(s, i+1)) }

func startsIdent(s string, i int) bool {
	if at(s, i) == '-' {
		i++
		if at(s, i) == '-' {
			return true
		}
	}
	return isNameStart(at(s, i)) || startsEscape(s, i)
}

// The functions from here on take the offset at which something may start in s,
// and return the offset after it.

func commentsEnd(s string, i int) int {
	for at(s, i) == '/' && at(s, i+1) == '*' {
		_, rest, _ := strings.Cut(s[i+2:], "*/")
		i = len(s) - len(rest)
	}
	return i
}

func spaceEnd(s string, i int) int {
	for ascii.IsSpace(at(s, i)) {
		i++
	}
	return i
}

// blankEnd passes over white space and comments.
func blankEnd(s string, i int) int {
	for {
		if i = spaceEnd(s, i); at(s, i) != '/' || at(s, i+1) != '*' {
			return i
		}
		i = commentsEnd(s, i)
	}
}

func digitsEnd(s string, i int) int {
	for ascii.IsDigit(at(s, i)) {
		i++
	}
	return i
}

func signEnd(s string, i int) int {
	if c := at(s, i); c == '+' || c == '-' {
		return i + 1
	}
	return i
}

// https://drafts.csswg.org/css-syntax/#consume-number
func numberEnd(s string, start int) int {
	digits := signEnd(s, start)
	end := digitsEnd(s, digits)
	if at(s, end) == '.' && ascii.IsDigit(at(s, end+1)) {
		end = digitsEnd(s, end+1)
	}
	if end == digits {
		return start
	}
	if exponent := signEnd(s, end+1); at(s, end)|0x20 == 'e' && ascii.IsDigit(at(s, exponent)) {
		return digitsEnd(s, exponent)
	}
	return end
}

// escapeEnd starts at a backslash. Of a character that is not ASCII it takes the first byte.
func escapeEnd(s string, start int) int {
	i := start + 1
	for i <= start+6 && isHex(at(s, i)) {
		i++
	}
	switch {
	case strings.HasPrefix(s[i:], "\r\n"):
		return i + 2
	case i == start+1 || ascii.IsSpace(at(s, i)):
		return min(i+1, len(s))
	}
	return i
}

func nameEnd(s string, i int) (end int, f flags) {
	for {
		for uint(i) < uint(len(s)) && plainInName[s[i]] {
			i++
		}
		switch {
		case at(s, i) == 0:
			i++
		case startsEscape(s, i):
			i = escapeEnd(s, i)
		default:
			return i, f
		}
		f = escaped
	}
}

func numeric(s string, start int) (kind Kind, end int, f flags) {
	switch end = numberEnd(s, start); {
	case startsIdent(s, end):
		end, f = nameEnd(s, end)
		return Dimension, end, f
	case at(s, end) == '%':
		return Percentage, end + 1, 0
	}
	return Number, end, 0
}

// https://drafts.csswg.org/css-syntax/#consume-ident-like-token
func identLike(s string, start int) (kind Kind, end int, f flags) {
	end, f = nameEnd(s, start)
	if at(s, end) != '(' {
		return Ident, end, f
	}
	if (end-start == len("url") || f != 0) && (Token{Raw: s[start:end], Kind: Ident, flags: f}).Is(Ident, "url") {
		if text := spaceEnd(s, end+1); kindByFirst[at(s, text)] != String {
			return unquotedURL(s, text)
		}
	}
	return Function, end + 1, f
}

// https://drafts.csswg.org/css-syntax/#consume-string-token
func quoted(s string, start int) (kind Kind, end int, f flags) {
	quote := s[start]
	for i := plainEnd(s, start+1); i < len(s); i = plainEnd(s, i+1) {
		switch c := s[i]; {
		case c == quote:
			return String, i + 1, f
		case isNewline(c):
			return BadString, i, f
		case c == '\\':
			i, f = escapeEnd(s, i)-1, escaped
		case c == 0:
			f = escaped
		}
	}
	return String, len(s), f | unclosed
}

// plainEnd passes over most bytes that mean nothing in a string or a URL, a word
// at a time: those of a data: URL can be most of a sheet.
func plainEnd(s string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(s); i += 8 {
		w := unsafeview.Word(s, uint(i))
		backslashes, deletes := w^ones*'\\', w^ones*0x7F
		if stops := ((w-ones*(')'+1))&^w | (backslashes-ones)&^backslashes | (deletes-ones)&^deletes) & highs; stops != 0 {
			return i + bits.TrailingZeros64(stops)/8
		}
	}
	return i
}

// plainInURL has the bytes that stand for themselves in a URL without quotes.
var plainInURL = func() (plain [256]bool) {
	for c := ' ' + 1; c < 256; c++ {
		plain[c] = !strings.ContainsRune("\"'()\\\x7F", c)
	}
	return plain
}()

func urlTextEnd(s string, i int) (end int, f flags) {
	for {
		for uint(i) < uint(len(s)) && plainInURL[s[i]] {
			i = plainEnd(s, i+1)
		}
		switch {
		case at(s, i) == 0:
			i++
		case startsEscape(s, i):
			i = escapeEnd(s, i)
		default:
			return i, f
		}
		f = escaped
	}
}

// https://drafts.csswg.org/css-syntax/#consume-url-token
func unquotedURL(s string, text int) (kind Kind, end int, f flags) {
	end, f = urlTextEnd(s, text)
	switch end = spaceEnd(s, end); {
	case end == len(s):
		return URL, end, f | unclosed
	case s[end] == ')':
		return URL, end + 1, f
	}
	for end < len(s) && s[end] != ')' {
		if startsEscape(s, end) {
			end = escapeEnd(s, end)
		} else {
			end++
		}
	}
	return BadURL, min(end+1, len(s)), 0
}
