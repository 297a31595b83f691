// Package selector compiles CSS selectors and matches them against a tree.
//
// A selector is matched from its rightmost compound leftwards, and the argument
// of :has() from left to right. Recursion follows the selector, which is
// limited in size, and never the tree. See memo for how time stays linear.
package selector

import (
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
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
	memos sync.Pool
}

type program struct {
	source string
	list   list
	filter filter
	slots  []dependency // what each table of the memo depends on
	target string       // the URL fragment for :target
}

// Compile parses a selector list.
func Compile(css string) (*Selector, *Error) {
	// The copy keeps a long-lived selector from holding on to a document.
	p := parser{scanner: scanner{src: strings.Clone(css)}}
	l := p.parse()
	if p.err != nil {
		return nil, p.err
	}
	return &Selector{program: program{source: p.src, list: l, filter: newFilter(l), slots: p.slots}}, nil
}

// String returns the text that s was compiled from.
func (s *Selector) String() string { return s.source }

// WithTarget returns a selector whose :target is what a URL fragment indicates.
func (s *Selector) WithTarget(fragment string) *Selector {
	twin := &Selector{program: s.program}
	twin.target = fragment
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
	combinator  combinator // joins it to what stands on its left
	slot        slot       // of the combinator
	element     spelling   // empty for any element
	noNamespace bool
	tests       []test
}

// A spelling is a name in a selector. HTML elements see it in lower case.
type spelling struct {
	html, foreign word
}

type word struct {
	id   name.ID // 0 unless the name is a fixed one
	text string
}

func spell(text string) spelling {
	exact := word{name.Fixed(text), text}
	if lower := ascii.Lower(text); lower != text {
		return spelling{word{name.Fixed(lower), lower}, exact}
	}
	return spelling{exact, exact}
}

func (s *spelling) isAny() bool { return s.html.text == "" }

func (s *spelling) in(ns tree.Namespace) *word {
	if ns == tree.HTML {
		return &s.html
	}
	return &s.foreign
}

// mayBe is false for most names that s does not stand for, and true for any if s is empty.
func (s *spelling) mayBe(id name.ID) bool {
	return s.html.id == 0 || s.foreign.id == 0 || id == s.html.id || id == s.foreign.id
}

// is reports whether id stands for w in a document's names.
func (w *word) is(id name.ID, names *name.Pool) bool {
	if id < name.Known {
		return id == w.id
	}
	return w.id == 0 && names.String(id) == w.text
}

// A test is a simple selector other than a type selector.
type test struct {
	op     op
	levels uint16 // of :heading(), one bit each
	slot   slot
	attr   *attrTest
	text   *textTest
	list   list
	nth    nth
	words  []string // the ranges of :lang()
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
