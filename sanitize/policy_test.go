package sanitize_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/sanitize"
)

const rel = ` rel="nofollow noopener ugc"`

// same stands for an output that is the input.
const same = "(the same)"

// checkHTML takes pairs of an input and its output, which must then stay as it is.
func checkHTML(t *testing.T, p *sanitize.Policy, pairs ...string) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		want := pair[1]
		if want == same {
			want = pair[0]
		}
		for _, input := range []string{pair[0], want} {
			if got, err := p.HTML(input); got != want || err != nil {
				t.Errorf("HTML(%q)\n got %q, %v\nwant %q", input, got, err, want)
			}
		}
	}
}

func TestUserContentKeeps(t *testing.T) {
	checkHTML(t, sanitize.UserContent(),
		"", same,
		`<p>It's <b>"bold"</b> &amp; <em lang="ko">나무</em><br>a &lt; b</p>`, same,
		`<details open=""><summary>More</summary><blockquote cite="/a">x</blockquote></details>`, same,
		`<table><thead><tr><th align="left" colspan="2">a</th></tr></thead></table>`, same,
		`<picture><source srcset="a.webp 1x, b,c.webp 2x"><img src="a.png" alt="a" width="1"></picture>`, same,
		`<ul><li><input type="checkbox" disabled="" checked=""> done</li></ul>`, same,
		"<pre>\n\n\tx&#13;</pre>", same,
		`<code class="hljs language-c++">x</code><p class="language-go">`, `<code class="language-c++">x</code><p></p>`,
		`<a href="https://example.com/?a&amp;b" rel="opener" target="x">x</a>`, `<a href="https://example.com/?a&amp;b"`+rel+`>x</a>`,
		"<b>a<i>b</b>c", "<b>a<i>b</i></b><i>c</i>",
		"\uFEFF<x>\uFEFFa\xff\x00", "a\uFFFD",
	)
}

func TestUserContentRemoves(t *testing.T) {
	checkHTML(t, sanitize.UserContent(),
		"a<script>x</script><style>x</style><!--x--><?x?><template>x</template><title>x</title>b", "ab",
		"a<iframe src=//x>x</iframe><object>x</object><embed><svg><text>x</text></svg><meta><link><base>b", "ab",
		"a<noscript><div>x</noscript>b", "ab",
		`<p onclick=x style="color:red" data-x=1 hidden>a`, "<p>a</p>",
		"<input type=checkbox><input disabled><input type=password>", "",
		"<o:p>a</o:p><x-y>b<font color=red>c</font></x-y>", "abc",
		"<math><semantics><mi>x</mi><annotation>\\x</annotation></semantics></math>", "x",
		"a<form>b<button>c</button><button>d</button></form>e", "a\nb\nc\nd\ne",
		"<p>a</p><form><p>b</p></form>", "<p>a</p><p>b</p>",
		"<textarea><b></textarea><plaintext><i>", "&lt;b&gt;\n&lt;i&gt;",
		"</div></td></table>a<!--", "a",
	)
}

func TestURLsAreJudgedAsABrowserReadsThem(t *testing.T) {
	for _, url := range []string{
		"javascript:x", " JaVa&#9;Scr&#10;ipt&colon;x", "&#1;javascript:x", "vbscript:x", "data:text/html,x",
		"data:image/png,x", "file:///a", "blob:https://example.com/x", "c:/a", "view-source:https://example.com",
	} {
		checkHTML(t, sanitize.UserContent(),
			`<a href="`+url+`">x</a><img src="`+url+`"><q cite="`+url+`"></q><video poster="`+url+`">`, "<a>x</a><img><q></q><video></video>")
	}
	for _, url := range []string{"", "a", "/a:b", "?a:b", "//example.com", "HTTPS://example.com", "mailto:a@b", "tel:1", "java script:x", "1a:b"} {
		checkHTML(t, sanitize.UserContent(), `<a href="`+url+`"`+rel+`></a>`, same)
	}
	checkHTML(t, sanitize.UserContent(),
		`<img srcset="javascript:x 1x,a 2x, data:,x 3x, b (c,d) ,ftp:x">`, `<img srcset="a 2x, b (c,d)">`,
		`<img srcset="javascript:x, data:x 2x">`, "<img>",
	)
}

func TestIDsCannotShadowThePages(t *testing.T) {
	checkHTML(t, sanitize.UserContent(),
		`<a name=location></a><img id=cookie name=x><p id="">`, `<a name="user-content-location"></a><img id="user-content-cookie"><p id=""></p>`,
		`<a href=#n></a><p id=n>`, `<a href="#user-content-n"`+rel+`></a><p id="user-content-n"></p>`,
		`<h1 id=나></h1><a href=#%EB%82%98>`, `<h1 id="user-content-나"></h1><a href="#user-content-%EB%82%98"`+rel+`></a>`,
		`<a href="#comment-3"`+rel+`></a><a href="#"`+rel+`></a><p id="user-content-n"></p>`, same,
		`<table><td headers="a b">`, `<table><tbody><tr><td headers="user-content-a user-content-b"></td></tr></tbody></table>`,
	)
}

func TestTreesWithoutMarkupAreMended(t *testing.T) {
	checkHTML(t, sanitize.UserContent(),
		"<p dir=rtl><b>a<button><ul><li>b</ul></button>c", "<div dir=\"rtl\"><b>a<ul><li>b</li></ul>c</b></div>",
		"<h1>a<x><h2>b</h2></x>c", "<h1>a\nb\nc</h1>",
		"<a title=1>a<marquee><a title=2>b", "<a title=\"1\">a\nb</a>",
		"<li>a</li> <li>b</li> <dd>c", "<ul><li>a</li> <li>b</li></ul> <dl><dd>c</dd></dl>",
	)
	unwrapping := func(local, namespace string) *sanitize.Policy {
		return sanitize.Must(sanitize.New(sanitize.Config{ReplaceWithChildrenElements: []sanitize.Name{{local, namespace}}}))
	}
	checkHTML(t, unwrapping("tbody", ""), "<table><tr><td>a<td>b", "a\nb<table></table>")
	checkHTML(t, unwrapping("caption", ""), "<table><caption>a<td>b", "a<table><tbody><tr><td>b</td></tr></tbody></table>")
	checkHTML(t, unwrapping("foreignObject", sanitize.SVGNamespace), "<svg><foreignObject><style><img></style><b>a", "<svg>a</svg>")
	checkHTML(t, sanitize.Baseline(),
		"<li>a</li>", same,
		"<style>a > b { content: '<c>' }</style>", same,
		"<template><tr><td>a</td></tr></template>", same,
		"<noscript><img src=a onerror=x></noscript>", `<noscript><img src="a"></noscript>`,
		"<noscript><style></noscript><img onerror=x></style>a<noscript>b", "<noscript>a</noscript>",
		"<select><style><input onfocus=x></style><math><script>x</script></math>", "<select><math></math></select>",
		"<form><div></form><form>a", "<form><div>a</div></form>",
		"<math><mtext><table><mglyph><style><img onerror=x>", "<math><mtext><table></table></mtext></math>",
		"<template shadowrootmode=open for=x>a</template>", "<template>a</template>",
		`<a<b>x<p c"d=1>`, "x<p></p>",
		"a<plaintext></div>", "a\n&lt;/div&gt;",
	)
	checkHTML(t, sanitize.Must(sanitize.NewUnsafe(sanitize.Config{})),
		`<script>a < b</script><a href="javascript:x" onclick="x"></a><!--c-->`, same,
		"a<script><!--<script>", "a",
	)
}

func TestOutputIsNoDeeperThanBrowsersGo(t *testing.T) {
	nested := func(depth int, inside string) string {
		return strings.Repeat("<div>", depth) + inside + strings.Repeat("</div>", depth)
	}
	const table = "<table><tbody><tr><td>a</td></tr></tbody></table>"
	checkHTML(t, sanitize.UserContent(),
		nested(400, "a<img>"), same,
		nested(600, "<b>a</b><p>b<img>"), nested(400, "a\nb<img>"),
		nested(396, table), same,
		nested(397, table), nested(397, "a"),
	)
	checkHTML(t, sanitize.Baseline(), nested(399, "<template><b>a</b></template>"), nested(399, "<template>a</template>"))
}

func TestText(t *testing.T) {
	for input, want := range map[string]string{
		`It&#39;s <b>"so"</b> &amp; &lt;b&gt;`:                 `It's "so" & <b>`,
		"two\n  lines":                                         "two\n  lines",
		"<h1>a</h1><p>b</p>\n<p>c<br>d<br>\ne<br><br>f</p>":    "a\nb\nc\nd\ne\n\nf",
		"<table><tr><td>a<td>b</table><ul><li>c<li>d</ul>":     "a\nb\nc\nd",
		"<title>x</title><style>x</style>a<script>x</script>b": "ab",
	} {
		for _, p := range []*sanitize.Policy{sanitize.TextOnly(), sanitize.UserContent(), sanitize.Baseline()} {
			if got, err := p.Text(input); got != want || err != nil {
				t.Errorf("Text(%q) = %q, %v; want %q", input, got, err, want)
			}
		}
	}
	if got, _ := sanitize.Standard().Text("a<x-y>b</x-y>"); got != "a" {
		t.Errorf("Standard gives the text %q", got)
	}
	checkHTML(t, sanitize.TextOnly(), `<p>It's "a"<p>&lt;b&gt;`, "It's \"a\"\n&lt;b&gt;")
}

func TestPage(t *testing.T) {
	const head = `<head><meta charset="utf-8"></head>`
	for input, want := range map[string]string{
		"<!DOCTYPE html><html lang=ko><meta charset=euc-kr><title>x</title><body onload=x>a<body onclick=x dir=rtl>": `<!DOCTYPE html><html lang="ko">` + head + `<body dir="rtl">a</body></html>`,
		"<frameset><frame src=a>": "<html>" + head + "<body></body></html>",
	} {
		if got, err := sanitize.UserContent().Page(input); got != want || err != nil {
			t.Errorf("Page(%q) = %q, %v; want %q", input, got, err, want)
		}
	}
	onlyP := sanitize.Must(sanitize.New(sanitize.Config{Elements: []sanitize.Element{{Local: "p"}}}))
	if got, _ := onlyP.Page("<body class=a><p class=b>"); got != "<html>"+head+`<body><p class="b"></p></body></html>` {
		t.Errorf("got %q", got)
	}
}

func TestReport(t *testing.T) {
	const input = "<p onclick=x>é<font>a</font><!--c-->\r\n<svg><a href=x><g/></a></svg><a href=ftp:x rel=x>b<p>c</a><code class='a language-b'>"
	_, removed, err := sanitize.UserContent().Report(input)
	var got []string
	for _, r := range removed {
		got = append(got, r.String()+" "+input[r.Span.Start.Offset:r.Span.End.Offset])
	}
	want := []string{
		"1:4: removed onclick from <p>: it can run a script onclick=x",
		"1:15: unwrapped <font>: the policy does not allow it <font>",
		"1:29: removed comment: the policy does not allow it <!--c-->",
		"2:1: removed <svg svg>: the policy does not allow it <svg>",
		"2:33: removed href from <a>: the policy does not allow a URL href=ftp:x",
		"2:44: removed rel from <a>: the policy does not allow it rel=x",
		"2:65: trimmed class of <code>: the policy does not allow a class class='a language-b'",
	}
	if !slices.Equal(got, want) || err != nil || removed[4].Value != "ftp:x" {
		t.Errorf("got %v\n%s", err, strings.Join(got, "\n"))
	}
}

func TestReportLeavesOutClones(t *testing.T) {
	_, removed, _ := sanitize.UserContent().Report("<p><font><b x>a<p>b<div>c</font>d</b>e")
	if len(removed) != 2 {
		t.Errorf("got %v", removed)
	}
}

func TestPastALimitThereIsNoOutput(t *testing.T) {
	multiplying := "<p>" + strings.Repeat("<b a=1><b a=2><i a=1><i a=2><u a=1><u a=2>", 3) + strings.Repeat("<p>x", 100_000)
	for option, c := range map[string]struct {
		limit sanitize.Adjustment
		input string
	}{
		"MaxInput":      {sanitize.MaxInput(3), "abcd"},
		"MaxNodes":      {sanitize.AllowComments(), multiplying},
		"MaxDepth":      {sanitize.MaxDepth(3), "a<x><x><x><x>"},
		"MaxCloneBytes": {sanitize.MaxCloneBytes(3), "<p><b title=long><p>x"},
	} {
		p := sanitize.Must(sanitize.UserContent().With(c.limit))
		for _, method := range []func(string) (string, error){p.HTML, p.Page, p.Text} {
			out, err := method(c.input)
			if limit, ok := errors.AsType[*namu.LimitError](err); !ok || limit.Option() != option || out != "" {
				t.Errorf("%s: got %.20q, %v", option, out, err)
			}
		}
	}
	// The limit is not on the output, which is parsed again here.
	if _, err := sanitize.Must(sanitize.Baseline().With(sanitize.MaxInput(9))).HTML("<svg>&&&&"); err != nil {
		t.Error(err)
	}
}

func TestConcurrentUseOfAPolicy(t *testing.T) {
	p := sanitize.Must(sanitize.UserContent().With(sanitize.ResolveURLs("https://example.com/"), sanitize.AllowFrames("example.com")))
	var group sync.WaitGroup
	for _, word := range strings.Fields("a b c d") {
		group.Go(func() {
			for range 50 {
				checkHTML(t, p, "<x-"+word+"><img src="+word+"><iframe>", `<img src="https://example.com/`+word+`">`)
				if text, _ := p.Text("&#32;" + word); text != " "+word {
					t.Errorf("got %q", text)
				}
				sanitize.Must(p.With(sanitize.RemoveElements("img")))
			}
		})
	}
	group.Wait()
}

const comment = `<p id=a>See <a href="https://example.com/?a&amp;b" onclick=x>this</a><script>x</script><ul><li><x-y>a</ul>`

func BenchmarkComment(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, _ = sanitize.UserContent().HTML(comment)
	}
}

func BenchmarkPages(b *testing.B) {
	var pages []string
	size := 0
	for _, page := range suite.Pages(b) {
		pages, size = append(pages, string(page.Data)), size+len(page.Data)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, page := range pages {
			_, _ = sanitize.UserContent().HTML(page)
		}
	}
}
