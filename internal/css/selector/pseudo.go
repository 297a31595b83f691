package selector

import (
	"math"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/syntax"
)

// pseudo reads a pseudo-class or a pseudo-element.
func (p *parser) pseudo(c *compound) {
	start := p.ahead.Start
	p.countPart(start)
	p.advance()
	element := p.accept(syntax.Colon)
	function := p.at(syntax.Function)
	if !function && !p.at(syntax.Ident) {
		p.expected("the name of a pseudo-class")
		return
	}
	key := ascii.Lower(p.take())
	if function {
		p.skipSpace()
		p.depth++
		if p.depth > MaxNesting {
			p.exceed(start, "nested more than %d deep", MaxNesting)
			return
		}
	}
	switch {
	case element || !function && (key == "before" || key == "after" || key == "first-line" || key == "first-letter"):
		if p.inSheet && !p.ended {
			c.pseudo = PseudoElementNamed(key)
		}
		if p.ended || c.pseudo == NoPseudoElement {
			p.appendTest(c).op = opNever
		}
		p.pseudoElement(start, key, function)
	case function:
		t := p.functionalClass(start, key)
		*p.appendTest(c) = t
	case key == "only-child" || key == "only-of-type":
		*p.appendTest(c) = p.position(nth{b: 1, ofType: key == "only-of-type"}, nil)
		*p.appendTest(c) = p.position(nth{b: 1, ofType: key == "only-of-type", fromEnd: true}, nil)
		p.weight.count(classes)
	default:
		*p.appendTest(c) = p.pseudoClass(start, key)
		p.weight.count(classes)
	}
	if function {
		p.closeWith(syntax.CloseParen, `")"`)
		p.depth--
	}
}

// pseudoElement checks one. They are valid, but no node is a pseudo-element.
func (p *parser) pseudoElement(start int, key string, function bool) {
	if function {
		key += "()"
	}
	if p.depth > strings.Count(key, "(") {
		p.failAt(start, "a pseudo-element cannot stand in parentheses")
	}
	switch key {
	case "before", "after", "first-line", "first-letter", "backdrop", "checkmark", "cue", "details-content",
		"file-selector-button", "grammar-error", "marker", "picker-icon", "placeholder", "selection",
		"spelling-error", "target-text":
	case "slotted()":
		p.compound(new(compound))
	case "part()", "highlight()", "picker()":
		for p.ident("a name"); p.skipSpace() && p.at(syntax.Ident); {
			p.advance()
		}
	case "text", "attr()":
		p.failAt(start, "::%s is not CSS; select the element, then read its text or attribute", key)
	default:
		if !p.inSheet || !isBrowserOnlyElement(key) {
			p.failAt(start, "unknown pseudo-element %q", "::"+key)
		}
	}
	p.weight.count(types)
	p.ended = true
}

// pseudoClass makes the test of one without parentheses.
func (p *parser) pseudoClass(start int, key string) test {
	if op, ok := plainPseudoClass(key); ok {
		p.scoped = p.scoped || op == opScope
		return test{op: op}
	}
	switch {
	case key == "first-child", key == "last-child", key == "first-of-type", key == "last-of-type":
		return p.position(nthNamed(key), nil)
	case p.inSheet && key == "-webkit-any-link":
		return test{op: opLink}
	case p.inSheet && isBrowserOnlyClass(key):
	case key == "heading":
		return test{op: opHeading, argument: &argument{levels: math.MaxUint16}}
	case key == "input" && !p.inSheet:
		return test{op: opControl}
	case key == "valid", key == "invalid", key == "in-range", key == "out-of-range":
		p.failAt(start, ":%s is not supported: namu does not validate forms", key)
	default:
		p.refuseClass(start, key)
	}
	return test{op: opNever}
}

func (p *parser) refuseClass(start int, key string) {
	switch key {
	case "first", "last", "even", "odd", "eq()", "lt()", "gt()":
		p.failAt(start, ":%s is jQuery's, not CSS; use :nth-child(), or count the matches", key)
	default:
		p.failAt(start, "unknown pseudo-class %q", ":"+key)
	}
}

// functionalClass reads the argument of a pseudo-class.
func (p *parser) functionalClass(start int, key string) test {
	switch {
	case key == "is", key == "where":
		return p.anyOf(key == "where")
	case key == "not":
		return test{op: opNot, argument: &argument{list: p.argument(false)}}
	case key == "has" && !(p.inSheet && p.inHas):
		p.inHas = true
		relatives := p.argument(true)
		p.inHas = false
		return test{op: opHas, argument: &argument{list: relatives}}
	case key == "haschild" && !p.inSheet:
		hasChild := chain{{combinator: child, slot: p.newSlot(), tests: []test{p.anyOf(false)}}}
		return test{op: opHas, argument: &argument{list: list{hasChild}}}
	}

	p.weight.count(classes)
	switch key {
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		formula, among := nthNamed(key), (*argument)(nil)
		formula.a, formula.b = p.anPlusB()
		p.skipSpace()
		if !formula.ofType && p.keyword("of") {
			among = &argument{list: p.argument(false)}
		}
		return p.position(formula, among)
	case "heading":
		return test{op: opHeading, argument: &argument{levels: p.levels()}}
	case "lang":
		return test{op: opLang, slot: p.newSlot(), argument: &argument{words: p.languageRanges()}}
	case "dir":
		return p.direction()
	case "state":
		p.ident("a name")
		return test{op: opNever}
	case "host", "host-context":
		p.compound(new(compound))
		return test{op: opNever}
	case "contains", "containsown", "matches", "matchesown":
		if !p.inSheet {
			return p.text(key)
		}
	case "-webkit-any":
		if p.inSheet {
			return p.anyOf(true)
		}
	}
	p.refuseClass(start, key+"()")
	return test{op: opNever}
}

// anyOf reads the argument of :is() or, if weightless, of :where().
func (p *parser) anyOf(weightless bool) test {
	t, weight := test{op: opIs, argument: new(argument)}, p.weight
	switch {
	case p.inSheet:
		t.list = p.forgivingArgument()
	case !p.at(syntax.CloseParen):
		t.list = p.argument(false)
	}
	if weightless {
		p.weight = weight
	}
	return t
}

// plainPseudoClass knows those that need no more than an op.
func plainPseudoClass(key string) (op, bool) {
	switch key {
	case "scope":
		return opScope, true
	case "root":
		return opRoot, true
	case "empty":
		return opEmpty, true
	case "link", "any-link":
		return opLink, true
	case "target":
		return opTarget, true
	case "open":
		return opOpen, true
	case "defined":
		return opDefined, true
	case "paused":
		return opMedia, true
	case "muted":
		return opMuted, true
	case "enabled":
		return opEnabled, true
	case "disabled":
		return opDisabled, true
	case "required":
		return opRequired, true
	case "optional":
		return opOptional, true
	case "read-only":
		return opReadOnly, true
	case "read-write":
		return opReadWrite, true
	case "placeholder-shown":
		return opPlaceholderShown, true
	case "checked":
		return opChecked, true
	case "default":
		return opDefault, true
	case "indeterminate":
		return opIndeterminate, true
	case "active", "autofill", "-webkit-autofill", "buffering", "focus", "focus-visible", "focus-within",
		"fullscreen", "host", "hover", "modal", "picture-in-picture", "playing", "popover-open", "seeking",
		"stalled", "user-invalid", "user-valid", "visited", "volume-locked":
		return opNever, true // these take a user, a script or a style sheet
	}
	return 0, false
}

// nthNamed returns the first position from the side that a pseudo-class's name tells.
func nthNamed(key string) nth {
	return nth{b: 1, fromEnd: strings.HasPrefix(strings.TrimPrefix(key, "nth-"), "last"), ofType: strings.HasSuffix(key, "type")}
}

// position makes the test for a formula. among is the list after "of", or nil.
func (p *parser) position(formula nth, among *argument) test {
	if among == nil {
		return test{op: opNth, nth: formula, slot: slotPosition + slot(bit(formula.ofType)+2*bit(formula.fromEnd))}
	}
	t := test{op: opNth, nth: formula, slot: p.newSlot(), argument: among}
	p.newSlot() // see matcher.isAmong
	return t
}

const wantedPosition = `a position such as "3", "2n+1" or "odd"`

// https://drafts.csswg.org/css-syntax/#anb-microsyntax
func (p *parser) anPlusB() (a, b int32) {
	switch {
	case p.keyword("odd"):
		return 2, 1
	case p.keyword("even"):
		return 2, 0
	}
	if b, ok := p.integer(syntax.Number); ok {
		return 0, b
	}

	// The "n" is an identifier or a dimension's unit, and so is a "-1" right after it.
	start := p.ahead.Start
	plus := p.acceptDelim('+')
	unit := ascii.Lower(p.ahead.Value())
	a, ok := p.integer(syntax.Dimension)
	switch {
	case ok:
		ok = !plus
	case strings.HasPrefix(unit, "-"):
		a, unit, ok = -1, unit[1:], !plus && p.accept(syntax.Ident)
	default:
		a, ok = 1, p.accept(syntax.Ident)
	}
	p.skipSpace()
	switch digits, joined := strings.CutPrefix(unit, "n-"); {
	case !ok:
	case unit == "n-", unit == "n" && p.acceptDelim('-'):
		return a, -p.unsigned()
	case unit == "n" && p.acceptDelim('+'):
		return a, p.unsigned()
	case unit == "n":
		if p.at(syntax.Number) && !ascii.IsDigit(p.ahead.Raw[0]) {
			b, _ = p.integer(syntax.Number)
		}
		return a, b
	case joined && strings.Trim(digits, "0123456789") == "":
		n, _ := strconv.ParseInt(digits, 10, 32) // which clamps
		return a, -int32(n)
	}
	p.seek(start)
	p.expected(wantedPosition)
	return 0, 0
}

func (p *parser) unsigned() int32 {
	p.skipSpace()
	if p.at(syntax.Number) && ascii.IsDigit(p.ahead.Raw[0]) {
		if n, ok := p.integer(syntax.Number); ok {
			return n
		}
	}
	p.expected(wantedPosition)
	return 0
}

// levels reads the argument of :heading(), as one bit for each level.
func (p *parser) levels() (levels uint16) {
	for more := true; more; more = p.accept(syntax.Comma) {
		p.skipSpace()
		n, ok := p.integer(syntax.Number)
		if !ok {
			p.expected("a heading level")
		}
		if n > 0 {
			levels |= 1 << n
		}
		p.skipSpace()
	}
	return levels
}

func (p *parser) languageRanges() (ranges []string) {
	for more := true; more; more = p.accept(syntax.Comma) {
		p.skipSpace()
		ranges = append(ranges, p.value("a language"))
		p.skipSpace()
	}
	return ranges
}

func (p *parser) direction() test {
	switch {
	case p.keyword("rtl"):
		return test{op: opRightToLeft}
	case p.keyword("ltr"):
		return test{op: opLeftToRight}
	}
	p.expected(`"ltr" or "rtl"`)
	return test{}
}
