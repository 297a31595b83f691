package namu_test

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/namu-html/namu"
)

func selectorPage(tb testing.TB, markup string) *namu.Document {
	tb.Helper()
	doc, err := namu.ParseString(markup)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func idsOf(nodes iter.Seq[namu.Node]) string {
	var ids []string
	for n := range nodes {
		ids = append(ids, n.Attr("id"))
	}
	return strings.Join(ids, " ")
}

func TestSelectors(t *testing.T) {
	const doctype = "<!DOCTYPE html>"
	for markup, cases := range map[string]map[string]string{
		doctype + `<ul id=u><li id=a class=x>A<li id=b><b id=c>B</b><!----><li id=d class="y x"><i id=e><b id=f></b></i></ul><p id=g>`: {
			"ul > li + li": "b d", "#a ~ *": "b d", "ul b": "c f", "p, li.x, .x": "a d g", "li:has(> b)": "b", "li:has(b)": "b d",
			"li:has(+ .y)": "b", "ul:has(ul b)": "", ":has(~ p)": "u", "li:not(.x, :first-child)": "b", ":is(i, li) > :where(b)": "c f",
			"li:nth-child(2 of .x)": "d", "li:NTH-LAST-CHILD( -N + 2 )": "b d", "li:nth-child(+3)": "d", "li:nth-child(3n-1)": "b", "li:nth-child(\\6e- 2)": "a b d", "li:nth-child(2n +3)": "d", "li:nth-of-type(0n-1)": "",
			"ul :only-child": "c e f", "body :empty": "f g", "li:haschild(b)": "b", "li[class!=x]": "b d", ":is()": "",
			"li::before, li:hover": "", "ul/**/>/**/li/**/.y": "d", "li:not(.x": "b", "li:nth-child(99999999999999999999)": "",
		},
		doctype + `<p id=1a class="md:flex w-1/2 😀"><p id=é title='a"b'><p id=n title="a` + "\n" + `b">`: {
			`#\31 a`: "1a", `.md\:flex.w-1\/2`: "1a", `.\1F600`: "1a", `#\0000e9`: "é", `[title="a\"b"]`: "é", `[title='a\a b']`: "n",
			"[title='a\"\\\nb']": "é", `\70#n`: "n", `#\0`: "", `#\110000`: "",
		},
		doctype + `<P ID=a CLASS=Big TYPE=Disc data-K=Val><svg id=s viewBox=1 type=A><linearGradient id=g /><a id=l xlink:href=x /></svg><o:p id=o>`: {
			"P": "a", ".big, #A": "", "[type=disc]": "a", "[type=disc s]": "", "[DATA-k=val]": "", "[data-k=val I]": "a",
			"linearGradient": "g", "lineargradient, SVG, [viewbox]": "", "[viewBox]": "s", "[type=a]": "", "[href]": "", "[*|href=x]": "l",
			"*|a": "l", "|a": "", `o\:p`: "o", ":any-link": "l", `[data-k#=^V[a-z]+$]`: "a",
		},
		`<p id=a class=Big>`: {".bIG#A": "a", "[class=big], [id=A]": ""},
		doctype + `<p id=a>Total <b id=b>É1</b>2<p id=c>(x]`: {
			`p:contains("total é12")`: "a", `p:containsOwn("total 2")`: "a", `body :contains(é1)`: "a b", `p:matches(^T.*\d\d$)`: "a",
			`p:matches(total)`: "", `:matchesOwn(\(x[]])`: "c", `p:matches((?i)TOTAL|[[:digit:])]z)`: "a",
		},
		doctype + `<meta http-equiv=Content-Language content=ko><p id=a><p id=b lang=de-Latn-CH><p id=c lang=""><svg id=d lang=fr xml:lang=en>`: {
			"p:lang(ko)": "a", ":lang(DE-ch)": "b", `:lang("*-CH", en)`: "b d", ":lang(d), :lang(fr)": "", `:lang("")`: "c",
		},
		doctype + `<div id=a dir=RTL><i id=b dir=up></i><input id=c type=tel><bdi id=d>1</bdi></div>` +
			`<p id=e dir=auto>1<bdi id=f>x</bdi>א</p><input id=g dir=auto value=ع>`: {
			":dir(rtl)": "a b e g", "body :dir(ltr)": "c d f",
		},
		doctype + `<fieldset id=a disabled><legend><input id=b></legend><legend><input id=c></legend></fieldset>` +
			`<select id=d><optgroup id=e disabled><div><option id=f></div></optgroup><option id=g></select><select id=h disabled><option id=i></select>`: {
			":disabled": "a c e f h i", ":enabled": "b d g", ":checked": "g i", ":input": "b c d h",
		},
		doctype + `<form id=f><input id=a type=radio name=r checked><input id=b type=radio name=s><button id=c></button><input id=d type=submit></form>` +
			`<input id=e type=radio name=r checked><input id=g type=radio name=r form=f checked><input id=h checked><progress id=i></progress>` +
			`<select><option id=j selected><option id=k selected></select><select multiple><option id=l selected><option id=m selected></select>` +
			`<select size=2><option></select>`: {
			":checked": "e g k l m", ":default": "a c e g j k l m", ":indeterminate": "b i",
		},
		doctype + `<input id=a required placeholder=x><input id=b type=number placeholder=x value=one readonly><input id=c type=range required>` +
			`<textarea id=d placeholder=x>y</textarea><div id=e contenteditable><i id=f></i><i id=g contenteditable=false></i></div>`: {
			":required": "a", "[placeholder]:optional": "b d", ":read-write": "a d e f", "body :read-only": "b c g", ":placeholder-shown": "a b",
		},
		doctype + `<h1 id=a></h1><h3 id=b></h3><details id=c open></details><p id=d open></p><x-y id=e></x-y><video id=f muted></video><a id=g href></a><a></a>`: {
			":heading": "a b", ":heading(2, 3, 99)": "b", ":open": "c", ":not(:defined)": "e", ":paused:muted": "f", ":link": "g",
		},
	} {
		doc := selectorPage(t, markup)
		for css, want := range cases {
			s, err := namu.Compile(css)
			if err != nil {
				t.Error(err)
			} else if got := idsOf(doc.Root().QueryAll(s)); got != want {
				t.Errorf("%s: got %q, want %q", css, got, want)
			}
		}
	}
}

func TestSelectorErrors(t *testing.T) {
	// The ‸ stands before the offending character.
	for marked, reason := range map[string]string{
		"‸": "expected a selector, found the end", "a,‸": "expected a selector", "é >‸> b": `found ">"`, "a‸)": `found ")"`,
		"‸> a": ":scope >", "‸//a[1]": "XPath", "a‸:frist-child": "unknown pseudo-class", ":is(a, ‸:nope)": "unknown pseudo-class",
		"a‸::text": "not CSS", "a‸:eq(1)": "jQuery", "‸:valid": "not supported", "#‸1": `[id="..."]`, ".‸ a": "a class name",
		"[href=‸/a]": "quoted string", "[href=a‸.b]": "needs quotes", "[a‸:b]": "an operator", "[‸xlink|href]": "not declared",
		":nth-child(2n+‸)": "a position", ":nth-child(2 ‸n)": `")"`, ":nth-child(‸1.5)": "a position", ":nth-child(‸+ n)": "a position", ".‸5": "a digit", ":nth-child(‸2of a)": "a position", ":nth-of-type(1 ‸of a)": `")"`,
		":not(‸)": "a selector", ":has(a >‸)": "a selector", ":not(‸::after)": "parentheses", "a::after ‸b": "must come last",
		"::after‸#a": "must come last", "::after‸[a]": "must come last", strings.Repeat(":link", 1024) + "‸:link": "more than 1024",
		":dir(‸up)": "rtl", ":matches(a‸**)": "bad regular expression", ":matches(‸(a)": "never closed", "[a='‸\n']": "line break",
		"a‸\xff": "UTF-8", "[a]‸b": "a combinator",
		strings.Repeat(":is(", 32) + "‸:is(a": "nested more than 32", strings.Repeat("a ", 1025) + "‸a": "more than 1024",
	} {
		before, after, _ := strings.Cut(marked, "‸")
		_, err := namu.Compile(before + after)
		if bad, ok := errors.AsType[*namu.SelectorError](err); !ok || bad.Offset != len(before) || !strings.Contains(bad.Reason, reason) {
			t.Errorf("%.40q: got %v, want %q at byte %d", marked, err, reason, len(before))
		}
	}
}

func TestQueryScope(t *testing.T) {
	doc := selectorPage(t, `<html id=h><ul id=u><li id=a><ul id=v><li id=b></ul></ul><template id=t><li id=c><ul><li id=d></template><li id=e>`)
	list, content := doc.Root().Query(namu.MustCompile("#u")), doc.Root().Query(namu.MustCompile("#t")).Content()
	for _, c := range []struct {
		from      namu.Node
		css, want string
	}{
		{list, "body li", "a b"}, {list, "ul", "v"}, {list, ":scope > li", "a"}, {list, ":scope", ""},
		{doc.Root(), ":scope", "h"}, {doc.Root(), "li", "a b e"},
		{content, ":scope > li", "c"}, {content, "template li, :root", ""}, {list.Clone(), "body li, ul ul", "v"}, {namu.Node{}, "*", ""},
	} {
		if got := idsOf(c.from.QueryAll(namu.MustCompile(c.css))); got != c.want {
			t.Errorf("%s from #%s: got %q, want %q", c.css, c.from.Attr("id"), got, c.want)
		}
	}
	if anything := namu.MustCompile("*"); doc.Root().Matches(anything) || !(namu.Node{}).Closest(anything).IsZero() {
		t.Error("a node that is no element matches")
	}
}

func TestTarget(t *testing.T) {
	doc := selectorPage(t, `<a id=1 name=x></a><p id=x><a id=2 name="é"></a><p id=x>`)
	for fragment, want := range map[string]string{"x": "x", "%C3%A9": "2", "y": "", "": ""} {
		if got := idsOf(doc.Root().QueryAll(namu.MustCompile(":target").WithTarget(fragment))); got != want {
			t.Errorf("#%s: got %q, want %q", fragment, got, want)
		}
	}
}

func numberedList(tb testing.TB, items int) *namu.Document {
	var markup strings.Builder
	for i := range items {
		fmt.Fprintf(&markup, "<li id=%d><a class=more data-n=%[1]d>item</a>", i+1)
	}
	return selectorPage(tb, "<ul>"+markup.String())
}

func TestQueryAllIsASnapshot(t *testing.T) {
	root, even := numberedList(t, 100).Root(), namu.MustCompile("li:nth-child(2n)")
	for range 5 {
		for item := range root.QueryAll(even) {
			item.Remove()
		}
	}
	if got := idsOf(root.QueryAll(namu.MustCompile("li"))); got != "1 33 65 97" {
		t.Errorf("left %q", got)
	}
}

func TestSmallQueriesDoNotAllocate(t *testing.T) {
	item := numberedList(t, 5).Root().Query(namu.MustCompile("li:last-child"))
	s := namu.MustCompile("ul > li:nth-child(odd):has(a) .more[data-n]")
	found := 0
	allocations := testing.AllocsPerRun(10, func() {
		for link := range item.QueryAll(s) {
			if short, _ := item.QuerySelector("a"); link.Matches(s) && link.Closest(s) == item.Query(s) && short == link {
				found++
			}
		}
	})
	if allocations != 0 || found == 0 {
		t.Errorf("%v allocations, %d found", allocations, found)
	}
}

func TestConcurrentQueries(t *testing.T) {
	const css = `li:nth-child(3n):contains("item") ~ li:has(> a)`
	docs, s := []*namu.Document{numberedList(t, 200), numberedList(t, 300)}, namu.MustCompile(css)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			for round := range 20 {
				which := (i + round) % 2
				got := slices.Collect(docs[which].Root().QueryAll(s))
				if short, _ := docs[which].Root().QuerySelectorAll(css); len(got) != 197+100*which || !slices.Equal(got, short) {
					t.Errorf("%d and %d matches in document %d", len(got), len(short), which)
				}
			}
		})
	}
	group.Wait()
}

func TestSpecificity(t *testing.T) {
	for css, want := range map[string]string{
		"*": "(0,0,0)", "ul > li + li": "(0,0,3)", "a#b.c[d]:hover": "(1,3,1)", "a::before": "(0,0,2)", "a:before": "(0,0,2)",
		":is(a, #b) c": "(1,0,1)", ":where(#a) b": "(0,0,1)", ":not(.a, b)": "(0,1,0)", "a:has(> #b)": "(1,0,1)",
		":nth-child(2 of .a, #b)": "(1,1,0)", ":only-child": "(0,1,0)", "[a!=b][c^='']": "(0,2,0)", "a, .b": "(0,1,0)",
	} {
		if got := namu.MustCompile(css).Specificity(); got.String() != want {
			t.Errorf("%s: got %v, want %s", css, got, want)
		}
	}
	if (namu.Specificity{Classes: 1}).Compare(namu.Specificity{Types: 99}) != 1 {
		t.Error("a class does not outweigh many types")
	}
}
