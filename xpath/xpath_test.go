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
		`count(//div[(.//p)[1]])`: "2", `//div[p and (.//div/p | p)[2] = 2]/@id`: "d", `count((//div/p)[position() > 1]/text()[1])`: "2",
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

func TestOrderInADetachedTree(t *testing.T) {
	list := parse(t, page).Query(namu.MustCompile("ul"))
	list.Remove()
	check(t, list, map[string]string{`(//li/ancestor-or-self::*)/@id`: "u a b c", `name(/)`: "ul"})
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

func TestNames(t *testing.T) {
	check(t, parse(t, page), map[string]string{
		`//LI[@CLASS]/@Id`: "b", `//O:P/@id`: "o", `//o:*/@id`: "o", `//use/@xlink:*`: "#g", `//lineargradient`: "", `//SVG`: "",
		`name(//o:p)`: "o:p", `name(//use/@*)`: "xlink:href", `local-name(//use/@*)`: "href", `name(/)`: "", `name(//nothing)`: "",
		`namespace-uri(//use/@*)`: namu.XLinkNamespace, `//html/self::*/..//ul/@id`: "u", `count(/html)`: "1",
		`//processing-instruction()`: "x y", `//processing-instruction("pi")[. = "y"]/../@id`: "a", `//processing-instruction("p")`: "",
	})
	check(t, parse(t, `<div><div>6</div><mod>4</mod></div><svg xmlns=x a=b></svg><text>t</text>`), map[string]string{
		`//div/div div //mod`: "1.5", `//div/div mod //mod`: "2", `//div[* * 2 = 12]/mod`: "4", `//text`: "t", `1--1`: "2", `--"1"`: "1",
		`//svg/@*`: "b", `//svg/@xmlns`: "x",
	})
}

func TestAxesFromAnAttribute(t *testing.T) {
	check(t, parse(t, `<i>1</i><b id=b><i>2</i></b><i>3</i>`), map[string]string{
		`//@id/following::i`: "2 3", `//@id/preceding::i`: "1", `//@id/following-sibling::node()`: "", `//@id/ancestor::b`: "2",
		`//@id/self::node()[1]`: "b", `//@id/self::*`: "", `//@id/descendant-or-self::node()`: "b", `//@id/node()`: "",
	})
}

func TestFunctions(t *testing.T) {
	check(t, parse(t, `<p id=a xml:lang=EN-gb><i>1</i><i> 2 </i></p><p id=b>b  a</p><p id=a>late`), map[string]string{
		`substring("12345", 1.5, 2.6)`: "234", `substring("12345", 0, 3)`: "12", `substring("12345", 0 div 0, 3)`: "",
		`substring("12345", 1, 0 div 0)`: "", `substring("12345", -42, 1 div 0)`: "12345", `substring("12345", -1 div 0, 1 div 0)`: "",
		`substring("나무🌳x", 2, 2)`: "무🌳", `string-length("나🌳")`: "2", `substring("abc", 3, -1)`: "", `substring("abc", 2)`: "bc",
		`substring-before("a/b/c", "/")`: "a", `substring-before("a", "/")`: "", `substring-after("a/b/c", "/")`: "b/c", `substring-after("a", "")`: "a",
		`translate("--aaé--", "aaé-", "AB나")`: "AA나", "normalize-space(' a \t\n b\fc\u00a0 ')": "a b\fc\u00a0",
		`sum(//i)`: "3", `sum(//p)`: "NaN", `sum(//none)`: "0", `count(id(//p[2]))`: "2", `id("b  none a")/@id`: "a b", `id("a")/i[1]`: "1",
		`//i[lang("en")][1]`: "1", `//i[lang("e")]`: "", `//p[lang("en-GB")]/@id`: "a", `lang("")`: "false",
		`ends-with("ab", "b")`: "true", `lower-case("ÉA")`: "éa", `upper-case("éa")`: "ÉA", `matches("a1", "\d$")`: "true",
		`replace("a1", "(\d)", "$1st")`: "a1st", `string-join(//p/@id, "+")`: "a+b+a",
	})
}

func TestNumbers(t *testing.T) {
	check(t, parse(t, ""), map[string]string{
		`1 div 3`: "0.3333333333333333", `1000000 * 1000000 * 1000000000`: "1000000000000000000000", `1 div 10000000`: "0.0000001",
		`0 div 0`: "NaN", `.5 + 2.`: "2.5", `5 mod -2`: "1", `-5 mod 2`: "-1", `5.5 mod 2`: "1.5", `1 mod 0`: "NaN",
		`round(2.5)`: "3", `round(-2.5)`: "-2", `1 div round(-0.2)`: "-Infinity", `round(0.49999999999999994)`: "0", `round(1 div 0)`: "Infinity",
		`floor(-1.5)`: "-2", `ceiling(-1.5)`: "-1", `number(" -1.5 ")`: "-1.5", `number("1e3")`: "NaN", `number("+1")`: "NaN",
		`number("")`: "NaN", `number("-")`: "NaN", `number(".")`: "NaN", `number("1.2.3")`: "NaN", `number("0x1")`: "NaN", `number(true())`: "1",
		`"1.0" = 1`: "true", `"1.0" = "1"`: "false", `"a" = true()`: "true", `"2" < "10"`: "true", `3 > 2 > 1`: "false", `0 div 0 != 0 div 0`: "true",
	})
}

func TestErrors(t *testing.T) {
	for expr, want := range map[string]string{
		"": "empty", "//a[": "[ at column 4 is never closed", "//a) | (//b": ") at column 4 closes nothing", `//a[@b="c]`: `" at column 8`,
		"//a b": "unexpected text", "//a\x00b": "NUL", "nope()": "nope at column 1 is not a function", "$x": "variable", "namespace::*": "axis",
		"//a[@b=“c”]": `"“" at column 8`, "//a/": "end stands where a name should be", "//a[1)": ") at column 6 stands where ] should be",
		"count(1)": "needs nodes, not a number", "1 | //a": "needs nodes", "'a'/b": "needs nodes", "'a'[1]": "needs nodes",
		"contains(.)": "too few", "true(1)": "too many", "sibling::a": "not an axis", "//a/string()": "cannot be called as a step",
		"matches(., '(')": "bad pattern", "matches(., .)": "in quotes", "1e3": "unexpected text", "concat(1,)": "an expression",
		strings.Repeat("a/", 40_000): "longer than", strings.Repeat("(", 40_000): "limit of 1024",
	} {
		if _, err := xpath.Compile(expr); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", expr, err, want)
		}
	}
}

func TestDeepTree(t *testing.T) {
	root := parse(t, strings.Repeat("<div>", 100_000)+"<p>x")
	check(t, root, map[string]string{
		`//p`: "x", `count(//p/ancestor::div)`: "100000", `count(//div[1])`: "100000", `count(//div[ancestor::table])`: "0",
		`count(//div/ancestor::div[last()])`: "1", `count(//div[.//p][. = "x"])`: "100000", `count(//div/preceding::*[1])`: "1",
	})
	if _, err := xpath.MustCompile(`//div/ancestor::*[position() mod 2 = 0]`).QueryAll(root); !errors.Is(err, xpath.ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}

func FuzzExpression(f *testing.F) {
	for _, expr := range []string{`//li[(.//a)[1]][last()]/@*`, `substring(id(.), -1 div 0) != //svg/preceding::node()[2] | /`} {
		f.Add(expr)
	}
	doc, err := namu.ParseString(page)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if expr, err := xpath.Compile(source); err == nil {
			if _, err := expr.Evaluate(doc.Body()); err != nil {
				t.Error(err)
			}
		}
	})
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
