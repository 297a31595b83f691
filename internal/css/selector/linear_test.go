package selector

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/dom/tree"
)

// A shape is an element that holds many copies of another, each with some text.
type shape struct {
	outer, inner string // a name, and then attributes
	nested       bool
	selectors    map[string]func(n int) int // with the number of matches among n copies
}

func none(int) int        { return 0 }
func one(int) int         { return 1 }
func all(n int) int       { return n }
func allButOne(n int) int { return n - 1 }
func half(n int) int      { return n / 2 }

var shapes = []shape{
	{"main lang=en dir=rtl", "div", true, map[string]func(int) int{
		"x div div div": none, "main div div": allButOne, "x > div div > div": none, "div:has(x)": none,
		"div:has(div div x)": none, "div:has(:empty, div)": allButOne, "div:has(x) div": none,
		":is(:not(:is(x *) *) *) x, :is(:is(x *) *) *": none, "div:lang(en)": all, "div:dir(rtl)": all, "div:read-only": all,
		"div:contains(needle)": none, "div:contains(TT)": allButOne, ":contains(needle) div": none,
		"div:matches(^(tt)+$)": half, "div:matches(t{2}$)": allButOne,
	}},
	{"main", "p", false, map[string]func(int) int{
		"p:nth-child(2n)": half, "p:nth-last-of-type(odd)": half, "x ~ p": none, "p ~ p": allButOne, "x ~ p ~ p + p": none,
		"p:has(~ x)": none, "p:has(~ p ~ x)": none, "p:has(+ p)": allButOne, ":has(> x) > p": none, "p:only-of-type": none,
		"p:nth-child(even of :not(x ~ *))": half, "p:nth-last-child(1 of p:nth-child(n of p:nth-child(n of p)))": one,
		":contains(needle) > p": none, ":matchesOwn(x) > p": none,
	}},
	{"main", "bdi", true, map[string]func(int) int{"bdi:dir(ltr)": all}},
	{"fieldset disabled", "fieldset", true, map[string]func(int) int{"* fieldset:disabled": all}},
	{"select disabled", "option", false, map[string]func(int) int{":checked": one, "option:disabled": all}},
	{"select", "optgroup", true, map[string]func(int) int{"optgroup:enabled": all}},
	{"form", "input type=radio name=a checked", false, map[string]func(int) int{":checked": one, ":indeterminate": none}},
	{"form", "button", true, map[string]func(int) int{":default": one}},
}

// addElement makes one from a name and then attributes.
func addElement(t *tree.Tree, tag string) tree.ID {
	local, attrs, _ := strings.Cut(tag, " ")
	id := t.AddElement(tree.HTML, t.Names.Intern(local), tree.Span{})
	for attr := range strings.FieldsSeq(attrs) {
		key, value, _ := strings.Cut(attr, "=")
		t.AddAttr(id, tree.Attr{Name: t.Names.Intern(key), Value: t.Store.Add(value)}, tree.AttrPosition{})
	}
	return id
}

func (s shape) build(n int) *tree.Tree {
	t := tree.New(tree.Document)
	text := t.Store.Add("t")
	add := func(parent tree.ID, tag string) tree.ID {
		id := addElement(t, tag)
		t.Append(parent, id)
		t.Append(id, t.Add(tree.Text, tree.NoNamespace, 0, text))
		return id
	}
	parent := add(tree.Root, s.outer)
	for range n {
		if id := add(parent, s.inner); s.nested {
			parent = id
		}
	}
	t.Settle(true)
	return t
}

func mustCompile(tb testing.TB, css string) *Selector {
	tb.Helper()
	s, err := Compile(css)
	if err != nil {
		tb.Fatalf("%s: %v", css, err)
	}
	return s
}

// countSteps asks about each node in a call of its own, last node first.
func countSteps(s *Selector, t *tree.Tree) (matches, steps int) {
	var kept *memo // the pool may drop it at any time
	for id := tree.ID(t.NodeCount() - 1); id > 0; id-- {
		m := s.matcher(t, id)
		if m.memo = kept; kept != nil {
			m.takeMemo()
		}
		if m.matches(id) {
			matches++
		}
		if kept = m.memo; kept != nil {
			steps += math.MaxInt - m.fuel
		}
	}
	return matches, steps
}

func TestStepsAreLinear(t *testing.T) {
	const n, stepsPerCopy = 20_000, 16
	for _, shape := range shapes {
		doc := shape.build(n)
		for css, count := range shape.selectors {
			if got := len(mustCompile(t, css).AppendAll(nil, doc, tree.Root)); got != count(n) {
				t.Errorf("%s: %d matches, want %d", css, got, count(n))
			}
			if got, steps := countSteps(mustCompile(t, css), doc); got != count(n) || steps > stepsPerCopy*n {
				t.Errorf("%s, node by node: %d matches in %d steps, want %d in at most %d", css, got, steps, count(n), stepsPerCopy*n)
			}
		}
	}
}

// BenchmarkShapes reports the time for each copy, which must not grow with their number.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range shapes {
		for _, n := range []int{100_000, 1_000_000} {
			doc := shape.build(n)
			for css := range shape.selectors {
				run := func(way string, ask func(*Selector)) {
					b.Run(fmt.Sprintf("%s/%s/%d", css, way, n), func(b *testing.B) {
						for b.Loop() {
							ask(mustCompile(b, css))
						}
						b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/copy")
					})
				}
				run("QueryAll", func(s *Selector) { s.AppendAll(nil, doc, tree.Root) })
				run("Matches", func(s *Selector) {
					for id := range tree.ID(doc.NodeCount()) {
						s.Matches(doc, id)
					}
				})
			}
		}
	}
}
