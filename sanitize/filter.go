package sanitize

import (
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Attribute is what a [Filter] is asked about.
type Attribute struct {
	Element string // "img", "svg a"
	Name    string // "src", "xlink:href"
	Value   string // with character references decoded
}

// Filter returns the value to use, or false to remove it. The policy's rules
// then judge what it returns, so it cannot let a script through. It may be asked
// about one attribute several times, and from many goroutines at once. It should
// leave its own results as they are, or sanitizing twice will differ from once.
type Filter func(Attribute) (value string, keep bool)

func (f Filter) check() error {
	if f == nil {
		return invalid("a filter is nil")
	}
	return nil
}

// FilterAttributes passes each attribute that the policy allows through a filter.
func FilterAttributes(filter Filter) Adjustment {
	return func(r *rules) error {
		r.attributeFilters = append(r.attributeFilters, filter)
		return filter.check()
	}
}

// FilterURLs passes each URL in an allowed attribute through a filter, before
// its scheme is judged. Those of a srcset come one by one.
func FilterURLs(filter Filter) Adjustment {
	return func(r *rules) error {
		r.urlFilters = append(r.urlFilters, filter)
		return filter.check()
	}
}

// ask passes a value through the caller's filters.
func (g *gate) ask(filters []Filter, key, value string) (string, reason) {
	if g.unfiltered {
		return value, none
	}
	// A filter may keep its strings, and the tree's are in scratch memory.
	a := Attribute{g.elementName(g.element), strings.Clone(key), strings.Clone(value)}
	for _, filter := range filters {
		filtered, keep := filter(a)
		if !keep {
			return "", filteredOut
		}
		a.Value = storable(filtered)
	}
	return a.Value, none
}

// elementName returns a copy of a node's name, as an Adjustment spells it.
func (g *gate) elementName(id tree.ID) string {
	if prefix := g.t.Node(id).NS().Prefix(); prefix != "" {
		return prefix + " " + g.t.Name(id)
	}
	return strings.Clone(g.t.Name(id))
}

// storable returns a value as a parser would read it back.
func storable(value string) string {
	return strings.ReplaceAll(charset.ToValidUTF8(value), "\x00", "\uFFFD")
}
