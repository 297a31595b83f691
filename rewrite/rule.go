package rewrite

import (
	"fmt"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Rule is a selector, and what to do where it matches. A handler's error ends the
// copy. What a handler is given is valid until it returns, but strings and the
// nodes of a [Subtree] may be kept.
type Rule struct {
	handlers []handler
}

// handler has one of its functions set.
type handler struct {
	css         string
	inTemplates bool

	element       func(*Tag) error
	subtree       func(namu.Node) error
	text, comment func(*Content) error
}

// Element calls handle at the start tag of each element that matches, also where
// the page leaves that tag out. Selectors see a tag as the page has it, whatever
// earlier rules do to it.
func Element(css string, handle func(*Tag) error) Rule {
	return Rule{[]handler{{css: css, element: handle}}}
}

// Subtree holds back each element that matches until it ends, and calls handle
// with it as a node, to read or to change. The node's parent is a fragment, so it
// can also be removed, replaced or given siblings. The other kinds of rule have
// already been applied to it. Matches inside a match follow it, in tree order.
func Subtree(css string, handle func(namu.Node) error) Rule {
	return Rule{[]handler{{css: css, subtree: handle}}}
}

// Text calls handle for each text node, whole, that is inside an element that
// matches, at any depth.
func Text(css string, handle func(*Content) error) Rule {
	return Rule{[]handler{{css: css, text: handle}}}
}

// Comment calls handle for each comment inside an element that matches. If css is
// "", it is called for all comments, also those around the html element.
func Comment(css string, handle func(*Content) error) Rule {
	return Rule{[]handler{{css: css, comment: handle}}}
}

// InTemplates returns a rule that also applies to the contents of template
// elements, and so to declarative shadow roots. As with a query, others do not.
func (r Rule) InTemplates() Rule {
	handlers := append([]handler(nil), r.handlers...)
	for i := range handlers {
		handlers[i].inTemplates = true
	}
	return Rule{handlers}
}

// Rewriter is a list of rules. Any number of goroutines may use one at once, if
// its handlers allow that.
type Rewriter struct {
	handlers   []handler // in the order of the selectors
	selectors  *selector.StreamSet
	unread     *tokenizer.NameSet // the tags whose attributes no selector asks about
	everywhere *scope             // the rules for all comments
}

// New returns a rewriter. Where several rules match, they run in the order given.
//
// A selector is an error if it needs what comes later in the page, as :has(),
// :last-child and :empty do. A [Subtree] handler can ask those of its node.
func New(rules ...Rule) (*Rewriter, error) {
	r := new(Rewriter)
	var selectors []*selector.Selector
	for i, rule := range rules {
		if len(rule.handlers) == 0 {
			return nil, fmt.Errorf("rule %d is the zero Rule", i+1)
		}
		for _, h := range rule.handlers {
			if h.element == nil && h.subtree == nil && h.text == nil && h.comment == nil {
				return nil, fmt.Errorf("the rule for %q has no handler", h.css)
			}
			if h.comment != nil && h.css == "" {
				r.everywhere = r.everywhere.with(&h)
				continue
			}
			compiled, problem := selector.Compile(h.css)
			if problem != nil {
				_, err := namu.Compile(h.css) // for the public type of error
				return nil, err
			}
			r.handlers, selectors = append(r.handlers, h), append(selectors, compiled)
		}
	}
	var err error
	r.selectors, err = selector.NewStreamSet(selectors)
	if err != nil {
		return nil, err
	}
	r.unread = treebuilder.Unread(r.selectors.Reads)
	return r, nil
}

// scope is the rules for the text and comments in an element. It is never
// changed, so an element shares its parent's. Nil has none.
type scope struct {
	handlers []*handler
	hasText  bool
}

func (s *scope) with(h *handler) *scope {
	if s == nil {
		return &scope{[]*handler{h}, h.text != nil}
	}
	if slices.Contains(s.handlers, h) {
		return s
	}
	return &scope{append(slices.Clip(s.handlers), h), s.hasText || h.text != nil}
}

func (s *scope) all() []*handler {
	if s == nil {
		return nil
	}
	return s.handlers
}
