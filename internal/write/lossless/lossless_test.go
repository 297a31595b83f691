package lossless_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/namu-html/namu"
)

type editCase struct {
	name, input, selector string
	edit                  edit
	want                  string
}

func parse(tb testing.TB, input string, opts ...namu.Option) *namu.Document {
	tb.Helper()
	doc, err := namu.ParseBytes([]byte(input), append(opts, namu.Positions())...)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func (c editCase) apply(t *testing.T, doc *namu.Document) *namu.Document {
	t.Helper()
	if doc.Root().Query(namu.MustCompile(c.selector)).IsZero() {
		t.Fatal("nothing matches")
	}
	return c.applyToAny(t, doc)
}

func (c editCase) applyToAny(t *testing.T, doc *namu.Document) *namu.Document {
	t.Helper()
	for _, n := range slices.Collect(doc.Root().QueryAll(namu.MustCompile(c.selector))) {
		if err := c.edit(n); err != nil {
			t.Fatal(err)
		}
	}
	return doc
}

func run(t *testing.T, cases []editCase, opts ...namu.Option) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got, err := c.apply(t, parse(t, c.input, opts...)).LosslessHTML(); err != nil || string(got) != c.want {
				t.Errorf("%q\n got %q, %v\nwant %q", c.input, got, err, c.want)
			}
		})
	}
}

func TestAttributes(t *testing.T) {
	run(t, []editCase{
		{"double quotes", `<A  HREF = "x" >a</A >`, "a", setAttr("href", `y"'`), `<A  HREF = "y&quot;'" >a</A >`},
		{"single quotes", `<a href='x'>`, "a", setAttr("href", `y"'`), `<a href='y"&#39;'>`},
		{"no quotes", `<a href=x id=i>`, "a", setAttr("href", "/y"), `<a href=/y id=i>`},
		{"needs quotes", `<a href=x id=i>`, "a", setAttr("href", "y z"), `<a href="y z" id=i>`},
		{"emptied", `<a href=x id=i>`, "a", setAttr("href", ""), `<a href="" id=i>`},
		{"had no value", `<a hidden id=i>`, "a", setAttr("hidden", "x"), `<a hidden="x" id=i>`},
		{"had an empty value", `<a title=''>`, "a", setAttr("title", "x"), `<a title='x'>`},
		{"missing value", `<a title=>`, "a", setAttr("id", "x"), `<a title="" id="x">`},
		{"same value", `<a b=&#120;>`, "a", setAttr("b", "x"), `<a b=&#120;>`},
		{"references stay", `<a href="http://h?a&copy=1&#38;b">`, "a", setAttr("href", "https://h?a&copy=1&b"), `<a href="https://h?a&copy=1&#38;b">`},
		{"no reference comes about", `<a b="&am">`, "a", setAttr("b", "&amp;"), `<a b="&amp;amp;">`},
		{"added", "<img src=x\n/>", "img", setAttr("alt", "<&>"), "<img src=x alt=\"&lt;&amp;&gt;\"\n/>"},
		{"added first", `<BR/>`, "br", setAttr("id", "x"), `<BR id="x"/>`},
		{"removed", "<a\n  b=1\n  c=2\n  d=3\n>", "a", removeAttr("c"), "<a\n  b=1\n  d=3\n>"},
		{"removed last", `<a b=1 c>`, "a", removeAttr("c"), `<a b=1>`},
		{"removed before a close neighbour", `<a b="1"c="2">`, "a", removeAttr("b"), `<a c="2">`},
		{"removed before a slash", `<br a=1 b="2"/>`, "br", removeAttr("b"), `<br a=1 />`},
		{"removed with its duplicates", `<a B=1 c='2' b=3 d>`, "a", removeAttr("b"), `<a c='2' d>`},
		{"duplicates of others stay", `<a b=1 b=2 c=3>`, "a", removeAttr("c"), `<a b=1 b=2>`},
		{"replaced by another", `<a b='1'>`, "a", all(removeAttr("b"), setAttr("c", "2")), `<a c="2">`},
		{"implied body", "<!doctype html>\n<p>a", "body", setAttr("id", "x"), "<!doctype html>\n<body id=\"x\"><p>a"},
		{"implied html", "<!doctype html>\n<p>a", "html", setAttr("lang", "ko"), "<!doctype html>\n<html lang=\"ko\"><p>a"},
		{"implied tbody", "<table>\n<tr><td>a</table>", "tbody", setAttr("id", "x"), "<table>\n<tbody id=\"x\"><tr><td>a</table>"},
		{"end tag as start tag", "a</br>", "br", setAttr("id", "x"), `a<br id="x">`},
		{"second body tag", "<body a=1><p><body b=2>", "body", setAttr("c", "3"), `<body a=1 c="3"><p><body b=2>`},
		{"value from a second body tag", "<body a=1><p><body b=2>", "body", setAttr("b", "3"), `<body a=1><p><body b=3>`},
		{"the only body tag is late", "<head><img></head><BODY a='1'>", "body", all(setAttr("a", "2"), setAttr("b", "3")), `<head><img></head><BODY a='2' b="3">`},
		{"an overruled value", "<html a=1><p><html a=2 b>", "html", removeAttr("a"), "<html><p><html b>"},
		{"a second body tag goes", "<body a=1><div>x<body b=2></div>", "div", remove, `<body a=1 b="2">`},
		{"removed from a second body tag", "<body a=1><P><body b=2 c=3>", "body", removeAttr("b"), `<body a=1><P><body c=3>`},
		{"prefix", `<svg><use/></svg>`, "use", setAttr("xlink:href", "#a"), `<svg><use xlink:href="#a"/></svg>`},
		{"out of a table", `<table><tr><A>x</A></table>`, "a", setAttr("id", "x"), `<table><tr><A id="x">x</A></table>`},
	})
}

func TestText(t *testing.T) {
	run(t, []editCase{
		{"head and tail stay", "<p>&eacute; &#x31;\r\nold &amp x</p>", "p", replace("old", "<new>"), "<p>&eacute; &#x31;\r\n&lt;new&gt; &amp x</p>"},
		{"also when all is set", "<p>&copy; 2025</p>", "p", setText("© 2026"), "<p>&copy; 2026</p>"},
		{"dangling ampersand", "<p>&am</p>", "p", setText("&amp;"), "<p>&amp;amp;</p>"},
		{"dangling bracket", "<p>a< b</p>", "p", replace(" ", ""), "<p>a&lt;b</p>"},
		{"texts meet", "<p>a<<b></b>i> &no<b></b>t;", "b", remove, "<p>a&lt;i> &amp;not;"},
		{"CRLF", "<p>\r\n</p>\r\n", "p", setText("a\nb\r"), "<p>a\r\nb&#13;</p>\r\n"},
		{"CR", "<p>x</p>\r", "p", setAttr("title", "a\nb"), "<p title=\"a\rb\">x</p>\r"},
		{"script", "<script>a<b\r\nc</script>", "script", replace("c", "c&&d\n"), "<script>a<b\r\nc&&d\r\n</script>"},
		{"title", "<title>a<b>&gt;c</title>", "title", replace("c", "</title>"), "<title>a<b>&gt;&lt;/title&gt;</title>"},
		{"comment", "<p><!-- a\r\nb -->", "p", replace("b", "c"), "<p><!-- a\r\nc -->"},
		{"bogus comment", "<p><!a>", "p", replace("a", "b"), "<p><!--b-->"},
		{"instruction", "<p><?a b>", "p", replace("b", "c"), "<p><?a c?>"},
		{"CDATA", "<svg>a<![CDATA[<b]]></svg>", "svg", replace("b", "c"), "<svg>a&lt;c</svg>"},
		{"pre gains a newline", "<pre>a</pre>", "pre", setText("\nb"), "<pre>\n\nb</pre>"},
		{"pre keeps its newline", "<pre>\na</pre>", "pre", setText("\nb"), "<pre>\n\nb</pre>"},
		{"pieces", "<p>a</x>b</y>c", "p", replace("b", "d"), "<p>a</x>d</y>c"},
		{"out of a table", "<div><table>a<tr>b</table></div>", "div", replace("b", "c"), "<div><table>a<tr>c</table></div>"},
		{"around the body's end", "<body>a\n</body>\n</html>\n", "body", replace("a", "b"), "<body>b\n</body>\n</html>\n"},
	})
}

func TestStructure(t *testing.T) {
	run(t, []editCase{
		{"remove", "<DIV>a<P>b</x><i>c</DIV></y>", "p", remove, "<DIV>a</DIV></y>"},
		{"remove an item", "<ul><li>a<li id=x>b<li>c</ul>", "#x", remove, "<ul><li>a<li>c</ul>"},
		{"remove what closed a paragraph", "<p>a<hr>b", "hr", remove, "<p>a</p>b"},
		{"remove what started the body", "<title></title><p></p> <i></i>", "p", remove, "<title></title><body> <i></i>"},
		{"remove a table around strays", "<table><A>x</A><tr><td>y</table>", "table", remove, "<A>x</A>"},
		{"remove an implied element", "<table><tr><td>a</table>", "tbody", remove, "<table></table>"},
		{"unwrap", "<FONT size=1><B>a&#98;</x></B></FONT>", "font", unwrap, "<B>a&#98;</x></B>"},
		{"unwrap an unclosed parent", "<div><span><i>a</span></div>", "div", unwrap, "<span><i>a</span>"},
		{"unwrap pre", "<pre>\na</pre>", "pre", unwrap, "a"},
		{"unwrap raw text", "<xmp><b>&amp;</xmp>", "xmp", unwrap, "&lt;b&gt;&amp;amp;"},
		{"unwrap CDATA", "<svg>&#97;<g/><![CDATA[<]]></svg>", "svg", all(func(n namu.Node) error { return remove(n.FirstElementChild()) }, unwrap), "&#97;&lt;"},
		{"a bogus comment enters SVG", "<![CDATA[a]]><svg></svg>", "svg", func(n namu.Node) error {
			return n.AppendChild(n.Document().Root().FirstChild())
		}, "<svg><!--[CDATA[a]]--></svg>"},
		{"unwrap a template", "<body><template><B>a</B></template>", "template", unwrap, "<body>"},
		{"rename", "<B  id=x>a</B >", "b", rename("strong"), "<strong  id=x>a</strong >"},
		{"rename needs an end tag", "<div><p>a<p>b</div>", "p", rename("h2"), "<div><h2>a</h2><h2>b</h2></div>"},
		{"rename needs none", "<dl><dt>a<dt>b</dl>", "dt", rename("dd"), "<dl><dd>a<dd>b</dl>"},
		{"rename from void", "<br />a", "br", rename("span"), "<span></span>a"},
		{"rename to void", "<i></i>a", "i", rename("br"), "<br>a"},
		{"rename to pre", "<div>\na</div>", "div", rename("pre"), "<pre>\n\na</pre>"},
		{"wrap", "<IMG src=x>", "img", wrap("a"), "<a><IMG src=x></a>"},
		{"move", "<ul><LI id=x>a</x>&#98;<li>c<li>d<li>e</ul>", "#x", moveLast, "<ul><li>c<li>d<li>e<LI id=x>a</x>&#98;</ul>"},
		{"move an unclosed element", "<div><br><br><br><SPAN>a</div>", "span", moveFirst, "<div><SPAN>a</span><br><br><br></div>"},
		{"inner HTML", "<DIV>a</x><p>b</DIV>", "div", setHTML("<I>c"), "<DIV><i>c</i></DIV>"},
		{"same inner HTML", "<DIV><I>a</DIV>", "div", setHTML("<i>a</i>"), "<DIV><I>a</DIV>"},
		{"new item", "<ul><li>a</ul>", "ul", insert(namu.BeforeEnd, "<li>b"), "<ul><li>a<li>b</li></ul>"},
		{"after a paragraph", "<p>a", "p", insert(namu.AfterEnd, "b"), "<p>a</p>b"},
		{"into the head", "<!doctype html>\n<p>a", "head", setHTML("<title>t</title>"), "<!doctype html>\n<title>t</title><p>a"},
		{"end of the body", "<body>\n</body>\n</html>\n", "body", insert(namu.BeforeEnd, "<hr>"), "<body>\n<hr></body>\n</html>\n"},
		{"end of the body, in CRLF", "<p>a</body>\r\n<!--c-->\r\n</html>\r\n", "body", insert(namu.BeforeEnd, "<hr>"), "<p>a<hr></body>\r\n<!--c-->\r\n</html>\r\n"},
		{"end of a body that goes on", "<body></body>\n<i></i>\n</html>\n", "body", insert(namu.BeforeEnd, "<hr>"), "<body></body>\n<i></i>\n<hr></html>\n"},
		{"all of the body", "<body>a\n</body>\n</html>\n", "body", setHTML("<hr>"), "<body><hr></body>\n</html>\n"},
		{"an element that is open at the end", "<body>a<div>b</body>\n</html>\n", "div", remove, "<body>a</body>\n</html>\n"},
		{"into a self-closed element", "<svg><g /><g/></svg>", "g:first-child", setText("a"), "<svg><g>a</g><g/></svg>"},
		{"before a tag that is cut off", "<p>a<b c", "p", insert(namu.BeforeEnd, "<br>"), "<p>a<br><b c"},
		{"after a comment that is cut off", "<p><!--a", "p", insert(namu.BeforeEnd, "<br>"), "<p><!--a--><br>"},
		{"between a stray and its table", "<P>x</P><table>a<TR></table>", "table", insert(namu.BeforeBegin, "<!--c-->"), "<P>x</P>a<!--c--><table><TR></table>"},
	})
}

func TestMisnestedFormatting(t *testing.T) {
	const chain = "<p><B>a<p>b<p>c<p>d"
	run(t, []editCase{
		{"all clones", chain, "b", setAttr("id", "x"), `<p><B id="x">a<p>b<p>c<p>d`},
		{"the original", chain, "p:first-child b", setAttr("id", "x"), `<p><B id="x">a</b><p><b>b<p>c<p>d`},
		{"one clone", chain, "p:nth-child(2) b", setAttr("id", "x"), `<p><B>a</b><p><b id="x">b</b><p><b>c<p>d`},
		{"unwrap a clone", chain, "p:nth-child(2) b", unwrap, `<p><B>a</b><p>b<p><b>c<p>d`},
		{"unwrap all", chain, "b", unwrap, `<p>a<p>b<p>c<p>d`},
		{"remove the original", chain, "p:first-child", remove, `<p><b>b<p>c<p>d`},
		{"adoption", "<b>1<p>2</b>3</p>", "body > b", setAttr("id", "x"), `<b id="x">1</b><p><b>2</b>3</p>`},
		{"no new clone", "<p><I>a</p><div></div>", "div", setText("b"), "<p><I>a</i></p><div>b</div>"},
	})
}

func utf16LE(s string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + s)) {
		b = append(b, byte(unit), byte(unit>>8))
	}
	return string(b)
}

func TestEncodings(t *testing.T) {
	const latin, jis = "<meta charset=latin1>", "<meta charset=iso-2022-jp>"
	const ai, u = "\x1B$B$\"$$\x1B(B", "\x1B$B$&\x1B(B" // あい, う
	run(t, []editCase{
		{"undeclared ASCII", "<p>a", "p", setText("é\u00A0"), "<p>&#233;&nbsp;"},
		{"undeclared UTF-8", "<p>é<i></i>", "i", setText("나"), "<p>é<i>나</i>"},
		{"declared ASCII", "<meta charset=utf-8><p>a", "p", setText("é"), "<meta charset=utf-8><p>é"},
		{"BOM", "\uFEFF<p>a", "p", insert(namu.BeforeBegin, "é"), "\uFEFFé<p>a"},
		{"invalid bytes stay", "\uFEFF<p>\xFFa\xC3", "p", replace("a", "b"), "\uFEFF<p>\xFFb\xC3"},
		{"invalid bytes do not join", "\uFEFF<p>\xC3<i></i>\xA9", "i", remove, "\uFEFF<p>\uFFFD\xA9"},
		{"legacy", latin + "<p>\xE9a", "p", replace("a", "€나"), latin + "<p>\xE9\x80&#45208;"},
		{"two bytes", "<meta charset=euc-kr><p>\xB3\xAA", "p", setText("나무"), "<meta charset=euc-kr><p>\xB3\xAA\xB9\xAB"},
		{"UTF-16", utf16LE("<P>a\r\n😀"), "p", replace("a", "나\n"), utf16LE("<P>나\r\n\r\n😀")},
		{"shifted text changes", jis + "<p>a" + ai + "b", "p", replace("い", "う"), jis + "<p>a\x1B$B$\"$&\x1B(Bb"},
		{"shifted texts meet", jis + "<p>" + ai + "<br>" + u, "br", remove, jis + "<p>\x1B$B$\"$$" + u},
		{"new bytes would pass for UTF-8", "<p>\xE9", "p", setText("Ã©"), "<p>&#195;&#169;"},
		{"ASCII is declared anew", latin + "<p>a", "meta", setAttr("charset", "utf-8"), "<meta charset=utf-8><p>a"},
	})
	run(t, []editCase{{"the caller's", "<p>a", "p", setText("я"), "<p>\xD1"}}, namu.Encoding("koi8-r"))
}

func TestOptions(t *testing.T) {
	run(t, []editCase{{"fragment", "<TD>a<td>b", "td:first-child", setText("c"), "<TD>c<td>b"}}, namu.Context("tr"))
	run(t, []editCase{{"scripting", "<noscript>a</noscript>", "noscript", func(n namu.Node) error { return n.SetInnerHTML("<b>") }, "<noscript><b></noscript>"}}, namu.Scripting())
	const host = "<div><template shadowrootmode=open><I>a</I></template>b</div>"
	run(t, []editCase{
		{"shadow tree", host, "div", func(n namu.Node) error { return n.ShadowRoot().FirstChild().SetAttr("id", "x") }, strings.Replace(host, "<I>", `<I id="x">`, 1)},
		{"light tree", host, "div", insert(namu.AfterBegin, "<br>"), strings.Replace(host, "b<", "<br>b<", 1)},
	}, namu.ShadowRoots())
}

func TestNoscriptInTheHead(t *testing.T) {
	const page = "<head><noscript><img src=px></noscript><title>t</title></head><body><h1>x</h1></body>"
	for _, c := range []editCase{
		{"start of the body", page, "body", insert(namu.AfterBegin, "<nav></nav>"), "<nav> would land inside <noscript> at 1:7"},
		{"end of the head", page, "head", insert(namu.BeforeEnd, "<meta name=a>"), "<img> at 1:17 would end up outside the <noscript>"},
		{"all of the body", page, "body", setText("a"), `the text "a" would land inside <noscript>`},
		{"a body without a tag", strings.Replace(page, "<body>", "", 1), "body", setAttr("id", "a"), "<body> would land inside"},
	} {
		if got, err := c.apply(t, parse(t, c.input)).LosslessHTML(); !errors.Is(err, namu.ErrUnwritable) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
	run(t, []editCase{
		{"after it", page, "h1", insert(namu.BeforeBegin, "<hr>"), strings.Replace(page, "<h1>", "<hr><h1>", 1)},
		{"around the pixel", page, "img", wrap("a"), strings.Replace(page, "<img src=px></noscript>", "<a><img src=px></noscript></a>", 1)},
	})
	run(t, []editCase{
		{"with scripting", page, "body", insert(namu.AfterBegin, "<hr>"), strings.Replace(page, "<h1>", "<hr><h1>", 1)},
	}, namu.Scripting())
}

func TestXML(t *testing.T) {
	const page = `<?xml version="1.0"?><html><body><p></p></body></html>`
	run(t, []editCase{{"new markup", page, "p", setHTML("<br>&nbsp;"), strings.Replace(page, "<p>", "<p><br />&#160;", 1)}})
}

func TestEditsByHooks(t *testing.T) {
	const input = "<template><I>a</I></template><table><B>x</B><tr><td><A href=x>y</A><script>z</script></table>"
	doc := parse(t, input, namu.OnClose(func(n namu.Node) error {
		if n.Name() == "a" {
			return n.SetInnerHTML("<u>v</u>")
		}
		return nil
	}))
	if got, err := doc.LosslessHTML(); string(got) != strings.Replace(input, ">y<", "><u>v</u><", 1) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestUnwritable(t *testing.T) {
	for _, c := range []editCase{
		{"block in a paragraph", "\n<p><i></i>", "i", rename("div"), "in <p> at 2:1 a parser would find the end of <p> in place of <div>"},
		{"text in a table", "<table></table>", "table", setText("a"), `in <body> at 1:1 a parser would find the text "a" in place of <table>`},
		{"no body", "<p>", "body", remove, "in <html> at 1:1 a parser would find <body> in place of the end of <html>"},
		{"case of a name", "<svg>", "svg", setAttr("fooBar", "1"), `on SVG <svg> at 1:1 a parser would find foobar="1" in place of fooBar="1"`},
		{"NUL", "<p>", "p", setText("\x00"), "<p> at 1:1 holds U+0000"},
		{"script in ASCII", "<script></script>", "script", setText("é"), "<script> at 1:1 holds U+00E9 'é'"},
		{"comment in a legacy encoding", "<meta charset=koi8-r><p>", "p", setHTML("<!--é-->"), "KOI8-R lacks it"},
		{"C1 control", "<p>", "p", setText("\u0080"), "holds U+0080"},
		{"declaration goes", "<meta charset=koi8-r>\xD1", "meta", remove, "in KOI8-R, but would then be read as windows-1252"},
		{"declaration changes", "<meta charset=latin1>\xE9", "meta", setAttr("charset", "utf-8"), "in windows-1252, but would then be read as UTF-8"},
		{"the invalid byte goes", "<p>\xC3\xA9<i>\xFF</i>", "i", remove, "in windows-1252, but would then be read as UTF-8"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := c.apply(t, parse(t, c.input)).LosslessHTML()
			if got != nil || !errors.Is(err, namu.ErrUnwritable) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %q, %v\nwant %s", got, err, c.want)
			}
		})
	}
}

func TestNoSource(t *testing.T) {
	plain, _ := namu.ParseString("<p>")
	stop := namu.OnClose(func(namu.Node) error { return namu.ErrStop })
	for cause, doc := range map[string]*namu.Document{
		"Positions":  plain,
		"Clone":      parse(t, "<p>").Clone(),
		"to the end": parse(t, "<p>a<p>b", stop),
	} {
		if _, err := doc.LosslessHTML(); !errors.Is(err, namu.ErrNoSource) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}
