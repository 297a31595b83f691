package render_test

import (
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

func markdown(t *testing.T, opts ...render.Option) func(namu.Node) string {
	return func(n namu.Node) string {
		text, err := render.Markdown(n, opts...)
		check(t, err)
		return text
	}
}

func TestMarkdownBlocks(t *testing.T) {
	examples{
		{"<h1>a</h1>b<div>c</div><h3>d<br>e #</h3>", "# a\n\nb\n\nc\n\n### d e \\#\n"},
		{"a<br>b<br><br>c<br>", "a  \nb\n\nc\n"},
		{"<p>&nbsp;</p><h2></h2><ul><li></ul><b> </b>", ""},
		{"<hr>a<hr>", "___\n\na\n\n---\n"},
		{"<blockquote>a<p>b<blockquote>c</blockquote></blockquote><blockquote>d", "> a\n>\n> b\n>\n> > c\n\n> d\n"},
		{"<p style='white-space:pre-line'>a\nb", "a  \nb\n"},
		{"<div id=x hidden>a<script>no</script></div>", "a\n"},
		{"a <iframe style=visibility:hidden></iframe>b<i style=visibility:hidden> no </i>c", "a b c\n"},
		{"<select><option>a<option>b</select>", "a  \nb\n"},
	}.run(t, markdown(t))
}

func TestMarkdownLists(t *testing.T) {
	examples{
		{"<ul><li>a<ol><li>b<li>c</ol><li>d</ul>", "- a\n  1. b\n  2. c\n- d\n"},
		{"<ol start=9><li>a<li><p>b<p>c</ol>", "9. a\n10. b\n\n    c\n"},
		{"<ul><li>a<ol start=2><li>b</ol>c</ul>", "- a\n\n  2. b\n\n  c\n"},
		{"<ol reversed><li>a<li>b</ol>", "2. a\n\n1) b\n"},
		{"<ol start=-3><li>a<li value=7>b</ol>", "- -3. a\n\n7. b\n"},
		{"<ul><li>a</ul><ul><li>b<li>c</ul><ul><li>d</ul>", "- a\n\n* b\n* c\n\n- d\n"},
		{"<ul><li>a</li><ul><li>b</ul></ul>", "- a\n  - b\n"},
		{"<ul><li><input type=checkbox checked> a<li><input type=checkbox>b<li>[x] c</ul>", "- [x] a\n- [ ] b\n- \\[x\\] c\n"},
		{"<ul><li><a href=u>x</a></ul>", "- [&#120;](u)\n"},
		{"<ul><li id=x>a</ul>", "- a\n"},
	}.run(t, markdown(t))
}

func TestMarkdownEmphasis(t *testing.T) {
	examples{
		{"a<b> b </b><i>c</i> <del>d</del>", "a **b** *c* ~~d~~\n"},
		{"<b>a</b><strong>b<b>c</b></strong>", "**abc**\n"},
		{"<b><i>a</i></b> <b>Note:&nbsp;</b>b", "***a* Note:**\u00a0b\n"},
		{"<b>a<p>b</b>", "**a**\n\n**b**\n"},
		{"<b>「重要」</b>です", "<strong>「重要」</strong>です\n"},
		{"<b>a</b><i>b</i>", "<strong>a</strong><em>b</em>\n"},
		{"<s>a~</s>", "<del>a\\~</del>\n"},
		{"10<sup>3</sup> H<sub>2</sub>O", "10<sup>3</sup> H<sub>2</sub>O\n"},
	}.run(t, markdown(t))
}

func TestMarkdownCode(t *testing.T) {
	examples{
		{"<code>a*b</code> <kbd>`c`</kbd>", "`a*b` `` `c` ``\n"},
		{"<code>f(<a href=t>T</a>)</code>", "`f(`[`T`](t)`)`\n"},
		{"<pre><code class='hljs language-go'>a\n\n\tb\n</code></pre>", "```go\na\n\n\tb\n```\n"},
		{"<div class='highlight highlight-source-c++'><pre>a<br>```</pre></div>", "````c++\na\n```\n````\n"},
		{"<pre class='brush: js; gutter: false'>a</pre><pre class='language-`'>b</pre>", "```js\na\n```\n\n```\nb\n```\n"},
		{"<blockquote><pre>a&#13;&lt;b>\n\nc</pre>", "> ```\n> a\n> <b>\n>\n> c\n> ```\n"},
		{"<pre><code id=x class=lang-sh>a\nb</code></pre>", "```sh\na\nb\n```\n"},
	}.run(t, markdown(t))
}

func TestMarkdownTables(t *testing.T) {
	examples{
		{"<table><caption>t<tr><th>a<th align=right>b<tr><td>c|d<td><code>|</code><p>e</table>",
			"t\n\n| a | b |\n| --- | --: |\n| c\\|d | `\\|` <br>e |\n"},
		{"<table><tr><td colspan=2>a<td rowspan=2>b<tr><td>c<td>d<tr><td><tr><td hidden>no<td>e</table>",
			"|  |  |  |\n| --- | --- | --- |\n| a |  | b |\n| c | d |  |\n| e |  |  |\n"},
		{"<ul><li><table><tr><th>a<tr><td>b</table></ul>", "- | a |\n  | --- |\n  | b |\n"},
		{"<table><tr><td><h1>a</h1><td>b<tr><td>c<td>d</table>", "# a\n\nb\n\nc\n\nd\n"},
		{"<table><tr><td>a<td><table><tr><th>b</table></table>", "a\n\n| b |\n| --- |\n"},
		{"<table role=presentation><tr><th>a<td>b</table>", "a\n\nb\n"},
	}.run(t, markdown(t))
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	examples{
		{"*a* _b_ c_d `e` ~f~ [g](h) \\", "\\*a\\* \\_b\\_ c_d \\`e\\` \\~f\\~ \\[g\\](h) \\\\\n"},
		{"&lt;b> &amp;amp; R&amp;D x", "\\<b> \\&amp; R&D x\n"},
		{"# a<br>- b<br><span>1</span>. c<br>> d<br>===<br>-5 #e 1.5", "\\# a  \n\\- b  \n1\\. c  \n\\> d  \n\\===  \n-5 #e 1.5\n"},
		{"a &amp; <b>b</b> &amp;<span>amp;</span>", "a & **b** \\&amp;\n"},
		{"a!<a href=u>b</a>", "a\\![b](u)\n"},
		{"http://a.example/b http://a.example/~c", "http://a.example/b http\\://a.example/\\~c\n"},
	}.run(t, markdown(t))
}

func TestMarkdownLinks(t *testing.T) {
	examples{
		{`<a href=" a b(c) " title='d "e"'>f</a>`, `[f](a%20b\(c\) "d \"e\"")` + "\n"},
		{"<a href=u><img src=i alt='a\n[b]'></a><a href=v></a><a>c</a>", "[![a \\[b\\]](i)](u)c\n"},
		{"<a href=u><h2>a</h2>b</a>", "## [a](u)\n\n[b](u)\n"},
		{"<img src='data:image/gif;base64,R0' data-src=i><img srcset='j 1x, k 2x'><img>", "![](i)![](k)\n"},
		{"<base href=https://example.com/a/><a href=b>c</a>", "[c](https://example.com/a/b)\n"},
		{"<a href='java\nscript:f()'>a</a> <a href=data:text/html,x>b</a> <a href=file:///etc>c</a>", "a b c\n"},
		{"<img alt=a src='data:image/svg+xml,x'><img src='data:image/png;base64,AA'>", "a ![](data:image/png;base64,AA)\n"},
		{"<a href='javascript&amp;colon;f'>a</a>", "[a](javascript&amp;colon;f)\n"},
	}.run(t, markdown(t))
	examples{
		{"<a href=../c>d</a><img src=//cdn.example/i>", "[d](https://example.com/c)![](https://cdn.example/i)\n"},
		{"<base href=/z/><a href=c>d</a>", "[d](https://example.com/z/c)\n"},
	}.run(t, markdown(t, render.Absolute("https://example.com/a/b")))
}

func TestMarkdownRefusesARelativeBase(t *testing.T) {
	if _, err := render.Markdown(subject(t, "a"), render.Absolute("example.com")); err == nil || !strings.Contains(err.Error(), "absolute URL") {
		t.Errorf("got %v", err)
	}
}

func TestOutputIsLinear(t *testing.T) {
	long := strings.Repeat("u", 5000)
	for _, shape := range [][2]string{
		{"", "<ul><li>x"},
		{"", "<ol start=999999><li>x"},
		{"", "<blockquote>x"},
		{"", "<table><tr><th>x"},
		{"<a href=" + long + ">", "<p>x"},
		{"<table><tr>" + strings.Repeat("<th>x", 1000), "<tr><td>x"},
		{strings.Repeat("<blockquote>", 1000) + "<pre>", "xxxx\n"},
	} {
		page := shape[0] + strings.Repeat(shape[1], 5000)
		body := subject(t, page)
		for _, out := range []string{render.Text(body), markdown(t)(body), render.Pretty(body)} {
			if len(out) > 40*len(page) || strings.Count(out, "x") < 5000 {
				t.Errorf("%d bytes of %q give %d", len(page), shape[1], len(out))
			}
		}
	}
}

func TestMarkdownKeepsTheNumbersThatThePageShows(t *testing.T) {
	examples{
		{"<ol><li>a<li value=5>b<li>c<li value=9>d</ol>", "1. a\n\n5) b\n6) c\n\n9. d\n"},
		{"<ol><li>a<li hidden>no<li>b<li><li>c</ol>", "1. a\n2. b\n\n4) c\n"},
		{"<ol reversed><li hidden>no<li>a</ol>", "1. a\n"},
		{"<ol type=a><li>b<li><pre>c</pre></ol>", "- a. b\n- b.\n\n  ```\n  c\n  ```\n"},
		{"<ol style=list-style:upper-roman start=4><li>a</ol>", "- IV. a\n"},
	}.run(t, markdown(t))
}

func TestMarkdownKeepsTermsWithTheirDefinitions(t *testing.T) {
	examples{
		{"<dl><dt>a<dd>b<dt>c<dt>d<dd><p>e<dd>f</dl>g", "- **a**  \n  b\n- **c  \n  d**  \n  e\n\n  f\n\ng\n"},
		{"<dl><div><dt>a<dd><ul><li>b</ul></div><div><dt>c<dd>d</div></dl>", "- **a**\n  - b\n- **c**  \n  d\n"},
		{"<dl><dd>only indented</dl>", "only indented\n"},
	}.run(t, markdown(t))
}

func TestMarkdownTakesMarksFromStyles(t *testing.T) {
	examples{
		{"<b style=font-weight:normal><p>a <span style=font-weight:700>b</span> <span style=font-style:italic>c</span></b>", "a **b** *c*\n"},
		{"<b>a <span style=font-weight:400>b</span></b> <span style=text-decoration:line-through>c</span>", "**a** b ~~c~~\n"},
		{"<style>a, li, .c { font-weight: bold }</style><ul><li>a</ul><a href=u>b</a> <span class=c>c</span>", "- a\n\n[b](u) **c**\n"},
		{"<style>b { font-weight: normal }</style><b>a</b>", "**a**\n"},
		{"<h1><span style=font-weight:700>a</span></h1>b<span style=vertical-align:sub>2</span>", "# a\n\nb<sub>2</sub>\n"},
	}.run(t, markdown(t))
}

func TestMarkdownTableWithHeadersStaysATable(t *testing.T) {
	const head = "<table><tr><th>a<th>b<tr><td>c<td>"
	row := func(cell string) string { return "| a | b |\n| --- | --- |\n| c | " + cell + " |\n" }
	examples{
		{head + "<pre>if x:\n  y | z</pre>", row("`if x:` <br>`  y \\| z`")},
		{head + "d<ul><li>e</ul><ol start=3><li>f</ol>", row("d <br>• e <br>3. f")},
		{head + "<table><tr><td>d<td>e<tr><td>f<td>g</table>", row("d, e <br>f, g")},
		{head + "<input value=d><tr hidden><td>no", row("d")},
		{"<table style=display:block><tr><th>a<th hidden>no<th>b<tr><td>c<td>d", row("d")},
		{"<table><tr><td><b>a</b><td><b>b</b><tr><td>c<td>d", "| **a** | **b** |\n| --- | --- |\n| c | d |\n"},
		{"<table><thead><tr><th colspan=3>t<tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th>d<tfoot><tr><td>4<tbody><tr><td>1<td>2<td>3",
			"t\n\n| a | b / c | b / d |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| 4 |  |  |\n"},
	}.run(t, markdown(t))
}

func TestMarkdownCodeSpansNeverTouch(t *testing.T) {
	examples{
		{"<code>f(<em>a</em>)</code>", "`f(a)`\n"},
		{"<code>f(<a href=javascript:g>T</a>)</code>", "`f(T)`\n"},
		{"<code>&lt;b>`<a href=''>y</a></code>", "`` <b>`y ``\n"},
	}.run(t, markdown(t))
}
