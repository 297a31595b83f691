package namu

import (
	"fmt"
	"hash/maphash"
	"iter"
	"sync/atomic"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Selector is a compiled list of CSS selectors. It works on any document, and
// any number of goroutines may use it at once.
type Selector struct{ program selector.Selector }

func (s *Selector) compiled() *selector.Selector { return &s.program }

// Compile parses Selectors Level 4, and cascadia's additions such as
// :contains("text") and :matches(regexp). The error is a [*SelectorError].
//
// Parentheses may nest 32 deep, and there may be 1,024 combinators and
// pseudo-classes in all.
func Compile(css string) (*Selector, error) {
	s, err := selector.Compile(css)
	if err != nil {
		return nil, &SelectorError{Selector: css, Offset: err.Offset, Reason: err.Reason}
	}
	return unsafeview.Cast[Selector](s), nil
}

// MustCompile is Compile for a selector that is known to be right. It panics on an error.
func MustCompile(css string) *Selector {
	s, err := Compile(css)
	if err != nil {
		panic(fmt.Errorf("namu: %w", err))
	}
	return s
}

// String returns the text that s was compiled from.
func (s *Selector) String() string { return s.compiled().String() }

// WithTarget returns a selector in which :target matches the element that a
// URL's fragment, given without "#", points to. Otherwise :target matches nothing.
func (s *Selector) WithTarget(fragment string) *Selector {
	return unsafeview.Cast[Selector](s.compiled().WithTarget(fragment))
}

// SelectorError tells where and why a selector was refused.
type SelectorError struct {
	Selector string
	Offset   int // of the offending character in Selector, in bytes
	Reason   string
}

// Column returns the number of the offending character. The first is 1.
func (e *SelectorError) Column() int { return utf8.RuneCountInString(e.Selector[:e.Offset]) + 1 }

func (e *SelectorError) Error() string {
	const most = 80
	cut := ""
	if utf8.RuneCountInString(e.Selector) > most {
		cut = "..."
	}
	return fmt.Sprintf("selector %.*q%s, column %d: %s", most, e.Selector, cut, e.Column(), e.Reason)
}

// Query returns the first descendant of n that matches, or the zero Node.
//
// As in a browser, the whole tree counts: from a list, "body li" finds its items.
// Write ":scope > li" to start from n. Template contents and shadow trees are
// not searched; query [Node.Content] or [Node.ShadowRoot].
func (n Node) Query(s *Selector) Node { return n.at(s.compiled().First(n.open())) }

// QueryAll yields, in tree order, the descendants of n that match when the loop
// starts. The loop may change the tree. See [Node.Query] for what is searched.
func (n Node) QueryAll(s *Selector) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		t, root := n.open()
		for _, id := range s.compiled().AppendAll(make([]tree.ID, 0, snapshotRoom), t, root) {
			if !yield(n.at(id)) {
				return
			}
		}
	}
}

// Matches reports whether n is an element that matches.
func (n Node) Matches(s *Selector) bool { return s.compiled().Matches(n.open()) }

// Closest returns n if it matches, or else its nearest ancestor that does, or
// the zero Node.
func (n Node) Closest(s *Selector) Node { return n.at(s.compiled().Closest(n.open())) }

// QuerySelector is [Compile] and [Node.Query] in one call. Recent selectors are
// kept compiled, so it is cheap in a loop.
func (n Node) QuerySelector(css string) (Node, error) {
	s, err := compileCached(css)
	if err != nil {
		return Node{}, err
	}
	return n.Query(s), nil
}

// QuerySelectorAll is [Compile] and [Node.QueryAll] in one call, and returns a slice.
func (n Node) QuerySelectorAll(css string) ([]Node, error) {
	s, err := compileCached(css)
	if err != nil {
		return nil, err
	}
	t, root := n.open()
	ids := s.compiled().AppendAll(make([]tree.ID, 0, snapshotRoom), t, root)
	nodes := make([]Node, len(ids))
	for i, id := range ids {
		nodes[i] = n.at(id)
	}
	return nodes, nil
}

// recentSelectors holds the last two selectors of each hash.
var (
	recentSelectors [128][2]atomic.Pointer[Selector]
	selectorSeed    = maphash.MakeSeed()
)

func compileCached(css string) (*Selector, error) {
	const longest = 1024
	pair := &recentSelectors[maphash.String(selectorSeed, css)%uint64(len(recentSelectors))]
	for i := range pair {
		if s := pair[i].Load(); s != nil && s.String() == css {
			return s, nil
		}
	}
	s, err := Compile(css)
	if err == nil && len(css) <= longest {
		pair[1].Store(pair[0].Swap(s))
	}
	return s, err
}
