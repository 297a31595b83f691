package selector

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"
)

// text reads the argument of :contains(), :matches() or their forms for an element's own text.
func (p *parser) text(key string) test {
	t := test{op: opText, slot: p.newSlot(), argument: new(argument)}
	t.text.own = strings.HasSuffix(key, "own")
	if strings.HasPrefix(key, "matches") {
		t.text.pattern = p.pattern()
	} else {
		t.text.needle = appendLower(nil, p.value("a word or a quoted string"))
	}
	return t
}

// pattern reads a regular expression. It is not made of CSS tokens, and ends at
// a bracket that closes nothing in it.
func (p *parser) pattern() *regexp.Regexp {
	start := p.ahead.Start
	text := p.z.Source[start:]
	length := patternLength(text)
	if length < 0 {
		p.failAt(start, "the regular expression is never closed")
		return nil
	}
	pattern, err := regexp.Compile(text[:length])
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		p.failAt(start+max(strings.Index(text[:length], bad.Expr), 0), "bad regular expression: %s", bad.Code)
	}
	p.seek(start + length)
	return pattern
}

func patternLength(text string) int {
	groups := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[':
			i = characterClassEnd(text, i)
		case c == '(':
			groups++
		case groups == 0 && (c == ')' || c == ']'):
			return i
		case c == ')':
			groups--
		}
	}
	return -1
}

// characterClassEnd finds the "]" for the "[" at open.
func characterClassEnd(text string, open int) int {
	first := open + 1
	if strings.HasPrefix(text[first:], "^") {
		first++
	}
	i := first
	for ; i < len(text) && (text[i] != ']' || i == first); i++ {
		if rest := text[i:]; rest[0] == '\\' {
			i++
		} else if strings.HasPrefix(rest, "[:") {
			i += strings.Index(rest[:min(len(rest), len("[:^xdigit:]"))], ":]") + 1
		}
	}
	return i
}
