package namu

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"
)

func mustParse(tb testing.TB, page string, opts ...Option) *Document {
	tb.Helper()
	doc, err := ParseString(page, opts...)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func spelled(nodes iter.Seq[Node]) string {
	var words []string
	for n := range nodes {
		words = append(words, n.Name()+n.Data()+n.Attr("id"))
	}
	return strings.Join(words, " ")
}

func TestDeepWalkAndQuery(t *testing.T) {
	body := mustParse(t, "<i id=1></i><template><i id=2></i><template><i id=3></i></template>a</template>"+
		"<div><i id=5></i><template shadowrootmode=closed><i id=4></i></template></div>", ShadowRoots()).Body()
	if got, want := spelled(body.DeepDescendants()), "i1 template i2 template i3 a div i4 i5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for css, want := range map[string]string{"i": "i1 i2 i3 i4 i5", "div i": "i5", "template i": "", "i + template": "template template"} {
		if got := spelled(body.DeepQueryAll(MustCompile(css))); got != want {
			t.Errorf("%s: got %q, want %q", css, got, want)
		}
	}
	if got := spelled(body.LastChild().DeepQueryAll(MustCompile("i"))); got != "i4 i5" {
		t.Errorf("from a host: got %q", got)
	}
}

func TestLoopsLeaveTemplateContentsUnseen(t *testing.T) {
	for name, change := range map[string]func(Node) error{"Unwrap": Node.Unwrap, "Rename": func(n Node) error { return n.Rename("span") }} {
		doc := mustParse(t, "<p>a<template><script>b()</script></template>")
		for n := range doc.Body().Descendants() {
			_ = change(n)
		}
		if got := doc.Body().TextContent(); got != "a" {
			t.Errorf("%s: the page's text is %q", name, got)
		}
	}
}

func TestIsEqualNode(t *testing.T) {
	const page = `<!DOCTYPE a PUBLIC "b"><x-y c=d e=f>g<!--h--><?i j?><b><i></i></b><u></u><svg xlink:href=k></svg><template>l`
	root := mustParse(t, page).Root()
	for change, want := range map[[2]string]bool{
		{"", ""}: true, {"c=d e=f", "E='f' c=d"}: true, {">l", ">m"}: true,
		{`"b"`, `"z"`}: false, {"x-y", "x-z"}: false, {"c=d", "c=z"}: false, {"c=d", "z=d"}: false, {"c=d", ""}: false,
		{">g", ">z"}: false, {"<!--h-->", "h"}: false, {"?i", "?z"}: false, {"xlink:", ""}: false, {"<template>l", ""}: false,
		{"<b><i></i></b>", "<b></b><i></i>"}: false, {"</b><u></u>", "<u></u></b>"}: false,
	} {
		other := mustParse(t, strings.Replace(page, change[0], change[1], 1)).Root()
		if root.IsEqualNode(other) != want || other.IsEqualNode(root) != want {
			t.Errorf("%q: want %v", change, want)
		}
	}
	if root.IsEqualNode(Node{}) || (Node{}).IsEqualNode(Node{}) {
		t.Error("the zero Node equals something")
	}
}

func TestPrinting(t *testing.T) {
	const page = "<p>a</p>"
	plain, placed := mustParse(t, page).Body().FirstChild(), mustParse(t, page, Positions()).Body().FirstChild()
	got := fmt.Sprintln(plain, placed.Span(), plain.Span().Start, plain.Span())
	if !strings.HasPrefix(got, "<p>a</p> 1:1-1:9 (no position) (no span") {
		t.Errorf("got %s", got)
	}
}

func TestTextInNoscriptStaysText(t *testing.T) {
	const text = "<img src=x onerror=y>"
	img := MustCompile("img")
	for name, change := range map[string]func(noscript Node) error{
		"SetTextContent": func(n Node) error { return n.SetTextContent(text) },
		"SetData":        func(n Node) error { return n.FirstChild().SetData(text) },
		"AppendChild":    func(n Node) error { return n.AppendChild(n.Document().CreateTextNode(text)) },
		"in two pieces": func(n Node) error {
			return errors.Join(n.SetTextContent(text[:1]), n.AppendChild(n.Document().CreateTextNode(text[1:])))
		},
		"Rename": func(n Node) error {
			return errors.Join(n.Parent().SetTextContent(text), n.Document().Body().FirstChild().Rename("noscript"))
		},
		"Import": func(n Node) error {
			other := mustParse(t, "<p><noscript>&lt;"+text[1:]).Body().FirstChild()
			twin, err := n.Document().Import(other)
			return errors.Join(err, n.After(twin))
		},
	} {
		for scripting, opts := range map[bool][]Option{false: nil, true: {Scripting()}} {
			doc := mustParse(t, "<div><noscript>a</noscript></div>", opts...)
			if err := change(doc.Body().FirstChild().FirstChild()); errors.Is(err, ErrBreakout) != scripting {
				t.Errorf("%s, scripting %v: got %v", name, scripting, err)
			}
			for _, back := range []*Document{mustParse(t, doc.HTML()), mustParse(t, doc.HTML(), Scripting())} {
				if !back.Root().Query(img).IsZero() {
					t.Errorf("%s, scripting %v: %s has an image", name, scripting, doc.HTML())
				}
			}
		}
	}
	noscript := mustParse(t, "<p><noscript>", Scripting()).Body().FirstChild().FirstChild()
	if err := noscript.SetInnerHTML(text); err != nil || noscript.InnerHTML() != text {
		t.Errorf("markup was refused: %v", err)
	}
}

func TestDescendantsMissATemplateThatWasNeverInserted(t *testing.T) {
	doc, err := ParseString(`<!DOCTYPE html>a<?marker name="b">c<template for=b>`)
	if err != nil {
		t.Fatal(err)
	}
	for n := range doc.Root().Descendants() {
		if n.Parent().IsZero() {
			t.Errorf("%s is not in the tree", n)
		}
	}
}
