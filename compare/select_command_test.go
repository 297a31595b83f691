package compare

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/internal/testing/suite"
)

// BenchmarkSelectCommand lists the links of a folder on one core. The command
// is started each time, and the goquery program is not.
func BenchmarkSelectCommand(b *testing.B) {
	folder, size := suite.Path(b, "corpus/pages"), inputs.Size(inputs.Corpus.Pages(b))
	b.Run("corpus/namu", func(b *testing.B) {
		program := filepath.Join(b.TempDir(), "namu")
		if out, err := exec.Command("go", "build", "-C", "..", "-o", program, "./cmd/namu").CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		b.SetBytes(size)
		for b.Loop() {
			if err := exec.Command(program, "select", "--jobs", "1", "--attr", "href", "a", folder).Run(); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("corpus/goquery", func(b *testing.B) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		paths, _ := filepath.Glob(filepath.Join(folder, "*"))
		out := bufio.NewWriter(io.Discard)
		b.SetBytes(size)
		for b.Loop() {
			for _, path := range paths {
				if err := printLinksWithGoquery(out, path); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}

func printLinksWithGoquery(out *bufio.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	doc, err := goquery.NewDocumentFromReader(file)
	if err != nil {
		return err
	}
	for _, link := range doc.Find("a").EachIter() {
		if href, ok := link.Attr("href"); ok {
			fmt.Fprintf(out, "%s:%s\n", path, href)
		}
	}
	return nil
}
