package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/xpath"
)

// browserSelectors are parted by line breaks and by "  ". They avoid Chromium's
// departures from the standard, which docs/conformance.md lists.
const browserSelectors = `
*  a  DIV  svg  path  linearGradient  clipPath  svg title  *|a  |a  o\:p  h1, h2, h3  .content  .Content  #main  #Content  .row.clearfix
div p  div > p  h2 + p  h2 ~ p  ul ul li  body > * > *  div div div div div a  table > tbody > tr > td  li + li + li  p ~ div > a
nav li > a span  head > :not(meta, link)  h1 ~ * a, footer a  div > div ~ div p + p  noscript img  template *
[id]  link[HREF]  a[href]  [data-id]  [data-src][alt]  [alt=""]  [viewBox]  [*|href]  use[href]  [|title]  [xml\:lang]  [type=TEXT]
[type="text/JavaScript"]  [rel~=NOFOLLOW]  [class~=active]  [class~="a b"]  [lang|=en]  [hreflang|=DE]  [href^="https://"]  [href^=""]
[src$=".jpg"]  [src$=".JPG" i]  [href*=twitter]  [class*=Nav]  [class*=Nav i]  [name=DESCRIPTION i]  [name=DESCRIPTION]  [target=_BLANK]
[property^="og:"]  [style*="display"]  [title*="ü"]  [method=post]  .\63 ontent  #\6d ain  [class*=\-]
:root  :scope > body  :empty  p:empty  li:first-child  li:last-child  a:only-child  p:first-of-type  div:last-of-type  img:only-of-type
li:nth-child(2n+1)  tr:nth-child(even)  :nth-child(7)  li:nth-child(-n+3)  :nth-child(n+20)  :nth-child(5n-2)  li:nth-last-child(2)
:nth-last-child(-3n+10)  p:nth-of-type(3n)  :nth-of-type(12)  :nth-last-of-type(odd)  :nth-child(2 of p, h2)  :nth-last-child(odd of [class])
li:nth-child(2n of :has(a))  :is(h1, h2) a  :where(ul, ol) > :is(li:first-child, .active)  :is(div p) > a  a:not([href])  :not(div *)
li:not(:first-child, :last-child)  :not(:not(p))  div:not(:has(div))  div:has(> img)  :has(> h1)  div:has(p a)  h2:has(+ p)  p:has(~ h2)
li:has(> a + ul, > span)  div:has(> div ~ div > a) > p  :has(+ * img)  section:has(:is(h2, h3) ~ p)  form:has(:checked)
:link:not(img)  :any-link:not(img)  :visited  a:hover  :focus  :target  p::before  :checked  option:not(:checked)  :default  :indeterminate  :disabled  :enabled
:required  :is(select, textarea, [type=text]):optional  :read-write  input:read-only  :placeholder-shown  :open  :not(:defined)  :lang(en)  p:lang(de)  :lang(en-US)
:dir(rtl)  p:dir(ltr)`

// elementsIn is JavaScript that, like numberElements, tells elements by their place in tree order.
const elementsIn = `
	const doc = new DOMParser().parseFromString(markup, "text/html");
	const numbers = new Map([...doc.querySelectorAll("*")].map((e, i) => [e, i]));
	const digest = nodes => nodes.length + " matches, hash " + nodes.reduce((h, e) => (h * 31 + numbers.get(e)) % 1000000007, 0);`

// digester returns what that script's digest does.
func digester(root namu.Node) func([]namu.Node) string {
	numbers := map[namu.Node]int{}
	for n := range root.Descendants() {
		if n.Kind() == namu.ElementNode {
			numbers[n] = len(numbers)
		}
	}
	return func(nodes []namu.Node) string {
		hash := 0
		for _, n := range nodes {
			hash = (hash*31 + numbers[n]) % 1_000_000_007
		}
		return fmt.Sprintf("%d matches, hash %d", len(nodes), hash)
	}
}

// corpusAsText returns the pages by name, or in short mode every tenth.
func corpusAsText(t *testing.T) map[string]string {
	pages := map[string]string{}
	for i, page := range suite.Pages(t) {
		if !testing.Short() || i%10 == 0 {
			pages[page.Name] = strings.TrimPrefix(strings.ToValidUTF8(string(page.Data), "?"), "\uFEFF")
		}
	}
	return pages
}

// A queryLanguage is a way to find nodes: in JavaScript, from doc and query, and in Go.
type queryLanguage struct {
	script string
	find   func(root namu.Node, query string) ([]namu.Node, error)
}

var cssLanguage = queryLanguage{`[...doc.querySelectorAll(query)]`, namu.Node.QuerySelectorAll}

func (l queryLanguage) agreeWithChromium(t *testing.T, table string, pages map[string]string) {
	queries := strings.Split(strings.ReplaceAll(strings.TrimSpace(table), "\n", "  "), "  ")
	browser, matched := chromium.Open(t), map[string]bool{}
	for name, markup := range pages {
		doc, err := namu.ParseString(markup)
		if err != nil {
			t.Fatal(err)
		}
		digest := digester(doc.Root())
		want := chromium.Call[[]string](t, browser,
			`(markup, queries) => {`+elementsIn+`return queries.map(query => digest(`+l.script+`))}`, markup, queries)
		for i, query := range queries {
			nodes, err := l.find(doc.Root(), query)
			if got := digest(nodes); got != want[i] || err != nil {
				t.Errorf("%s: %s: got %s (%v), Chromium has %s", name, query, got, err, want[i])
			}
			matched[query] = matched[query] || len(nodes) > 0
		}
	}
	unmatched := slices.DeleteFunc(slices.Clone(queries), func(query string) bool { return matched[query] })
	t.Logf("%d queries on %d pages; these match nothing: %q", len(queries), len(pages), unmatched)
}

func TestSelectorsAgreeWithChromium(t *testing.T) {
	cssLanguage.agreeWithChromium(t, browserSelectors, corpusAsText(t))
}

// Real pages have few of the states of forms, and fewer of their combinations.
func TestStatesAgreeWithChromium(t *testing.T) {
	const states = `:checked  :default:not(select > button)  :indeterminate  :disabled  :enabled  :required  :read-write  :read-only
:placeholder-shown  :dir(rtl)  :lang(de)  :open  :empty  :defined`
	pieces := strings.Split(`<div>|</div>|<fieldset>|<fieldset disabled>|</fieldset>|<legend>|</legend>|<progress></progress>|`+
		`<input>|<input required readonly>|<input type=date>|<input type=checkbox checked>|<input type=submit>|<button></button>|`+
		`<input type=radio name=a>|<input type=radio name=a checked>|<input type=radio name=a form=f checked>|<input type=radio>|`+
		`<input placeholder=x>|<input type=number value=1. placeholder=x>|<textarea placeholder=x></textarea>|<input type=tel>|`+
		`<select>|<select disabled>|<select multiple>|<select size=3>|</select>|<option>|<option selected>|<option disabled>|`+
		`<optgroup>|<optgroup disabled>|<div dir=rtl>|<div dir=auto>|<bdi>|</bdi>|א|a|<div lang=de>|<div lang="">|<x-y>|`+
		`<div contenteditable>|<div contenteditable=false>|<details open>|<button type=reset></button>`, "|")
	random, pages := rand.New(rand.NewPCG(1, 0)), map[string]string{}
	for range 1000 {
		var markup strings.Builder
		for _, start := range []string{"<table><td><form id=f>", "</select></form></table>"} {
			markup.WriteString(start)
			for range random.IntN(8) {
				markup.WriteString(pieces[random.IntN(len(pieces))])
			}
		}
		pages[markup.String()] = markup.String()
	}
	cssLanguage.agreeWithChromium(t, states, pages)
}

// A browser's XPath needs a prefix for SVG's names, so these use none that SVG has too.
const browserPaths = `
//p  /html/body/*  //div//p  //div/div[2]  //ul/li[last()]  //li[position() < 3]  (//p)[3]  (//li)[last()]  //tr[td][1]/td[last() - 1]
//*[@id = "main"]  //div[contains(@class, "content")]//img  //p[starts-with(normalize-space(), "The")]  //li[not(*)]  //p[count(*) > 2]
//h2/following-sibling::p[1]  //p/preceding-sibling::h2[1]  //img/ancestor::div[1]  //img/..  //h1 | //h2 | //h1  //h1/following::p[2]
//h1/preceding::li[1]  //div[@id]//div[@class]//span  //p[text()[contains(., "the")]]  //div[.//h1 and @class or @role]  //img[@width > 100]
(//div/p)[4]  (//div/div)[last()]  (//img/ancestor::div)[2]  //li[position() mod 2 = 0]  //div[1]//p  //div[p][2]  //img/@alt/..  //p[string-length() > 500]  //li[translate(@class, "ACTIVE", "active") = "active"]`

func TestXPathAgreesWithChromium(t *testing.T) {
	const script = `(r => Array.from({length: r.snapshotLength}, (_, i) => r.snapshotItem(i)))(
		doc.evaluate(query, doc, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE))`
	queryLanguage{script, func(root namu.Node, query string) ([]namu.Node, error) {
		return xpath.MustCompile(query).QueryAll(root)
	}}.agreeWithChromium(t, browserPaths, corpusAsText(t))
}
