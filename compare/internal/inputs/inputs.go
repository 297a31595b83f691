// Package inputs names the pages that the benchmarks run on: a corpus of real
// pages, and generated ones that are the same on every run.
//
//	func BenchmarkParse(b *testing.B) {
//		inputs.Each(b, inputs.All, func(b *testing.B, pages [][]byte) {
//			b.Run("namu", func(b *testing.B) { inputs.Time(b, pages, pages, parse) })
//		})
//	}
package inputs

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/suite"
)

var folder = flag.String("pages", os.Getenv("NAMU_PAGES"), "the `folder` of the corpus (default $NAMU_PAGES, or ../shared/corpus/pages)")

// Input is a named set of pages. They are read or made on demand.
type Input struct {
	Name  string
	Pages func(testing.TB) [][]byte
}

// The corpus, and its halves. Pages are numbered from 1 in the order of their
// names. Code is tuned on the even ones, and figures come from the odd ones.
var (
	Corpus = Input{"corpus", func(tb testing.TB) [][]byte { return corpus(tb, 0, 1) }}
	Tuning = Input{"tuning", func(tb testing.TB) [][]byte { return corpus(tb, 1, 2) }}
	Report = Input{"report", func(tb testing.TB) [][]byte { return corpus(tb, 0, 2) }}
)

// Groups of inputs.
var (
	Sizes  = []Input{Tiny, Small, Tuning, Report, Huge}
	Shapes = []Input{TagDense, TextHeavy, CRLF, Korean, Japanese}
	Legacy = []Input{EUCKR, ShiftJIS} // x/net/html needs a charset.NewReader for these
	UTF8   = slices.Concat(Sizes, Shapes)
	All    = slices.Concat(UTF8, Legacy)
)

func corpus(tb testing.TB, first, step int) [][]byte {
	tb.Helper()
	dir := *folder
	if dir == "" {
		dir = suite.Path(tb, "corpus/pages")
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		tb.Fatal(err)
	}
	entries = slices.DeleteFunc(entries, os.DirEntry.IsDir)
	var pages [][]byte
	for i := first; i < len(entries); i += step {
		page, err := os.ReadFile(filepath.Join(dir, entries[i].Name()))
		if err != nil {
			tb.Fatal(err)
		}
		pages = append(pages, page)
	}
	if pages == nil {
		tb.Fatalf("%s has too few pages", dir)
	}
	return pages
}

// Each runs a sub-benchmark for each input. Only those that -bench selects are loaded.
func Each(b *testing.B, inputs []Input, run func(b *testing.B, pages [][]byte)) {
	for _, input := range inputs {
		b.Run(input.Name, func(b *testing.B) { run(b, input.Pages(b)) })
	}
}

// Map prepares each page for a benchmark, usually by parsing it.
func Map[T any](tb testing.TB, pages [][]byte, prepare func([]byte) (T, error)) []T {
	tb.Helper()
	items := make([]T, len(pages))
	for i, page := range pages {
		var err error
		if items[i], err = prepare(page); err != nil {
			tb.Fatal(err)
		}
	}
	return items
}

// Documents parses each page with namu.
func Documents(tb testing.TB, pages [][]byte) []*namu.Document {
	tb.Helper()
	return Map(tb, pages, func(page []byte) (*namu.Document, error) { return namu.ParseBytes(page) })
}

// NetNodes parses each page with x/net/html, with scripting off as in Documents.
func NetNodes(tb testing.TB, pages [][]byte) []*html.Node {
	tb.Helper()
	return Map(tb, pages, func(page []byte) (*html.Node, error) {
		return html.ParseWithOptions(bytes.NewReader(page), html.ParseOptionEnableScripting(false))
	})
}

// Time measures work on all items, which were made from pages. The speed it
// reports is in bytes of the pages.
func Time[T any](b *testing.B, pages [][]byte, items []T, work func(T) error) {
	b.SetBytes(Size(pages))
	b.ReportAllocs()
	for b.Loop() {
		for _, item := range items {
			if err := work(item); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// Size returns the number of bytes in all pages.
func Size(pages [][]byte) int64 {
	var size int64
	for _, page := range pages {
		size += int64(len(page))
	}
	return size
}
