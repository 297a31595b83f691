package content

import (
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/markdown"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
)

func parse(tb testing.TB, page []byte) *tree.Tree {
	tb.Helper()
	doc, err := namu.ParseBytes(page)
	if err != nil {
		tb.Fatal(err)
	}
	t, _ := tree.Open(doc.Root())
	return t
}

// bothReadings returns the Markdown of the copy, and that of the same nodes in the page.
func bothReadings(tb testing.TB, page []byte) (ofCopy, inPage string) {
	tb.Helper()
	t := parse(tb, page)
	p, err := Find(t, Options{})
	if err != nil {
		tb.Fatal(err)
	}
	defer p.Release()
	to := new(tree.Tree)
	if _, err := p.CopyTo(to); err != nil {
		tb.Fatal(err)
	}
	whole := map[tree.ID]bool{}
	for _, it := range p.items {
		for id := it.node; it.kind == wholeItem && id != 0; id = t.Following(id, it.node) {
			whole[id] = id != it.node
		}
	}
	var c markdown.Converter
	ofCopy = string(c.Append(nil, to, tree.Root))
	c.Omit = func(id tree.ID) bool { return p.copier.twins[id] == 0 && !whole[id] }
	return ofCopy, string(c.Append(nil, t, tree.Root))
}

// Omit leaves the marks of a q element whose text it takes away. In the copy they go too.
var loneQuotationMarks = strings.NewReplacer("\n\n“\n", "\n", "\n\n”\n", "\n")

func TestCopyReadsAsThePageDoes(t *testing.T) {
	pages := suite.Pages(t)
	if testing.Short() {
		pages = pages[:40]
	}
	for _, page := range pages {
		got, want := bothReadings(t, page.Data)
		want = loneQuotationMarks.Replace(want)
		if got != want {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			at = max(at-30, 0)
			t.Errorf("%s:\nthe copy reads %.120q\nthe page reads %.120q", page.Name, got[at:], want[at:])
		}
	}
}

func TestAnySoupGivesSomeOfItsText(t *testing.T) {
	for seed := range uint64(1500) {
		page := strings.Join(shapes.Soup(seed), "")
		from := parse(t, []byte(page))
		p, err := Find(from, Options{Comments: seed%2 == 0})
		if err != nil {
			t.Fatal(err)
		}
		for range p.Verdicts() {
		}
		_, _, _ = p.Title(), p.Author(), p.Published()
		to := new(tree.Tree)
		_, err = p.CopyTo(to)
		if err != nil || p.blocks[0].size > 0 && to.TextContent(tree.Root) == "" {
			t.Errorf("%q gives nothing (%v)", page, err)
		}
		p.Release()
	}
}

func TestCopyKeepsWhatSheetsAndScriptsSay(t *testing.T) {
	const prose = `<p>A paragraph that is long enough to be taken for prose, with a comma and a full stop at its end.</p>`
	for _, c := range []struct{ name, head, markup, want, lacks string }{
		{"hidden by a sheet", `<style>p + p span { display: none }</style>`, `<p>Seen <span>secret</span>words.</p>`, "Seen words.", "secret"},
		{"shown by position", `<style>article:first-child b { display: none }</style>`, `<p>Still <b>here</b>.</p>`, "Still **here**.", ""},
		{"block", `<style>.line { display: block }</style>`, `<p><span class=line>One line.</span><span class=line>Another.</span></p>`, "One line.\n\nAnother.", ""},
		{"bold", `<style>.c1 { font-weight: 700 }</style>`, `<p>It is <span class=c1>strong</span> enough.</p>`, "is **strong** enough", ""},
		{"power", `<style>.up { vertical-align: super }</style>`, `<p>About 10<span class=up>3</span> of them.</p>`, "10<sup>3</sup>", "103"},
		{"markers", `<style>ol { list-style: lower-alpha }</style>`, `<ol start=3><li>The third step.<li>The fourth step.</ol>`, "The third step.", ""},
		{"hidden in code", `<style>.tip { display: none }</style>`, `<div class=language-go><pre>x := <span class=tip>int</span>1</pre></div>`, "```go\nx := 1\n```", ""},
		{"base", `<base href="https://example.com/a/">`, `<p>See <a href=b>this page</a> for much more on the matter.</p>`, "(https://example.com/a/b)", ""},
		{"TeX in text", `<script>MathJax = {tex: {inlineMath: [['$', '$']]}}</script>`, `<p>So $a_1 + b_2$ holds, and \(c_1\) too.</p>`, "So $a_1 + b_2$ holds, and $c_1$ too.", ""},
		{"TeX in a script", ``, `<p>Thus <script type="math/tex">x^2</script> grows.</p>`, "Thus $x^2$ grows.", ""},
		{"a formula of its own", ``, `<math display=block><msqrt><mi>x</mi></msqrt></math>`, `\sqrt{x}`, ""},
		{"lazy image", ``, `<p><img src=blank.gif data-src=cat.jpg alt=Cat><noscript><img src=cat.jpg alt=Cat></noscript></p>`, "![Cat](cat.jpg)\n", "blank"},
		{"emoji", ``, `<p>Well done <img class=emoji alt="🎉" src=e.png> indeed.</p>`, "Well done 🎉 indeed.", ""},
		{"closed details", ``, `<details><summary>Why is that?</summary><p>Because the answer is in here.</p></details>`, "Because the answer", ""},
		{"page hidden until its script runs", `<style>body { display: none }</style>`, ``, "A paragraph", ""},
	} {
		page := c.head + `<body><nav><a href=/>Home</a></nav><article><h1>Title</h1>` + prose + c.markup + strings.Replace(prose, "A", "The last", 1)
		got, want := bothReadings(t, []byte(page))
		if got != want || !strings.Contains(got, c.want) || c.lacks != "" && strings.Contains(got, c.lacks) {
			t.Errorf("%s: want %q without %q\nthe copy reads %q\nthe page reads %q", c.name, c.want, c.lacks, got, want)
		}
	}
}
