package selector

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
)

// reference matches as the standard words it: it tries every candidate,
// compares strings, and remembers nothing.
type reference struct {
	*tree.Tree
	selector *Selector
	scope    tree.ID
	budget   int // backtracking can take exponential time; below zero the answers are void
}

func (r *reference) matches(l list, id tree.ID) bool {
	return r.Node(id).Kind() == tree.Element && slices.ContainsFunc(l, func(c chain) bool { return r.chain(c, id, 0) })
}

// chain matches from the right. A relative one must end at its anchor.
func (r *reference) chain(c chain, id, anchor tree.ID) bool {
	if len(c) == 0 {
		return id == anchor
	}
	last := &c[len(c)-1]
	if r.budget--; r.budget < 0 || !r.compound(last, id) {
		return false
	}
	return last.combinator == 0 || slices.ContainsFunc(r.related(last.combinator, id), func(other tree.ID) bool {
		return r.chain(c[:len(c)-1], other, anchor)
	})
}

func (r *reference) related(how combinator, id tree.ID) (ids []tree.ID) {
	if how == descendant || how == child {
		for at := r.Node(id).Parent(); at != 0; at = r.Node(at).Parent() {
			ids = append(ids, at)
		}
	} else {
		ids = r.elementSiblings(id)
		ids = ids[:slices.Index(ids, id)]
		slices.Reverse(ids)
	}
	if how == child || how == adjacent {
		return ids[:min(1, len(ids))]
	}
	return ids
}

func (r *reference) children(id tree.ID) (ids []tree.ID) {
	for at := r.Node(id).First(); at != 0; at = r.Node(at).Next() {
		ids = append(ids, at)
	}
	return ids
}

func (r *reference) elementSiblings(id tree.ID) []tree.ID {
	if r.Node(id).Parent() == 0 {
		return []tree.ID{id}
	}
	return slices.DeleteFunc(r.children(r.Node(id).Parent()), func(at tree.ID) bool { return r.Node(at).Kind() != tree.Element })
}

func (r *reference) spelled(s spelling, id tree.ID) string {
	if r.Node(id).NS() == tree.HTML {
		return ascii.Lower(s.in(false).text)
	}
	return s.in(false).text
}

func (r *reference) compound(c *compound, id tree.ID) bool {
	n := r.Node(id)
	if n.Kind() != tree.Element {
		return n.Kind() == tree.Fragment && id == r.scope && c.isOnlyScope()
	}
	if want := r.spelled(c.element, id); want != "" && want != r.Name(id) || c.noNamespace && n.NS() != tree.NoNamespace {
		return false
	}
	return !slices.ContainsFunc(c.tests, func(t test) bool { return !r.test(&t, id) })
}

func (r *reference) test(t *test, id tree.ID) bool {
	switch t.op {
	case opIs, opNot:
		return r.matches(t.list, id) == (t.op == opIs)
	case opHas:
		for other := range tree.ID(r.NodeCount()) {
			if slices.ContainsFunc(t.list, func(c chain) bool { return r.Node(other).Kind() == tree.Element && r.chain(c, other, id) }) {
				return true
			}
		}
		return false
	case opNth:
		return r.nth(t, id)
	case opAttr:
		return slices.ContainsFunc(r.AttrsOf(id), func(attr tree.Attr) bool { return r.attr(&t.attr, id, attr) })
	case opText:
		return r.text(&t.text, id)
	case opEmpty:
		return r.Child(id, tree.Element) == 0 && r.TextContent(id) == ""
	}
	// The states of HTML have tests of their own. Here they come from a new memo each time.
	m := (&Selector{program: r.selector.program}).matcher(r.Tree, r.scope)
	m.takeMemo()
	return m.passes(t, id)
}

func (r *reference) nth(t *test, id tree.ID) bool {
	siblings := slices.DeleteFunc(r.elementSiblings(id), func(at tree.ID) bool {
		return t.nth.ofType && (r.Name(at) != r.Name(id) || r.Node(at).NS() != r.Node(id).NS()) ||
			t.argument != nil && !r.matches(t.list, at)
	})
	if t.nth.fromEnd {
		slices.Reverse(siblings)
	}
	position := int64(slices.Index(siblings, id) + 1)
	a, b := int64(t.nth.a), int64(t.nth.b)
	if a == 0 {
		return position > 0 && position == b
	}
	n := (position - b) / a
	return position > 0 && n >= 0 && a*n+b == position
}

func (r *reference) attr(a *attrTest, id tree.ID, attr tree.Attr) bool {
	if r.LocalName(attr) != r.spelled(a.name, id) || attr.NS != tree.NoNamespace && !a.anyNamespace {
		return false
	}
	have, want := r.Text(attr.Value), a.value
	if a.pattern != nil {
		return a.pattern.MatchString(have)
	}
	if a.fold == foldAlways || a.fold == foldInHTML && r.Node(id).NS() == tree.HTML || a.fold == foldInQuirks && r.Mode == tree.Quirks {
		have, want = ascii.Lower(have), ascii.Lower(want)
	}
	return map[byte]bool{
		0:   true,
		'=': have == want,
		'~': slices.Contains(slices.Collect(ascii.Fields(have)), want),
		'|': have == want || strings.HasPrefix(have, want+"-"),
		'^': strings.HasPrefix(have, want),
		'$': strings.HasSuffix(have, want),
		'*': strings.Contains(have, want),
	}[a.operator]
}

func (r *reference) text(want *textTest, id tree.ID) bool {
	text := r.TextContent(id)
	if want.own {
		var own strings.Builder
		for _, at := range r.children(id) {
			if r.Node(at).Kind() == tree.Text {
				own.WriteString(r.Data(at))
			}
		}
		text = own.String()
	}
	if want.pattern != nil {
		return want.pattern.MatchString(text)
	}
	return strings.Contains(strings.ToLower(text), string(want.needle))
}
