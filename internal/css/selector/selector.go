// Package selector compiles CSS selectors and matches them against a tree.
//
// A selector is matched from its rightmost compound leftwards, and the argument
// of :has() from left to right. Recursion follows the selector, which is
// limited in size, and never the tree. See memo for how time stays linear.
package selector

import (
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// The limits bound the stack and the memory that matching takes.
const (
	MaxNesting = 32   // of parentheses
	MaxParts   = 1024 // combinators and pseudo-classes, all told
)

// Selector is a compiled selector list. Matching does not change it.
type Selector struct {
	program
	memos atomic.Pointer[sync.Pool] // nil until the first is needed
	kept  atomic.Pointer[memo]      // by MatchesPart
}

type program struct {
	source      string
	list        list
	target      *string // the URL fragment for :target
	filter      filter
	slots       slot // the number of its own tables in a memo
	scoped      bool // whether it has :scope
	looksAround bool // whether more than an element, its ancestors and their earlier siblings can count
	byAttrs     bool // whether attributes rule out much that the filter lets through
}

// A selectorWith has room for the parts of a short selector, which then takes
// one allocation. Most of the time of compiling goes with the bytes allocated.
type selectorWith[Room any] struct {
	Selector
	chains [1]chain
	room   Room
	text   [24]byte
}

// newSelector returns an empty selector and gives p room for what css is likely to need.
func newSelector(p *parser, css string) (s *Selector, text []byte) {
	var kinds byte
	for i := range len(css) {
		kinds |= partKinds[css[i]]
	}
	p.kinds = kinds
	switch kinds & (hasTest | hasCombinator) {
	case hasTest:
		s := new(selectorWith[struct {
			compounds [1]compound
			tests     [1]test
		}])
		p.spareChains, p.spareCompounds, p.spareTests = s.chains[:0], s.room.compounds[:0], s.room.tests[:0]
		return &s.Selector, s.text[:0]
	case hasTest | hasCombinator:
		s := new(selectorWith[struct {
			compounds [2]compound
			tests     [1]test
		}])
		p.spareChains, p.spareCompounds, p.spareTests = s.chains[:0], s.room.compounds[:0], s.room.tests[:0]
		return &s.Selector, s.text[:0]
	default:
		s := new(selectorWith[[2]compound])
		p.spareChains, p.spareCompounds = s.chains[:0], s.room[:0]
		return &s.Selector, s.text[:0]
	}
}

// What the bytes of a selector tell before it is parsed.
const (
	hasTest = 1 << iota
	hasCombinator
	hasComma
	hasNonASCII
)

var partKinds = func() [256]byte {
	kinds := [256]byte{
		'.': hasTest, '#': hasTest, '[': hasTest, ':': hasTest, ',': hasCombinator | hasComma,
		' ': hasCombinator, '>': hasCombinator, '+': hasCombinator, '~': hasCombinator,
	}
	for c := utf8.RuneSelf; c < len(kinds); c++ {
		kinds[c] = hasNonASCII
	}
	return kinds
}()

// Compile parses a selector list.
func Compile(css string) (*Selector, *Error) {
	var p parser
	s, room := newSelector(&p, css)
	// The copy keeps a long-lived selector from holding on to a document.
	return s.compile(&p, unsafeview.String(append(room, css...)))
}

func (s *Selector) compile(p *parser, css string) (*Selector, *Error) {
	s.source, p.z.Source = css, css
	s.list = p.parse()
	if p.err != nil {
		return nil, p.err
	}
	s.slots, s.scoped, s.looksAround = p.slots, p.scoped, p.looksAround
	s.filter, s.byAttrs = newFilter(s.list)
	return s, nil
}

// String returns the text that s was compiled from.
func (s *Selector) String() string { return s.source }

// WithTarget returns a selector whose :target is what a URL fragment indicates.
func (s *Selector) WithTarget(fragment string) *Selector {
	twin := &Selector{program: s.program}
	twin.target = &fragment
	return twin
}

// A list matches what any of its chains does.
type list []chain

// A chain is a complex selector, from left to right.
type chain []compound

type combinator byte

const (
	descendant combinator = ' '
	child      combinator = '>'
	adjacent   combinator = '+'
	sibling    combinator = '~'
)

// A compound is a run of tests that one element must pass.
type compound struct {
	element     spelling // empty for any element
	tests       []test
	slot        slot       // of the combinator
	combinator  combinator // joins it to what stands on its left
	noNamespace bool
	pseudo      PseudoElement
	weight      Specificity // of the chain that it ends
}

// A spelling is a name in a selector. HTML elements see it in lower case.
type spelling struct {
	text          string // as it is written, and then in lower case if that differs
	html, foreign uint16 // the IDs of the two, or 0 unless the name is a fixed one
	hasCapitals   bool
}

type word struct {
	id   name.ID // 0 unless the name is a fixed one
	text string
}

func spell(text string) spelling {
	id := uint16(name.Fixed(text))
	if lower := ascii.Lower(text); lower != text {
		return spelling{text + lower, uint16(name.Fixed(lower)), id, true}
	}
	return spelling{text, id, id, false}
}

func fixedSpelling(id name.ID) spelling {
	return spelling{text: name.Spelling(id), html: uint16(id), foreign: uint16(id)}
}

func (s *spelling) isAny() bool { return s.text == "" }

// in returns the name as HTML elements see it, or as all others do.
func (s *spelling) in(html bool) word {
	switch {
	case !s.hasCapitals:
		return word{name.ID(s.html), s.text}
	case html:
		return word{name.ID(s.html), s.text[len(s.text)/2:]}
	}
	return word{name.ID(s.foreign), s.text[:len(s.text)/2]}
}

// names reports whether s, as a type selector, matches an element.
func (s *spelling) names(id name.ID, ns tree.Namespace, names *name.Pool) bool {
	if id < name.Known && !s.hasCapitals {
		return id == name.ID(s.html) || s.isAny()
	}
	return s.isAny() || s.in(ns == tree.HTML).is(id, names)
}

// mayBe is false for most names that s does not stand for, and true for any if s is empty.
func (s *spelling) mayBe(id name.ID) bool {
	return s.html == 0 || s.foreign == 0 || id == name.ID(s.html) || id == name.ID(s.foreign)
}

// idIn returns the ID of w in a document's names, or 0.
func (w word) idIn(names *name.Pool) name.ID {
	if w.id != 0 {
		return w.id
	}
	return names.Find(w.text)
}

// is reports whether id stands for w in a document's names.
func (w word) is(id name.ID, names *name.Pool) bool {
	if id < name.Known {
		return id == w.id
	}
	return w.id == 0 && names.String(id) == w.text
}

// A test is a simple selector other than a type selector.
type test struct {
	attr attrTest
	*argument
	nth  nth
	slot slot
	op   op
}

// looksAround is false if the test itself reads only an element's tag and its earlier siblings.
func (t *test) looksAround() bool {
	return t.op == opEmpty || t.op == opPlaceholderShown || t.nth.fromEnd || t.op > opNot
}

// An argument is what stands in the parentheses of a pseudo-class, but for a formula.
type argument struct {
	list   list
	words  []string // the ranges of :lang()
	text   textTest
	levels uint16 // of :heading(), one bit each
}

// An op is a kind of test. A compound runs the cheap ones, listed first, first.
type op uint8

const (
	opNever op = iota
	opScope
	opRoot
	opAttr
	opHeading
	opLink
	opOpen
	opDefined
	opMedia
	opMuted
	opControl
	opRequired
	opOptional
	opPlaceholderShown
	opEmpty
	opNth
	opIs
	opParent // the "&" of a nested rule
	opNot
	opEnabled
	opDisabled
	opReadOnly
	opReadWrite
	opChecked
	opDefault
	opIndeterminate
	opLang
	opLeftToRight
	opRightToLeft
	opTarget
	opHas
	opText
)
