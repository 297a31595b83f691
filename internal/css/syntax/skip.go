package syntax

import "strings"

// Stops is a set of the tokens that SkipTo can stop at.
type Stops uint8

// The tokens to stop at.
const (
	AtSemicolon Stops = 1 << iota
	AtComma
	AtOpenBrace
	AtCloseBrace
	AtCloseParen
	AtCloseBracket
	nests    // it opens a block
	conceals // it may start a token that hides punctuation: a string, a comment or an escape
)

var punctuation = [256]Stops{
	';': AtSemicolon, ',': AtComma,
	'{': AtOpenBrace | nests, '(': nests, '[': nests,
	'}': AtCloseBrace, ')': AtCloseParen, ']': AtCloseBracket,
	'"': conceals, '\'': conceals, '/': conceals, '\\': conceals,
}

// SkipTo passes over tokens, and over whole blocks in brackets, until one of
// stops is next. It returns that token's byte, or 0 at the end of the input.
//
// It comes to the same place as a loop over Next, but looks only at
// punctuation. Most of a style sheet is never read in any other way.
func (z *Tokenizer) SkipTo(stops Stops) byte {
	s := z.Source
	var room [32]Stops
	outer := room[:0] // the stops that held before each open block
	boundary := z.Pos // where a token is known to start
	for i := z.Pos; ; {
		wanted := stops | nests | conceals
		for i+4 <= len(s) && (punctuation[s[i]]|punctuation[s[i+1]]|punctuation[s[i+2]]|punctuation[s[i+3]])&wanted == 0 {
			i += 4
		}
		for i < len(s) && punctuation[s[i]]&wanted == 0 {
			i++
		}
		if i >= len(s) {
			z.Pos = len(s)
			return 0
		}
		c := s[i]
		switch {
		case punctuation[c]&stops != 0 && len(outer) == 0:
			z.Pos = i
			return c
		case punctuation[c]&stops != 0:
			stops, outer = outer[len(outer)-1], outer[:len(outer)-1]
			i++
		case c == '/':
			i = max(commentsEnd(s, i), i+1)
		case c == '"' || c == '\'':
			_, i, _ = quoted(s, i)
		case c == '\\' || c == '(' && at(s, i-1)|0x20 == 'l':
			// Only the tokenizer can tell whether this belongs to a url(.
			t := tokenAt(s, boundary, i)
			if i = t.End(); t.Kind == Function || t.Kind == OpenParen {
				stops, outer = AtCloseParen, append(outer, stops)
			}
		default:
			stops, outer = closerOf(c), append(outer, stops)
			i++
		}
		boundary = i
	}
}

func closerOf(opener byte) Stops {
	switch opener {
	case '{':
		return AtCloseBrace
	case '[':
		return AtCloseBracket
	}
	return AtCloseParen
}

// tokenAt returns the token that holds s[i]. One starts at boundary, and no
// string, comment or escape lies between the two.
func tokenAt(s string, boundary, i int) Token {
	z := Tokenizer{s, i}
	for z.Pos > boundary && (plainInName[s[z.Pos-1]] || strings.IndexByte("#@<!.+\x00", s[z.Pos-1]) >= 0) {
		z.Pos--
	}
	for {
		if t := z.Next(); t.End() > i {
			return t
		}
	}
}

// SkipBlock passes over the rest of the block that a token opened, and its
// closing bracket. After any other token it does nothing.
func (z *Tokenizer) SkipBlock(opener Token) {
	switch opener.Kind {
	case Function, OpenParen, OpenBracket, OpenBrace:
		z.SkipTo(closerOf(opener.Raw[len(opener.Raw)-1]))
		z.stepOver()
	}
}

// stepOver passes the byte that SkipTo stopped at.
func (z *Tokenizer) stepOver() { z.Pos = min(z.Pos+1, len(z.Source)) }
