package compare

import (
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
)

// BenchmarkPositions has no peer: it shows what the options add to a default parse.
func BenchmarkPositions(b *testing.B) {
	inputs.Each(b, inputs.All, func(b *testing.B, pages [][]byte) {
		run := func(name string, opts ...namu.Option) {
			b.Run(name, func(b *testing.B) {
				inputs.Time(b, pages, pages, func(page []byte) error {
					doc, err := namu.ParseBytes(page, opts...)
					if err == nil {
						doc.Errors()
					}
					return err
				})
			})
		}
		run("default")
		run("positions", namu.Positions())
		run("errors", namu.Errors())
	})
}
