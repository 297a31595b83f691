package main

import (
	"github.com/antchfx/htmlquery"
	antchfx "github.com/antchfx/xpath"
	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/xpath"
)

func init() {
	jobs = append(jobs,
		xpathJob("XPath", `//a[@href]`, `//div//p`, `//ul/li[2]`, `//*[@id="main"]`),
		xpathJob("XPath, scrapers' idioms",
			`//div[contains(@class, "content")]//p/text()`, `//a[contains(., "next") or starts-with(@href, "/")]`,
			`//h2/following-sibling::p[1]`, `//tr[td][last()]/td[1]`, `//meta[@property="og:title"]`, `//li[not(.//a)]`,
			`//*[contains(concat(" ", normalize-space(@class), " "), " title ")]`, `//h1 | //h2 | //h3`, `//img/ancestor::div[1]`),
		xpathRowsJob(),
	)
}

func xpathJob(name string, expressions ...string) job {
	var ours []*xpath.Expr
	var theirs []*antchfx.Expr
	for _, source := range expressions {
		ours, theirs = append(ours, xpath.MustCompile(source)), append(theirs, antchfx.MustCompile(source))
	}
	return job{
		name: name, peerName: "htmlquery",
		namu: onTrees(parseNamu, func(doc *namu.Document) (tally int) {
			for _, e := range ours {
				tally += len(must(e.QueryAll(doc.Root())))
			}
			return tally
		}),
		peer: onTrees(parsePeer, func(root *html.Node) (tally int) {
			for _, e := range theirs {
				tally += len(htmlquery.QuerySelectorAll(root, e))
			}
			return tally
		}),
	}
}

// xpathRowsJob makes many small queries, as a loop over records does.
func xpathRowsJob() job {
	const rows, link = `//li`, `.//a[@href]`
	ourRows, ourLink := xpath.MustCompile(rows), xpath.MustCompile(link)
	theirRows, theirLink := antchfx.MustCompile(rows), antchfx.MustCompile(link)
	return job{
		name: "XPath in each item", peerName: "htmlquery",
		namu: onTrees(parseNamu, func(doc *namu.Document) (tally int) {
			for _, row := range must(ourRows.QueryAll(doc.Root())) {
				tally += len(must(ourLink.Query(row)).Attr("href"))
			}
			return tally
		}),
		peer: onTrees(parsePeer, func(root *html.Node) (tally int) {
			for _, row := range htmlquery.QuerySelectorAll(root, theirRows) {
				tally += len(htmlquery.SelectAttr(htmlquery.QuerySelector(row, theirLink), "href"))
			}
			return tally
		}),
	}
}
