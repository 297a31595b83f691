package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/command/input"
	"github.com/namu-html/namu/internal/testing/suite"
)

// BenchmarkFolder runs whole commands over the corpus. -cpu 1,2 shows how they scale.
func BenchmarkFolder(b *testing.B) {
	folder := suite.Path(b, "corpus/pages")
	for _, command := range []string{"select --attr href a", "html", "tree", "tree --format json"} {
		b.Run(command, func(b *testing.B) {
			b.SetBytes((&input.Set{Args: []string{folder}}).Size())
			for b.Loop() {
				a := &app{stdout: device{Writer: io.Discard}, stderr: device{Writer: io.Discard}}
				if status := a.main(append(strings.Fields(command), folder)); status != statusOK {
					b.Fatalf("status %d", status)
				}
			}
		})
	}
}
