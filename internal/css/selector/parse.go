package selector

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
)

// https://drafts.csswg.org/selectors/#grammar
type parser struct {
	scanner
	depth, parts int
	slots        []dependency
	scoped       bool // whether :scope has been seen
	ended        bool // whether the chain being read has a pseudo-element
}

func (p *parser) parse() list {
	for i, r := range p.src {
		if r == utf8.RuneError && !strings.HasPrefix(p.src[i:], "\uFFFD") {
			p.failAt(i, "not valid UTF-8")
			return nil
		}
	}
	p.skipSpace()
	switch c := p.peek(); {
	case isCombinator(c):
		p.failAt(p.pos, `a selector cannot start with a combinator; write ":scope %c"`, c)
	case c == '/' || strings.HasPrefix(p.rest(), "./"):
		p.failAt(p.pos, "this looks like XPath, not CSS")
	}
	l := p.list(false)
	if !p.atEnd() {
		p.expected(`a combinator, "," or the end`)
	}
	if p.scoped {
		for i, d := range p.slots {
			if d == onContent {
				p.slots[i] = onScope
			}
		}
	}
	return l
}

func (p *parser) newSlot(d dependency) slot {
	p.slots = append(p.slots, d)
	return sharedSlots + slot(len(p.slots)-1)
}

func (p *parser) countPart(offset int) {
	if p.parts++; p.parts > MaxParts {
		p.failAt(offset, "more than %d combinators and pseudo-classes", MaxParts)
	}
}

// list reads chains. A relative one starts with a combinator.
func (p *parser) list(relative bool) list {
	l := list{p.chain(relative)}
	for p.accept(',') {
		l = append(l, p.chain(relative))
	}
	return l
}

func isCombinator(c byte) bool { return c == '>' || c == '+' || c == '~' }

func (p *parser) chain(relative bool) chain {
	var c chain
	p.skipSpace()
	for {
		var next compound
		if relative || len(c) > 0 {
			p.countPart(p.pos)
			next.combinator, next.slot = descendant, p.newSlot(onContent)
			if b := p.peek(); isCombinator(b) {
				next.combinator = combinator(b)
				p.advance()
				p.skipSpace()
			}
		}
		p.compound(&next)
		c = append(c, next)

		spaced := p.skipSpace()
		if b := p.peek(); p.atEnd() || b == ',' || b == ')' || !spaced && !isCombinator(b) {
			p.ended = false
			return c
		}
		p.refuseAfterPseudoElement()
	}
}

func (p *parser) refuseAfterPseudoElement() {
	if p.ended {
		p.failAt(p.pos, "a pseudo-element must come last")
	}
}

func (p *parser) compound(c *compound) {
	typed := p.typeSelector(c)
	for {
		switch p.peek() {
		case '#', '.':
			p.refuseAfterPseudoElement()
			c.tests = append(c.tests, p.shorthand())
		case '[':
			p.refuseAfterPseudoElement()
			c.tests = append(c.tests, p.attribute())
		case ':':
			c.tests = p.appendPseudo(c.tests)
		default:
			if !typed && len(c.tests) == 0 {
				p.expected("a selector")
			}
			slices.SortStableFunc(c.tests, func(a, b test) int { return cmp.Compare(a.op, b.op) })
			return
		}
	}
}

// typeSelector reports whether there was one.
func (p *parser) typeSelector(c *compound) bool {
	prefix := p.namespacePrefix()
	c.noNamespace = prefix == "|"
	if p.accept('*') {
		return true
	}
	if prefix == "" && !p.atIdent() {
		return false
	}
	c.element = spell(p.ident("an element name"))
	return true
}

// namespacePrefix reads "*|" or "|", if either is next. There is no way to
// declare another prefix.
func (p *parser) namespacePrefix() string {
	p.peek()
	start, prefix, named := p.pos, "|", p.atIdent()
	if named {
		prefix = p.ident("a name")
	} else if p.accept('*') {
		prefix = "*|"
	}
	if !p.accept('|') || p.peek() == '=' {
		p.pos = start
		return ""
	}
	if named {
		p.failAt(start, `the namespace prefix %q is not declared; "*|" stands for any namespace`, prefix)
	}
	return prefix
}

// shorthand reads #id or .class.
func (p *parser) shorthand() test {
	a, what := &attrTest{name: spell("id"), operator: '=', fold: foldInQuirks}, "an id"
	if p.accept('.') {
		a.name, a.operator, what = spell("class"), '~', "a class name"
		p.peek()
	} else {
		p.advance()
	}
	if ascii.IsDigit(p.byteAt(0)) {
		p.failAt(p.pos, `%s cannot start with a digit; write [%s%s="..."]`,
			what, a.name.html.text, strings.Trim(string(a.operator), "="))
	}
	a.value = p.ident(what)
	return test{op: opAttr, attr: a}
}

func (p *parser) attribute() test {
	p.advance()
	p.skipSpace()
	a := &attrTest{anyNamespace: p.namespacePrefix() == "*|"}
	a.name = spell(p.ident("an attribute name"))
	p.skipSpace()
	if !p.atEnd() && p.peek() != ']' {
		p.comparison(a)
	}
	p.closeWith(']')

	t := test{op: opAttr, attr: a}
	switch {
	case a.operator == '!':
		a.operator = '='
		return test{op: opNot, list: list{{{tests: []test{t}}}}}
	case a.hopeless():
		return test{op: opNever}
	}
	return t
}

// comparison reads what follows an attribute's name.
func (p *parser) comparison(a *attrTest) {
	a.operator = p.peek()
	if strings.IndexByte("~|^$*!#", a.operator) >= 0 && p.byteAt(1) == '=' {
		p.advance()
	}
	if !p.accept('=') {
		p.expected(`"]" or an operator such as "="`)
	}
	p.skipSpace()
	if a.operator == '#' {
		a.pattern = p.pattern()
		return
	}
	a.value = p.value("a name or a quoted string")
	p.skipSpace()
	switch {
	case p.keyword("i"):
		a.fold = foldAlways
	case p.keyword("s"):
	case !p.atEnd() && p.peek() != ']':
		p.expected(`"]" (a value that is not a plain name needs quotes)`)
	case !a.anyNamespace && isCaseless(a.name.html.text):
		a.fold = foldInHTML
	}
}
