package rewrite_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/rewrite"
)

type tag = *rewrite.Tag

func on(css string, edit func(tag, string) error, argument string) rewrite.Rule {
	return rewrite.Element(css, func(t tag) error { return edit(t, argument) })
}

func set(css, name, value string) rewrite.Rule {
	return rewrite.Element(css, func(t tag) error { return t.SetAttr(name, value) })
}

func remove(css string) rewrite.Rule { return rewrite.Element(css, tag.Remove) }
func unwrap(css string) rewrite.Rule { return rewrite.Element(css, tag.Unwrap) }

func upper(css string) rewrite.Rule {
	return rewrite.Text(css, func(c *rewrite.Content) error { return c.SetData(strings.ToUpper(c.Data())) })
}

func split(chunks []string) io.Reader {
	var readers []io.Reader
	for _, chunk := range chunks {
		readers = append(readers, strings.NewReader(chunk))
	}
	return io.MultiReader(readers...)
}

func copied(t *testing.T, page string, rule rewrite.Rule, opts ...rewrite.Option) (string, error) {
	t.Helper()
	var out strings.Builder
	err := mustRewriter(t, rule).Copy(&out, strings.NewReader(page), opts...)
	return out.String(), err
}

const pixel = "<head><noscript><img src=p></noscript><title>t</title></head><body class=a><p>x"

var edits = []struct {
	page string
	rule rewrite.Rule
	want string
}{
	// Attributes.
	{"<A  HREF = 'x' b>y</A>", set("a", "href", "it's"), "<A  HREF = 'it&#39;s' b>y</A>"},
	{"<a href=x>", set("a", "rel", `"`), `<a href=x rel="&quot;">`},
	{`<a href="?a&amp;b">`, rewrite.Element("a", func(t tag) error { return t.SetAttr("href", t.Attr("HREF")+"&c") }), `<a href="?a&amp;b&amp;c">`},
	{"<a x=1 y x=2>", on("a", tag.RemoveAttr, "x"), "<a y>"},
	{"<a rel='me  x'>", rewrite.Element("a", func(t tag) error { return errors.Join(t.AddToken("rel", "nofollow"), t.RemoveToken("rel", "x")) }), "<a rel='me nofollow'>"},
	{"<svg viewbox=1><clippath/>", set("clipPath, [viewBox]", "id", "c"), `<svg viewbox=1 id="c"><clippath id="c"/>`},
	{"a</br>", set("br", "id", "c"), `a<br id="c">`},
	{"<p><b>a</p><p>b", set("b", "id", "c"), `<p><b id="c">a</p><p>b`},

	// Implied tags.
	{"<ul><li class=x>a<li>b</ul>", remove("li.x"), "<ul><li>b</ul>"},
	{"<ul><li>a<li class=x>b<li>c</ul>", remove("li.x"), "<ul><li>a<li>c</ul>"},
	{"<p>a<div>b</div>c", remove("div"), "<p>a</p>c"},
	{"<div><p>a</div>b", unwrap("div"), "<p>a</p>b"},
	{"<table><tr class=x><td>a</table>", remove(".x"), "<table><tbody></table>"},
	{"<table><tr><td>a</table>", set("table > tbody", "id", "b"), `<table><tbody id="b"><tr><td>a</table>`},
	{"<p>a</p><script></script>", remove("p"), "<body><script></script>"},
	{"<li class=x><b>a<li>b", remove(".x"), "<li><b>b"},
	{"<dl><dt>a<dd>b<dd>c</dl>", on("dt + dd", tag.Append, "!"), "<dl><dt>a<dd>b!<dd>c</dl>"},
	{"<li>a<li>b", on("li:nth-child(1)", tag.After, "<hr>"), "<li>a</li><hr><li>b"},
	{"<h1>a</H1 ><h2>b", on("h1, h2", tag.Rename, "p"), "<p>a</p ><p>b</p>"},

	// Insertions.
	{"<i>a</i>", on("i", tag.Before, "<b>x"), "<b>x</b><i>a</i>"},
	{"<i>a</i>", on("i", tag.Prepend, "</i>x"), "<i>xa</i>"},
	{"<i>a</i>", on("i", tag.Wrap, "<p id=w>"), `<p id="w"><i>a</i></p>`},
	{"<i>a<br></i>b", on("i", tag.Replace, "<hr>"), "<hr>b"},
	{"<i>a<br></i>", on("i", tag.SetText, "<&>"), "<i>&lt;&amp;&gt;</i>"},
	{"<script>a</script>", on("script", tag.SetText, "1<2"), "<script>1<2</script>"},
	{"<svg><g/></svg>", on("g", tag.Append, "<path/>"), "<svg><g><path></path></g></svg>"},
	{"<body><div>a</body>\n</html>\n", on("body", tag.Append, "<hr>"), "<body><div>a</div><hr></body>\n</html>\n"},
	{"<body>a</body>b</body>", on("body", tag.Append, "<hr>"), "<body>a</body>b<hr></body>"},
	{"<title>a</title>", on("body", tag.Append, "<script></script>"), "<title>a</title><body><script></script>"},
	{"</html><script></script><!--c-->", remove("script"), "</html><!--c-->"},
	{"<p>a<a href='", on("p", tag.Append, "b"), "<p>ab<a href='"},
	{pixel, on("body", tag.Prepend, "<hr>"), strings.Replace(pixel, "<p>", "<hr><p>", 1)},
	{pixel, on("head", tag.Append, "<link>"), strings.Replace(pixel, "</head>", "<link></head>", 1)},
	{pixel, rewrite.Element("body.a", func(t tag) error { return t.AddToken("class", "b") }), strings.Replace(pixel, "=a", `="a b"`, 1)},

	// Text stays text.
	{"<<b></b>script>", unwrap("b"), "<&#115;cript>"},
	{"&am<b></b>p;", remove("b"), "&am&#112;;"},
	{"<p><style>a<b</style>", unwrap("style"), "<p>a&lt;b"},
	{"<pre>\na</pre>", on("pre", tag.Prepend, "x"), "<pre>xa</pre>"},
	{"<pre><b></b>\na</pre>", remove("b"), "<pre>\n\na</pre>"},
	{"a\n  <hr>  \nb <hr>\n", rewrite.Element("hr", tag.RemoveLine), "a\nb \n"},
	{"<div>\r\n\t<hr>\r\n\t<hr><hr>\r\n</div>", rewrite.Element("hr", tag.RemoveLine), "<div>\r\n</div>"},

	// Text and comments.
	{"<p>a &amp; b\r\n<i>c</i></p>d", upper("p"), "<p>A &amp; B\r\n<i>C</i></p>d"},
	{"<p>a</x>b", rewrite.Text("p", func(c *rewrite.Content) error { return c.SetData("[" + c.Data() + "]") }), "<p>[ab]</x>"},
	{"<!--a--><p><!--b-->c", rewrite.Comment("", (*rewrite.Content).Remove), "<p>c"},
	{"<!--a--><p><!--b-->c", rewrite.Comment("p", func(c *rewrite.Content) error { return c.Replace("<br>") }), "<!--a--><p><br>c"},

	// Templates.
	{"<template><a></a></template><a>", set("a", "id", "x"), `<template><a></a></template><a id="x">`},
	{"<div><template><a></a></template>", set("a:not(div a)", "id", "x").InTemplates(), `<div><template><a id="x"></a></template>`},
	{"<p><template><script></script></template>", unwrap("template"), "<p>"},

	// Subtrees.
	{"<ul><LI>a<LI><b>b</b></ul>", rewrite.Subtree("li", func(n namu.Node) error {
		if n.FirstElementChild().IsZero() {
			return n.SetAttr("id", n.TextContent())
		}
		n.Remove()
		return nil
	}), `<ul><LI id="a">a</li></ul>`},

	// Encodings.
	{"<meta charset=shift_jis>\x93\xfa<a title=\x83\x5c>", rewrite.Element("[title=ソ]", func(t tag) error { return t.SetAttr("id", t.Attr("title")+"€") }),
		"<meta charset=shift_jis>\x93\xfa<a title=\x83\x5c id=\"\x83\x5c&#8364;\">"},
	{"<meta charset=latin1>\xe9&eacute;<p>", upper("body"), "<meta charset=latin1>\xc9\xc9<p>"},
	{"\xef\xbb\xbf<a>\xff", set("a", "id", "é"), "\xef\xbb\xbf<a id=\"é\">\xff"},
	{"<a>", set("a", "id", "é"), `<a id="&#233;">`},
}

func TestEdits(t *testing.T) {
	for _, c := range edits {
		r := mustRewriter(t, c.rule)
		for _, chunks := range suite.Splits(c.page) {
			var out strings.Builder
			if err := r.Copy(&out, split(chunks)); err != nil || out.String() != c.want {
				t.Errorf("%q:\n got %q, %v\nwant %q", chunks, out.String(), err, c.want)
				break
			}
		}
	}
}

// After the stream has let go of its start, checking begins from a saved state.
func TestEditsLateInALongPage(t *testing.T) {
	start := "<x-a><b id=1><table><td><div><i class=k></div>" + strings.Repeat("<x-b>text</x-b>\n", 20_000)
	got, err := copied(t, start+"<ul><li class=x>a<li>b</ul>", remove(".x"))
	if want := start + "<ul><li>b</ul>"; got != want || err != nil {
		t.Error(err, suite.FirstDifference(got, want))
	}
	_, err = copied(t, start+"<p>a</p>", on("p", tag.Append, "<div>"))
	if repair, ok := errors.AsType[*rewrite.RepairError](err); !ok || repair.First.At.Line != 20_001 {
		t.Errorf("got %v", err)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		page string
		rule rewrite.Rule
		want error
	}{
		{"<a>", set("a", "x y", ""), namu.ErrName},
		{"<a>", on("a", tag.Rename, "b>"), namu.ErrName},
		{"<img>", on("img", tag.Append, "x"), namu.ErrHierarchy},
		{"<a>", on("a", tag.Wrap, "<br>"), namu.ErrHierarchy},
		{"<p>", on("p", tag.Rename, "script"), namu.ErrBreakout},
		{"<script>", on("script", tag.SetText, "</script>"), namu.ErrBreakout},
		{"<script>a</scr</script>", on("script", tag.Append, "ipt>"), namu.ErrBreakout},
		{"<p><noscript><style>", on("style", tag.SetText, "</noscript>"), namu.ErrBreakout},
		{"<!--a-->", rewrite.Comment("", func(c *rewrite.Content) error { return c.SetData("-->") }), namu.ErrBreakout},
		{"<script>", on("script", tag.SetText, "é"), namu.ErrUnwritable},
		{"\xff\xfe<\x00a\x00>\x00", remove("a"), rewrite.ErrEncoding},
		{"<a>", rewrite.Element("a", func(tag) error { return io.ErrShortWrite }), io.ErrShortWrite},
	} {
		if _, err := copied(t, c.page, c.rule); !errors.Is(err, c.want) {
			t.Errorf("%q: got %v, want %v", c.page, err, c.want)
		}
	}
	for css, want := range map[string]string{"a:has(b)": ":has", "li:last-child": "last", "p:empty": ":empty", "a[": "selector"} {
		if _, err := rewrite.New(remove(css)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", css, err)
		}
	}
	for _, rule := range []rewrite.Rule{{}, rewrite.Element("a", nil), rewrite.URLs(nil)} {
		if _, err := rewrite.New(rule); err == nil {
			t.Error("a rule without a handler was taken")
		}
	}
	for _, opt := range []rewrite.Option{rewrite.Encoding("klingon"), rewrite.MaxDepth(0), rewrite.Address("here")} {
		if got, err := copied(t, "<p>", remove("a"), nil, opt); err == nil || got != "" {
			t.Errorf("got %q and %v", got, err)
		}
	}
}

func TestRepairs(t *testing.T) {
	for _, c := range []struct {
		page string
		rule rewrite.Rule
		want string // "" if there is none
	}{
		{"<b><p>a</b>", set("b > p", "id", "x"), "1:8: <p> moves out of the misnested <b>"},
		{"<div><b><p>a</b>", set("div b", "id", "x"), ""},
		{"<p><body class=x>", set("body.x p", "id", "x"), "a second <body> tag"},
		{"<p><body class=y>", set("body.x p", "id", "x"), ""},
		{"<p><body class=y>", on("body", tag.Prepend, "<hr>"), ""},
		{"<p><body class=y>", on("body", tag.RemoveAttr, "class"), "a second <body> tag"},
		{"<table><hr>", set("table:first-child", "id", "x"), "moves before the table"},
		{"<table><hr>", set("body > hr", "id", "x"), ""},
		{"<p>a</p>", on("p", tag.Append, "<div>"), "parse differently"},
		{"<svg><style><g></style></svg>", unwrap("svg"), "parse differently"},
	} {
		_, err := copied(t, c.page, c.rule)
		if _, ok := errors.AsType[*rewrite.RepairError](err); ok != (c.want != "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q: got %v, want %q", c.page, err, c.want)
		}
	}
	got, err := copied(t, "<p>a</p>", on("p", tag.Append, "<div>"), rewrite.OnRepair(func(rewrite.Repair) error { return io.ErrClosedPipe }))
	if !errors.Is(err, io.ErrClosedPipe) || got != "" {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestDoubt(t *testing.T) {
	var got namu.Doubt
	_, err := copied(t, "<p>caf\xe9 au lait", remove("a"), rewrite.OnDoubt(func(doubt namu.Doubt, _ string) { got = doubt }))
	if err != nil || got != namu.UndeclaredEncoding {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestWhatATagTells(t *testing.T) {
	var got []string
	var kept tag
	rule := rewrite.Element("svg > *, tbody", func(t tag) error {
		kept = t
		err := t.SetAttr("new", "1")
		line := fmt.Sprintf("%s %v %q %v %s", t.Name(), t.Position(), t.Raw(), t.SelfClosing(), t.Namespace())
		for name, value := range t.Attrs() {
			line += " " + name + "=" + value
		}
		got = append(got, line)
		return errors.Join(err, t.OnEnd(func(end *rewrite.End) error {
			got = append(got, "/"+end.Name())
			return nil
		}))
	})
	if _, err := copied(t, "<svg>\n <CLIPPATH A='&lt;'/></svg><table><tr></table>", rule); err != nil {
		t.Fatal(err)
	}
	want := []string{
		`clipPath 2:2 "<CLIPPATH A='&lt;'/>" true http://www.w3.org/2000/svg a=< new=1`, "/clipPath",
		`tbody 2:35 "" false http://www.w3.org/1999/xhtml new=1`, "/tbody",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if kept.Name() != "" || kept.SetAttr("a", "b") == nil || kept.Remove() == nil {
		t.Error("a tag outlives its handler")
	}
}

func TestSubtreesAreThoseOfTheDocument(t *testing.T) {
	const css = "div > p, li, tr, h2 + div"
	whole := 0
	pages := suite.Pages(t)
	if testing.Short() {
		pages = pages[:20]
	}
	for _, page := range pages {
		var got, want []string
		_, err := copied(t, string(page.Data), rewrite.Subtree(css, func(n namu.Node) error {
			got = append(got, n.OuterHTML())
			return nil
		}))
		if _, ok := errors.AsType[*rewrite.RepairError](err); ok {
			continue
		}
		doc, _ := namu.ParseBytes(page.Data)
		for n := range doc.Root().QueryAll(namu.MustCompile(css)) {
			want = append(want, n.OuterHTML())
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v %s", page.Name, err, suite.FirstDifference(strings.Join(got, "\n"), strings.Join(want, "\n")))
		}
		whole++
	}
	t.Log(whole, "of", len(pages))
	if whole < len(pages)*85/100 {
		t.Errorf("only %d of %d pages had no repair", whole, len(pages))
	}
}

func TestURLs(t *testing.T) {
	const page = `<base href=/b/><meta http-equiv=refresh content="5; url=n"><style>a{background:url( i.png )}</style>` +
		`<img srcset="s 1x, /t 2x" alt=s style='color:red'><template><a href=#x></a></template>`
	const want = `<base href=https://e.example/b/><meta http-equiv=refresh content="5; url=https://e.example/b/n"><style>a{background:url(https://e.example/b/i.png)}</style>` +
		`<img srcset="https://e.example/b/s 1x, https://e.example/t 2x" alt=s style='color:red'><template><a href=https://e.example/b/#x></a></template>`
	got, err := copied(t, page, rewrite.URLs(func(l rewrite.Link) string { return l.URL }), rewrite.Address("https://e.example/a"))
	if got != want || err != nil {
		t.Error(err, suite.FirstDifference(got, want))
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestOutputFollowsTheInput(t *testing.T) {
	var out bytes.Buffer
	src := io.MultiReader(strings.NewReader("<meta charset=utf-8><a href=x>é<b"), iotest.ErrReader(io.ErrUnexpectedEOF))
	err := mustRewriter(t, set("a", "href", "y")).Copy(&out, src)
	if !errors.Is(err, io.ErrUnexpectedEOF) || out.String() != "<meta charset=utf-8><a href=y>é" {
		t.Errorf("got %q and %v", out.String(), err)
	}
	full := writerFunc(func([]byte) (int, error) { return 0, io.ErrShortWrite })
	if err := mustRewriter(t).Copy(full, strings.NewReader("a")); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}

// endless yields what next returns for 0, 1, 2 and so on.
type endless struct {
	next  func(int) string
	count int
	rest  string
}

func (e *endless) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if e.rest == "" {
			e.rest = e.next(e.count)
			e.count++
		}
		size := copy(p[n:], e.rest)
		n, e.rest = n+size, e.rest[size:]
	}
	return n, nil
}

func repeating(start, s string) io.Reader {
	s = strings.Repeat(s, 1000)
	return io.MultiReader(strings.NewReader(start), &endless{next: func(int) string { return s }})
}

func numbered(format string) io.Reader {
	return &endless{next: func(i int) string { return fmt.Sprintf(format, i) }}
}

var streamMB = flag.Int64("megabytes", 9, "the size of the endless streams")

func TestMemoryIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 100 MB")
	}
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	r := mustRewriter(t, set("a[href]", "rel", "x"), remove("p + hr"), upper("title"), rewrite.Subtree("dl", func(namu.Node) error { return nil }))
	for _, c := range []struct {
		name  string
		src   io.Reader
		limit string // that it ends at
	}{
		{"tags", repeating("", "<p><a href=x>a</a></p><hr>"), ""},
		{"text", repeating("", "a &amp; b\r\n"), ""},
		{"space in a table", repeating("<table>", " \n"), ""},
		{"a script", repeating("<script><!--", "a < b"), ""},
		{"names", numbered("<x-%d a%[1]d='&lt;'></x-%[1]d>"), ""},
		{"formatting that is reopened", repeating("", "<p><b>x"), ""},
		{"formatting", numbered("<b id=%d>"), "MaxDepth"},
		{"depth", repeating("", "<div>"), "MaxDepth"},
		{"a comment", repeating("<!--", "x"), "MaxTokenSize"},
		{"a title", repeating("<title>", "x"), "MaxTokenSize"},
		{"a subtree", repeating("<dl>", "<dd>x"), "MaxSubtree"},
	} {
		before, peak, written := heap(), 0, 0
		dst := writerFunc(func(p []byte) (int, error) {
			if (written+len(p))>>22 > written>>22 {
				peak = max(peak, heap()-before)
			}
			written += len(p)
			return len(p), nil
		})
		err := r.Copy(dst, io.LimitReader(c.src, *streamMB<<20))
		if limit, ok := errors.AsType[*namu.LimitError](err); ok && limit.Option() != c.limit || !ok && (err != nil || c.limit != "") {
			t.Errorf("%s: got %v, want the limit %q", c.name, err, c.limit)
		}
		if peak > 3<<20 {
			t.Errorf("%s: holds %d bytes", c.name, peak)
		}
	}
}

func FuzzCopy(f *testing.F) {
	for i, c := range edits {
		f.Add(c.page, uint64(i))
	}
	f.Fuzz(func(t *testing.T, page string, seed uint64) {
		doc, err := namu.ParseString(page)
		if err != nil {
			return
		}
		var rules []rewrite.Rule
		for _, p := range randomPlans(rand.New(rand.NewPCG(seed, 0)), doc) {
			rules = append(rules, p.rule())
		}
		_ = mustRewriter(t, rules...).Copy(io.Discard, iotest.OneByteReader(strings.NewReader(page))) // it must only not panic
		if got, err := copied(t, page, remove("not-in-any-page")); err == nil && got != page && !strings.Contains(strings.ToLower(page), "not-in") {
			t.Errorf("got %q", got)
		}
	})
}
