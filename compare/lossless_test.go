package compare

import (
	"bytes"
	"slices"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
)

// BenchmarkLossless goes from a page's bytes to those of the page with an
// attribute on every link. x/net/html keeps nothing of the page's spelling, and
// does not check what it wrote.
func BenchmarkLossless(b *testing.B) {
	inputs.Each(b, inputs.Sizes, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			links := namu.MustCompile("a[href]")
			inputs.Time(b, pages, pages, func(page []byte) error {
				doc, err := namu.ParseBytes(page, namu.Positions())
				if err != nil {
					return err
				}
				for _, a := range slices.Collect(doc.Root().QueryAll(links)) {
					if err := a.SetAttr("data-link", "1"); err != nil {
						return err
					}
				}
				_, err = doc.LosslessHTML()
				return err
			})
		})
		b.Run("xnet", func(b *testing.B) {
			links := cascadia.MustCompile("a[href]")
			inputs.Time(b, pages, pages, func(page []byte) error {
				doc, err := html.Parse(bytes.NewReader(page))
				if err != nil {
					return err
				}
				for _, a := range cascadia.QueryAll(doc, links) {
					a.Attr = append(a.Attr, html.Attribute{Key: "data-link", Val: "1"})
				}
				return html.Render(bytes.NewBuffer(make([]byte, 0, len(page))), doc)
			})
		})
	})
}
