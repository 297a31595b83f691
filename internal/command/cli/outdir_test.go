package cli

import (
	"io/fs"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/command/input"
)

func TestStemOfURL(t *testing.T) {
	for url, want := range map[string]string{
		"https://a.test":                   "a.test/index",
		"https://a.test:8080/b/":           "a.test%3A8080/b/index",
		"http://a.test/b/c.html#top":       "a.test/b/c",
		"http://a.test/b.php?c=d/e":        "a.test/b.php@c=d%2Fe",
		`http://a.test//.git/..\x/나무.html`: "a.test/%2Egit/%2E.%5Cx/나무",
		"file:///":                         "index",
	} {
		if got := stemOfURL(url); got != want {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestEachPageGetsAFileOfItsOwn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"/", "/", ".", "..", "a", "A", "-2", ".md", ".MD", ".html", "?", "\\", "\x00", "\xff", strings.Repeat("나", 90)}
	folder := &outDir{extension: ".md", uses: map[string]int{}}
	isFile := map[string]bool{}
	for range 20_000 {
		url := "http://"
		for range random.IntN(7) {
			url += pieces[random.IntN(len(pieces))]
		}
		p := &page{Page: &input.Page{Name: url, Archive: "a.warc"}}
		folder.name(p)
		name := strings.ToLower(p.outFile)
		if _, taken := isFile[name]; taken || !fs.ValidPath(name) || strings.Contains("/"+name, "/.") || len(path.Base(name)) > 255 {
			t.Fatalf("%q gets %q", url, p.outFile)
		}
		isFile[name] = true
		for above := path.Dir(name); above != "."; above = path.Dir(above) {
			if isFile[above] {
				t.Fatalf("%q gets %q, inside a file", url, p.outFile)
			}
			isFile[above] = false
		}
	}
}
