package selector

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// appendPseudo reads a pseudo-class or a pseudo-element.
func (p *parser) appendPseudo(tests []test) []test {
	start := p.pos
	p.countPart(start)
	p.advance()
	element := p.accept(':')
	p.peek()
	key := ascii.Lower(p.ident("the name of a pseudo-class"))
	if p.byteAt(0) == '(' {
		p.advance()
		p.skipSpace()
		key += "()"
		if p.depth++; p.depth > MaxNesting {
			p.failAt(start, "nested more than %d deep", MaxNesting)
		}
	}
	switch {
	case p.err != nil:
	case element || key == "before" || key == "after" || key == "first-line" || key == "first-letter":
		p.pseudoElement(start, key)
		tests = append(tests, test{op: opNever})
	case key == "only-child" || key == "only-of-type":
		tests = append(tests, p.pseudoClass(start, "first"+key[4:]), p.pseudoClass(start, "last"+key[4:]))
	default:
		tests = append(tests, p.pseudoClass(start, key))
	}
	if strings.HasSuffix(key, "()") {
		p.closeWith(')')
		p.depth--
	}
	return tests
}

// pseudoElement checks one. They are valid, but no node is a pseudo-element.
func (p *parser) pseudoElement(start int, key string) {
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
		for p.ident("a name"); p.skipSpace() && p.atIdent(); {
			p.ident("a name")
		}
	case "text", "attr()":
		p.failAt(start, "::%s is not CSS; select the element, then read its text or attribute", key)
	default:
		p.failAt(start, "unknown pseudo-element %q", "::"+key)
	}
	p.ended = true
}

// pseudoClass reads the argument, if key ends in "()".
func (p *parser) pseudoClass(start int, key string) test {
	if op, ok := plainPseudoClass(key); ok {
		p.scoped = p.scoped || op == opScope
		return test{op: op}
	}
	switch key {
	case "is()", "where()":
		if p.peek() == ')' {
			return test{op: opNever}
		}
		return test{op: opIs, list: p.list(false)}
	case "not()":
		return test{op: opNot, list: p.list(false)}
	case "has()":
		return test{op: opHas, list: p.list(true)}
	case "haschild()":
		hasChild := chain{{combinator: child, slot: p.newSlot(onContent), tests: []test{{op: opIs, list: p.list(false)}}}}
		return test{op: opHas, list: list{hasChild}}
	case "first-child", "last-child", "first-of-type", "last-of-type",
		"nth-child()", "nth-last-child()", "nth-of-type()", "nth-last-of-type()":
		return p.position(key)
	case "heading":
		return test{op: opHeading, levels: 0xFFFF}
	case "heading()":
		return test{op: opHeading, levels: p.levels()}
	case "lang()":
		return test{op: opLang, slot: p.newSlot(onContent), words: p.languageRanges()}
	case "dir()":
		return p.direction()
	case "contains()", "containsown()", "matches()", "matchesown()":
		return p.text(key)
	case "state()":
		p.ident("a name")
	case "host()", "host-context()":
		p.compound(new(compound))
	case "valid", "invalid", "in-range", "out-of-range":
		p.failAt(start, ":%s is not supported: namu does not validate forms", key)
	case "first", "last", "even", "odd", "eq()", "lt()", "gt()":
		p.failAt(start, ":%s is jQuery's, not CSS; use :nth-child(), or count the matches", key)
	default:
		p.failAt(start, "unknown pseudo-class %q", ":"+key)
	}
	return test{op: opNever}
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
	case "input":
		return opControl, true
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

func (p *parser) position(key string) test {
	t := test{op: opNth, nth: nth{b: 1, fromEnd: strings.Contains(key, "last"), ofType: strings.Contains(key, "type")}}
	depends := onLinks
	if strings.HasPrefix(key, "nth") {
		t.nth.a, t.nth.b = p.anPlusB()
		if p.skipSpace(); !t.nth.ofType && p.keyword("of") {
			t.list, depends = p.list(false), onContent
		}
	}
	if t.slot = p.newSlot(depends); t.list != nil {
		p.newSlot(depends) // see matcher.isAmong
	}
	return t
}

// https://drafts.csswg.org/css-syntax/#anb-microsyntax
func (p *parser) anPlusB() (a, b int64) {
	if p.keyword("odd") {
		return 2, 1
	}
	if p.keyword("even") {
		return 2, 0
	}
	sign, _ := p.sign()
	n, ok := p.digits()
	if ascii.ToLower(p.byteAt(0)) == 'n' {
		p.advance()
		if a = sign; ok {
			a *= n
		}
		if !p.inName() || p.byteAt(0) == '-' {
			p.skipSpace()
			if sign, ok = p.sign(); !ok {
				return a, 0
			}
			p.skipSpace()
			n, ok = p.digits()
		}
	}
	if !ok || p.inName() {
		p.expected(`a position such as "3", "2n+1" or "odd"`)
	}
	return a, sign * n
}

// levels reads the argument of :heading(), as one bit for each level.
func (p *parser) levels() (levels uint16) {
	for more := true; more; more = p.accept(',') {
		p.skipSpace()
		sign, _ := p.sign()
		n, ok := p.digits()
		if !ok {
			p.expected("a heading level")
		}
		if sign > 0 {
			levels |= 1 << n
		}
		p.skipSpace()
	}
	return levels
}

func (p *parser) languageRanges() (ranges []string) {
	for more := true; more; more = p.accept(',') {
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

func (p *parser) text(key string) test {
	t := test{op: opText, slot: p.newSlot(onContent), text: new(textTest)}
	t.text.own = strings.HasSuffix(key, "own()")
	if strings.HasPrefix(key, "matches") {
		t.text.pattern = p.pattern()
	} else {
		t.text.needle = appendLower(nil, p.value("a word or a quoted string"))
	}
	return t
}

// pattern reads a regular expression, up to a bracket that closes nothing in it.
func (p *parser) pattern() *regexp.Regexp {
	start, groups := p.pos, 0
	for ; !p.atEnd(); p.pos++ {
		switch p.src[p.pos] {
		case '\\':
			p.pos = min(p.pos+1, len(p.src)-1)
		case '[':
			p.skipCharacterClass()
		case '(':
			groups++
		case ')', ']':
			if groups == 0 {
				return p.compilePattern(start)
			}
			if p.src[p.pos] == ')' {
				groups--
			}
		}
	}
	p.failAt(start, "the regular expression is never closed")
	return nil
}

// skipCharacterClass moves from a "[" to its "]", or to the last byte.
func (p *parser) skipCharacterClass() {
	first := p.pos + 1
	if p.byteAt(1) == '^' {
		first++
	}
	for p.pos = first; p.pos < len(p.src) && (p.src[p.pos] != ']' || p.pos == first); p.pos++ {
		if p.src[p.pos] == '\\' {
			p.pos++
		} else if rest := p.rest(); strings.HasPrefix(rest, "[:") {
			p.pos += strings.Index(rest[:min(len(rest), len("[:^xdigit:]"))], ":]") + 1
		}
	}
	p.pos = min(p.pos, len(p.src)-1)
}

func (p *parser) compilePattern(start int) *regexp.Regexp {
	text := p.src[start:p.pos]
	pattern, err := regexp.Compile(text)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		p.failAt(start+max(strings.Index(text, bad.Expr), 0), "bad regular expression: %s", bad.Code)
	}
	return pattern
}
