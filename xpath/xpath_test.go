package xpath_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"sync"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/xpath"
)

func Example() {
	doc, err := namu.ParseString(`<ul><li><a href=/oak>Oak</a> 30 m<li><a href=/yew>Yew</a> 20 m</ul>`)
	if err != nil {
		log.Fatal(err)
	}
	for _, expr := range []string{`//a/@href`, `//li[a="Yew"]`, `count(//li)`} {
		texts, err := xpath.MustCompile(expr).Strings(doc.Root())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q\n", texts)
	}
	// Output:
	// ["/oak" "/yew"]
	// ["Yew 20 m"]
	// ["2"]
}

const page = `<!DOCTYPE html><?pi x?><ul id=u><li id=a>one<?pi y?><li id=b class=x>two<!--note--><li id=c>three</ul>` +
	`<svg><linearGradient id=g /><use xlink:href=#g /></svg><o:p id=o></o:p><template><li id=t></template>`

func parse(t *testing.T, markup string) namu.Node {
	t.Helper()
	doc, err := namu.ParseString(markup)
	if err != nil {
		t.Fatal(err)
	}
	return doc.Root()
}

func check(t *testing.T, from namu.Node, cases map[string]string) {
	t.Helper()
	for expr, want := range cases {
		if got, err := xpath.MustCompile(expr).Strings(from); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v, want %q", expr, got, err, want)
		}
	}
}

func TestStrings(t *testing.T) {
	root := parse(t, page)
	check(t, root, map[string]string{
		`//li/@id`: "a b c", `//li[last()]/preceding-sibling::li`: "one two", `//li[3] | //li | //li[1]`: "one two three",
		`//li[3] | //li[1] = "one"`: "true", `"one" = //li[3] | //li[2]`: "false", `//li[. = "|"] | //li[2]/@id`: "b",
		`//li/../@id`: "u", `//li[2]/@*`: "b x", `//@class/..`: "two", `//comment()`: "note", `//li[1]/node()`: "one", `count(/node())`: "1",
		`//linearGradient/@id`: "g", `//use/@xlink:href`: "#g", `//o:p/@id`: "o", `//p`: "", `namespace-uri(//svg)`: namu.SVGNamespace,
		`1 div 4`: "0.25", `-1 div 0`: "-Infinity", `-0`: "0", `//li = "two"`: "true", `concat("(", ']"')`: `(]"`,
	})
	check(t, root.Query(namu.MustCompile("#b")), map[string]string{`.`: "two", `.//li`: "", `//li[1]`: "one", `following-sibling::*`: "three"})
	check(t, namu.Node{}, map[string]string{`//li`: ""})
}

func TestPositionsInAGroupFollowTreeOrder(t *testing.T) {
	check(t, parse(t, `<div id=d><p>1</p><div><p>2</p></div><p id=p>3</p></div>`), map[string]string{
		`(//div/p)[2]`: "2", `(//div/p) [last()]`: "3", `(//p[@id]/ancestor-or-self::*[@id])[1]/@id`: "d",
		`//div[p and (.//div/p | p)[2] = 2]/@id`: "d", `count((//div/p)[position() > 1]/text()[1])`: "2",
	})
}

func TestOrderInAChangedTree(t *testing.T) {
	root := parse(t, page)
	first := root.Query(namu.MustCompile("#a"))
	if err := first.Parent().AppendChild(first); err != nil {
		t.Fatal(err)
	}
	check(t, root, map[string]string{`//li/@id`: "b c a"})
	check(t, first, map[string]string{`../li`: "two three one", `//li/@* | //@id`: "u b x c a g o"})
}

func TestQuery(t *testing.T) {
	root := parse(t, page)
	if nodes, err := xpath.MustCompile(`//li/@*`).QueryAll(root); len(nodes) != 3 || err != nil {
		t.Errorf("the attributes stand for %d elements, %v", len(nodes), err)
	}
	if n, err := xpath.MustCompile(`//li[3]/preceding::li`).Query(root); n.Attr("id") != "a" || err != nil {
		t.Errorf("the first is #%s, %v", n.Attr("id"), err)
	}
	if _, err := xpath.MustCompile(`count(//li)`).Query(root); err == nil {
		t.Error("a number passes for a node")
	}
}

func TestErrors(t *testing.T) {
	for expr, want := range map[string]string{
		"": "empty", "//a[": "[ at column 4 is never closed", "//a) | (//b": ") at column 4 closes nothing", `//a[@b="c]`: `" at column 8`,
		"//a b": "unexpected text", "//a\x00b": "NUL", "nope()": "nope", "$x": "variable", "//processing-instruction()": "not supported",
		strings.Repeat("a/", 40_000): "longer than",
	} {
		if _, err := xpath.Compile(expr); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", expr, err, want)
		}
	}
}

func TestDeepTree(t *testing.T) {
	root := parse(t, strings.Repeat("<div>", 100_000)+"<p>x")
	check(t, root, map[string]string{`//p`: "x", `count(//p/ancestor::div)`: "100000"})
	if _, err := xpath.MustCompile(`//div[1]`).QueryAll(root); !errors.Is(err, xpath.ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}

func TestConcurrentUse(t *testing.T) {
	root, expr := parse(t, page), xpath.MustCompile(`count(//li[contains(., "t")][last()]/preceding::li) + 1`)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				if got, err := expr.Strings(root); err != nil || got[0] != "3" {
					t.Errorf("got %q, %v", got, err)
				}
			}
		})
	}
	group.Wait()
}

func TestStringIsTheSourceAsWritten(t *testing.T) {
	const source = `(//ul/li)[2]` // the engine is given another spelling
	if got := xpath.MustCompile(source).String(); got != source {
		t.Errorf("got %q", got)
	}
}
