package style

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// samplePage returns a few elements, and then a style element with some text.
func samplePage(css string) *tree.Tree {
	t := tree.New(tree.Document)
	parent := tree.Root
	for i, local := range []name.ID{name.Div, name.P, name.B, name.P, name.Style} {
		id := t.AddElement(tree.HTML, local, tree.Span{})
		t.AppendAttr(id, tree.Attr{Name: name.Class, Value: t.Store.Add([]string{"a", "b a", "c"}[i%3])})
		t.Append(parent, id)
		if local == name.Style {
			t.Append(id, t.Add(tree.Text, tree.NoNamespace, 0, t.Store.Add(css)))
		} else if i < 2 {
			parent = id
		}
	}
	t.Settle(true)
	return t
}

// checkSheet compares the page's own sheet, which is read lazily, with the same
// one supplied, which is read in full. It reports whether the sheet had any effect.
func checkSheet(t *testing.T, css string) (matters bool) {
	if strings.HasPrefix(css, "\uFEFF") {
		return false
	}
	page := samplePage(css)
	for _, plain := range []bool{false, true} {
		own := Walker{Options: Options{Plain: plain}}
		supplied := Walker{Options: Options{Sheets{true, []*Sheet{NewSheet("", css)}}, plain}}
		none := Walker{Options: Options{Sheets{Off: true}, plain}}
		for id := tree.Root; int(id) < page.NodeCount(); id++ {
			own.Start(page, id)
			supplied.Start(page, id)
			none.Start(page, id)
			const looks = bold | italic | struck | raised | lowered | markerMask
			if plain { // which leaves those open
				own.Box.flags, supplied.Box.flags = own.Box.flags&^looks, supplied.Box.flags&^looks
			}
			if own.Box != supplied.Box && own.Err() == nil && supplied.Err() == nil {
				t.Fatalf("%q: node %d has %+v, but %+v if the sheet is supplied", css, id, own.Box, supplied.Box)
			}
			matters = matters || !plain && own.Box != none.Box
		}
	}
	return matters
}

var sheetPieces = strings.Split(`.a|.b|.c|p|b|*|&| |>|+|,|,|:is(|:not(|)|[class]|[|]|::before|:hover|:|#|.|\|\61|"|/*|*/|url(|;|{|}|}|`+
	`{display:none}|{float:var(--a)}|{--a:left}|{content:"x"}|{font:bold 1px a}|{display:flex!important;|`+
	`.a{|p{|@media all{|@media (1px<width|@layer a{|@layer{|@supports (a:b){|@layer a,b;|all:unset;`, "|")

func TestBrokenSheets(t *testing.T) {
	random, effective, count := rand.New(rand.NewPCG(1, 1)), 0, 8000
	if testing.Short() {
		count /= 10
	}
	for range count {
		var css strings.Builder
		for range random.IntN(12) {
			css.WriteString(sheetPieces[random.IntN(len(sheetPieces))])
		}
		if checkSheet(t, css.String()) {
			effective++
		}
	}
	if effective < count/200 {
		t.Errorf("only %d sheets had an effect", effective)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`@layer a.b{.a{--x:var(--y,none);&>p,.c+*{display:var(--x)!important}}}@media (width>=calc(1px*2)){b::after{content:" "}}`)
	f.Fuzz(func(t *testing.T, css string) { checkSheet(t, css) })
}
