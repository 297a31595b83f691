package selector

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/dom/tree"
)

// generator makes trees and selectors from a small vocabulary, so that they often match.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) addNode(t *tree.Tree) tree.ID {
	switch g.IntN(8) {
	case 0, 1:
		return t.Add(tree.Text, tree.NoNamespace, 0, t.Store.Add(g.pick("a", "B", "ab", "", "É", "א")))
	case 2:
		return t.Add(tree.Comment, tree.NoNamespace, 0, t.Store.Add("a"))
	}
	ns, local := tree.HTML, g.pick("a", "b", "p", "a", "b", "p", "x-y",
		g.pick("select", "option", "option", "optgroup", "fieldset", "legend", "input", "form", "button", "template"))
	if g.IntN(10) == 0 {
		ns, local = tree.SVG, g.pick("a", "clipPath", "X-y")
	}
	id := t.AddElement(ns, t.Names.Intern(local), tree.Span{})
	for range g.IntN(4) {
		g.addAttr(t, id)
	}
	return id
}

const attrSource = "class=a;class=A b;class=ab\ta;class=long-list of other words, then b or A\nab;id=a;id=B;data-k=a-b;data-j=;" +
	"lang=en-US;lang=;dir=rtl;dir=auto;disabled;checked;selected;type=RADIO;name=a;xlink:href=a;href;class=b ab"

func (g generator) addAttr(t *tree.Tree, id tree.ID) {
	pair := g.pick(strings.Split(attrSource, ";")...)
	key, value, _ := strings.Cut(pair, "=")
	end := strings.Index(attrSource, pair) + len(pair)
	attr := tree.Attr{Name: t.Names.Intern(key), Value: tree.Span{Off: uint32(end - len(value)), Len: uint32(len(value))}}
	if g.IntN(4) == 0 {
		attr.Value = t.Store.Add(value)
	}
	if strings.Contains(key, ":") {
		attr.NS = tree.XLink
	}
	if !t.HasAttr(id, attr.Name) {
		t.AddAttr(id, attr, tree.AttrPosition{})
	}
}

func (g generator) tree() *tree.Tree {
	t := tree.New([]tree.Kind{tree.Document, tree.Fragment}[g.IntN(2)])
	t.Mode, t.Source = tree.Mode(g.IntN(3)), attrSource
	parent, depthOdds := tree.Root, 1+g.IntN(8)
	for range g.IntN(8) * g.IntN(8) * g.IntN(10) {
		id := g.addNode(t)
		if t.Append(parent, id); t.Node(id).Kind() == tree.Element && g.IntN(depthOdds) == 0 {
			parent = id
		} else if parent != tree.Root && g.IntN(8) == 0 {
			parent = t.Node(parent).Parent()
		}
	}
	t.Settle(true)
	return t
}

func (g generator) node(t *tree.Tree) tree.ID { return tree.ID(1 + g.IntN(t.NodeCount()-1)) }

func (g generator) change(t *tree.Tree) {
	id, parent := g.node(t), g.node(t)
	switch kind := t.Node(id).Kind(); {
	case kind == tree.Text:
		t.SetData(id, t.Store.Add(g.pick("a", "b", "")))
	case kind == tree.Element && g.IntN(2) == 0:
		g.addAttr(t, id)
	case kind == tree.Element && g.IntN(3) > 0:
		g.changeEnd(t, id)
	case kind == tree.Element:
		if t.Remove(id); t.Node(parent).Kind() == tree.Element && !t.Encloses(id, parent) {
			t.Insert(parent, id, t.Node(parent).First())
		}
	}
}

// changeEnd does to the end of an element's children what a parser and its hooks do.
func (g generator) changeEnd(t *tree.Tree, id tree.ID) {
	for range 1 + g.IntN(3) {
		switch g.IntN(3) {
		case 0:
			t.Remove(t.Last(id))
		case 1:
			t.Insert(id, g.addNode(t), 0)
		default:
			child := g.addNode(t)
			t.Unsort(tree.Root)
			t.Append(id, child)
		}
	}
}

func (g generator) list(depth int, relative bool) string {
	var css strings.Builder
	for {
		for i := range 1 + g.IntN(3) {
			if i > 0 || relative {
				css.WriteString(g.pick(" ", " > ", "+", " ~ "))
			}
			css.WriteString(g.pick("*", "*", "*", "a", "b", "P", "x-y", "clipPath"))
			for range g.IntN(2) {
				css.WriteString(g.test(depth))
			}
		}
		if g.IntN(4) > 0 {
			return css.String()
		}
		css.WriteString(",")
	}
}

func (g generator) test(depth int) string {
	formula := g.pick("1", "2", "odd", "even", "-n+3", "3n-1", "n+9", "-2n+12")
	switch n := g.IntN(8); {
	case n < 2:
		return g.pick(".a", ".b", ".ab", ".words\\,", "#a", "#b", "[data-k]", "[DATA-J='']", "[*|href]", "[href]", "[class!=a]", "[type=radio]", "[id#=^a]",
			"["+g.pick("class", "data-k")+g.pick("=", "~=", "|=", "^=", "$=", "*=")+g.pick("a", "b", "A")+g.pick("", " i", " s")+"]")
	case n == 2:
		return g.pick(":nth-child(", ":nth-last-child(", ":nth-of-type(", ":nth-last-of-type(") + formula + ")"
	case n == 3:
		return g.pick(":contains(ab)", ":contains(é)", `:contains("")`, ":containsOwn(b)", ":matches(^a.*B$)", ":matchesOwn(a)", ":empty")
	case n == 4 || depth == 0:
		return g.pick(":scope", ":root", ":only-child", ":first-of-type", ":lang(en)", ":dir(rtl)", ":disabled", ":enabled",
			":checked", ":default", ":indeterminate", ":read-write", ":link")
	case n == 5:
		return ":has(" + g.list(depth-1, true) + ")"
	}
	return g.pick(":is(", ":not(", ":nth-child("+formula+" of ", ":nth-last-child("+formula+" of ") + g.list(depth-1, false) + ")"
}

// agree compares every way of asking with the reference, on a tree as parsed and
// after changes. One selector serves throughout, so a stale memo would show.
func agree(t *testing.T, s *Selector, g generator) {
	doc := g.tree()
	r := reference{Tree: doc, selector: s, budget: 300_000}
	for round := range 8 {
		if r.scope = tree.Root; round%2 == 1 {
			r.scope = g.node(doc)
		}
		want := slices.DeleteFunc(doc.AppendDescendants(nil, r.scope), func(id tree.ID) bool { return !r.matches(s.list, id) })
		closest := r.scope
		for closest != 0 && !r.matches(s.list, closest) {
			closest = doc.Node(closest).Parent()
		}
		if r.budget < 0 {
			return
		}
		if got := s.AppendAll(nil, doc, r.scope); !slices.Equal(got, want) {
			t.Fatalf("%s from node %d: got %v, want %v", s, r.scope, got, want)
		}
		for range 1 + round%2*2 { // parts of the index are made after some searches
			agreeByIndex(t, s, doc, r.scope, want)
		}
		if got := s.First(doc, r.scope); got != append(want, 0)[0] {
			t.Fatalf("%s from node %d: the first is %d, want that of %v", s, r.scope, got, want)
		}
		if got := s.Closest(doc, r.scope); got != closest || s.Matches(doc, r.scope) != (closest == r.scope) {
			t.Fatalf("%s from node %d: the closest is %d, want %d, or Matches disagrees", s, r.scope, got, closest)
		}
		if round > 0 {
			g.change(doc)
		}
	}
}

// agreeByIndex tries the ways that a query takes only in a large tree.
func agreeByIndex(t *testing.T, s *Selector, doc *tree.Tree, scope tree.ID, want []tree.ID) {
	m := s.matcher(doc, scope)
	defer m.release()
	if first := doc.Node(scope).First(); first != 0 {
		if got := m.amongCandidates(nil, first, false); !slices.Equal(got, want) {
			t.Fatalf("%s from node %d, among candidates: got %v, want %v", s, scope, got, want)
		}
	}
	if end, sorted := doc.Extent(scope); sorted && !s.scoped {
		if got := m.inBulk(nil, end); !slices.Equal(got, want) {
			t.Fatalf("%s from node %d, in bulk: got %v, want %v", s, scope, got, want)
		}
	}
}

func TestAgreesWithReference(t *testing.T) {
	seeds := uint64(1000)
	if testing.Short() {
		seeds /= 10
	}
	for seed := range seeds {
		g := newGenerator(seed)
		css := g.list(2, false)
		s, err := Compile(css)
		if err != nil {
			t.Fatalf("%s: %v", css, err)
		}
		agree(t, s, g)
		agree(t, s, g)
	}
}

func FuzzSelector(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(newGenerator(seed).list(2, false), seed)
	}
	for _, css := range []string{`\61 /**/.\62`, `*|a[|id="a\` + "\n" + `" I`, `:matches([[:alpha:]\]](a|b))`, `a::slotted(b):hover`,
		`:lang("*-US", en)`, `:heading(1,2)`, `:haschild(a, b > p)`, `:nth-child(+N- 1 of :scope)`} {
		f.Add(css, uint64(1))
	}
	f.Fuzz(func(t *testing.T, css string, seed uint64) {
		s, err := Compile(css)
		switch {
		case err == nil:
			agree(t, s, newGenerator(seed))
		case err.Offset < 0 || err.Offset > len(css) || !utf8.ValidString(css[:err.Offset]):
			t.Fatalf("%q: %q at %d, which is no character's start", css, err.Reason, err.Offset)
		}
	})
}
