package serialize_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/suite"
)

func parse(tb testing.TB, markup string, opts ...namu.Option) *namu.Document {
	tb.Helper()
	doc, err := namu.ParseBytes([]byte(markup), opts...)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func TestInnerHTML(t *testing.T) {
	for _, c := range []struct{ markup, want string }{
		{`<p title="<'&quot;&amp;>&nbsp;©">"'&lt;&amp;>&nbsp;©`, `<p title="&lt;'&quot;&amp;&gt;&nbsp;©">"'&lt;&amp;&gt;&nbsp;©</p>`},
		{`<p a="&#13;">&#13;`, "<p a=\"\r\">\r</p>"},
		{"<pre>\n\nx</pre>", "<pre>\nx</pre>"},
		{`<br/><input disabled><my-tag/>`, `<br><input disabled=""><my-tag></my-tag>`},
		{`<script>a<b&&c</script><style>a>b</style><xmp>&lt;</xmp>`, `<script>a<b&&c</script><style>a>b</style><xmp>&lt;</xmp>`},
		{`<textarea><b></textarea>`, `<textarea>&lt;b&gt;</textarea>`},
		{`<svg viewbox=1 xlink:href=a><style>a>b</style><link/></svg>`, `<svg viewBox="1" xlink:href="a"><style>a&gt;b</style><link></link></svg>`},
		{`<!--a&b<c>--><?a><?b c?>`, `<!--a&b<c>--><?a ?><?b c?>`},
		{`<template><td>a<template>b</template>c</template>d`, `<template><td>a<template>b</template>c</td></template>d`},
		{`<noscript>&lt;<b></b></noscript>`, `<noscript>&lt;<b></b></noscript>`},
		{`<plaintext></b>&`, `<plaintext></b>&</plaintext>`},
	} {
		if got := parse(t, "<meta charset=utf-8><body>"+c.markup).Body().InnerHTML(); got != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.markup, got, c.want)
		}
	}
}

func TestOuterHTMLOfEachKind(t *testing.T) {
	doc := parse(t, `<!DOCTYPE html SYSTEM "x"><script>a<b</script><template>t</template><body>a<b>b</b>`)
	script, template := doc.Head().FirstChild(), doc.Head().LastChild()
	for node, want := range map[namu.Node]string{
		{}:                      "",
		doc.Doctype():           "<!DOCTYPE html>",
		script.FirstChild():     "a<b",
		template:                "<template>t</template>",
		template.Content():      "t",
		doc.Body().FirstChild(): "a",
		doc.Root():              "<!DOCTYPE html><html><head><script>a<b</script><template>t</template></head><body>a<b>b</b></body></html>",
	} {
		if got := node.OuterHTML(); got != want {
			t.Errorf("%v: got %q, want %q", node.Kind(), got, want)
		}
	}
}

func TestNoscriptWithScripting(t *testing.T) {
	const markup = `<noscript><b></noscript><template><p><noscript><b></noscript><noscript><i></noscript></p></template><noscript><u></noscript>`
	doc := parse(t, "<body>"+markup, namu.Scripting())
	want := strings.NewReplacer("<p><noscript><b>", "<p><noscript>&lt;b&gt;", "<i>", "&lt;i&gt;").Replace(markup)
	if got := doc.Body().InnerHTML(); got != want {
		t.Errorf("got %s", got)
	}
	if got := doc.HTML(); !strings.Contains(got, markup) {
		t.Errorf("the document is %s", got)
	}
}

func TestShadowRoots(t *testing.T) {
	const (
		all = `<template shadowrootmode="closed" shadowrootdelegatesfocus="" shadowrootserializable="" ` +
			`shadowrootslotassignment="manual" shadowrootclonable="" shadowrootcustomelementregistry="">a</template>`
		private = `<template shadowrootmode="open">c</template>`
	)
	doc := parse(t, "<div>b"+all+"</div><p>"+private, namu.ShadowRoots())
	for _, c := range [][2]string{
		{doc.Body().InnerHTML(), "<div>b</div><p></p>"},
		{doc.Body().InnerHTMLWithShadowRoots(), "<div>" + all + "b</div><p></p>"},
		{doc.Body().FirstChild().InnerHTMLWithShadowRoots(), all + "b"},
		{doc.Body().FirstChild().ShadowRoot().InnerHTML(), "a"},
		{doc.HTML(), "<html><head></head><body><div>" + all + "b</div><p>" + private + "</p></body></html>"},
	} {
		if c[0] != c[1] {
			t.Errorf("\n got %s\nwant %s", c[0], c[1])
		}
	}
}

// Every length of name, value and text meets every place in the buffer.
func TestLongOutput(t *testing.T) {
	var markup strings.Builder
	for size := range 300 {
		run := strings.Repeat("x", size)
		fmt.Fprintf(&markup, `<a%[1]s b%[1]s="%[1]s" c="%[1]s&quot;" d="&amp;%[1]s">%[1]s</a%[1]s>%[1]s&nbsp;<br>%[1]s&lt;©`, run)
	}
	long := strings.Repeat("y", 100_000)
	fmt.Fprintf(&markup, `<p%[1]s %[1]s="%[1]s">%[1]s&gt;%[1]s<!--%[1]s--></p%[1]s>`, long)
	markup.WriteString(strings.Repeat("<div>", 100_000) + strings.Repeat("</div>", 100_000))
	body := parse(t, markup.String()).Body()
	if body.InnerHTML() != markup.String() {
		t.Error("InnerHTML differs from the input")
	}
	var out bytes.Buffer
	if err := body.WriteHTML(&out); err != nil || out.String() != body.OuterHTML() {
		t.Errorf("WriteHTML differs from OuterHTML (%v)", err)
	}
}

// Short text is checked a word at a time, so each character goes in each place.
func TestShortText(t *testing.T) {
	escaper := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\u00A0", "&nbsp;", `"`, "&quot;")
	var markup, want strings.Builder
	for _, c := range "&<>\"\u00A0©;=$!" {
		for size := range 20 {
			for at := range size + 1 {
				value := strings.Repeat("-", at) + string(c) + strings.Repeat("-", size-at)
				markup.WriteString("<br a='" + value + "'>")
				want.WriteString(`<br a="` + escaper.Replace(value) + `">`)
			}
		}
	}
	if parse(t, markup.String()).Body().InnerHTML() != want.String() {
		t.Error("some value is wrongly escaped")
	}
}

type fullDisk struct{ room, failures int }

var errFull = errors.New("full")

func (d *fullDisk) Write(b []byte) (int, error) {
	n := min(len(b), d.room)
	if d.room -= n; n < len(b) {
		d.failures++
		return n, errFull
	}
	return n, nil
}

func TestWriteErrorEndsTheOutput(t *testing.T) {
	doc := parse(t, strings.Repeat("<p>text", 50_000))
	disk := fullDisk{room: 70_000}
	if n, err := doc.WriteTo(&disk); n != 70_000 || !errors.Is(err, errFull) || disk.failures != 1 {
		t.Errorf("wrote %d bytes with %d failures: %v", n, disk.failures, err)
	}
}

func TestSuite(t *testing.T) {
	type testCase struct{ HTML, Expected string }
	for _, c := range suite.JSON[[]testCase](t, "conformance/serialization/inner-html.json") {
		doc, err := namu.ParseFragment(c.HTML, namu.Context("span"), namu.Scripting())
		if err != nil {
			t.Fatal(err)
		}
		if got := doc.Root().InnerHTML(); got != c.Expected {
			t.Errorf("%q:\n got %q\nwant %q", c.HTML, got, c.Expected)
		}
	}
}

func TestCorpus(t *testing.T) {
	expected := suite.Expectations(t)
	for i, page := range suite.Pages(t) {
		if testing.Short() && i%8 != 0 {
			continue
		}
		doc := parse(t, string(page.Data))
		if suite.Digest(doc.DocumentElement().OuterHTML()+"\n") != expected[page.Name].HTML {
			t.Errorf("%s: the outer HTML is not Chromium's", page.Name)
		}
		if again := parse(t, doc.HTML()); again.Mode() != doc.Mode() || again.Root().TextContent() != doc.Root().TextContent() {
			t.Errorf("%s reads back with another mode or text", page.Name)
		}
	}
}
