package edit

import (
	"regexp"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/suite"
)

// editCase is an input and what a request makes of it: the output, or a part of the error after "!".
type editCase struct {
	name    string
	request Request
	input   string
	want    string
}

func list(items ...string) []string { return items }

func newEdit(t *testing.T, r Request) *Edit {
	t.Helper()
	e, err := New(&r, namu.MustCompile(r.Selector))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func editTree(t *testing.T, r Request, input string) (string, error) {
	t.Helper()
	options := []namu.Option{namu.Positions()}
	doc, err := namu.ParseBytes([]byte(input), options...)
	if err != nil {
		t.Fatal(err)
	}
	out, _, err := newEdit(t, r).Tree(File{Head: []byte(input[:min(len(input), 3072)]), Doc: doc, Options: options})
	return string(out), err
}

type backEnd func(*testing.T, Request, string) (string, error)

func run(t *testing.T, edit backEnd, cases []editCase) {
	t.Helper()
	for _, c := range cases {
		got, err := edit(t, c.request, c.input)
		if cause, refused := strings.CutPrefix(c.want, "!"); refused && (err == nil || !strings.Contains(err.Error(), cause)) || !refused && (err != nil || got != c.want) {
			t.Errorf("%s: %q\n got %q, %v\nwant %q", c.name, c.input, got, err, c.want)
		}
	}
}

var vocabulary = []editCase{
	{"insertions", Request{Selector: "p", Before: list("<hr>"), Prepend: list("a", "<br>"), Append: list("<b>z</b>"), After: list("<!--c-->")},
		"<div><P>x</P></div>", "<div><hr><P>a<br>x<b>z</b></P><!--c--></div>"},
	{"replacing", Request{Selector: "b", Remove: true, Before: list("<hr>")}, "<div>\n<b>x</b>\n</div>", "<div>\n<hr>\n</div>"},
	{"wrap", Request{Selector: "img", Wrap: new(`<div class="a"><a href="#">`)}, "<IMG src=x>y", `<div class="a"><a href="#"><IMG src=x></a></div>y`},
	{"wrap beside", Request{Selector: "img", Wrap: new(`<picture><source src="a"></picture>`)}, "<IMG>", `<picture><source src="a"><IMG></picture>`},
	{"wrap nested", Request{Selector: "i", Wrap: new("<span>")}, "<i><i>a</i></i>", "<span><i><span><i>a</i></span></i></span>"},
	{"content of nested matches", Request{Selector: "div", Text: new("<"), After: list("<hr>")}, "<div><div></div></div>", "<div>&lt;</div><hr>"},
	{"tokens", Request{Selector: "a", AddTokens: list("rel=noopener nofollow"), RemoveTokens: list("rel=me", "ping=x")},
		"<a rel='ME  NoFollow'></a><a></a>", `<a rel='NoFollow noopener'></a><a rel="noopener nofollow"></a>`},
	{"classes keep repeats", Request{Selector: "a", AddClasses: list("c")}, `<a class="a  a">`, `<a class="a  a c">`},
	{"replace", Request{Selector: "a", ReplaceAttrs: list("href", "title"), From: new(`^/(\w+)`), To: new("/${1}s")},
		"<a href='/cat?a&#38;b'>", "<a href='/cats?a&#38;b'>"},
	{"URLs", Request{Selector: "html", ReplaceURLs: true, From: new("^/"), To: new("/new/")},
		`<meta http-equiv=refresh content="5; url=/a"><style>p{background:url("/b")}</style><p title=/c style="background:url(/d)">` +
			`<img src=/e srcset="/f 1x,/g 2x"><template><a href=/h></a></template>`,
		`<meta http-equiv=refresh content="5; url=/new/a"><style>p{background:url("/new/b")}</style><p title=/c style="background:url(/new/d)">` +
			`<img src=/new/e srcset="/new/f 1x,/new/g 2x"><template><a href=/new/h></a></template>`},
	{"URLs change once", Request{Selector: "div", ReplaceURLs: true, From: new("^/"), To: new("/new/")},
		"<a href=/a></a><div><div><img src=/b></div></div>", "<a href=/a></a><div><div><img src=/new/b></div></div>"},
	{"unwrap a template", Request{Selector: "body *", Unwrap: true}, "<p><template><script></script></template>", "!run their scripts"},
	{"by force", Request{Selector: "template", Unwrap: true, Force: true}, "<p><template><B>a</B></template>", "<p><B>a</B>"},
	{"a row", Request{Selector: "tr", After: list("<tr><td>b"), Append: list("<td>c")}, "<table><tr><td>a</td></tr></table>",
		"<table><tr><td>a</td><td>c</td></tr><tr><td>b</td></tr></table>"},
	{"a row outside a table", Request{Selector: "p", Append: list("<tr><td>b")}, "<p>a</p>", "!would drop its tag"},
	{"a row beside a cell", Request{Selector: "td", Before: list("<tr>")}, "<table><tr><td>", "!would drop its tag"},
	{"first", Request{Selector: "p", First: true, SetAttrs: list("id=a")}, "<p><p>", `<p id="a"><p>`},
	{"end of the body", Request{Selector: "body", Append: list("<hr>")}, "<body>\r\n<p>a</p>\r\n</body>\r\n</html>\r\n", "<body>\r\n<p>a</p>\r\n<hr></body>\r\n</html>\r\n"},
	{"class in a template", Request{Selector: "a", AddClasses: list("new")},
		`<a class="btn {{if .On}}on{{end}} {{if .Big}}big{{end}}">`, `<a class="btn {{if .On}}on{{end}} {{if .Big}}big{{end}} new">`},
}

var remove = Request{Selector: "br, script, i", Remove: true}

var blankLineCases = []editCase{
	{"own line", remove, "<p>\n  <br> \n  a\n</p>", "<p>\n  a\n</p>"},
	{"CRLF", remove, "<p>\r\n\t<br>\r\n\t<br>\r\n\r\n</p>", "<p>\r\n\r\n</p>"},
	{"two on a line", remove, "<p>a\n  <br> <i>\nb</i>\nc", "<p>a\nc"},
	{"shared line", remove, "<p>a<br>\n<br>b\n<b></b> <br>\n", "<p>a\nb\n<b></b> \n"},
	{"first line", remove, "<script></script>\n<script></script>\n<title>a</title>", "<title>a</title>"},
	{"last of the body", remove, "<body>\n  <script></script>\n</body>\n</html>\n", "<body>\n</body>\n</html>\n"},
	{"before an end tag", remove, "<body>\n<script></script></body>\n</html>\n", "<body>\n</body>\n</html>\n"},
	{"after an open paragraph", Request{Selector: "hr", Remove: true}, "<div><p>a\n  <hr>\n  <p>b</div>", "<div><p>a\n  <p>b</div>"},
	{"preformatted", remove, "<pre>a\n<i>b</i>\nc</pre>", "<pre>a\n\nc</pre>"},
}

func TestVocabulary(t *testing.T) { run(t, editTree, vocabulary) }

func TestBlankLines(t *testing.T) { run(t, editTree, blankLineCases) }

func TestTemplates(t *testing.T) {
	lazy := Request{Selector: "img", SetAttrs: list("loading=lazy")}
	set := func(name, input string) editCase {
		return editCase{name, lazy, input + ">", input + ` loading="lazy">`}
	}
	removeDiv := Request{Selector: "div", Remove: true}
	run(t, editTree, []editCase{
		set("PHP", `<img src="a" <?php if ($u->big) echo "wide ?>"; // isn't ?>`),
		set("PHP in a value", `<img src="<?= $u->get("a") ?>"`),
		set("Jinja", `<img {% if n > 3 %}class="a"{% endif %} {% if b %}id=b{% endif %}`),
		set("quotes in a value", `<img src="{{ f("x") }}" alt={{ a.b | c }}`),
		set("ERB", `<img <%= attrs(:a => "b") %>`),
		set("legacy encoding", "<meta charset=sjis><img alt=\"{{ t(\"\x82\xa0\") }}\""),
		set("right after the name", `<img{% if a %} id="a"{% endif %}`),
		{"code in the name", Request{Selector: "div", Append: list("x")}, "<div><h{{n}}>a</h{{n}}></div>", "<div><h{{n}}>a</h{{n}}>x</div>"},
		{"renamed before code", Request{Selector: "b", Rename: new("i")}, "<b<?php f() ?>>a</b>", "<i<?php f() ?>>a</i>"},
		{"several statements", removeDiv, "<div><?php if (a($b ? 1 : 2)) :\n while ($c): f(); ?>x<?php endwhile; else : ?>y<?php endif ?></div>", ""},
		{"several lines", removeDiv, "<div><% a.each do |b|\n if b -%>x<% end -%><% end %></div>", ""},
		{"only the code is not ASCII", Request{Selector: "p", Text: new("é")}, `{{ t("é") }}<p></p>`, `{{ t("é") }}<p>é</p>`},
		{"tags in code", lazy, `<?php echo "<img>"; ?>{# <img> #}{{/* <img> */}}<img>`, `<?php echo "<img>"; ?>{# <img> #}{{/* <img> */}}<img loading="lazy">`},
		{"PHP without an end", lazy, "<img>\n<?php f('<img>');", "<img loading=\"lazy\">\n<?php f('<img>');"},
		{"braces that are no code", lazy, `<code>{{</code><img><code>}}</code>`, `<code>{{</code><img loading="lazy"><code>}}</code>`},
		{"before the doctype", Request{Selector: "head", Append: list("<meta name=a>")},
			"{% load x %}<!DOCTYPE html><head>{% block a %}<title>{{ t }}</title>{% endblock %}</head><body>",
			`{% load x %}<!DOCTYPE html><head>{% block a %}<title>{{ t }}</title>{% endblock %}<meta name="a"></head><body>`},
		{"loop in a table", Request{Selector: "table", Remove: true}, "<p>a</p><table>{{range .}}<tr><td>{{.}}</td></tr>{{end}}</table>", "<p>a</p>"},
		{"code is content", Request{Selector: "p:empty", Remove: true}, "<p>{{ a }}</p><p></p>", "<p>{{ a }}</p>"},
		{"selectors see values", Request{Selector: `[src*="logo"]`, Remove: true}, `<img src="{% static "logo" %}"><br>`, "<br>"},
		{"but no classes in code", Request{Selector: ".big", Remove: true}, `<p class="{% if big %}a{% endif %}"></p>`, `<p class="{% if big %}a{% endif %}"></p>`},
		{"tokens around code", Request{Selector: "p", RemoveClasses: list("a", "b"), AddClasses: list("c")},
			`<p class="a {% if a > b %} c {% endif %} b">`, `<p class="{% if a > b %} c {% endif %} c">`},
		{"replacing around code", Request{Selector: "a", ReplaceAttrs: list("href"), From: new("a"), To: new("b")},
			`<a href="a/{{ f("a") }}/a">`, `<a href="b/{{ f("a") }}/b">`},
		{"replacing code", Request{Selector: "html", ReplaceURLs: true, From: new(`^\{\{ site \}\}`), To: new("")},
			`<img srcset="{{ site }}/{{ f(a, "b") }} 2x">`, `<img srcset="/{{ f(a, "b") }} 2x">`},
		{"new code in markup", Request{Selector: "p", Before: list("<?php if ($a->b) { ?>"), After: list("<?php } ?>")},
			"<p>a</p>", "<?php if ($a->b) { ?><p>a</p><?php } ?>"},
		{"new code in a value is text", Request{Selector: "p", SetAttrs: list(`id={{ "a" }}`)}, "<p id={{b}}>", `<p id="{{ &quot;a&quot; }}">`},

		{"conditional attribute", Request{Selector: "p", SetAttrs: list("class=c")}, "\n<p {% if a %} class=a {% else %} class=b {% endif %}>",
			"!<p> at 2:1: the file is a template, and the attribute class depends on {% if a %} at 2:4"},
		{"joined attribute", Request{Selector: "p", RemoveClasses: list("a")}, `<p {{if .A}}class="a"{{end}}>`, "!the attribute class depends"},
		{"printed attribute", lazy, `<img <?php echo 'loading="eager"' ?>>`, "!the attribute loading depends"},
		{"joined URL", Request{Selector: "a", ReplaceURLs: true, From: new("a"), To: new("b")}, `<a {{if .A}}href="a"{{end}}>`, "!href is joined to {{if .A}}"},
		{"joined token", Request{Selector: "p", RemoveClasses: list("on")}, `<p class="{{if .A}}on{{end}}">`, `!"on" is joined to its code`},
		{"tag in two branches", removeDiv, "{% if a %}<div id=a>{% else %}<div>{% endif %}x</div>", "!where this element ends depends on"},
		{"shifted end tag", Request{Selector: "#b", Remove: true},
			"<div><div id=b><% if a %><div><% else %><div><% end %></div></div>keep</div>", "!where this element ends depends on"},
		{"open item in a loop", Request{Selector: "li", Remove: true}, "<?php $a = 1\n?>\n<ul><?php foreach ($a as $b): ?><li>x<?php endforeach ?></ul>",
			"!<li> at 3:33: the file is a template, and where this element ends depends on <?php endforeach ?> at 3:38"},
		{"whole blocks", removeDiv, "<?php if ($a) { ?><div><?php while ($b) { ?>x<?php } ?></div><?php } ?>", "<?php if ($a) { ?><?php } ?>"},
		{"part of a page", Request{Selector: "html", SetAttrs: list("lang=en")}, `{% extends "a" %}<p>`, "!has no <html> tag"},
		{"forced", Request{Selector: "li", Remove: true, Force: true}, "<ul>{{range .}}<li>x{{end}}</ul>", "<ul>{{range .}}</ul>"},
	})
}

func TestPartsOfPages(t *testing.T) {
	run(t, editTree, []editCase{
		{"rows", Request{Selector: "td", AddClasses: list("a")}, "<tr><td>x</td></tr>\n", "<tr><td class=\"a\">x</td></tr>\n"},
		{"no body tag is added", Request{Selector: "div", Remove: true}, "<div></div>\n<script></script>\n", "<script></script>\n"},
		{"selector with a body", Request{Selector: "body > p", AddClasses: list("a")}, "<p>", `<p class="a">`},
	})
}

func TestXHTML(t *testing.T) {
	const start = `<html xmlns="http://www.w3.org/1999/xhtml"><head>`
	const ad = `<div><div class="ad"/><p>a</p></div><p>b</p>`
	run(t, editTree, []editCase{
		{"script", Request{Selector: "p", SetAttrs: list("id=a")}, start + `<script src="a"/></head><p>a</p>`, "!<script/> at 1:50 stays open and takes the markup"},
		{"script in HTML", Request{Selector: "script", Remove: true}, `<script src="a"/><p>a</p><script></script>`, "!<script/> at 1:1"},
		{"siblings", Request{Selector: ".ad", Remove: true}, ad, "!<div/> at 1:6 stays open"},
		{"parent", Request{Selector: "body > div", Remove: true}, ad, "!<div/> at 1:6"},
		{"selector", Request{Selector: ".ad p", SetAttrs: list("id=a")}, ad, "!<div/> at 1:6"},
		{"inside it", Request{Selector: ".ad", Prepend: list("x")}, ad, "!<div/> at 1:6"},
		{"its attribute", Request{Selector: ".ad", SetAttrs: list("id=a")}, ad, strings.Replace(ad, "/>", ` id="a"/>`, 1)},
		{"elsewhere", Request{Selector: "p", Remove: true}, ad, `<div><div class="ad"/></div>`},
		{"no clones are written", Request{Selector: "h1", Remove: true}, `<h1><a id="a"/>a</h1><p>b</p>`, "<p>b</p>"},
		{"with an end tag", Request{Selector: "a", Unwrap: true}, `<a href="a"/>b</a>c`, "bc"},
		{"forced", Request{Selector: ".ad", Remove: true, Force: true}, `<div class="ad"/><p>a</p>`, ""},
	})
}

func TestOtherFormats(t *testing.T) {
	lang := Request{Selector: "html", SetAttrs: list("lang=en")}
	run(t, editTree, []editCase{
		{"PNG", lang, "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "!a .png file, not HTML"},
		{"JSON", lang, `{"a": "<p>b</p>", "c": "` + strings.Repeat("d", 4000) + `"}`, "!a .json file"},
		{"feed", lang, `<?xml version="1.0"?><rss version="2.0"><link>a</link></rss>`, "!a .rss file"},
		{"binary", lang, "a.html\x00\x00<p>", "!binary data"},
		{"UTF-32", lang, "\xFF\xFE\x00\x00<\x00\x00\x00p\x00\x00\x00>\x00\x00\x00", "!UTF-32"},
		{"UTF-16 without a mark", lang, "<\x00p\x00>\x00a\x00", "!UTF-16"},
		{"text", lang, "Dear reader,\n", "!no HTML tags"},
		{"front matter", Request{Selector: "p", Remove: true}, "---\ntitle: a\n---\n<p>b</p>", "---\ntitle: a\n---\n"},
	})
}

func TestNoscriptInTheHead(t *testing.T) {
	const pixel = "<NOSCRIPT><img src=px></NOSCRIPT>"
	const page = "<head>" + pixel + "<title>t</title></head><body><h1>x</h1>"
	with := func(old, now string) string { return strings.Replace(page, old, now, 1) }
	run(t, editTree, []editCase{
		{"start of the body", Request{Selector: "body", Prepend: list("<nav></nav>")}, page, with("<h1>", "<nav></nav><h1>")},
		{"end of the head", Request{Selector: "head", Append: list("<link>")}, page, with("</head>", "<link></head>")},
		{"the pixel", Request{Selector: "head > noscript img", SetAttrs: list("alt=")}, page, with("=px", `=px alt=""`)},
		{"all of it", Request{Selector: "noscript", Remove: true}, page, with(pixel, "")},
		{"its tag", Request{Selector: "noscript", SetAttrs: list("id=a")}, page, with("<NOSCRIPT", `<NOSCRIPT id="a"`)},
		{"its text", Request{Selector: "noscript", Text: new("</noscript>")}, page, with("<img src=px>", "&lt;/noscript&gt;")},
		{"no template", Request{Selector: "template", Remove: true}, page, page},
		{"in a paragraph", Request{Selector: "noscript", Rename: new("object")}, "<p><noscript><div>a</div></noscript></p>", "<p><object><div>a</div></object></p>"},
	})
}

// insertion is the new element, after any end tags that the page left out.
var insertion = regexp.MustCompile(`^(</\w+>)*<\w+ id="new"></\w+>$`)

// difference returns what an output has in one place more than its input, or else all of it.
func difference(input, output string) string {
	end := strings.Index(output, `id="new"></`)
	end += strings.IndexByte(output[end+len(`id="new">`):], '>') + len(`id="new">`) + 1
	start := end - (len(output) - len(input))
	if start < 0 || start > end || output[:start]+output[end:] != input {
		return output
	}
	return output[start:end]
}

// New markup must be there for visitors, and be all that changes.
func TestInsertionsOnRealPages(t *testing.T) {
	for i, page := range suite.Pages(t) {
		if testing.Short() && i%20 != 0 {
			continue
		}
		for place, r := range map[string]Request{
			"body > #new:first-child": {Selector: "body", Prepend: list(`<nav id="new"></nav>`)},
			"head > #new:last-child":  {Selector: "head", Append: list(`<style id="new"></style>`)},
			"body > #new:last-child":  {Selector: "body", Append: list(`<nav id="new"></nav>`)},
		} {
			out, err := editTree(t, r, string(page.Data))
			if err != nil {
				t.Errorf("%s, %s: %v", page.Name, place, err)
				continue
			}
			visited, err := namu.ParseBytes([]byte(out), namu.Scripting())
			if err != nil || visited.Root().Query(namu.MustCompile(place)).IsZero() {
				t.Errorf("%s: visitors get no %s (%v)", page.Name, place, err)
			}
			if !insertion.MatchString(difference(string(page.Data), out)) {
				t.Errorf("%s, %s: the output differs by %.200q", page.Name, place, difference(string(page.Data), out))
			}
		}
	}
}
