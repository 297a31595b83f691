package nethtml_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/nethtml"
)

func ExampleParse() {
	root, err := nethtml.Parse(strings.NewReader(`<a href=/pine>Pine</a>`))
	if err != nil {
		log.Fatal(err)
	}
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && n.Data == "a" {
			fmt.Println(n.Attr[0].Val, n.FirstChild.Data)
		}
	}
	// Output: /pine Pine
}

func ExampleFromNode() {
	root, err := html.Parse(strings.NewReader(`<ul><li>Pine<li><b>Birch</b></ul>`))
	if err != nil {
		log.Fatal(err)
	}
	doc, err := nethtml.FromNode(root)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Root().Query(namu.MustCompile("li:has(> b)")).OuterHTML())
	// Output: <li><b>Birch</b></li>
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// describe shows every field of a tree, and checks the links.
func describe(t *testing.T, n *html.Node) string {
	s := fmt.Sprintf("(%d %q %q %q %q", n.Type, n.DataAtom, n.Namespace, n.Data, n.Attr)
	var last *html.Node
	for child := range n.ChildNodes() {
		if child.Parent != n || child.PrevSibling != last {
			t.Errorf("%q is badly linked", child.Data)
		}
		s, last = s+describe(t, child), child
	}
	if n.LastChild != last {
		t.Errorf("%q has the wrong last child", n.Data)
	}
	return s + ")"
}

func render(n *html.Node) string {
	var out strings.Builder
	must(0, html.Render(&out, n))
	return out.String()
}

var pages = []string{
	"",
	`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd"><!--a--><title>&lt;</title><p id=1 class=x>나무<br><my-tag =a b<c>`,
	`<!DOCTYPE html><svg xmlns=s xmlns:xlink=l viewbox=0><a xlink:href=b xml:lang=ko /><foreignobject><p xlink:href=c></p></foreignobject></svg><math><mi>x`,
	`<template a=b><tr><td><template>c</template></td></tr></template><noscript><link></noscript><p><b id=1>d<p>e`,
	`<table>a<tr><td>b</table><isindex><script>a<b</script><script><!--<script>`,
	`<meta charset=euc-kr>나무, converted already`,
}

func TestSameNodesAsHTMLParse(t *testing.T) {
	for _, page := range pages {
		want := must(html.Parse(strings.NewReader(page)))
		if got := must(nethtml.Parse(strings.NewReader(page))); describe(t, got) != describe(t, want) {
			t.Errorf("%s:\n got %s\nwant %s", page, describe(t, got), describe(t, want))
		}
		doc, direct := must(nethtml.FromNode(want)), must(namu.ParseString(page, namu.Scripting()))
		if doc.HTML() != direct.HTML() || doc.Mode() != direct.Mode() || describe(t, nethtml.ToNode(doc.Root())) != describe(t, want) {
			t.Errorf("%s comes over as %s in %v mode", page, doc.HTML(), doc.Mode())
		}
	}
}

func TestEncodings(t *testing.T) {
	text := func(n *html.Node) string { return n.LastChild.LastChild.LastChild.Data }
	for _, c := range []struct {
		page string
		opts []namu.Option
		want string
	}{
		{"<meta charset=euc-kr>\xB3\xAA\xB9\xAB", nil, "나무"},
		{"\xB3\xAA\xB9\xAB", []namu.Option{namu.ContentType("text/html; charset=euc-kr")}, "나무"},
		{"<meta charset=euc-kr>나무", []namu.Option{namu.ContentType("text/html")}, "나무"},
		{"<meta charset=iso-2022-jp>\x1B$BLZ\x1B(B", nil, "木"},
		{"\uFEFF나무", nil, "나무"},
		{"나\xEB\xAC", nil, "나\uFFFD"},
		{"caf\xE9", nil, "café"},
		{"é", []namu.Option{namu.Encoding("latin1")}, "Ã©"},
	} {
		if got := must(nethtml.ParseWith(text, strings.NewReader(c.page), c.opts...)); got != c.want {
			t.Errorf("%q: got %q, want %q", c.page, got, c.want)
		}
	}
	broken := errors.New("broken")
	if _, err := nethtml.ParseWith(text, iotest.ErrReader(broken)); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestWhatHasNoNodeThere(t *testing.T) {
	const markup = `<div><template shadowrootmode=open shadowrootclonable>a</template><?b c?><noscript>&lt;/noscript></noscript></div>`
	const want = `<div><template shadowrootmode="open" shadowrootclonable="">a</template><!--?b c?--><noscript>&lt;/noscript></noscript></div>`
	doc := must(namu.ParseString(markup+"<p>", namu.ShadowRoots()))
	div := nethtml.ToNode(doc.Body().FirstChild())
	if got := render(div); got != want || div.Parent != nil || div.NextSibling != nil {
		t.Errorf("got %s", got)
	}
	if got := render(nethtml.ToNode(must(namu.ParseFragment("a<b>")).Root())); got != "a<b></b>" {
		t.Errorf("a fragment: got %s", got)
	}
	if nethtml.ToNode(namu.Node{}) != nil {
		t.Error("the zero Node is not nil")
	}
}

func TestAttributesDoNotOverlap(t *testing.T) {
	root := nethtml.ToNode(must(namu.ParseFragment("<a b></a><a c></a>")).Root())
	root.FirstChild.Attr = append(root.FirstChild.Attr, html.Attribute{Key: "d"})
	if got := render(root); got != `<a b="" d=""></a><a c=""></a>` {
		t.Errorf("got %s", got)
	}
}

func TestHandMadeNodes(t *testing.T) {
	node := func(kind html.NodeType, data string, children ...*html.Node) *html.Node {
		n := &html.Node{Type: kind, Data: data}
		for _, child := range children {
			n.AppendChild(child)
		}
		return n
	}
	text := func(data string) *html.Node { return node(html.TextNode, data) }
	for n, want := range map[*html.Node]error{
		nil:                                     namu.ErrKind,
		node(html.RawNode, "<b>"):               namu.ErrKind,
		node(html.ElementNode, "a b"):           namu.ErrName,
		node(html.ElementNode, "br", text("a")): namu.ErrHierarchy,
		node(html.TextNode, "a", text("b")):     namu.ErrHierarchy,
		node(html.ElementNode, "style", text("</sty"), text("le>")):             namu.ErrBreakout,
		node(html.ElementNode, "title", node(html.CommentNode, "</title>")):     namu.ErrBreakout,
		{Type: html.ElementNode, Data: "a", Attr: []html.Attribute{{Key: ">"}}}: namu.ErrName,
	} {
		if _, err := nethtml.FromNode(n); !errors.Is(err, want) {
			t.Errorf("%+v: got %v, want %v", n, err, want)
		}
	}

	p := node(html.ElementNode, "P", text("\xFF"), node(html.CommentNode, "-->"))
	p.Attr = []html.Attribute{{Key: "a", Val: "1"}, {Key: "A", Val: "2"}}
	node(html.ElementNode, "div", p, text("a sibling"))
	if got, want := must(nethtml.FromNode(p)).HTML(), "<p a=\"1\">\uFFFD<!----&gt;--></p>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDeepTree(t *testing.T) {
	const depth = 100_000
	root := must(nethtml.Parse(strings.NewReader(strings.Repeat("<div>", depth))))
	if got := len(slices.Collect(must(nethtml.FromNode(root)).Body().Descendants())); got != depth {
		t.Errorf("%d elements came back", got)
	}
}

func TestAStrayByteDoesNotGarbleAnUndeclaredPage(t *testing.T) {
	for page, want := range map[string]string{
		"<p>café \xff 나무":                          "café \uFFFD 나무",
		"<p>caf\xe9 cr\xe8me":                      "café crème",
		"<meta charset=latin1><p>caf\xe9 \xc3\xa9": "café Ã©",
	} {
		root, err := nethtml.Parse(strings.NewReader(page))
		if err != nil {
			t.Fatal(err)
		}
		if got := root.LastChild.LastChild.FirstChild.FirstChild.Data; got != want {
			t.Errorf("%q: got %q, want %q", page, got, want)
		}
	}
}

func TestHooksRunOnceOnAPageThatWasConverted(t *testing.T) {
	var closed []string
	root, err := nethtml.Parse(strings.NewReader("<meta charset=euc-kr><p>나무는 숲에서 자란다"), namu.OnClose(func(n namu.Node) error {
		closed = append(closed, n.Name())
		return nil
	}))
	if err != nil {
		t.Fatal(err)
	}
	if text := root.LastChild.LastChild.LastChild.FirstChild.Data; text != "나무는 숲에서 자란다" || strings.Join(closed, " ") != "meta head p body html" {
		t.Errorf("got %q after %q", text, closed)
	}
}
