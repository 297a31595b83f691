package namu

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/testing/suite"
)

func errorsOf(tb testing.TB, page string, opts ...Option) []ParseError {
	tb.Helper()
	doc, err := ParseString(page, append(opts, Errors())...)
	if err != nil {
		tb.Fatal(err)
	}
	found, _ := doc.Errors()
	return found
}

func codesOf(found []ParseError) string {
	var codes []string
	for _, e := range found {
		codes = append(codes, e.Code)
	}
	return strings.Join(codes, " ")
}

// withDoctype puts the doctype on a line of its own, unless the page starts with "^".
func withDoctype(page string) string {
	if bare, ok := strings.CutPrefix(page, "^"); ok {
		return bare
	}
	return "<!DOCTYPE html>\n" + page
}

const conformingPage = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>Tides &amp; ferries</title>
<style>p > b { color: red }</style>
<noscript><link rel="stylesheet" href="plain.css"></noscript>
<script>if (1 < 2) start("</p>")</script>
</head>
<body>
<div id="page">
<header><h1>Tides</h1><nav><ul><li><a href="/">Home</a></li><li><a href="/?a=1&amp;b=2">More</a></li></ul></nav></header>
<main>
<div class="column">
<section><article>
<h2>North <em>pier</em></h2>
<p>High water is <b>early <i>today</i></b>, <span class="note">at <time>4:10</time></span>.<br></p>
<div class="box"><img src="pier.jpg" alt="The pier"></div>
<table><caption>Times</caption><thead><tr><th>Day</th><th>Low</th></tr></thead>
<tbody><tr><td><div>Mon</div></td><td>4:10</td></tr><tr><td>Tue</td><td>5:02</td></tr></tbody></table>
<p>Ask <a href="/harbour">the harbour</a>.</p>
<ol><li>One</li><li><strong>Two</strong></li></ol>
</article></section>
<form action="/"><label>Day <select name="day"><option>Mon</option><option>Tue</option></select></label>
<textarea name="note"></textarea><button>Go</button></form>
<svg viewBox="0 0 1 1"><g><title>Wave</title><path d="M0 0"></path></g></svg>
<template><p>Later</p></template>
</div>
</main>
<footer><p>Harbour office</p></footer>
</div>
</body>
</html>
`

func TestConformingPagesReportNothing(t *testing.T) {
	for _, page := range []string{
		"^" + conformingPage,
		"^" + strings.ReplaceAll(conformingPage, "\n", "\r\n"),
		"^\uFEFF<!-- first -->\n<!doctype HTML SYSTEM 'about:legacy-compat'><title>a</title>",
		"<title>a</title><p>one<p>two<ul><li>a<li>b<ol><li>c</ol></ul><dl><dt>a<dd>b<dt>c</dl>",
		"<table><caption>a<colgroup><col><thead><tr><th>a<tbody><tr><td><p>a<td>b<tr><td>c<tfoot><tr><td>d</table>",
		"<table> <col> <tr> <td>a</td> <script></script> </tr> <!-- c --> <template><tr><td>b</template></table>",
		"<select><button><selectedcontent></selectedcontent></button><optgroup><option><b>a</b><option>b<hr><optgroup><option>c</select>",
		"<datalist><option>a<option>b</datalist><ruby>a<rp>(<rt>b<rp>)</ruby><ruby><rb>a<rtc><rt>b</ruby>",
		"<div><p>a</div><blockquote><p>a</blockquote><dialog><p>a</dialog><object><p>a</object><p>a<table></table>",
		`<br/><input disabled value=a name='b'><a href="?a=1&b=2&copy=3">AT&T & co</a><?marker name="a">`,
		`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"><path/><style><![CDATA[a>b{}]]></style>` +
			`<script/><foreignObject><p>a</p></foreignObject></svg><math><mi>x</mi><mspace/><mtext><b>a</b></mtext></math>`,
		"<body><p>a</body> <!-- c --> </html> <!-- d -->\n",
		"<b><b><b><b>a</b></b></b></b><a href=a><div>b</div></a><pre>\n\fa</pre>",
		"<frameset><frame><frameset><frame></frameset><noframes>a</noframes></frameset></html>",
	} {
		if found := errorsOf(t, withDoctype(page)); found != nil {
			t.Errorf("%q: %v", page, found)
		}
	}
}

// treeMistakes has the one error of each page. The page starts on line 2.
var treeMistakes = []struct{ page, want string }{
	{"^ <p>", "1:2: the page does not start with <!DOCTYPE html>; it is in quirks mode [missing-doctype]"},
	{`^<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01//EN">`, "[obsolete-doctype]"},
	{"^<!DOCTYPE>", "[missing-doctype-name]"},
	{"<p><!DOCTYPE html><html><head></head><body>", "2:4: a doctype counts only at the start; this one is dropped [misplaced-doctype]"},
	{"<body><div id=a>hi</body>", "2:7: <div> is never closed; </body> at 2:19 ends it [unclosed-element]"},
	{"<span>a", "2:1: <span> is never closed; the end of the input ends it [unclosed-element]"},
	{"<b><option></b>", "2:4: <option> is never closed; </b> at 2:12 ends it [unclosed-element]"},
	{"<head><noscript>", "[unclosed-element]"},
	{"<b><i>a</b></i>", "2:4: <i> is closed too late; </b> at 2:8 ends it [unclosed-element]"},
	{"<p><b>a<p>b</b>", "2:4: <b> is closed too late; <p> at 2:8 ends it [unclosed-element]"},
	{"<p><span><div></div></span></p>", "2:4: <span> is closed too late; <div> at 2:10 ends it [unclosed-element]"},
	{"<ul><li><a>a<li> <a>b</a></ul>", "2:9: <a> is never closed; <li> at 2:13 ends it [unclosed-element]"},
	{"<div><table><tr><td>a</div></body></html>", "2:6: <table> is never closed; the end of the input ends it [unclosed-element]"},
	{"<div><textarea></div>", "2:6: <textarea> is never closed; the end of the input ends it [unclosed-element]"},
	{"<div>\n<!-- a</div>", "3:13: the comment that starts at 3:1 is never closed; it takes in the rest of the input [eof-in-comment]"},
	{"<div><a href='a></a></div>", "[eof-in-tag]"},
	{"a</span>", "2:2: </span> has no open element that it can close; it is dropped [stray-end-tag]"},
	{"<head><div></div><title></title></head><body>", "2:33: </head> comes after <div> at 2:7 ended the head; it is dropped [stray-end-tag]"},
	{"<span><div></span></div>", "2:12: </span> cannot close anything outside <div> at 2:7, which is still open; it is dropped [blocked-end-tag]"},
	{"<div><table><tr><td></div></table></div>", "outside <table> at 2:6, which is still open; it is dropped [blocked-end-tag]"},
	{"<h1>a</h2>", "2:6: </h2> does not match <h1> at 2:1; it closes that heading all the same [mismatched-heading]"},
	{"<p>a<ul></ul>b</p>", "2:15: </p> closes nothing, as <ul> at 2:5 ended the paragraph; it makes an empty <p> element [end-tag-makes-element]"},
	{"a</br>", "2:2: </br> closes nothing; it makes an empty <br> element [end-tag-makes-element]"},
	{"a<tr><td>a</td><td><b>b</b></td></tr></table>", "2:2: <tr> cannot stand here; the tag is dropped [misplaced-start-tag]"},
	{"<form><div><form></form></div></form>", "2:12: <form> cannot stand before the end tag of <form> at 2:1; the tag is dropped [misplaced-start-tag]"},
	{"<frameset> a b <p>c</p></frameset>", "2:12: text cannot stand here; it is dropped [misplaced-text]"},
	{"a<body>", "2:2: the page already has its <body>, which the text at 2:1 began; the tag only adds attributes to that [repeated-start-tag]"},
	{"<a>a<a>b</a></a>", "2:5: <a> cannot stand inside <a> at 2:1, which it closes [nested-element]"},
	{"<table><table></table></table>", "[nested-element]"},
	{"<b><span><p>a</b></p></span>", "2:14: </b> comes while <p> at 2:10 is still open; the elements are rearranged to nest [misnested-formatting]"},
	{"<form><div></form></div>", "[form-ends-early]"},
	{"<head></head><meta><body>", "[head-content-after-head]"},
	{"<head><noscript><img></noscript></head><body>", "[content-in-head-noscript]"},
	{"</body></html><p>a</p>", "[content-after-body]"},
	{"</body></div>", "[content-after-body]"},
	{"<p><frameset></frameset>", "[frameset-replaces-body]"},
	{"<table><div><tr></tr></div></table>", "2:8: <div> stands in <table> at 2:1 but outside its cells; it is moved before the table [element-in-table]"},
	{"<table>\n &#32;a &amp; <b>b</b><tr></table>", "3:7: text stands in <table> at 2:1 but outside its cells; it is moved before the table [text-in-table]"},
	{"<table><form><tr></tr></form></table>", "[control-in-table]"},
	{"<table><td>a<td>b</tr></table>", "[cell-outside-row]"},
	{"<select><option><b><option></option></b></select>", "[misplaced-option]"},
	{"<ruby><b><rt></rt></b></ruby>", "[misplaced-ruby-part]"},
	{"<image>", "[image-tag]"},
	{"<svg><g><p></p></g></svg>", "2:9: an HTML tag stands in SVG or MathML; it closes <svg> at 2:1 [html-in-foreign-content]"},
	{"<svg xmlns=svg></svg>", "[wrong-namespace-declaration]"},
	{"<svg><![CDATA[a\x00\x00]]></svg>", "2:16: a CDATA section holds a NUL; it is dropped or becomes U+FFFD [null-character-in-cdata]"},
	{"<div><div/>a</div>", "[non-void-html-element-start-tag-with-trailing-solidus]"},
	{"<div><script src=a /></div>", "[non-void-html-element-start-tag-with-trailing-solidus]"},
	{`<img alt="a "big" a/b a 'pier'">`, "[missing-whitespace-between-attributes]"},
	{"<div class=\"a>\n<ul><li><a href=\"b\">c</a></ul></div>", `3:18: no space follows the quote that ends a value; a new attribute starts here (the tag at 2:1 may lack a quote or its ">") [missing-whitespace-between-attributes]`},
	{"<ul><li><b>a</b</ul>", "[unexpected-solidus-in-tag]"},
	{"<img></img>", "2:6: <img> takes no end tag; </img> is dropped [stray-end-tag]"},
	{"<a href=?a=1&b=2></a>", "[unexpected-character-in-unquoted-attribute-value]"},
	{"a\x00b\x00c\x00", "[unexpected-null-character]"},
}

func TestOneMistakeGivesOneError(t *testing.T) {
	covered := map[string]bool{}
	for _, c := range treeMistakes {
		found := errorsOf(t, withDoctype(c.page))
		if len(found) != 1 || !strings.HasSuffix(found[0].String(), c.want) {
			t.Errorf("%q:\n got %v\nwant %s", c.page, found, c.want)
			continue
		}
		covered[found[0].Code] = true
	}
	for code := diag.MissingDoctype; code < diag.Codes; code++ {
		if !covered[code.String()] {
			t.Errorf("no case for %v", code)
		}
	}
}

func TestRepeatedMistakesAreAllReported(t *testing.T) {
	for _, mistake := range []string{
		"<div><span></div></span>", "<div><span></div>", "<b><i></b></i>", "</div>", "<p><ul></ul></p>",
		"<table>a</table>", "<span><div></span></div>", "<p a a>", "<div><td></td></div>",
	} {
		if found := errorsOf(t, withDoctype("<body>"+strings.Repeat(mistake, 3))); len(found) != 3 {
			t.Errorf("%q three times: %v", mistake, found)
		}
	}
}

// Each tag of a good page is left out, doubled and misspelt in turn.
func TestInjectedMistakesBuryNobody(t *testing.T) {
	counts := map[int]int{}
	for _, at := range regexp.MustCompile(`</?[a-z][^<>]*>`).FindAllStringIndex(conformingPage, -1) {
		before, tag, after := conformingPage[:at[0]], conformingPage[at[0]:at[1]], conformingPage[at[1]:]
		for _, wrong := range []string{"", tag + tag, tag[:2] + "x" + tag[2:], strings.Replace(tag, "</", "<", 1), tag[:len(tag)-1], strings.Replace(tag, `">`, ">", 1)} {
			// Where raw text starts or ends wrongly, no parser can tell what is markup.
			if wrong == tag || strings.Contains(tag, "script") || tag == "</title>" {
				continue
			}
			found := errorsOf(t, before+wrong+after)
			if counts[len(found)]++; len(found) > 3 {
				t.Errorf("%q for %s at byte %d: %v", wrong, tag, at[0], codesOf(found))
			}
		}
	}
	t.Log("pages by number of errors:", counts)
}

func TestRelatedPlace(t *testing.T) {
	const page = "<!DOCTYPE html><body><div id=a>hi</body>"
	e := errorsOf(t, page)[0]
	if got := sourceAt(page, e.Span) + sourceAt(page, e.Related); got != "<div id=a></body>" {
		t.Errorf("got %q", got)
	}
}

func TestMessagesArePrintable(t *testing.T) {
	const evil = "a\x1b[2J\u009b\u202e\x7f\u2028{cause}[b|c]"
	found := errorsOf(t, withDoctype(fmt.Sprintf("<div><%s %[1]s %[1]s></div></%s>", evil, strings.Repeat("x", 5000))))
	for _, e := range found {
		if strings.ContainsFunc(e.Message, func(r rune) bool { return !unicode.IsGraphic(r) }) || len(e.Message) > 200 {
			t.Errorf("%q", e.Message)
		}
	}
	const want = `<a\x1b[2j\u009b\u202e\x7f\u2028{cause}[b|c]> is never closed; </div> at`
	if !strings.HasPrefix(found[0].Message, want) {
		t.Errorf("got %q", found[0].Message)
	}
}

func TestErrorCap(t *testing.T) {
	// The first error is found last.
	page := withDoctype("<div>" + strings.Repeat("</a>&#0;", 50))
	all := errorsOf(t, page)
	for _, c := range []struct {
		opts    []Option
		want    []ParseError
		omitted int
	}{
		{[]Option{MaxErrors(3)}, all[:3], 98},
		{[]Option{MaxErrors(101)}, all, 0},
		{[]Option{MaxErrors(2), IgnoreErrors("stray-end-tag", "unclosed-element")}, []ParseError{all[2], all[4]}, 48},
	} {
		doc, _ := ParseString(page, append(c.opts, Errors())...)
		if got, omitted := doc.Errors(); !slices.Equal(got, c.want) || omitted != c.omitted {
			t.Errorf("got %v and %d more, want %v and %d", got, omitted, c.want, c.omitted)
		}
	}
	if _, err := ParseString("", IgnoreErrors("unclosed")); err == nil {
		t.Error("an unknown code was taken")
	}
	doc, _ := ParseString("</a>", Positions())
	if found, omitted := doc.Errors(); found != nil || omitted != 0 {
		t.Errorf("without the option: %v, %d", found, omitted)
	}
}

func TestEveryCodeIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("docs/checking.md")
	if err != nil {
		t.Fatal(err)
	}
	// An example is the first code span of its row.
	rows := regexp.MustCompile("(?m)^\\| `([a-z]+(?:-[a-z]+)+)` \\| (?:`([^`]+)`)?").FindAllStringSubmatch(string(manual), -1)
	if len(rows) != int(diag.Codes) {
		t.Errorf("%d rows for %d codes", len(rows), diag.Codes)
	}
	unprintable := strings.NewReplacer("␀", "\x00", "␛", "\x1b", "U+FFFF", "\uFFFF")
	for i, row := range rows[:min(len(rows), int(diag.Codes))] {
		code := diag.Code(i).String()
		if got := codesOf(errorsOf(t, unprintable.Replace(row[2]))); row[1] != code || !slices.Contains(strings.Fields(got), code) {
			t.Errorf("the row for %s is %s, and its example gives %s", code, row[1], got)
		}
	}
}

// The suite's lists of errors are not exact, but they tell good pages from bad ones.
func TestErrorsOfTheTreeSuite(t *testing.T) {
	for _, c := range suite.Cases(t, "conformance/tree/*.dat") {
		opts := []Option{}
		if c.Context != "" {
			opts = append(opts, Context(c.Context))
		}
		if c.Scripting[0] {
			opts = append(opts, Scripting())
		}
		found := errorsOf(t, c.Input, opts...)
		// Most cases lack a doctype, which would hide any other difference. Those that
		// list no errors often just do not say, but those with a doctype mean it.
		ours, theirs := namesOtherThanDoctype(strings.ReplaceAll(codesOf(found), " ", "\n")), namesOtherThanDoctype(c.Errors)
		says := c.Errors != "" || c.Context == "" && strings.HasPrefix(strings.ToLower(c.Input), "<!doctype html>")
		if says && ours != theirs {
			t.Errorf("%s %q: got %v, want %q", c.Name, c.Input, found, c.Errors)
		}
	}
}

func namesOtherThanDoctype(errors string) bool {
	return slices.ContainsFunc(slices.Collect(strings.Lines(strings.ToLower(errors))), func(line string) bool {
		return !strings.Contains(line, "doctype")
	})
}
