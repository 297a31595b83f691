package compare

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
)

func BenchmarkSerialize(b *testing.B) {
	inputs.Each(b, inputs.UTF8, func(b *testing.B, pages [][]byte) {
		var out bytes.Buffer
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, inputs.Documents(b, pages), func(doc *namu.Document) error {
				out.Reset()
				return doc.Root().WriteHTML(&out)
			})
		})
		b.Run("namu-document", func(b *testing.B) {
			inputs.Time(b, pages, inputs.Documents(b, pages), func(doc *namu.Document) error {
				out.Reset()
				_, err := doc.WriteTo(&out)
				return err
			})
		})
		b.Run("xnet", func(b *testing.B) {
			inputs.Time(b, pages, inputs.NetNodes(b, pages), func(root *html.Node) error {
				out.Reset()
				return html.Render(&out, root)
			})
		})
	})
}

func BenchmarkSerializeToString(b *testing.B) {
	inputs.Each(b, inputs.Sizes, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, inputs.Documents(b, pages), func(doc *namu.Document) error {
				_ = doc.Root().OuterHTML()
				return nil
			})
		})
		b.Run("xnet", func(b *testing.B) {
			inputs.Time(b, pages, inputs.NetNodes(b, pages), func(root *html.Node) error {
				return html.Render(new(strings.Builder), root)
			})
		})
	})
}
