package rewrite_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/internal/write/serialize"
	"github.com/namu-html/namu/rewrite"
)

var (
	soupPages    = flag.Int("soup", 20_000, "the number of generated pages to edit at random")
	corpusRounds = flag.Int("rounds", 1, "how often each real page is edited at random")
)

// action is one edit, as a stream makes it and as a tree does.
type action struct {
	name   string
	onTag  func(*rewrite.Tag) error
	onNode func(namu.Node) error
}

func insertion(name, markup string, where namu.Where, onTag func(*rewrite.Tag, string) error) action {
	return action{
		name + " " + markup,
		func(t *rewrite.Tag) error { return onTag(t, markup) },
		func(n namu.Node) error { return n.InsertAdjacentHTML(where, markup) },
	}
}

var actions = func() []action {
	all := []action{
		{"set", func(t *rewrite.Tag) error { return t.SetAttr("title", `é"<&`) }, func(n namu.Node) error { return n.SetAttr("title", `é"<&`) }},
		{"extend", func(t *rewrite.Tag) error { return t.SetAttr("href", t.Attr("href")+"#") }, func(n namu.Node) error { return n.SetAttr("href", n.Attr("href")+"#") }},
		{"strip", func(t *rewrite.Tag) error { return errors.Join(t.RemoveAttr("class"), t.RemoveAttr("x")) }, func(n namu.Node) error { n.RemoveAttr("class"); n.RemoveAttr("x"); return nil }},
		{"remove", (*rewrite.Tag).Remove, func(n namu.Node) error { n.Remove(); return nil }},
		{"unwrap", (*rewrite.Tag).Unwrap, namu.Node.Unwrap},
		{"text", func(t *rewrite.Tag) error { return t.SetText("\n<é>") }, func(n namu.Node) error { return n.SetTextContent("\n<é>") }},
		{"html", func(t *rewrite.Tag) error { return t.SetHTML("<q>a") }, func(n namu.Node) error { return n.SetInnerHTML("<q>a") }},
		{"replace", func(t *rewrite.Tag) error { return t.Replace("p;<wbr>") }, func(n namu.Node) error { return n.SetOuterHTML("p;<wbr>") }},
		{"rename", func(t *rewrite.Tag) error { return t.Rename("x-z") }, func(n namu.Node) error { return n.Rename("x-z") }},
		{"rename to p", func(t *rewrite.Tag) error { return t.Rename("p") }, func(n namu.Node) error { return n.Rename("p") }},
		{"wrap", func(t *rewrite.Tag) error { return t.Wrap("<x-w></x-w>") }, func(n namu.Node) error {
			if err := n.InsertAdjacentHTML(namu.BeforeBegin, "<x-w></x-w>"); err != nil {
				return err
			}
			return n.Wrap(n.PreviousSibling())
		}},
		{"at the end", func(t *rewrite.Tag) error {
			return t.OnEnd(func(end *rewrite.End) error { return end.After("e") })
		}, func(n namu.Node) error { return n.InsertAdjacentHTML(namu.AfterEnd, "e") }},
	}
	for _, markup := range []string{"<span>s</span>", "t"} {
		all = append(all,
			insertion("before", markup, namu.BeforeBegin, (*rewrite.Tag).Before), insertion("prepend", markup, namu.AfterBegin, (*rewrite.Tag).Prepend),
			insertion("append", markup, namu.BeforeEnd, (*rewrite.Tag).Append), insertion("after", markup, namu.AfterEnd, (*rewrite.Tag).After))
	}
	return all
}()

// plan is a selector and what to do with its matches.
type plan struct {
	css string
	action
	kind string // of rule
}

func (p plan) String() string { return fmt.Sprintf("%s(%q, %s)", p.kind, p.css, p.name) }

func shout(text string) string { return strings.NewReplacer("x", "<X>", "e", "É").Replace(text) }

func (p plan) rule() rewrite.Rule {
	switch p.kind {
	case "Subtree":
		return rewrite.Subtree(p.css, p.onNode)
	case "Text":
		return rewrite.Text(p.css, func(c *rewrite.Content) error { return c.SetData(shout(c.Data())) })
	case "Comment":
		return rewrite.Comment(p.css, (*rewrite.Content).Remove)
	}
	return rewrite.Element(p.css, p.onTag)
}

// randomPlans makes selectors from what a page has.
func randomPlans(random *rand.Rand, doc *namu.Document) (plans []plan) {
	elements := slices.Collect(doc.Root().QueryAll(namu.MustCompile("*")))
	simple := func(n namu.Node) string {
		classes := n.Classes()
		switch {
		case n.Kind() != namu.ElementNode || strings.ContainsAny(n.Name(), `<>:"'=&?!/\`) || !isPlain(n.Name()):
			return "*"
		case len(classes) > 0 && isPlain(classes[0]) && random.IntN(2) == 0:
			return "." + classes[0]
		}
		return n.Name()
	}
	kind := []string{"Element", "Element", "Element", "Element", "Element", "Subtree", "Text", "Comment"}[random.IntN(8)]
	for range 1 + random.IntN(2) {
		n := elements[len(elements)-1-random.IntN(max(len(elements)-2, 1))]
		css := simple(n)
		switch random.IntN(12) {
		case 0:
			css = simple(n.Parent()) + " > " + css
		case 1:
			css = simple(n.Parent().Parent()) + " " + css
		case 2:
			css = simple(n.PreviousElementSibling()) + []string{" + ", " ~ "}[random.IntN(2)] + css
		case 3:
			css += []string{":nth-child(2n+1)", ":first-of-type", ":not(div *)", ":is([x], [href])"}[random.IntN(4)]
		}
		plans = append(plans, plan{css, actions[random.IntN(len(actions))], kind})
		if kind != "Element" {
			break
		}
	}
	// A handler for the end runs after all others, which a tree has no word for.
	if plans[0].name == "at the end" || plans[len(plans)-1].name == "at the end" {
		plans = plans[:1]
	}
	return plans
}

func isPlain(word string) bool {
	return strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-0123456") == "" && word[0] > '9' &&
		!strings.ContainsFunc(word, func(r rune) bool { return r > 'z' || r < '-' || r == '.' || r == '/' || r == ':' || r == '[' })
}

// applyToTree finds all matches first, and then edits them in tree order.
func applyToTree(doc *namu.Document, plans []plan) error {
	matches := map[namu.Node][]plan{}
	for _, p := range plans {
		for n := range doc.Root().QueryAll(namu.MustCompile(p.css)) {
			matches[n] = append(matches[n], p)
		}
	}
	for _, n := range slices.Collect(doc.Root().Descendants()) {
		for _, p := range matches[n] {
			if p.kind != "Element" && p.kind != "Subtree" {
				continue
			}
			if !doc.Root().Contains(n) {
				break
			}
			if err := p.onNode(n); err != nil {
				return err
			}
		}
		if !slices.ContainsFunc(slices.Collect(n.Ancestors()), func(a namu.Node) bool { return matches[a] != nil }) {
			continue
		}
		if plans[0].kind == "Comment" && n.Kind() == namu.CommentNode {
			n.Remove()
		} else if plans[0].kind == "Text" && n.Kind() == namu.TextNode {
			if err := n.SetData(shout(n.Data())); err != nil {
				return err
			}
		}
	}
	return nil
}

func outline(doc *namu.Document) string {
	for n := range doc.Root().DeepDescendants() {
		n.Content().Normalize()
	}
	doc.Root().Normalize()
	t, root := tree.Open(doc.Root())
	return string(serialize.AppendDump(nil, t, root))
}

func outlineWithoutSpace(doc *namu.Document) string {
	for _, n := range slices.Collect(doc.Root().Descendants()) {
		if n.Kind() == namu.TextNode {
			_ = n.SetData(strings.Join(strings.Fields(n.Data()), "")) // it only gets shorter
		}
	}
	return outline(doc)
}

func withoutOuterComments(doc *namu.Document) *namu.Document {
	for _, parent := range []namu.Node{doc.Root(), doc.DocumentElement(), doc.Body()} {
		for _, n := range slices.Collect(parent.ChildNodes()) {
			if n.Kind() == namu.CommentNode || n.Kind() == namu.ProcessingInstructionNode {
				n.Remove()
			}
		}
	}
	return doc
}

// chunks yields a page in pieces of random sizes.
type chunks struct {
	page   []byte
	random *rand.Rand
}

func (c *chunks) Read(p []byte) (int, error) {
	if len(c.page) == 0 {
		return 0, io.EOF
	}
	n := copy(p, c.page[:min(len(c.page), 1+c.random.IntN(1+len(c.page)>>c.random.IntN(8)))])
	c.page = c.page[n:]
	return n, nil
}

type outcome string

const (
	agrees   outcome = "agrees"
	refused  outcome = "refused"
	repaired outcome = "repaired"
)

// editsAroundPixel reports whether the head or the body is edited where a noscript
// makes visitors see them elsewhere than the tree has them. Other tests cover that.
func editsAroundPixel(doc *namu.Document, plans []plan) bool {
	for noscript := range doc.Root().QueryAll(namu.MustCompile("head > noscript")) {
		for _, p := range plans {
			if s := namu.MustCompile(p.css); noscript.EndTagSpan().IsZero() && (doc.Head().Matches(s) || doc.Body().Matches(s)) {
				return true
			}
		}
	}
	return false
}

// compare edits a page in both ways. It returns what went wrong, if anything did.
func compare(page []byte, plans []plan, random *rand.Rand) (outcome, error) {
	var rules []rewrite.Rule
	for _, p := range plans {
		rules = append(rules, p.rule())
	}
	r, err := rewrite.New(rules...)
	if err != nil {
		return "", err
	}
	var whole, chunked bytes.Buffer
	err = r.Copy(&whole, bytes.NewReader(page))
	if _, ok := errors.AsType[*rewrite.RepairError](err); ok {
		return repaired, nil
	}
	doc, _ := namu.ParseBytes(page, namu.Positions())
	body := doc.Body()
	if editsAroundPixel(doc, plans) {
		return refused, nil
	}
	if treeErr := applyToTree(doc, plans); err != nil || treeErr != nil {
		return refused, nil
	}
	chunkedErr := r.Copy(&chunked, &chunks{page, random})
	if _, ok := errors.AsType[*rewrite.RepairError](chunkedErr); ok {
		return repaired, nil
	}
	// What is appended to the body stands before </body>, and so before the white
	// space that follows that tag.
	outline := outline
	if slices.ContainsFunc(plans, func(p plan) bool {
		return p.kind == "Element" && strings.HasPrefix(p.name, "append") && body.Matches(namu.MustCompile(p.css))
	}) {
		outline = outlineWithoutSpace
	}
	// A comment after </body> stays there when the content before it is removed.
	if bytes.Contains(page, []byte("</body>")) || bytes.Contains(page, []byte("</html>")) {
		exact := outline
		outline = func(doc *namu.Document) string { return exact(withoutOuterComments(doc)) }
	}
	want := outline(doc)
	for _, out := range [][]byte{whole.Bytes(), chunked.Bytes()} {
		back, err := namu.ParseBytes(out)
		if err != nil || chunkedErr != nil {
			return "", errors.Join(err, chunkedErr)
		}
		if got := outline(back); got != want {
			if len(page) > 1000 {
				return "", errors.New(suite.FirstDifference(got, want))
			}
			return "", fmt.Errorf("wrote %q\n%s", out, suite.FirstDifference(got, want))
		}
	}
	return agrees, nil
}

func TestRandomRulesOnSoup(t *testing.T) {
	counts, failures := map[outcome]int{}, 0
	total := *soupPages
	if testing.Short() {
		total /= 10
	}
	for seed := range uint64(total) {
		pieces, random := shapes.Soup(seed), rand.New(rand.NewPCG(seed, 3))
		doc, _ := namu.ParseString(strings.Join(pieces, ""))
		plans := randomPlans(random, doc)
		check := func(pieces []string) (outcome, error) {
			return compare([]byte(strings.Join(pieces, "")), plans, rand.New(rand.NewPCG(seed, 4)))
		}
		result, err := check(pieces)
		counts[result]++
		if err == nil {
			continue
		}
		for i := len(pieces) - 1; i >= 0; i-- {
			if _, still := check(slices.Delete(slices.Clone(pieces), i, i+1)); still != nil {
				pieces, err = slices.Delete(pieces, i, i+1), still
			}
		}
		t.Errorf("seed %d: %v on %q: %v", seed, plans, strings.Join(pieces, ""), err)
		failures++
		if failures == 25 {
			t.FailNow()
		}
	}
	t.Log(counts)
	if counts[agrees] < total*55/100 {
		t.Errorf("too few pages could be compared: %v", counts)
	}
}

func TestRandomRulesOnRealPages(t *testing.T) {
	counts, total := map[outcome]int{}, 0
	for i, page := range slices.Concat(suite.Pages(t), suite.Files(t, "corpus/dense/*")) {
		if testing.Short() && i%16 != 0 {
			continue
		}
		doc, _ := namu.ParseBytes(page.Data)
		for round := range *corpusRounds {
			random := rand.New(rand.NewPCG(uint64(i), uint64(round)))
			plans := randomPlans(random, doc)
			result, err := compare(page.Data, plans, random)
			if err != nil {
				t.Errorf("%s: %v: %v", page.Name, plans, err)
			}
			counts[result]++
			total++
		}
	}
	t.Log(counts)
	if counts[agrees] < total*3/4 {
		t.Errorf("too few pages could be compared: %v", counts)
	}
}

func TestWithoutChangesEveryByteComesBack(t *testing.T) {
	read := []rewrite.Rule{
		rewrite.Element("[id]", func(tag *rewrite.Tag) error { return tag.SetAttr("id", tag.Attr("id")) }),
		rewrite.Text("*", func(c *rewrite.Content) error { return c.SetData(c.Data()) }),
		rewrite.Comment("", func(*rewrite.Content) error { return nil }),
		rewrite.Subtree("p, tbody, b", func(namu.Node) error { return nil }),
	}
	pages := slices.Concat(suite.Pages(t), suite.Files(t, "corpus/dense/*"))
	if testing.Short() {
		pages = pages[:20]
	}
	for _, c := range slices.Concat(suite.TreeCases(t), suite.Cases(t, "conformance/others/*.dat"), suite.Cases(t, "conformance/encoding/*.dat")) {
		pages = append(pages, suite.File{Name: c.Name, Data: []byte(c.Input)})
	}
	for _, rules := range [][]rewrite.Rule{nil, read} {
		r := mustRewriter(t, rules...)
		for i, page := range pages {
			var out bytes.Buffer
			err := r.Copy(&out, &chunks{page.Data, rand.New(rand.NewPCG(uint64(i), 5))}, rewrite.OnRepair(func(rewrite.Repair) error { return nil }))
			if rules != nil && errors.Is(err, rewrite.ErrEncoding) {
				continue
			}
			if err != nil || !bytes.Equal(out.Bytes(), page.Data) {
				t.Errorf("%s with %d rules: %v: %s", page.Name, len(rules), err, suite.FirstDifference(out.String(), string(page.Data)))
			}
		}
	}
}

func mustRewriter(t testing.TB, rules ...rewrite.Rule) *rewrite.Rewriter {
	t.Helper()
	r, err := rewrite.New(rules...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}
