package compare

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/extract"
)

// These benchmarks start from bytes. The goquery programs are those that its
// users write: they know nothing of spans, hidden text or the base element.

const pageAddress = "https://example.com/news/story.html"

var extractInputs = []inputs.Input{inputs.Tiny, inputs.Small, inputs.Tuning, inputs.Report, inputs.TagDense}

func benchmarkExtraction(b *testing.B, ours func(*namu.Document) error, theirs func(*goquery.Document) error) {
	inputs.Each(b, extractInputs, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				doc, err := namu.ParseBytes(page)
				if err != nil {
					return err
				}
				return ours(doc)
			})
		})
		b.Run("goquery", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				doc, err := goquery.NewDocumentFromReader(bytes.NewReader(page))
				if err != nil {
					return err
				}
				return theirs(doc)
			})
		})
	})
}

func BenchmarkUnmarshal(b *testing.B) {
	type link struct {
		Text string `namu:""`
		URL  string `namu:"@href"`
	}
	var page struct {
		Title string `namu:"title,optional"`
		Links []link `namu:"a[href]"`
	}
	titles, links := cascadia.MustCompile("title"), cascadia.MustCompile("a[href]")
	base, _ := url.Parse(pageAddress)
	benchmarkExtraction(b, func(doc *namu.Document) error {
		return extract.Unmarshal(doc.Root(), &page, extract.Absolute(pageAddress))
	}, func(doc *goquery.Document) error {
		page.Title = doc.FindMatcher(goquery.SingleMatcher(titles)).Text()
		page.Links = goquery.Map(doc.FindMatcher(links), func(_ int, a *goquery.Selection) link {
			href := a.AttrOr("href", "")
			if absolute, err := base.Parse(href); err == nil {
				href = absolute.String()
			}
			return link{strings.TrimSpace(a.Text()), href}
		})
		return nil
	})
}

func BenchmarkTables(b *testing.B) {
	rows, cells := cascadia.MustCompile("tr"), cascadia.MustCompile("td, th")
	benchmarkExtraction(b, func(doc *namu.Document) error {
		tables, err := extract.Tables(doc.Root())
		for i := 0; i < len(tables) && err == nil; i++ {
			err = tables[i].WriteCSV(io.Discard)
		}
		return err
	}, func(doc *goquery.Document) error {
		return csv.NewWriter(io.Discard).WriteAll(goquery.Map(doc.FindMatcher(rows), func(_ int, row *goquery.Selection) []string {
			return row.ChildrenMatcher(cells).Map(func(_ int, cell *goquery.Selection) string { return strings.TrimSpace(cell.Text()) })
		}))
	})
}

func BenchmarkMeta(b *testing.B) {
	sources := cascadia.MustCompile(`html, title, link[rel=canonical], meta[property], script[type="application/ld+json"]`)
	benchmarkExtraction(b, func(doc *namu.Document) error {
		_, err := extract.Meta(doc)
		return err
	}, func(doc *goquery.Document) error {
		var m extract.Metadata
		for _, s := range doc.FindMatcher(sources).EachIter() {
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
		return nil
	})
}
