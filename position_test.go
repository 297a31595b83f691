package namu

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/testing/suite"
)

func sourceAt(page string, span Span) string { return page[span.Start.Offset:span.End.Offset] }

func positioned(tb testing.TB, page string, opts ...Option) *Document {
	tb.Helper()
	doc, err := ParseBytes([]byte(page), append(opts, Errors())...)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func TestSpansOfElements(t *testing.T) {
	for _, c := range []struct{ page, selector, want string }{ // for each match: start tag | whole | end tag
		{"<P id=a>x</P >y", "p", "<P id=a>|<P id=a>x</P >|</P >"},
		{"<ul><li>a<li>b</ul>", "li", "<li>|<li>a|, <li>|<li>b|"},
		{"<p>a<br>b", "p, br", "<p>|<p>a<br>b|, <br>|<br>|"},
		{"<table><tr><td>a</table>", "tbody", "|<tr><td>a|"},
		{"<title>a</title> b", "head, body", "|<title>a</title> |, |b|"},
		{"<head></head> <meta><p>", "head", "<head>|<head></head>|</head>"},
		{"<html><body><p>a</body>\n</html>\n", "html, body, p", "<html>|<html><body><p>a</body>\n</html>|</html>, <body>|<body><p>a</body>|</body>, <p>|<p>a|"},
		{"<body></body>a", "body", "<body>|<body></body>a|</body>"},
		{"<body></body>a</html>", "body", "<body>|<body></body>a|</body>"},
		{"<html></html>a</body>", "html", "<html>|<html></html>a</body>|</html>"},
		{"<h1>a</h2>", "h1", "<h1>|<h1>a</h2>|</h2>"},
		{"a</p></br>", "p, br", "|</p>|</p>, |</br>|</br>"},
		{"<svg><clipPath/><clipPath></CLIPPATH></svg>", "svg > *", "<clipPath/>|<clipPath/>|, <clipPath>|<clipPath></CLIPPATH>|</CLIPPATH>"},
		{"<template><p>a</template>", "template", "<template>|<template><p>a</template>|</template>"},
		{"<table><b>a<tr></table>", "b", "<b>|<b>a|"},
		{"<p><b>a<p>b</b>c", "b", "<b>|<b>a|, |b</b>|</b>"},
		{"<b>1<p>2</b>3</p>", "b, p", "<b>|<b>1|, <p>|<p>2</b>3</p>|</p>, |2</b>|</b>"},
		{"<b><i>1<p>2</b>3</p></i>", "i", "<i>|<i>1|, |<p>2</b>3</p></i>|</i>"},
		{"<div>a<b c", "div", "<div>|<div>a<b c|"},
	} {
		var got []string
		for n := range positioned(t, c.page).Root().QueryAll(MustCompile(c.selector)) {
			got = append(got, sourceAt(c.page, n.StartTagSpan())+"|"+sourceAt(c.page, n.Span())+"|"+sourceAt(c.page, n.EndTagSpan()))
		}
		if got := strings.Join(got, ", "); got != c.want {
			t.Errorf("%s of %q:\n got %q\nwant %q", c.selector, c.page, got, c.want)
		}
	}
}

func TestSpansOfOtherNodes(t *testing.T) {
	for page, want := range map[string]string{
		"<!doctype a><!--b--><?c d?>e&amp;\r\n": "<!doctype a>|<!--b-->|<?c d?>|e&amp;\r\n",
		"<head>&#32;\r\na":                      "&#32;\r\n|a",
		"<pre>\r\na</pre>":                      "a",
		"<table>a<tr>b</table>":                 "a<tr>b",
		"<svg><![CDATA[a]]></svg>":              "<![CDATA[a]]>",
	} {
		var got []string
		for n := range positioned(t, page).Root().Descendants() {
			if n.Kind() != ElementNode {
				got = append(got, sourceAt(page, n.Span()))
			}
		}
		if got := strings.Join(got, "|"); got != want {
			t.Errorf("%q: got %q, want %q", page, got, want)
		}
	}
}

func TestAttrSpans(t *testing.T) {
	const page = `<body x=1><p><b A = 'a&amp;' a=2 bare c=d e="">1<p>2<svg viewbox=v xlink:href=h></svg><body y=3>`
	doc := positioned(t, page)
	for _, c := range []struct{ selector, attr, want string }{
		{"b", "a", "A=a&amp;"}, {"b", "bare", "bare="}, {"b", "c", "c=d"}, {"b", "e", "e="}, {"b", "absent", "="},
		{"p + p > b", "c", "c=d"}, {"svg", "viewBox", "viewbox=v"}, {"svg", "xlink:href", "xlink:href=h"},
		{"body", "x", "x=1"}, {"body", "y", "y=3"},
	} {
		name, value := doc.Root().Query(MustCompile(c.selector)).AttrSpans(c.attr)
		if got := sourceAt(page, name) + "=" + sourceAt(page, value); got != c.want {
			t.Errorf("%s of %s: got %q, want %q", c.attr, c.selector, got, c.want)
		}
	}
}

func TestSpansCountBytesOfTheFile(t *testing.T) {
	utf16 := func(s string) string { return strings.Join(strings.Split(s, ""), "\x00") + "\x00" }
	for name, c := range map[string]struct {
		before, element string
		line, column    int
	}{
		"byte order mark": {"\xef\xbb\xbf", "<b>é</b>", 1, 1},
		"line ends":       {"a\r\nb\rc\n\r\n\td", "<b>\r\n</b>", 5, 3},
		"UTF-8":           {"é한😀", "<b>😀</b>", 1, 4},
		"long lines":      {strings.Repeat("한\r\n", 999) + strings.Repeat("한", 999), "<b></b>", 1000, 1000},
		"invalid UTF-8":   {"<meta charset=utf-8>\n\xff\xe2\x82\xf0\x9f\x98", "<b>\x80</b>", 2, 4},
		"undeclared":      {"é\xe9\x80", "<b>\xe9</b>", 1, 5},
		"late meta":       {"\xc7\xd1" + strings.Repeat(" ", 1100) + "<meta charset=euc-kr>\n\xc7\xd1", "<b>\xb1\xdb</b>", 2, 2},
		"Shift_JIS":       {"<meta charset=shift_jis>\n\x83\x5c\xb1", "<b>\x83\x5c</b>", 2, 3},
		"gb18030":         {"<meta charset=gb18030>\n\x94\x39\xfc\x36", "<b>\xc4\xe3</b>", 2, 2},
		"UTF-16":          {"\xff\xfe" + utf16("a\r\n") + "\x3d\xd8\x00\xde", utf16("<b>a</b>"), 2, 2},
	} {
		page := c.before + c.element
		doc := positioned(t, page)
		span := doc.Root().Query(MustCompile("b")).Span()
		if span.Start != (Position{len(c.before), c.line, c.column}) || span.End.Offset != len(page) || doc.Root().Span().End != span.End {
			t.Errorf("%s: got %#v", name, span)
		}
		if len(page) < 2000 {
			checkPlacesInChunks(t, page, suite.Splits(page))
		}
	}
}

func TestNoSpansWithoutTheOption(t *testing.T) {
	doc, _ := ParseString("<p id=a>b</p>")
	for _, n := range []Node{doc.Root(), doc.Root().Query(MustCompile("p")), {}} {
		name, value := n.AttrSpans("id")
		if spans := [...]Span{n.Span(), n.StartTagSpan(), n.EndTagSpan(), name, value}; spans != [5]Span{} {
			t.Errorf("got %v", spans)
		}
	}
}

// placesOf lists all spans, each of which must lie in the page.
func placesOf(tb testing.TB, page string, doc *Document) (spans []Span) {
	tb.Helper()
	for n := range doc.Root().Descendants() {
		whole, start, end := n.Span(), n.StartTagSpan(), n.EndTagSpan()
		if whole.IsZero() || whole.Start.Offset > whole.End.Offset || whole.End.Offset > len(page) ||
			!start.IsZero() && start.Start != whole.Start || end.End.Offset > whole.End.Offset {
			tb.Errorf("%.200q: %.40q spans %v, with the tags %v and %v", page, n.OuterHTML(), whole, start, end)
		}
		spans = append(spans, whole, start, end)
		for attr := range n.Attrs() {
			name, value := n.AttrSpans(attr)
			spans = append(spans, name, value)
		}
	}
	return spans
}

func checkPlacesInChunks(t *testing.T, page string, splits [][]string, opts ...Option) {
	t.Helper()
	whole := positioned(t, page, opts...)
	wantSpans := placesOf(t, page, whole)
	wantErrors, _ := whole.Errors()
	for i, chunks := range splits {
		doc := parseChunks(t, chunks, i%2 == 1, append(opts, Errors())...)
		spans := placesOf(t, page, doc)
		if found, _ := doc.Errors(); !slices.Equal(found, wantErrors) {
			t.Errorf("%.200q:\n got %v\nwant %v", fmt.Sprint(chunks), found, wantErrors)
			return
		}
		if !slices.Equal(spans, wantSpans) {
			t.Errorf("%.200q:\n got %.300s\nwant %.300s", fmt.Sprint(chunks), fmt.Sprint(spans), fmt.Sprint(wantSpans))
			return
		}
	}
}

func TestChunksGiveTheSamePlaces(t *testing.T) {
	for _, c := range treeMistakes {
		page := withDoctype(c.page)
		checkPlacesInChunks(t, page, suite.Splits(page))
	}
}

func TestChunksGiveTheSamePlacesInTheSuites(t *testing.T) {
	for _, c := range suite.TreeCases(t) {
		var opts []Option
		if c.Context != "" {
			opts = append(opts, Context(c.Context))
		}
		splits := suite.Splits(c.Input)
		checkPlacesInChunks(t, c.Input, splits[len(splits)-1:], opts...)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for i, page := range suite.Pages(t) {
		if i%8 != 0 || testing.Short() && i%64 != 0 {
			continue
		}
		var chunks []string
		for chunk := range slices.Chunk(page.Data, 1+random.IntN(2000)) {
			chunks = append(chunks, string(chunk))
		}
		checkPlacesInChunks(t, string(page.Data), [][]string{chunks})
	}
}

func TestEverydaySpans(t *testing.T) {
	type labelled struct{ Span [2]int }
	checked := 0
	for _, c := range suite.JSON[[]struct {
		ID, Input, Selector string
		Bytes               []byte     `json:"input_base64"`
		Spans               []labelled `json:"source_spans"`
	}](t, "cases/everyday.json") {
		if c.Spans == nil {
			continue
		}
		var got []labelled
		for n := range positioned(t, c.Input+string(c.Bytes)).Root().QueryAll(MustCompile(c.Selector)) {
			got = append(got, labelled{[2]int{n.Span().Start.Offset, n.Span().End.Offset}})
		}
		if checked++; !slices.Equal(got, c.Spans) {
			t.Errorf("%s: got %v, want %v", c.ID, got, c.Spans)
		}
	}
	if checked == 0 {
		t.Error("no case has spans")
	}
}
