package selector

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/css/syntax"
	"github.com/namu-html/namu/internal/dom/tree"
)

// CompileRule parses the selector list of a rule in a style sheet as a browser
// does: :is() and :where() drop what is invalid, the pseudo-classes that take a
// user never match, and cascadia's additions are errors. A nested rule has the
// selector of the rule around it as its parent. The result is for MatchesPart.
func CompileRule(css string, parent *Selector) (*Selector, *Error) {
	p := parser{inSheet: true}
	s, _ := newSelector(&p, css)
	if parent != nil {
		// "&" cannot stand for a pseudo-element.
		p.parentList = slices.DeleteFunc(slices.Clone(parent.list), func(c chain) bool { return c.subject().pseudo != NoPseudoElement })
		p.nested, p.parentWeight, p.slots = true, p.parentList.specificity(), parent.slots
		p.scoped, p.looksAround = parent.scoped, parent.looksAround
	}
	return s.compile(&p, css)
}

// NestingCost returns the work, as MatchesPart counts it, that compiling a rule
// nested in s takes whatever its length.
func (s *Selector) NestingCost() int { return len(s.list) * unsafeview.SizeOf[chain]() }

// ruleChain reads one selector of a rule's list. The limit on parts holds for
// each by itself, since each is matched by itself.
//
// https://drafts.csswg.org/css-nesting/#syntax
func (p *parser) ruleChain() chain {
	p.parts, p.namesParent = 0, false
	if !p.nested {
		return p.chain(false)
	}
	p.skipSpace()
	relative := p.atCombinator()
	c := p.chain(relative)
	if p.namesParent && !relative {
		return c
	}
	if !relative {
		c[0].combinator, c[0].slot = descendant, p.newSlot()
	}
	c = slices.Insert(c, 0, compound{tests: []test{p.nesting()}})
	c.subject().weight = p.weight
	return c
}

// nesting returns the test for "&".
func (p *parser) nesting() test {
	if !p.nested {
		return test{op: opRoot}
	}
	p.namesParent, p.weight = true, p.weight.plus(p.parentWeight)
	return test{op: opParent, slot: p.newSlot(), argument: &argument{list: p.parentList}}
}

// forgivingArgument is argument, but passes over the chains that are invalid.
//
// https://drafts.csswg.org/selectors/#forgiving-selector
func (p *parser) forgivingArgument() (l list) {
	outer, depth, inHas := p.weight, p.depth, p.inHas
	for more := p.err == nil; more; more = p.accept(syntax.Comma) {
		start := p.ahead.Start
		c := p.chain(false)
		switch {
		case p.err != nil && p.err.TooLarge:
		case p.err == nil && (p.at(syntax.Comma) || p.at(syntax.CloseParen) || p.at(syntax.End)):
			l = append(l, c)
		default:
			p.err, p.depth, p.inHas, p.z.Pos = nil, depth, inHas, start
			p.z.SkipTo(syntax.AtComma | syntax.AtCloseParen)
			p.advance()
		}
	}
	p.weight = outer.plus(l.specificity())
	return l
}

// isBrowserOnlyClass knows the pseudo-classes that do not make a rule invalid,
// but that no element of a page has here.
func isBrowserOnlyClass(key string) bool {
	switch key {
	case "valid", "invalid", "in-range", "out-of-range", "past", "future", "current", "target-current", "has-slotted",
		"active-view-transition", "xr-overlay", "-webkit-drag", "-webkit-full-screen", "-webkit-full-screen-ancestor",
		"-webkit-full-page-media", "window-inactive", "horizontal", "vertical", "decrement", "increment", "start", "end",
		"double-button", "single-button", "no-button", "corner-present":
		return true
	}
	return false
}

func isBrowserOnlyElement(key string) bool {
	switch key {
	case "view-transition", "scroll-marker", "scroll-marker-group", "column", "search-text":
		return true
	}
	return strings.HasPrefix(key, "-webkit-")
}

// Parts returns the number of selectors in the list.
func (s *Selector) Parts() int { return len(s.list) }

// PartSpecificity returns that of one selector of the list.
func (s *Selector) PartSpecificity(part int) Specificity { return s.list[part].subject().weight }

// PseudoElement is one of those that bear on a page's text. In a rule, a selector
// for one matches the element that it belongs to.
type PseudoElement uint8

// The pseudo-elements.
const (
	NoPseudoElement PseudoElement = iota
	Before
	After
	FirstLetter
)

// PseudoElementNamed takes a name in small letters, without colons.
func PseudoElementNamed(name string) PseudoElement {
	switch name {
	case "before":
		return Before
	case "after":
		return After
	case "first-letter":
		return FirstLetter
	}
	return NoPseudoElement
}

// PartPseudoElement returns the one that a selector of the list is for.
func (s *Selector) PartPseudoElement(part int) PseudoElement { return s.list[part].subject().pseudo }

// MatchesPart reports whether one selector of the list matches an element.
//
// It takes its work from an allowance, in units of a few nanoseconds or one byte
// of memory, so that the caller can bound the work of a whole sheet. Once less
// than nothing is left, it gives up, and the answer is void.
func (s *Selector) MatchesPart(part int, t *tree.Tree, id tree.ID, allowance int) (ok bool, left int) {
	m := s.matcher(t, tree.Root)
	// A sheet has thousands of selectors, and few should need tables. One that has
	// needed them is likely to again.
	m.fuel, m.allowance = 2*freeSteps, allowance-1
	if s.memos.Load() != nil {
		m.fuel = 2
	}
	ok = m.matchesAny(s.list[part:part+1], id)
	// A pool may drop the memo, and then the collector would decide whether a sheet meets its limit.
	if m.memo == nil || m.allowance < 0 || !s.kept.CompareAndSwap(nil, m.memo) {
		m.release()
	}
	return ok, m.allowance
}
