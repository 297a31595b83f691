package selector

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

func mustStream(tb testing.TB, t *tree.Tree, selectors ...string) *StreamMatcher {
	tb.Helper()
	var compiled []*Selector
	for _, css := range selectors {
		compiled = append(compiled, mustCompile(tb, css))
	}
	set, err := NewStreamSet(compiled)
	if err != nil {
		tb.Fatal(err)
	}
	return set.NewMatcher(t)
}

// streamable returns a random selector that a stream can match.
func (g generator) streamable(tb testing.TB) *Selector {
	for {
		if s := mustCompile(tb, g.list(g.IntN(3), false)); whyNotInStream(s.list) == "" {
			return s
		}
	}
}

func TestStreamAgreesWithTree(t *testing.T) {
	seeds, matched := uint64(800), 0
	if testing.Short() {
		seeds /= 10
	}
	for seed := range seeds {
		g := newGenerator(seed)
		doc := g.tree()
		if doc.Node(tree.Root).Kind() != tree.Document {
			continue
		}
		selectors := make([]*Selector, 1+g.IntN(4)*g.IntN(4)*g.IntN(8))
		wanted := map[tree.ID][]int{}
		for i := range selectors {
			selectors[i] = g.streamable(t)
			for _, id := range selectors[i].AppendAll(nil, doc, tree.Root) {
				wanted[id] = append(wanted[id], i)
			}
		}
		set, err := NewStreamSet(selectors)
		if err != nil {
			t.Fatal(err)
		}
		m, open := set.NewMatcher(doc), []uint32{0}
		isElement := func(id tree.ID) bool { return doc.Node(id).Kind() == tree.Element }
		visit(doc, tree.Root, func(id tree.ID) bool {
			if n := doc.Node(id); isElement(id) {
				slot := uint32(g.IntN(4))
				for slices.Contains(open, slot) {
					slot++
				}
				e := StreamElement{n.NS(), n.Name(), n.Span()}
				if e.Name < name.Known {
					e.Name = name.Fixed(ascii.Lower(doc.Name(id)))
				}
				if got := m.Enter(slot, open[len(open)-1], &e); !slices.Equal(got, wanted[id]) {
					t.Fatalf("seed %d, node %d: got %v, want %v of %v", seed, id, got, wanted[id], selectors)
				}
				open, matched = append(open, slot), matched+len(wanted[id])
			}
			return true
		}, func(id tree.ID) {
			if isElement(id) {
				open = open[:len(open)-1]
			}
		})
	}
	if matched < int(seeds) {
		t.Errorf("only %d matches were compared", matched)
	}
}

// tag stores a start tag that is given as a name and then attributes.
func tag(t *tree.Tree, text string) *StreamElement {
	id := addElement(t, text)
	return &StreamElement{tree.HTML, t.Node(id).Name(), t.Node(id).Span()}
}

func TestStreamRepairs(t *testing.T) {
	doc := tree.New(tree.Document)
	m := mustStream(t, doc, "h1 + b", "b ~ p:nth-child(4)", ".dark p", "table b", ":lang(ko)")
	check := func(got []int, want ...int) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	check(m.Enter(1, 0, tag(doc, "body")))
	check(m.Enter(2, 1, tag(doc, "h1")))
	check(m.Enter(2, 1, tag(doc, "table")))
	check(m.EnterBefore(3, 2, tag(doc, "b")), 0)
	check(m.Enter(2, 1, tag(doc, "p")), 1)
	if !m.MatchedInContext(2) || m.Involved(1) {
		t.Error("p must depend on its place, and nothing on the body")
	}
	if _, changed := m.Reenter(1, tag(doc, "body id=a")); changed {
		t.Error("an id that no selector asks for changed something")
	}
	if _, changed := m.Reenter(1, tag(doc, "body id=a class=dark")); !changed || !m.Involved(1) {
		t.Error("the body's new class changed nothing")
	}
	m.Copy(9, 1)
	check(m.Enter(2, 9, tag(doc, "p")), 2)
	check(m.Enter(2, 1, tag(doc, "meta http-equiv=content-language content=ko")), 4)
	check(m.Enter(2, 1, tag(doc, "template")), 4)
	m.EnterContents(2)
	check(m.Enter(3, 2, tag(doc, "p")))
}

func TestStreamRefusesWhatComesLater(t *testing.T) {
	for css, reason := range map[string]string{
		"a, li:last-child": "siblings that follow", ":not(a:has(b)) c": ":has()", ":nth-child(1 of :empty)": "content",
		"p:contains(a)": "content", ":checked": "[checked]",
	} {
		_, err := NewStreamSet([]*Selector{mustCompile(t, css)})
		if refusal, ok := errors.AsType[*StreamError](err); !ok || !strings.Contains(refusal.Reason, reason) {
			t.Errorf("%s: got %v, want %q", css, err, reason)
		}
	}
}

func TestStreamCountsFewTypes(t *testing.T) {
	doc := tree.New(tree.Document)
	for css, want := range map[string]error{"p:first-of-type": nil, ".a:first-of-type": ErrTooManyTypes} {
		m := mustStream(t, doc, css)
		for i := range MaxSiblingTypes + 1 {
			m.Enter(1, 0, tag(doc, fmt.Sprint("x-", i)))
		}
		if !errors.Is(m.Err(), want) {
			t.Errorf("%s: got %v, want %v", css, m.Err(), want)
		}
	}
}

func BenchmarkStreamEnter(b *testing.B) {
	doc := tree.New(tree.Document)
	for _, css := range []string{"a[href]", "nav a[href]", "li:nth-child(odd) > a"} {
		for _, e := range []string{"div class=a", "a href=b"} {
			m, e := mustStream(b, doc, css), tag(doc, e)
			b.Run(css+"/"+doc.Names.String(e.Name), func(b *testing.B) {
				for b.Loop() {
					m.Enter(1, 0, e)
				}
			})
		}
	}
}
