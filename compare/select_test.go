package compare

import (
	"bytes"
	"testing"

	"github.com/andybalholm/cascadia"
	"github.com/antchfx/htmlquery"
	antchfx "github.com/antchfx/xpath"
	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/xpath"
)

// A selectorPair is one selector as namu and as cascadia spell it.
type selectorPair struct{ ours, theirs string }

var sixSelectors = []selectorPair{
	{"a[href]", "a[href]"}, {"div p", "div p"}, {"ul > li:nth-child(2n+1)", "ul > li:nth-child(2n+1)"},
	{".content", ".content"}, {"#main", "#main"}, {"div:has(> img)", "div:haschild(img)"},
}

// timeQueries times the same work on each page's two trees.
func timeQueries(b *testing.B, pages [][]byte, peer string, ours func(namu.Node), theirs func(*html.Node)) {
	b.Run("namu", func(b *testing.B) {
		docs := inputs.Map(b, pages, func(page []byte) (*namu.Document, error) { return namu.ParseBytes(page) })
		inputs.Time(b, pages, docs, func(doc *namu.Document) error { ours(doc.Root()); return nil })
	})
	b.Run(peer, func(b *testing.B) {
		docs := inputs.Map(b, pages, func(page []byte) (*html.Node, error) {
			return html.ParseWithOptions(bytes.NewReader(page), html.ParseOptionEnableScripting(false))
		})
		inputs.Time(b, pages, docs, func(doc *html.Node) error { theirs(doc); return nil })
	})
}

func benchmarkSelectors(b *testing.B, pages [][]byte, pairs ...selectorPair) {
	var ours []*namu.Selector
	var theirs []cascadia.Selector
	for _, pair := range pairs {
		ours, theirs = append(ours, namu.MustCompile(pair.ours)), append(theirs, cascadia.MustCompile(pair.theirs))
	}
	timeQueries(b, pages, "cascadia", func(root namu.Node) {
		for _, s := range ours {
			for range root.QueryAll(s) {
			}
		}
	}, func(root *html.Node) {
		for _, s := range theirs {
			s.MatchAll(root)
		}
	})
}

func BenchmarkSelect(b *testing.B) {
	inputs.Each(b, append(inputs.Sizes, inputs.TagDense), func(b *testing.B, pages [][]byte) {
		benchmarkSelectors(b, pages, sixSelectors...)
	})
}

func BenchmarkSelectOne(b *testing.B) {
	pairs := sixSelectors
	for _, css := range []string{"*", "h1, h2, h3", `[data-id]`, `a[href^="http"]`, ".content p > a", "h2 ~ p", "p:not(.x)", `p:contains("the")`} {
		pairs = append(pairs, selectorPair{css, css})
	}
	pages := inputs.Tuning.Pages(b)
	for _, pair := range pairs {
		b.Run(pair.ours, func(b *testing.B) { benchmarkSelectors(b, pages, pair) })
	}
}

// BenchmarkSelectRows makes a small query in each of many elements, as scrapers do.
func BenchmarkSelectRows(b *testing.B) {
	const rowsCSS, linkCSS = "li, tr", "a[href]"
	rows, link := namu.MustCompile(rowsCSS), namu.MustCompile(linkCSS)
	theirRows, theirLink := cascadia.MustCompile(rowsCSS), cascadia.MustCompile(linkCSS)
	inputs.Each(b, []inputs.Input{inputs.Tuning, inputs.Report, inputs.TagDense}, func(b *testing.B, pages [][]byte) {
		timeQueries(b, pages, "cascadia", func(root namu.Node) {
			for row := range root.QueryAll(rows) {
				row.Query(link)
			}
		}, func(root *html.Node) {
			for _, row := range theirRows.MatchAll(root) {
				cascadia.Query(row, theirLink)
			}
		})
	})
}

func BenchmarkMatches(b *testing.B) {
	const css = "li > a[href], .content"
	ours, theirs := namu.MustCompile(css), cascadia.MustCompile(css)
	inputs.Each(b, []inputs.Input{inputs.Tiny, inputs.Tuning, inputs.Report}, func(b *testing.B, pages [][]byte) {
		timeQueries(b, pages, "cascadia", func(root namu.Node) {
			for n := range root.Descendants() {
				n.Matches(ours)
			}
		}, func(root *html.Node) {
			for n := range root.Descendants() {
				theirs.Match(n)
			}
		})
	})
}

func BenchmarkCompileSelector(b *testing.B) {
	b.Run("six/namu", func(b *testing.B) {
		for b.Loop() {
			for _, pair := range sixSelectors {
				namu.MustCompile(pair.ours)
			}
		}
	})
	b.Run("six/cascadia", func(b *testing.B) {
		for b.Loop() {
			for _, pair := range sixSelectors {
				cascadia.MustCompile(pair.theirs)
			}
		}
	})
}

func BenchmarkXPath(b *testing.B) {
	var ours []*xpath.Expr
	var theirs []*antchfx.Expr
	for _, expr := range []string{`//a[@href]`, `//div//p`, `//ul/li[2]`, `//*[@id="main"]`} {
		ours, theirs = append(ours, xpath.MustCompile(expr)), append(theirs, antchfx.MustCompile(expr))
	}
	inputs.Each(b, []inputs.Input{inputs.Tiny, inputs.Small, inputs.Tuning, inputs.Report}, func(b *testing.B, pages [][]byte) {
		timeQueries(b, pages, "htmlquery", func(root namu.Node) {
			for _, e := range ours {
				if _, err := e.QueryAll(root); err != nil {
					b.Fatal(err)
				}
			}
		}, func(root *html.Node) {
			for _, e := range theirs {
				htmlquery.QuerySelectorAll(root, e)
			}
		})
	})
}
