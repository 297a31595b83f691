package compare

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/render"
)

// sheetMaker writes style sheets from a small vocabulary, so that rules often compete.
type sheetMaker struct{ *rand.Rand }

func (g sheetMaker) pick(choices string) string {
	all := strings.Split(choices, "|")
	return all[g.IntN(len(all))]
}

func (g sheetMaker) selector(nested bool) string {
	const compounds = "p|b|div|*|.x|.y|.x|#i|[title]|p.x|:first-child|:not(.x)|:is(b,#i,:bad)|:where(.y)|:has(>b)|" +
		":nth-child(2 of .x)|:root|.X|b:hover|:bad"
	s := g.pick(compounds)
	for g.IntN(3) == 0 {
		s += g.pick(" |>|+|~|,") + g.pick(compounds)
	}
	if nested {
		s = strings.ReplaceAll(g.pick("$|$|> $|& $|$ &|&:is($)|+ $|&,$"), "$", s)
	}
	return s
}

func (g sheetMaker) declaration() string {
	return g.pick("display:none|display:block|DISPLAY: inline|display:flex|display:bad|display:revert|display:revert-layer|"+
		"display:var(--a)|display:var(--b,none)|--a:none|--a:inline|--b:var(--a)|--a:initial|--c:uppercase|--c:inherit|"+
		"text-transform:uppercase|text-transform:none|text-transform:var(--c)|text-transform:inherit|"+
		"visibility:hidden|visibility:visible|visibility:unset|float:left|white-space:pre|*a:b|a:url(;)") +
		g.pick("||||| !important") + ";"
}

func (g sheetMaker) rules(depth int, nested bool) string {
	var css strings.Builder
	for range 1 + g.IntN(4) {
		switch n := g.IntN(10); {
		case nested && (n < 7 || depth == 0):
			css.WriteString(g.declaration())
		case n < 7 || n == 9 || depth == 0:
			css.WriteString(g.selector(nested) + "{" + g.declaration() + g.rules(max(depth-1, 0), true) + "}")
		default:
			css.WriteString(g.pick("@layer a|@layer b|@layer a.b|@layer|@media screen|@media (max-width:600px)|" +
				"@media not (width<70em)|@supports (display:grid)|@supports not (float:left)"))
			css.WriteString("{" + g.rules(depth-1, nested) + "}")
		}
	}
	return css.String()
}

func (g sheetMaker) page() string {
	page := g.pick("<!DOCTYPE html>|") + "<style>" + g.pick("||@layer b,a;") + g.rules(3, false) + "</style>" +
		"<style>html,body{display:block!important}</style><body style='display:block!important'>"
	for i := range 12 {
		page += "<" + g.pick("p|b|div") + g.pick("| class=x| class='y x'| class=y| id=i| title| style='"+g.declaration()+"'") + ">" +
			string(rune('a'+i)) + g.pick("| |</p> |</b>|</div>|</b></div>")
	}
	return page
}

func TestCascadeIsChromiums(t *testing.T) {
	g, pages := sheetMaker{rand.New(rand.NewPCG(1, 0))}, make([]string, 1500)
	if testing.Short() {
		pages = pages[:200]
	}
	for i := range pages {
		pages[i] = g.page()
	}
	for i, want := range askBrowser(t, chromium.Open(t), pages, "body") {
		got := render.InnerText(parseWithout(t, []byte(pages[i]), pragmas).Body())
		if got != want[0] {
			t.Errorf("%s:\n got %q\nwant %q", pages[i], got, want[0])
		}
	}
}
