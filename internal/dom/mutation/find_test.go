package mutation_test

import (
	"iter"
	"slices"
	"testing"

	"github.com/namu-html/namu"
)

func ids(nodes iter.Seq[node]) (s string) {
	for n := range nodes {
		s += n.Attr("id")
	}
	return s
}

// bothWays runs a test on a tree as parsed, and on one whose nodes have been moved.
func bothWays(t *testing.T, body string, test func(page)) {
	t.Helper()
	test(newPage(body))
	moved := newPage(body)
	must(0, moved.DocumentElement().AppendChild(moved.Body()))
	test(moved)
}

func TestLookups(t *testing.T) {
	const body = `<div id=1 class="a b"><P id=2 class="b	A"></P><svg id=3><clipPath id=4 class=a /></svg></div>` +
		`<p id=2></p><template id=5><p id=6 class=a></template><br id="">`
	bothWays(t, body, func(p page) {
		root, div := p.Root(), p.get("div")
		for i, c := range [][2]string{
			{ids(root.ElementsByTagName("P")), "22"},
			{ids(root.ElementsByTagName("clipPath")), "4"},
			{ids(root.ElementsByTagName("clippath")), ""},
			{ids(root.ElementsByTagName("no-such")), ""},
			{ids(div.ElementsByTagName("*")), "234"},
			{ids(root.ElementsByClassName("a")), "14"},
			{ids(root.ElementsByClassName(" b  a ")), "1"},
			{ids(root.ElementsByClassName(" ")), ""},
			{ids(p.get("template").Content().ElementsByClassName("a")), "6"},
			{root.ElementByID("2").Attr("class"), "b\tA"},
			{root.ElementByID("6").Name() + root.ElementByID("").Name() + div.ElementByID("1").Name() + div.ElementByID("5").Name(), ""},
		} {
			if c[0] != c[1] {
				t.Errorf("number %d: got %q, want %q", i+1, c[0], c[1])
			}
		}
	})
	quirks := must(namu.ParseString(body)).Root()
	if got := ids(quirks.ElementsByClassName("a")); got != "124" || quirks.ElementByID("2").HasClass("a") {
		t.Errorf("in quirks mode: got %q", got)
	}
}

func TestReadingAttributes(t *testing.T) {
	p := newPage(`<svg xlink:href=a class="b c b"></svg><p xlink:href=d>`)
	svg, html := p.get("svg"), p.get("p")
	if svg.AttrNS(namu.XLinkNamespace, "href") != "a" || svg.AttrNamespace("xlink:href") != namu.XLinkNamespace || svg.AttrNS("urn:x", "class") != "" {
		t.Error("wrong namespace in SVG")
	}
	if _, ok := html.LookupAttrNS(namu.XLinkNamespace, "href"); ok || html.AttrNS("", "xlink:href") != "d" {
		t.Error("wrong namespace in HTML")
	}
	if got := svg.Classes(); !slices.Equal(got, []string{"b", "c"}) {
		t.Errorf("classes %q", got)
	}
}

func TestIteratorsAreSnapshots(t *testing.T) {
	const body = "<p id=1 class=a><b id=2 class=a></b></p><p id=3 class=a></p><p id=4 class=a></p>"
	iterators := []struct {
		want  string
		nodes func(node) iter.Seq[node]
	}{
		{"1234", node.Descendants},
		{"134", node.ChildNodes},
		{"134", node.Children},
		{"134", func(n node) iter.Seq[node] { return n.ElementsByTagName("p") }},
		{"1234", func(n node) iter.Seq[node] { return n.ElementsByClassName("a") }},
		{"1234", func(n node) iter.Seq[node] { return n.QueryAll(namu.MustCompile(".a")) }},
	}
	for name, change := range map[string]func(node){
		"remove":          node.Remove,
		"remove the next": func(n node) { n.NextSibling().Remove() },
		"unwrap":          func(n node) { must(0, n.Unwrap()) },
		"duplicate":       func(n node) { must(0, n.After(n.Clone())) },
		"move to the end": func(n node) { must(0, n.Document().Body().AppendChild(n)) },
		"unmatch":         func(n node) { n.Document().Body().LastChild().RemoveAttr("class") },
	} {
		for i, iterator := range iterators {
			bothWays(t, body, func(p page) {
				got := ""
				for n := range iterator.nodes(p.Body()) {
					got += n.Attr("id")
					change(n)
				}
				if got != iterator.want {
					t.Errorf("%s in iterator %d: got %s, want %s", name, i+1, got, iterator.want)
				}
			})
		}
	}
}

func TestRemovingEachAttribute(t *testing.T) {
	for _, changedBefore := range []bool{false, true} {
		p := newPage("<p a b c d>").get("p")
		if changedBefore {
			must(0, p.SetAttr("a", "1"))
		}
		for name := range p.Attrs() {
			p.RemoveAttr(name)
		}
		if got := p.OuterHTML(); got != "<p></p>" {
			t.Errorf("got %s", got)
		}
	}
}
