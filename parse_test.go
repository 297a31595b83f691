package namu

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/namu-html/namu/internal/testing/suite"
)

// sketch writes the children of n on one line, as in `p[id=a]("text" svg:g)`.
func sketch(n Node) string {
	var parts []string
	if inner := n.Content(); !inner.IsZero() {
		return sketch(inner)
	}
	if shadow := n.ShadowRoot(); !shadow.IsZero() {
		parts = append(parts, "#shadow("+sketch(shadow)+")")
	}
	for child := range n.ChildNodes() {
		part := child.OuterHTML()
		switch child.Kind() {
		case TextNode:
			part = fmt.Sprintf("%q", child.Data())
		case ElementNode:
			part = map[string]string{SVGNamespace: "svg:", MathMLNamespace: "math:"}[child.Namespace()] + child.Name()
			for key, value := range child.Attrs() {
				part += "[" + key + "=" + value + "]"
			}
			if inside := sketch(child); inside != "" {
				part += "(" + inside + ")"
			}
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

// wantSketches parses each input, cut in every way. A sketch is of the body if
// the head is empty, and a context may stand before a "|".
func wantSketches(t *testing.T, cases [][2]string, opts ...Option) {
	t.Helper()
	for _, c := range cases {
		input, opts := c[0], append([]Option{Encoding("utf-8")}, opts...)
		if context, markup, found := strings.Cut(input, "|"); found {
			input, opts = markup, append(opts, Context(context))
		}
		for _, chunks := range suite.Splits(input) {
			got := sketch(parseChunks(t, chunks, false, opts...).Root())
			if inner, plain := strings.CutPrefix(strings.TrimPrefix(got, "<!DOCTYPE html> "), "html(head body("); plain && strings.HasSuffix(inner, "))") {
				got = strings.TrimSuffix(inner, "))")
			}
			if got != c[1] {
				t.Errorf("%q:\n got %s\nwant %s", chunks, got, c[1])
				break
			}
		}
	}
}

func TestTokenizing(t *testing.T) {
	wantSketches(t, [][2]string{
		{`<P ID=a Class="b c" d='e'f id=z/>`, `p[id=a][class=b c][d=e][f=]`},
		{`<p / a = b =c "d=e/>`, `p[a=b][=c=]["d=e/]`},
		{"<p\x00 a\x00=\x00>", "p\uFFFD[a\uFFFD=\uFFFD]"},
		{"a\r\nb\rc\x00d<p a='\r\n'>", "\"a\\nb\\ncd\" p[a=\n]"},
		{"a < b </> <3 </ c>", `"a < b  <3 " <!-- c-->`},
		{"x<p a='b", `"x"`},
		{"x</", `"x</"`},
		{"&amp;&amp&notit;&notin;&x;&NotEqualTilde;", `"&&¬it;∉&x;≂̸"`},
		{"&#65&#x42;&#x80;&#0;&#xD800;&#99999999999;&#;&#x", `"AB€���&#;&#x"`},
		{`<a href="?a&copy=1&copy;&copy &copyx">`, `a[href=?a&copy=1©© &copyx]`},
		{"x<!--><!---><!--a--!><!--b--c--><!--d-", `"x" <!----> <!----> <!--a--> <!--b--c--> <!--d-->`},
		{"x<!a><![CDATA[b]]>", `"x" <!--a--> <!--[CDATA[b]]-->`},
		{"x<?Go a?b??><?a><?xml v?><?1><?a:b><?c d", `"x" <?Go a?b??> <?a ?> <!--?xml v?--> <!--?1--> <!--?a:b-->`},
		{"<textarea>\n&lt;<b></textareas></TEXTAREA >x", `textarea("<<b></textareas>") "x"`},
		{"<xmp>&lt;<b>\x00</xmp>", `xmp("&lt;<b>�")`},
		{"x<script><!--<script></script>--></script>y", `"x" script("<!--<script></script>-->") "y"`},
		{"x<script><!--</script>y", `"x" script("<!--") "y"`},
		{"<plaintext></plaintext>&lt;", `plaintext("</plaintext>&lt;")`},
		{"<svg><![CDATA[<a>]]]>&lt;", `svg:svg("<a>]<")`},
	})
}

func TestTreeConstruction(t *testing.T) {
	wantSketches(t, [][2]string{
		{"", "html(head body)"},
		{"<!--a--> <title>t</title></head> <link>x</body><!--b--></html><!--c-->",
			`<!--a--> html(head(title("t") link) " " body("x") <!--b-->) <!--c-->`},
		{"<body a=1><html b><body a=2 c>", "html[b=](head body[a=1][c=])"},
		{"<noscript><link><p>", "html(head(noscript(link)) body(p))"},
		{"<p><frameset><frame>x </frameset>", `html(head frameset(frame " "))`},
		{"x<frameset>", `"x"`},
		{"<p>a<div>b</p></div></br><image>", `p("a") div("b" p) br img`},
		{"<li>a<div><li>b<ul><li>c", `li("a" div) li("b" ul(li("c")))`},
		{"<dt>a<dd>b<h1>c<h2>d</h1>e", `dt("a") dd("b" h1("c") h2("d") "e")`},
		{"<pre>\n\na</pre><button><button>", `pre("\na") button button`},
		{"<form><div><form></form>a</div>b", `form(div("a")) "b"`},
		{"<ruby>a<rb>b<rtc><rt>c<rp>", `ruby("a" rb("b") rtc(rt("c") rp))`},
		{"<span><div></span>a", `span(div("a"))`},
		{"<p><table>", "p(table)"},
		{"<!DOCTYPE html><p><table>", "p table"},

		{"<b>a<i>b</b>c", `b("a" i("b")) i("c")`},
		{"<b>a<p>b</b>c", `b("a") p(b("b") "c")`},
		{"<a><b><i><u><s><p></a>", "a(b(i(u(s)))) i(u(s(p(a))))"},
		{"<a>a<a>b<nobr><nobr>", `a("a") a("b" nobr nobr)`},
		{"<p><b><b><b x><b><b><p>a", `p(b(b(b[x=](b(b))))) p(b(b[x=](b(b("a")))))`},
		{"<p><b></p><table><td>a</table>b", `p(b) table(tbody(tr(td("a")))) b("b")`},

		{"<table>a<col><tr> <b>b<td>c", `"a" b("b") table(colgroup(col) tbody(tr(" " td("c"))))`},
		{"<table><input type=hidden><input><form><table>", "input table(input[type=hidden] form) table"},
		{"<table><caption>a<tfoot><th>b</tfoot>", `table(caption("a") tfoot(tr(th("b"))))`},
		{"<body><template><td>a</template><template><col>b", `template(td("a")) template(col)`},

		{"<svg viewbox=a><clippath/><foreignobject><p>a", `svg:svg[viewBox=a](svg:clipPath svg:foreignObject(p("a")))`},
		{"<svg><font>a\x00<font size=1>", `svg:svg(svg:font("a�")) font[size=1]`},
		{"<math><mi><b></b><mglyph></mi><annotation-xml encoding=TEXT/HTML><p>",
			"math:math(math:mi(b math:mglyph) math:annotation-xml[encoding=TEXT/HTML](p))"},

		{"tr|<td>a</tr><td>b", `td("a") td("b")`},
		{"textarea|</textarea>&lt;", `"</textarea><"`},
		{"svg svg|<path/><p>", "svg:path p"},
		{"select|<input><option>", "option"},
		{"html|a", `head body("a")`},
	})
	wantSketches(t, [][2]string{{"x<noscript><p></noscript>", `"x" noscript("<p>")`}}, Scripting())
}

func TestSelectedcontent(t *testing.T) {
	const shown = "<selectedcontent></selectedcontent>"
	wantSketches(t, [][2]string{
		{"<select><div>a<optgroup><option>b<hr><input>", `select(div("a" optgroup(option("b")) hr)) input`},
		{"<select>" + shown + "<option><b>a</b><option>b", `select(selectedcontent(b("a")) option(b("a")) option("b"))`},
		{"<select>" + shown + "<option>a<option selected>b", `select(selectedcontent("b") option("a") option[selected=]("b"))`},
		{"<select><option>a</option>" + shown, `select(option("a") selectedcontent("a"))`},
		{"<body><template><select><option>a</option>" + shown, `template(select(option("a") selectedcontent))`},
		{"<select multiple>" + shown + "<option selected>a", `select[multiple=](selectedcontent option[selected=]("a"))`},
		{"<select size=0>" + shown + "<option>a", `select[size=0](selectedcontent("a") option("a"))`},
		{"<select><b><button><selectedcontent>x</b>", `select(b button(b(selectedcontent)))`},
		{"<select size=2>" + shown + "<option>a", `select[size=2](selectedcontent option("a"))`},
		{"<select>" + shown + "<optgroup disabled><div><option>a</div></optgroup><option>b",
			`select(selectedcontent("b") optgroup[disabled=](div(option("a"))) option("b"))`},
		{"<select>" + shown + "<datalist><option>a", `select(selectedcontent datalist(option("a")))`},
		{"<select>" + shown + "<selectedcontent>old</selectedcontent>" + shown + "<option>a",
			`select(selectedcontent("a") selectedcontent selectedcontent option("a"))`},
		{"<select>" + shown + `<?marker name="a"></select><template for=a><option>a</template>`,
			`select(selectedcontent("a") option("a"))`},
	})
}

func TestTemplateFor(t *testing.T) {
	const patch, marker = "<template for=a>new</template>", `<?marker name="a">`
	cases := [][2]string{
		{"<p>" + marker + "</p><div>" + marker + "</div>" + patch, `p("new") div(<?marker name="a"?>)`},
		{`<p><?start name="a">old<?start><?end><b></b><?end>z</p>` + patch, `p("new" "z")`},
		{`<p><?start name="a">old</p>` + patch, `p("new")`},
		{"<head>" + marker + "</head><body>" + patch, `html(head("new") body)`},
		{"<body>" + marker + "<p>" + patch, `<?marker name="a"?> p(template[for=a]("new"))`},
		{"<table>" + marker + "<i>" + marker + "</i></table>" + patch, `i("new") table(<?marker name="a"?>)`},
		{"<b><div>" + marker + "</b>" + patch, `b div(b("new"))`},
		{"<body>" + marker + "<template for=a><hr>" + marker + "</template>" + patch, `hr "new"`},
		{"<body>" + marker + "<template for=a>cut off", `"cut off" <?marker name="a"?>`},
		{"div|" + marker + patch, `"new"`},
		{`div|<?marker b = '&lt;' name="&#x61;"?>` + patch, `"new"`},
	}
	for _, data := range []string{`name=a`, `NAME="a"`, `name="a" name="a"`, `name="a"b=""`, `1="" name="a"`, `b="&nbsp;" name="a"`,
		`b="<" name="a"`, `b="&#0;" name="a"`, `name="&#97"`, `name="a" b`} {
		cases = append(cases, [2]string{"div|<?marker " + data + ">" + patch, "<?marker " + data + `?> template[for=a]("new")`})
	}
	wantSketches(t, cases)
}

func TestDeclarativeShadowRoots(t *testing.T) {
	const open, ordinary = "<template shadowrootmode=open>a</template>", `template[shadowrootmode=open]("a")`
	wantSketches(t, [][2]string{
		{"<div>" + open + open, `div(#shadow("a") ` + ordinary + ")"},
		{"<x-y>" + open + "b", `x-y(#shadow("a") "b")`},
		{"<ul>" + open, "ul(" + ordinary + ")"},
		{"div|" + open + "<p>" + open, ordinary + ` p(#shadow("a"))`},
	}, ShadowRoots())
	wantSketches(t, [][2]string{{"<div>" + open, "div(" + ordinary + ")"}})
}

func TestDoctypeSetsMode(t *testing.T) {
	const transitional = `<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"`
	for input, want := range map[string]Mode{
		"": Quirks, "<!doctype HTML>": NoQuirks, "<!DOCTYPE>": Quirks, "<!DOCTYPE html x>": Quirks, "<!DOCTYPE html": Quirks,
		transitional + ">": Quirks, transitional + ` "">`: Quirks, transitional + ` 'a'>`: LimitedQuirks,
	} {
		if got := parseChunks(t, []string{input}, false).Mode(); got != want {
			t.Errorf("%s: %v, want %v", input, got, want)
		}
	}
}

func inUTF16(text string, bigEndian bool) (encoded string) {
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		encoded += string([]byte{byte(unit), byte(unit >> 8)})
	}
	return encoded
}

func TestEncodings(t *testing.T) {
	const koi8 = "<meta charset=koi8-r>"
	filler := "<!--" + strings.Repeat(" ", 1024) + "-->"
	for _, c := range []struct {
		input, encoding, text, doubt string
		opts                         []Option
	}{
		{input: "a", encoding: "windows-1252", text: "a"},
		{input: "é", encoding: "UTF-8", text: "é"},
		{input: koi8 + "\xe4", encoding: "KOI8-R", text: "Д"},
		{input: `<meta http-equiv=Content-Type content="text/html; charset=sjis">` + "\x82\xa0", encoding: "Shift_JIS", text: "あ"},
		{input: `<?xml version="1.0" encoding="koi8-r"?>` + "\xe4", encoding: "KOI8-R", text: "Д"},
		{input: "<meta charset=utf-16>é", encoding: "UTF-8", text: "é"},
		{input: "\xe4" + filler + koi8 + "<meta charset=utf-8>", encoding: "KOI8-R", text: "Д"},
		{input: filler + koi8 + "\xe4", encoding: "KOI8-R", text: "Д"},

		{input: "\uFEFF" + koi8 + "é\uFEFF", encoding: "UTF-8", text: "é\uFEFF", opts: []Option{Encoding("gbk")}},
		{input: inUTF16("\uFEFF"+koi8+"😀\r\n", false), encoding: "UTF-16LE", text: "😀\n"},
		{input: inUTF16("\uFEFFé", true), encoding: "UTF-16BE", text: "é"},
		{input: inUTF16("<?xml?>é", true), encoding: "UTF-16BE", text: "é"},
		{input: koi8 + "\xe4", encoding: "ISO-8859-7", text: "δ", opts: []Option{ContentType("text/html; charset=greek")}},
		{input: "\xe4", encoding: "KOI8-R", text: "Д", opts: []Option{Encoding("koi8"), ContentType("text/html; charset=greek")}},

		{input: "é\xe9.", encoding: "windows-1252", text: "Ã©é.", doubt: "declares no encoding"},
		{input: "<meta charset=utf-8>a\xe9", encoding: "UTF-8", text: "a\uFFFD", doubt: "21"},
		{input: inUTF16("\uFEFFa", false) + "b", encoding: "UTF-16LE", text: "a\uFFFD", doubt: "UTF-16LE"},
		{input: "<meta charset=latin1>é", encoding: "windows-1252", text: "Ã©", doubt: "UTF-8", opts: []Option{AsDeclared()}},
	} {
		for _, chunks := range suite.Splits(c.input) {
			doc := parseChunks(t, chunks, false, c.opts...)
			text, doubt := doc.Root().TextContent(), doc.EncodingDoubt()
			if doc.Encoding() != c.encoding || text != c.text || !strings.Contains(doubt, c.doubt) || c.doubt == "" && doubt != "" {
				t.Errorf("%q: %q in %s, with the doubt %q", chunks, text, doc.Encoding(), doubt)
				break
			}
		}
	}
	if doc, err := ParseString(koi8 + "é"); err != nil || doc.Root().TextContent() != "é" {
		t.Errorf("a string was decoded again: %v", err)
	}
}

func TestBinaryAndCutOffInput(t *testing.T) {
	noise := make([]byte, 1<<16)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	pages := [][]byte{noise, make([]byte, 1<<10)}
	const page = `<!DOCTYPE html PUBLIC "a" 'b'><?a b?><title>&amp;é</title><script><!--<script></script>--></script>` +
		`<table><b a="&#x41;" c=d><!--e--><td><svg><![CDATA[f]]></svg></b ><template><select><option>`
	for size := range len(page) {
		pages = append(pages, []byte(page[:size]))
	}
	for _, page := range pages {
		doc, err := ParseBytes(page, Errors())
		if err != nil {
			t.Fatal(err)
		}
		if described(t, doc, len(page)); doc.Body().IsZero() {
			t.Errorf("%.200q has no body", page)
		}
	}
}
