package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/render"
)

type innerTextCase struct {
	HTML, Container string
	Expected        *string // nil for an element that has no innerText
}

// needsLayout is the one case that namu fails: ::first-line ends where the line wraps.
const needsLayout = "<div class='first-line-uppercase' style='width:0'>abc def"

func TestInnerTextSuite(t *testing.T) {
	data := suite.JSON[struct {
		Stylesheet string
		Cases      []innerTextCase
	}](t, "conformance/innertext/getter.json")
	var passed, notHTML int
	for _, c := range data.Cases {
		switch got := render.InnerText(setUp(t, c, data.Stylesheet)); {
		case c.Expected == nil:
			notHTML++
		case got == *c.Expected:
			passed++
		case c.HTML != needsLayout || got != "abc def":
			t.Errorf("%s: got %q, want %q", c.HTML, got, *c.Expected)
		}
	}
	if passed != 258 || notHTML != 2 || len(data.Cases) != 261 {
		t.Errorf("of %d cases, %d pass and %d ask an element that has no innerText", len(data.Cases), passed, notHTML)
	}
}

// setUp builds a case's page as the suite's README says, and returns the node to read.
func setUp(t *testing.T, c innerTextCase, sheet string) namu.Node {
	doc := parse(t, "<!DOCTYPE html><style>"+sheet+"</style><div></div>", namu.Scripting())
	container := doc.Body().FirstChild()
	check(t, container.SetInnerHTML(c.HTML))
	if c.Container == "svg" {
		svg, err := doc.CreateElementNS(namu.SVGNamespace, "svg")
		check(t, err)
		check(t, container.Wrap(svg))
		check(t, container.Unwrap())
		container = svg
	}
	for _, n := range slices.Collect(container.Descendants()) {
		class := n.Attr("class")
		if tag, ok := strings.CutPrefix(class, "poke-"); ok {
			child, err := doc.CreateElement(tag)
			check(t, err)
			check(t, child.SetTextContent("abc"))
			check(t, n.AppendChild(child))
		} else if class == "poke" {
			storage, id := tree.Open(n)
			storage.RemoveChildren(id)
			_, text := tree.Open(doc.CreateTextNode("abc"))
			storage.Insert(id, text, 0)
		} else if class == "shadow" {
			storage, id := tree.Open(n)
			storage.AttachShadow(id, 0)
			check(t, n.ShadowRoot().SetTextContent("abc"))
		}
	}
	if target := container.Query(namu.MustCompile("#target")); !target.IsZero() {
		return target
	}
	return container.FirstElementChild()
}

func TestEverydayInnerText(t *testing.T) {
	type everyday struct {
		ID, Input, Op string
		Expected      any
	}
	ran := false
	for _, c := range suite.JSON[[]everyday](t, "cases/everyday.json") {
		if c.Op == "inner_text" {
			ran = true
			if got := render.InnerText(parse(t, c.Input).Body()); got != c.Expected {
				t.Errorf("%s: got %q, want %q", c.ID, got, c.Expected)
			}
		}
	}
	if !ran {
		t.Error("no case is about inner text")
	}
}

func TestPrettyKeepsTheTextOfTheCorpus(t *testing.T) {
	pages := suite.Pages(t)
	if testing.Short() {
		pages = pages[:20]
	}
	for _, page := range pages {
		doc, err := namu.ParseBytes(page.Data)
		check(t, err)
		indented, err := namu.ParseBytes([]byte(render.Pretty(doc.Root())))
		check(t, err)
		if render.InnerText(indented.Body()) != render.InnerText(doc.Body()) {
			t.Errorf("%s has another text when it is indented", page.Name)
		}
	}
}
