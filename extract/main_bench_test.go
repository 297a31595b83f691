package extract_test

import (
	"io"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/render"
)

// BenchmarkMain goes from bytes to the text of the main content.
func BenchmarkMain(b *testing.B) {
	pages := suite.Pages(b)
	var size int64
	for _, page := range pages {
		size += int64(len(page.Data))
	}
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		for _, page := range pages {
			doc, err := namu.ParseBytes(page.Data)
			if err != nil {
				b.Fatal(err)
			}
			article, err := extract.Main(doc)
			if err != nil {
				b.Fatal(err)
			}
			if err := render.WriteText(io.Discard, article.Content); err != nil {
				b.Fatal(err)
			}
		}
	}
}
