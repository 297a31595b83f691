package serialize_test

import (
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/serialize"
)

func dumped(doc *namu.Document) string {
	t, root := tree.Open(doc.Root())
	return doc.Mode().String() + "\n" + string(serialize.AppendDump(nil, t, root))
}

func TestDocumentReadsBack(t *testing.T) {
	for _, markup := range []string{
		"",
		`<!DOCTYPE html>`,
		`<!DOCTYPE>`,
		`<!DOCTYPE svg>`,
		`<!DOCTYPE html SYSTEM "about:legacy-compat">`,
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">`,
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd">`,
		`<!DOCTYPE html PUBLIC 'a"b' "c'd">`,
		`<!DOCTYPE html PUBLIC "" "x">`,
		// A flaw alone puts these in quirks mode.
		`<!DOCTYPE html lang=en>`,
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01//EN" x>`,
		`<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "cut>`,
		`<!DOCTYPE html SYSTEM "cut>`,

		"<pre>\n\na</pre><listing>\n\n</listing><textarea>\n\nb</textarea><pre>\nc</pre><pre><b>\nd",
		"<svg><textarea>\na",
		`<title>&#13;</title><pre a="&#13;&#10;">&#13;&#10;</pre>`,
		`<!--a--><html><?b c?><head></head> <body></body><!--d--></html><!--e-->`,
		`<div><plaintext></div>&amp;`,
		`<plaintext>`,
		`<template><plaintext>a`,
		`<script><!--<script>`,
		`<p><script><!--<script>a</script>`,
		`<script><!--<script>a</script>--></script><p>`,
		`<div>a<template shadowrootmode=closed><p><template shadowrootmode=open>b`,
		`<noscript><p>&lt;</noscript><template><noscript><p>&lt;</noscript>`,
		"<p title=&eacute;>&copy;&nbsp;&#x1F333;&lt;",
		"<p title=\xE9>\xA9\xA0\x80",
		"<p>나무",
	} {
		for _, opts := range [][]namu.Option{nil, {namu.Scripting(), namu.ShadowRoots()}} {
			doc := parse(t, markup, opts...)
			if got, want := dumped(parse(t, doc.HTML(), opts...)), dumped(doc); got != want {
				t.Errorf("%q is written as %q:\n got %s\nwant %s", markup, doc.HTML(), got, want)
			}
		}
	}
}

func TestSoundDoctypeGetsNoFlaw(t *testing.T) {
	const doctype = `<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">`
	if got := parse(t, doctype).HTML(); !strings.HasPrefix(got, doctype) {
		t.Errorf("got %s", got)
	}
}

func TestUnclosableElementBeforeOtherNodes(t *testing.T) {
	doc := parse(t, "<table><tr><td>a</tr><plaintext>\n<b>")
	if got, want := doc.HTML(), "<body><pre>\n\n&lt;b&gt;</pre><table>"; !strings.Contains(got, want) {
		t.Errorf("got %q, want %q in it", got, want)
	}
	doc = parse(t, "<script><!--<script>")
	if err := doc.Body().SetTextContent("text"); err != nil {
		t.Fatal(err)
	}
	if got := parse(t, doc.HTML()).Body().TextContent(); got != "text" {
		t.Errorf("the body of %q holds %q", doc.HTML(), got)
	}
}

func TestEncodingDeclaration(t *testing.T) {
	const tree = "\xB3\xAA\xB9\xAB" // 나무 in EUC-KR
	late := "<!--" + strings.Repeat("x", 2000) + "-->"
	for _, c := range []struct{ name, markup, label, head, body string }{
		{"charset", "<meta charset=euc-kr>" + tree, "", `<meta charset="utf-8">`, "나무"},
		{"pragma", `<meta content="text/html;charset=euc-kr" http-equiv=Content-Type>` + tree, "",
			`<meta content="text/html; charset=utf-8" http-equiv="Content-Type">`, "나무"},
		{"late and twice", "<head>" + late + "<meta charset=euc-kr><meta charset=big5>" + tree, "",
			late + `<meta charset="utf-8"><meta charset="utf-8">`, "나무"},
		{"in the body", "<p><meta charset=euc-kr>" + tree, "", `<meta charset="utf-8">`, `<p><meta charset="utf-8">나무</p>`},
		{"overruled", "<meta charset=euc-kr>나무", "utf-8", `<meta charset="utf-8">`, "나무"},
		{"right already", "<meta charset=UTF8>나무", "", `<meta charset="UTF8">`, "나무"},
		{"not a declaration", `<meta name=a content="charset=big5">나무`, "", `<meta name="a" content="charset=big5">`, "나무"},
		{"none, from the caller", "<title></title>" + tree, "euc-kr", `<meta charset="utf-8"><title></title>`, "나무"},
		{"none, in UTF-8", "나무", "", "", "나무"},
		{"none, in ASCII", "&copy;&nbsp;&eacute;", "", "", "&#169;&nbsp;&#233;"},
		{"none, and no reference will do", "<p><!--\xE9-->\xE9", "", `<meta charset="utf-8">`, "<p><!--é-->é</p>"},
		{"a look-alike", `<script>"<meta charset=big5>"</script>나무`, "utf-8",
			`<meta charset="utf-8"><script>"<meta charset=big5>"</script>`, "나무"},
	} {
		var opts []namu.Option
		if c.label != "" {
			opts = append(opts, namu.Encoding(c.label))
		}
		doc := parse(t, c.markup, opts...)
		if got, want := doc.HTML(), "<html><head>"+c.head+"</head><body>"+c.body+"</body></html>"; got != want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, want)
		}
		if got, want := parse(t, doc.HTML()).Body().TextContent(), doc.Body().TextContent(); got != want {
			t.Errorf("%s: %q reads back as %q", c.name, want, got)
		}
	}
}
