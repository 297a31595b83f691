package compare

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/xpath"
)

// evaluateInChromium describes each result as describeXPath does. It first takes out
// the nodes that namu's XPath does not see.
const evaluateInChromium = `(markup, expressions, starts) => {
	const doc = new DOMParser().parseFromString(markup, "text/html")
	const all = () => {
		const nodes = [doc]
		for (const walker = doc.createTreeWalker(doc); walker.nextNode();) nodes.push(walker.currentNode)
		return nodes
	}
	for (const n of all()) if (n.nodeType == n.DOCUMENT_TYPE_NODE || n.nodeType == n.PROCESSING_INSTRUCTION_NODE) n.remove()
	const nodes = all(), ranks = new Map(nodes.map((n, i) => [n, i]))
	return expressions.map((source, i) => {
		const from = nodes[starts[i]], result = doc.evaluate(source, from)
		switch (result.resultType) {
		case result.NUMBER_TYPE: return "number " + result.numberValue
		case result.STRING_TYPE: return "string " + result.stringValue.toWellFormed()
		case result.BOOLEAN_TYPE: return "boolean " + result.booleanValue
		}
		const found = doc.evaluate(source, from, null, result.ORDERED_NODE_SNAPSHOT_TYPE)
		return Array.from({length: found.snapshotLength}, (_, i) => found.snapshotItem(i))
			.map(n => n.ownerElement ? ranks.get(n.ownerElement) + "@" + n.name : ranks.get(n)).join(" ")
	})
}`

// xpathPage is a document, with the nodes that XPath sees in tree order.
type xpathPage struct {
	markup string
	nodes  []namu.Node
	ranks  map[namu.Node]int
}

func newXPathPage(t *testing.T, markup string) *xpathPage {
	t.Helper()
	doc, err := namu.ParseString(markup)
	if err != nil {
		t.Fatal(err)
	}
	p := &xpathPage{markup, []namu.Node{doc.Root()}, map[namu.Node]int{}}
	for n := range doc.Root().Descendants() {
		if n.Kind() != namu.DoctypeNode && n.Kind() != namu.ProcessingInstructionNode {
			p.ranks[n], p.nodes = len(p.nodes), append(p.nodes, n)
		}
	}
	return p
}

func (p *xpathPage) describe(t *testing.T, source string, start int) string {
	t.Helper()
	items, err := xpath.MustCompile(source).Evaluate(p.nodes[start])
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, item := range items {
		switch value := item.Value.(type) {
		case float64:
			return "number " + item.String()
		case bool:
			return "boolean " + item.String()
		case string:
			if item.Attr == "" {
				return "string " + value
			}
		}
		words = append(words, strings.TrimSuffix(fmt.Sprint(p.ranks[item.Node], "@", item.Attr), "@"))
	}
	return strings.Join(words, " ")
}

// sortAttrs orders the attributes of each element, which XPath leaves to the implementation.
func sortAttrs(nodes string) string {
	words := strings.Split(nodes, " ")
	for start, end := 0, 1; start < len(words); start, end = end, end+1 {
		element, _, _ := strings.Cut(words[start], "@")
		for end < len(words) && strings.HasPrefix(words[end], element+"@") {
			end++
		}
		slices.Sort(words[start:end])
	}
	return strings.Join(words, " ")
}

// sameXPathResult allows for that, and for JavaScript's way to write very large and small numbers.
func sameXPathResult(ours, theirs string) bool {
	if ours != "" && ours[0] <= '9' {
		return sortAttrs(ours) == sortAttrs(theirs)
	}
	a, isNumber := strings.CutPrefix(ours, "number ")
	x, _ := strconv.ParseFloat(a, 64)
	y, err := strconv.ParseFloat(strings.TrimPrefix(theirs, "number "), 64)
	return ours == theirs || isNumber && err == nil && x == y && !math.IsInf(x, 0)
}

var plainName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

// generator takes its words from the page, so that most expressions find something. It
// has no name that an SVG or MathML element has, which only namu matches without a prefix.
func (p *xpathPage) generator(random *rand.Rand) *shapes.XPaths {
	g := &shapes.XPaths{Random: random, Axes: shapes.AllAxes, Attrs: []string{"class"}, Texts: []string{"", " ", "1", "e"}}
	foreign := map[string]bool{}
	for _, n := range p.nodes {
		switch {
		case n.Kind() != namu.ElementNode:
		case n.Namespace() != namu.HTMLNamespace:
			foreign[n.Name()] = true
		case plainName.MatchString(n.Name()):
			g.Elements = append(g.Elements, n.Name())
		}
		for name, value := range n.Attrs() {
			if plainName.MatchString(name) && name != "xmlns" && len(value) < 40 && !strings.Contains(value, "'") {
				g.Attrs, g.Texts = append(g.Attrs, name), append(g.Texts, value)
			}
		}
	}
	g.Elements = append(slices.DeleteFunc(g.Elements, func(name string) bool { return foreign[name] }), "DIV", "P")
	return g
}

// The one generated expression that meets a fault of Chromium, which the next test pins.
const rootFromAttribute = `(//header/../@*)[../descendant-or-self::span = //div]`

func TestXPathMatchesChromium(t *testing.T) {
	const perPage, mostNodes = 40, 800 // Chromium takes cubic time on some expressions
	browser, random := chromium.Open(t), rand.New(rand.NewPCG(*xpathSeed, 2))
	total, telling := 0, 0
	for number, page := range inputs.Documents(t, inputs.Corpus.Pages(t)) {
		p := newXPathPage(t, page.Root().OuterHTML())
		if len(p.nodes) > mostNodes {
			continue
		}
		g := p.generator(random)
		expressions, starts := make([]string, perPage), make([]int, perPage)
		for i := range expressions {
			expressions[i], starts[i] = g.Next(3+random.IntN(3)), random.IntN(len(p.nodes))
		}
		for i, want := range chromium.Call[[]string](t, browser, evaluateInChromium, p.markup, expressions, starts) {
			if got := p.describe(t, expressions[i], starts[i]); !sameXPathResult(got, want) && expressions[i] != rootFromAttribute {
				t.Errorf("page %d, from node %d: %s%s", number, starts[i], expressions[i], suite.FirstDifference(sortAttrs(got), sortAttrs(want)))
			}
			total++
			if !slices.Contains([]string{"", "string ", "number 0", "number NaN", "boolean false"}, want) {
				telling++
			}
		}
	}
	t.Logf("compared %d expressions, of which %d gave something", total, telling)
	if total < 2000 || telling < total/3 {
		t.Error("that is too few")
	}
}

var xpathSeed = flag.Uint64("xpath-seed", 1, "the seed of the generated XPath expressions")

// If Chromium changes one, this test says so.
func TestXPathDeparturesFromChromium(t *testing.T) {
	p := newXPathPage(t, `<p xml:lang=en></p><svg xmlns=x></svg>`)
	browser := chromium.Open(t)
	for _, c := range [][3]string{ // the expression, namu's result and Chromium's
		// Chromium writes six digits and an exponent, counts UTF-16 units, and has three faults with numbers.
		{`string(1 div 3)`, "string 0.3333333333333333", "string 0.333333"},
		{`string(1234567)`, "string 1234567", "string 1.23457e+6"},
		{`string-length("🌳")`, "number 1", "number 2"},
		{"number('\f1')", "number NaN", "number 1"},
		{`round(0.49999999999999994)`, "number 0", "number 1"},
		{`substring("abc", -1 div 0)`, "string abc", "string "},
		// From an attribute it finds no root, and to it a missing name is not the empty string.
		{`count(//p/@*[//p])`, "number 1", "number 0"},
		{`namespace-uri(//none) = name(/)`, "boolean true", "boolean false"},
		// To namu, names are what the page spells, without namespaces.
		{`count(//svg)`, "number 1", "number 0"},
		{`count(//@xmlns)`, "number 1", "number 0"},
		{`count(//p[lang("en")])`, "number 1", "number 0"},
	} {
		theirs := chromium.Call[[]string](t, browser, evaluateInChromium, p.markup, c[:1], []int{0})[0]
		if ours := p.describe(t, c[0], 0); ours != c[1] || theirs != c[2] {
			t.Errorf("%s: namu has %q, Chromium %q", c[0], ours, theirs)
		}
	}
}
