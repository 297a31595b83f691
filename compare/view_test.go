package compare

import (
	"io"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/render"
)

// BenchmarkView starts from bytes. Its peer, w3m, is a program, so it is timed beside the command.
func BenchmarkView(b *testing.B) {
	inputs.Each(b, append([]inputs.Input{inputs.Tiny, inputs.Tuning, inputs.Report}, inputs.Shapes...), func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				doc, err := namu.ParseBytes(page)
				if err != nil {
					return err
				}
				return render.WriteView(io.Discard, doc.Body(), render.Absolute(pageAddress))
			})
		})
	})
}
