package compare

import (
	"bytes"
	"encoding/csv"
	"io"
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
