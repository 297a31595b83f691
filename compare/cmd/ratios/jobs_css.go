package main

import (
	"io"
	"slices"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

// scrapersSelectors are of the kinds that scrapers write.
var scrapersSelectors = []string{
	"h1, h2, h3", "td > a", "table td a[href^=http]", "img[src][alt]", "div.post p > a", "h2 ~ p", "p:not(.x)",
	"li:first-child a", "[data-id]", "meta[name=description]", "script, style, noscript, iframe, form", "a[href$='.html']",
	"tr:nth-child(even) td", "li + li", "span.date, .author", "input[type=text]", "div > div > span", "[class*=nav] a",
}

func init() {
	var ours []*namu.Selector
	var theirs []cascadia.Selector
	var sources [][]byte
	for _, css := range scrapersSelectors {
		ours, theirs = append(ours, namu.MustCompile(css)), append(theirs, cascadia.MustCompile(css))
		sources = append(sources, []byte(css))
	}
	queryOurs := func(doc *namu.Document) (tally int) {
		for _, s := range ours {
			for range doc.Root().QueryAll(s) {
				tally++
			}
		}
		return tally
	}
	queryTheirs := func(root *html.Node) (tally int) {
		for _, s := range theirs {
			tally += len(cascadia.QueryAll(root, s))
		}
		return tally
	}
	jobs = append(jobs,
		job{name: "Other selectors", peerName: "cascadia", namu: onTrees(parseNamu, queryOurs), peer: onTrees(parsePeer, queryTheirs)},
		// A tree that is queried again and again keeps an index. Here each is new.
		job{
			name: "Parse and six selectors", peerName: "cascadia",
			namu: onBytes(func(page []byte) int { return selectNamu(parseNamu(page)) }),
			peer: onBytes(func(page []byte) int { return selectPeer(parsePeer(page)) }),
		},
		job{
			name: "Compile a selector", peerName: "cascadia", input: slices.Repeat(sources, 1000),
			namu: onBytes(func(css []byte) *namu.Selector { return namu.MustCompile(string(css)) }),
			peer: onBytes(func(css []byte) cascadia.Selector { return cascadia.MustCompile(string(css)) }),
		},
		job{
			name: "Parse and inner text", peerName: plainNamu, peer: onBytes(parseNamu),
			namu: onBytes(func(page []byte) error { return render.WriteInnerText(io.Discard, parseNamu(page).Body()) }),
		},
	)
}
