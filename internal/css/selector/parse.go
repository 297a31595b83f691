package selector

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/syntax"
)

// https://drafts.csswg.org/selectors/#grammar
type parser struct {
	tokens
	kinds        byte // see partKinds
	depth, parts int
	slots        slot
	weight       Specificity // of the chain being read
	scoped       bool        // whether :scope has been seen
	looksAround  bool
	ended        bool // whether the chain being read has a pseudo-element

	// The first list, chain and compound to need memory take these.
	spareChains    list
	spareCompounds chain
	spareTests     []test

	// In a style sheet a selector is read as browsers read it.
	inSheet      bool
	inHas        bool
	nested       bool
	parentList   list // what "&" stands for
	namesParent  bool // whether the chain being read has an "&"
	parentWeight Specificity
}

func (p *parser) parse() list {
	src := p.z.Source
	if p.kinds&hasNonASCII != 0 && !p.inSheet && !utf8.ValidString(src) {
		p.failAt(firstInvalid(src), "not valid UTF-8")
	}
	p.ahead = p.z.NextSolid()
	switch {
	case p.nested:
	case p.atCombinator():
		p.fail(`a selector cannot start with a combinator; write ":scope %s"`, p.ahead.Raw)
	case p.ahead.IsDelim('/') || strings.HasPrefix(src[p.ahead.Start:], "./"):
		p.fail("this looks like XPath, not CSS")
	}
	l := p.spareChains
	if p.kinds&hasComma != 0 {
		commas := min(strings.Count(src, ","), MaxParts)
		l = make(list, 0, commas+1)
		if commas > 1 {
			p.spareCompounds = make(chain, 0, commas+1)
		}
	}
	for more := true; more; more = p.accept(syntax.Comma) {
		if p.inSheet {
			l = append(l, p.ruleChain())
		} else {
			l = append(l, p.chain(false))
		}
	}
	if !p.at(syntax.End) {
		p.expected(`a combinator, "," or the end`)
	}
	return l
}

func firstInvalid(s string) int {
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], "\uFFFD") {
			return i
		}
	}
	return len(s)
}

func takeSpare[S ~[]E, E any](spare *S) (taken S) {
	taken, *spare = *spare, nil
	return taken
}

// giveBack makes the room that a finished slice has left the spare one.
func giveBack[S ~[]E, E any](s S, spare *S) S {
	if len(s) < cap(s) {
		*spare = s[len(s):]
	}
	return slices.Clip(s)
}

func (p *parser) newSlot() slot {
	p.slots++
	return sharedSlots + p.slots - 1
}

func (p *parser) countPart(offset int) {
	p.parts++
	if p.parts > MaxParts {
		p.exceed(offset, "more than %d combinators and pseudo-classes", MaxParts)
	}
}

func (p *parser) exceed(offset int, format string, limit int) {
	if p.err == nil {
		p.failAt(offset, format, limit)
		p.err.TooLarge = true
	}
}

// argument reads the chains in a pseudo-class's parentheses, and adds the
// greatest of their specificities. A relative chain starts with a combinator.
func (p *parser) argument(relative bool) (l list) {
	outer := p.weight
	for more := true; more; more = p.accept(syntax.Comma) {
		l = append(l, p.chain(relative))
	}
	p.weight = outer.plus(l.specificity())
	return l
}

func (p *parser) atCombinator() bool {
	return p.at(syntax.Delim) && strings.IndexByte(">+~", p.ahead.Raw[0]) >= 0
}

func (p *parser) chain(relative bool) chain {
	c := takeSpare(&p.spareCompounds)
	p.weight = Specificity{}
	p.skipSpace()
	for {
		if len(c) == cap(c) {
			c = append(make(chain, 0, len(c)+max(len(c)/2, 1)), c...) // append's doubling would waste more
		}
		c = append(c, compound{})
		next := c.subject()
		if relative || len(c) > 1 {
			p.combinator(next)
		}
		p.compound(next)

		spaced := p.skipSpace()
		if p.at(syntax.End) || p.at(syntax.Comma) || p.at(syntax.CloseParen) || !spaced && !p.atCombinator() {
			p.ended, next.weight = false, p.weight
			return giveBack(c, &p.spareCompounds)
		}
		p.refuseAfterPseudoElement()
	}
}

func (p *parser) combinator(c *compound) {
	p.countPart(p.ahead.Start)
	c.combinator, c.slot = descendant, p.newSlot()
	if p.atCombinator() {
		c.combinator = combinator(p.ahead.Raw[0])
		p.ahead = p.z.NextSolid()
	}
}

func (p *parser) refuseAfterPseudoElement() {
	if p.ended {
		p.fail("a pseudo-element must come last")
	}
}

func (p *parser) compound(c *compound) {
	typed := p.typeSelector(c)
	for {
		switch t := &p.ahead; {
		case t.Kind == syntax.Hash, t.IsDelim('#'):
			p.id(p.addTest(c))
		case t.IsDelim('.'), t.Kind >= syntax.Number && t.Kind <= syntax.Dimension && t.Raw[0] == '.':
			p.class(p.addTest(c))
		case t.Kind == syntax.OpenBracket:
			p.attribute(p.addTest(c))
		case t.Kind == syntax.Colon:
			p.pseudo(c)
		case t.IsDelim('&') && p.inSheet:
			p.advance()
			*p.addTest(c) = p.nesting()
		default:
			if !typed && len(c.tests) == 0 && c.pseudo == NoPseudoElement {
				p.expected("a selector")
			}
			for i := range c.tests {
				p.looksAround = p.looksAround || c.tests[i].looksAround()
			}
			c.tests = giveBack(c.tests, &p.spareTests)
			if len(c.tests) > 1 {
				slices.SortStableFunc(c.tests, func(a, b test) int { return cmp.Compare(a.op, b.op) })
			}
			return
		}
	}
}

// addTest adds what cannot follow a pseudo-element.
func (p *parser) addTest(c *compound) *test {
	p.refuseAfterPseudoElement()
	return p.appendTest(c)
}

func (p *parser) appendTest(c *compound) *test {
	if c.tests == nil {
		c.tests = takeSpare(&p.spareTests)
	}
	c.tests = append(c.tests, test{})
	return &c.tests[len(c.tests)-1]
}

// typeSelector reports whether there was one.
func (p *parser) typeSelector(c *compound) bool {
	prefix := p.namespacePrefix()
	c.noNamespace = prefix == "|"
	if p.acceptDelim('*') {
		return true
	}
	if prefix == "" && !p.at(syntax.Ident) {
		return false
	}
	c.element = spell(p.ident("an element name"))
	p.weight.count(types)
	return true
}

// namespacePrefix reads "*|" or "|", if either is next. There is no way to
// declare another prefix.
func (p *parser) namespacePrefix() string {
	first := p.ahead
	if rest := p.z.Source[p.z.Pos:]; !first.IsDelim('|') && (rest == "" || rest[0] != '|' && rest[0] != '/') {
		return ""
	}
	prefix := "|"
	if p.acceptDelim('*') || p.accept(syntax.Ident) {
		prefix = "*|"
	}
	if !p.acceptDelim('|') || p.ahead.IsDelim('=') {
		p.seek(first.Start)
		return ""
	}
	if first.Kind == syntax.Ident {
		p.failAt(first.Start, `the namespace prefix %q is not declared; "*|" stands for any namespace`, first.Value())
	}
	return prefix
}

func (p *parser) id(t *test) {
	switch hash := p.ahead; {
	case hash.IsID():
		t.op, t.attr = opAttr, attrTest{name: fixedSpelling(name.IDAttr), operator: '=', fold: foldInQuirks, value: p.take()}
		p.weight.count(ids)
	case len(hash.Raw) > 1 && ascii.IsDigit(hash.Raw[1]):
		p.failAt(hash.Start+1, `an id cannot start with a digit; write [id="..."]`)
	default:
		p.seek(hash.Start + 1)
		p.expected("an id")
	}
}

func (p *parser) class(t *test) {
	if !p.accept(syntax.Delim) {
		p.failAt(p.ahead.Start+1, `a class name cannot start with a digit; write [class~="..."]`)
	}
	t.op, t.attr = opAttr, attrTest{name: fixedSpelling(name.Class), operator: '~', fold: foldInQuirks, value: p.ident("a class name")}
	p.weight.count(classes)
}

func (p *parser) attribute(t *test) {
	p.ahead = p.z.NextSolid()
	a := &t.attr
	a.anyNamespace = p.namespacePrefix() == "*|"
	a.name = spell(p.ident("an attribute name"))
	p.skipSpace()
	if !p.at(syntax.End) && !p.at(syntax.CloseBracket) {
		p.comparison(a)
	}
	p.closeWith(syntax.CloseBracket, `"]"`)
	p.weight.count(classes)

	switch t.op = opAttr; {
	case a.operator == '!':
		a.operator = '='
		*t = test{op: opNot, argument: &argument{list: list{{{tests: []test{*t}}}}}}
	case a.hopeless():
		*t = test{op: opNever}
	}
}

// comparison reads what follows an attribute's name.
func (p *parser) comparison(a *attrTest) {
	operators := "~|^$*!#"
	if p.inSheet {
		operators = "~|^$*"
	}
	a.operator = p.ahead.Raw[0]
	if strings.IndexByte(operators, a.operator) >= 0 && strings.HasPrefix(p.z.Source[p.z.Pos:], "=") {
		p.accept(syntax.Delim)
	}
	if !p.acceptDelim('=') {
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
	case !p.at(syntax.End) && !p.at(syntax.CloseBracket):
		p.expected(`"]" (a value that is not a plain name needs quotes)`)
	case !a.anyNamespace && isCaseless(a.name.in(true).text):
		a.fold = foldInHTML
	}
}
