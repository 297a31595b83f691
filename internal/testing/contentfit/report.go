package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/content"
	"github.com/namu-html/namu/internal/testing/labelled"
	"github.com/namu-html/namu/render"
)

// result is what was found on a page.
type result struct {
	labelled.Counts
	title, author, date string
}

func (p *page) score(model *content.Model) {
	found := p.find(model)
	defer found.Release()
	owner := new(tree.Owner)
	text := render.Text(tree.NodeOf[namu.Node](owner.Ref(must(found.CopyTo(owner.Tree())))))
	p.result = result{p.rule.Count(p.Label, text), found.Title(), found.Author(), found.Published()}
}

// compare prints the longest stretches on which the result and the label differ.
func (p *page) compare() {
	found := p.find(p.options.Model)
	defer found.Release()
	p.sample = found.Sample()
	p.label()
	type stretch struct {
		first int
		words float32
	}
	var stretches []stretch
	var present float32
	goesOn := false
	for i, b := range p.sample.Blocks {
		t := p.targets[i]
		present += t.words * t.right
		if t.weight == 0 {
			continue
		}
		wrong := b.Kept != (t.right > 0.5)
		if wrong && (!goesOn || p.rule == labelled.Snippets || b.Kept != p.sample.Blocks[stretches[len(stretches)-1].first].Kept) {
			stretches = append(stretches, stretch{first: i})
		}
		if goesOn = wrong; wrong {
			stretches[len(stretches)-1].words += t.words
		}
	}
	fmt.Printf("== %s %s as %s, %s; %.0f of %.0f are on the page: %.70s\n", p.File, p.Type, found.Kind, p.result.Score(), present, p.wanted, p.URL)
	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(b.words, a.words) })
	for _, s := range stretches[:min(len(stretches), 3)] {
		if s.words*10 >= stretches[0].words {
			b := p.sample.Blocks[s.first]
			verdict := map[bool]string{true: "extra", false: "lost"}[b.Kept]
			fmt.Printf("  %s %.0f %.70q in %s\n", verdict, s.words, strings.Join(b.Paragraphs, " "), pathTo(tree.At(p.doc.Root(), b.Node)))
		}
	}
}

// pathTo names a node and its nearest ancestors that have a class.
func pathTo(n namu.Node) string {
	var path []string
	for ; !n.IsZero() && len(path) < 4 && n.Name() != "body"; n = n.Parent() {
		if names := strings.TrimSpace(n.Attr("id") + " " + n.Attr("class")); names != "" || path == nil {
			path = append(path, fmt.Sprintf("%s.%.28s", n.Name(), names))
		}
	}
	return strings.Join(path, " < ")
}

func report(pages []*page) {
	for _, rule := range []labelled.Rule{labelled.Snippets, labelled.Words, labelled.Shingles} {
		set := slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return p.rule != rule })
		if len(set) == 0 {
			continue
		}
		slices.SortStableFunc(set, func(a, b *page) int { return cmp.Compare(a.result.Score().F1, b.result.Score().F1) })
		for _, p := range set[:min(*worst, len(set))] {
			p.compare()
		}
		var all []labelled.Counts
		byType := map[string][]labelled.Counts{}
		for _, p := range set {
			all = append(all, p.result.Counts)
			byType[p.Type] = append(byType[p.Type], p.result.Counts)
		}
		fmt.Printf("%s: %d pages, %s; title %s, author %s, date %s\n", rule, len(set), rule.Total(all),
			agreement(set, func(p *page) (string, string) { return p.Title, p.result.title }),
			agreement(set, func(p *page) (string, string) { return string(p.Author), p.result.author }),
			agreement(set, func(p *page) (string, string) {
				return fmt.Sprintf("%.10s", p.Date), fmt.Sprintf("%.10s", p.result.date)
			}))
		delete(byType, "")
		for _, kind := range slices.Sorted(maps.Keys(byType)) {
			fmt.Printf("  %s: %d pages, %s\n", kind, len(byType[kind]), rule.Total(byType[kind]))
		}
	}
}

// agreement returns how often a field has the words of its label, where there is one.
func agreement(set []*page, field func(*page) (want, got string)) string {
	var right, known float64
	for _, p := range set {
		if want, got := field(p); want != "" {
			known++
			if slices.Equal(labelled.WordsOf(strings.ToLower(want)), labelled.WordsOf(strings.ToLower(got))) {
				right++
			}
		}
	}
	return fmt.Sprintf("%.3f", right/max(known, 1))
}
