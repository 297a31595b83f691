package selector

import (
	"math"
	"regexp"
	"testing"

	"github.com/namu-html/namu/internal/dom/tree"
)

func TestOnePassOverNestedTextsAgreesWithRegexp(t *testing.T) {
	for seed := range uint64(300) {
		g := newGenerator(seed)
		expression := g.pick("", "^", `\b`, "(?i)") + g.pick("a", "(ab)+", ".*B", "(..)*", "[^a]{2,3}", "É|a?", "(?s:.)") +
			g.pick("", "$", `\B`, "a$", `\b.`)
		doc, pattern := g.tree(), regexp.MustCompile(expression)
		var known table
		known.fit(doc.NodeCount())
		matchAll(doc, pattern, &known)
		for id := range tree.ID(doc.NodeCount()) {
			if doc.Node(id).Kind() == tree.Element && known.get(id) != verdictOf(pattern.MatchString(doc.TextContent(id))) {
				t.Fatalf("%s on %q: got verdict %d", expression, doc.TextContent(id), known.get(id))
			}
		}
	}
}

// matcherWith returns a matcher that has taken a memo: the given one, if there is one.
func matcherWith(kept *memo, s *Selector, t *tree.Tree, scope tree.ID) matcher {
	m := s.matcher(t, scope)
	m.memo = kept
	m.takeMemo()
	m.memo.adapt(t, scope)
	return m
}

func TestPositionsFollowMoves(t *testing.T) {
	for seed := range uint64(60) {
		g, doc := newGenerator(seed), tree.New(tree.Document)
		lists := []tree.ID{addElement(doc, "ul"), addElement(doc, "ol")}
		s := mustCompile(t, g.pick(":nth-child(3n)", ":nth-of-type(3n)", ":nth-last-child(3n)"))
		r := reference{Tree: doc, selector: s, budget: math.MaxInt}
		var kept *memo
		for range 200 {
			for range 1 + g.IntN(4) {
				id, list := g.node(doc), lists[g.IntN(2)]
				if id <= lists[1] || g.IntN(4) == 0 {
					id = addElement(doc, g.pick("a", "b"))
				}
				if g.IntN(50) == 0 {
					doc.Rename(id, doc.Names.Intern("a"))
				}
				doc.Remove(id)
				places := append(r.children(list), 0)
				doc.Insert(list, id, places[g.IntN(len(places))])
			}
			id := max(g.node(doc), lists[0])
			m := matcherWith(kept, s, doc, id)
			if got := m.matches(id); got != r.matches(s.list, id) {
				t.Fatalf("seed %d, %s: got %v for node %d", seed, s, got, id)
			}
			kept = m.memo
		}
	}
}

// A parser's hook asks about each element as it is closed, and may change it.
func TestStepsAreLinearWhileTheTreeGrows(t *testing.T) {
	const n, stepsPerItem = 5000, 24
	hooks := map[string]func(doc *tree.Tree, item tree.ID){
		"reads": func(*tree.Tree, tree.ID) {},
		"edits": func(doc *tree.Tree, item tree.ID) {
			doc.RemoveChildren(item)
			doc.AddAttr(item, tree.Attr{Name: doc.Names.Intern("seen")}, tree.AttrPosition{})
			extra := addElement(doc, "li")
			doc.Insert(doc.Node(item).Parent(), extra, 0)
			doc.Remove(extra)
		},
	}
	for css, hookNames := range map[string][]string{
		"li:nth-child(2n)": {"reads", "edits"}, ":nth-of-type(even)": {"reads", "edits"},
		"li:nth-child(even of li)": {"reads"}, "x ~ li, li:nth-child(2n)": {"reads"},
	} {
		for _, hook := range hookNames {
			doc, s := tree.New(tree.Document), mustCompile(t, css)
			list := addElement(doc, "ul")
			doc.Append(tree.Root, list)
			var kept *memo // the pool may drop it at any time
			matches, steps := 0, 0
			for range n {
				item := addElement(doc, "li")
				doc.Append(list, item)
				doc.Append(item, doc.Add(tree.Text, tree.NoNamespace, 0, tree.Span{}))
				doc.AppendData(doc.Last(item), doc.Store.Add("t"))
				m := matcherWith(kept, s, doc, item)
				matches += int(bit(m.matches(item)))
				kept, steps = m.memo, steps+math.MaxInt-m.allowance
				hooks[hook](doc, item)
			}
			if matches != n/2 || steps > stepsPerItem*n {
				t.Errorf("%s, hook that %s: %d matches in %d steps", css, hook, matches, steps)
			}
		}
	}
}
