package main

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
)

// The goquery programs are those that its users write: they know nothing of hidden
// text or the base element.
func init() {
	jobs = append(jobs, extractionJobs("Unmarshal", unmarshalNamu, unmarshalPeer)...)
	jobs = append(jobs, extractionJobs("Records", recordsNamu, recordsPeer)...)
	jobs = append(jobs, extractionJobs("Meta", metaNamu, metaPeer)...)
}

// extractionJobs times some work on trees, and from bytes.
func extractionJobs(name string, ours func(*namu.Document) int, theirs func(*goquery.Document) int) []job {
	onNode := func(root *html.Node) int { return theirs(goquery.NewDocumentFromNode(root)) }
	return []job{
		{name: name, peerName: "goquery", namu: onTrees(parseNamu, ours), peer: onTrees(parsePeer, onNode)},
		{
			name: "Parse and " + name, peerName: "goquery",
			namu: onBytes(func(page []byte) int { return ours(parseNamu(page)) }),
			peer: onBytes(func(page []byte) int { return onNode(parsePeer(page)) }),
		},
	}
}

const storyAddress = "https://example.com/news/story.html"

type linkList struct {
	Title string       `namu:"title,optional"`
	Links []listedLink `namu:"a[href]"`
}

type listedLink struct {
	Text string `namu:""`
	URL  string `namu:"@href"`
}

func unmarshalNamu(doc *namu.Document) int {
	var page linkList
	check(extract.Unmarshal(doc.Root(), &page, extract.Absolute(storyAddress)))
	return len(page.Links)
}

var (
	peerTitle, peerLinks = cascadia.MustCompile("title"), cascadia.MustCompile("a[href]")
	peerItems            = cascadia.MustCompile("li")
	peerMetadata         = cascadia.MustCompile(`html, title, link[rel=canonical], meta[property], script[type="application/ld+json"]`)
)

func unmarshalPeer(doc *goquery.Document) int {
	base := must(url.Parse(storyAddress))
	page := linkList{Title: doc.FindMatcher(goquery.SingleMatcher(peerTitle)).Text()}
	page.Links = goquery.Map(doc.FindMatcher(peerLinks), func(_ int, a *goquery.Selection) listedLink {
		href := a.AttrOr("href", "")
		if absolute, err := base.Parse(href); err == nil {
			href = absolute.String()
		}
		return listedLink{strings.TrimSpace(a.Text()), href}
	})
	return len(page.Links)
}

var itemRecipe = must(extract.NewRecipe("li", extract.Field{Name: "text"}, extract.Field{Name: "url", Path: "a@href"}))

func recordsNamu(doc *namu.Document) (tally int) {
	for record, err := range itemRecipe.Records(doc.Root()) {
		check(err)
		tally += len(record.Values)
	}
	return tally
}

func recordsPeer(doc *goquery.Document) (tally int) {
	for _, item := range doc.FindMatcher(peerItems).EachIter() {
		tally += len(strings.TrimSpace(item.Text())) + len(item.FindMatcher(goquery.SingleMatcher(peerLinks)).AttrOr("href", ""))
	}
	return tally
}

func metaNamu(doc *namu.Document) int { return len(must(extract.Meta(doc)).OpenGraph) }

func metaPeer(doc *goquery.Document) int {
	var m extract.Metadata
	for _, s := range doc.FindMatcher(peerMetadata).EachIter() {
		switch goquery.NodeName(s) {
		case "html":
			m.Language = s.AttrOr("lang", "")
		case "title":
			m.Title = s.Text()
		case "link":
			m.Canonical = s.AttrOr("href", "")
		case "meta":
			m.OpenGraph = append(m.OpenGraph, extract.Property{Name: s.AttrOr("property", ""), Value: s.AttrOr("content", "")})
		default:
			if text := []byte(s.Text()); json.Valid(text) {
				m.JSONLD = append(m.JSONLD, text)
			}
		}
	}
	return len(m.OpenGraph)
}
