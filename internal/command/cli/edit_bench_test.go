package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/command/input"
	"github.com/namu-html/namu/internal/testing/suite"
)

func BenchmarkEdit(b *testing.B) {
	folder := suite.Path(b, "corpus/pages")
	for _, flags := range []string{"--set-attr x=1 a[href]", "--diff --set-attr x=1 a[href]", "--diff --append <link> head", "--diff --remove img"} {
		b.Run(flags, func(b *testing.B) {
			b.SetBytes((&input.Set{Args: []string{folder}}).Size())
			for b.Loop() {
				a := &app{stdout: device{Writer: io.Discard}, stderr: device{Writer: io.Discard}}
				if status := a.main(append(strings.Fields("edit "+flags), folder)); status != statusOK {
					b.Fatalf("status %d", status)
				}
			}
		})
	}
}
