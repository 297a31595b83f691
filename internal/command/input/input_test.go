package input

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// packed returns what a compressor makes of text.
func packed[W io.WriteCloser](newWriter func(io.Writer) W, text string) string {
	var buf bytes.Buffer
	w := newWriter(&buf)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return buf.String()
}

func gzipped(text string) string { return packed(gzip.NewWriter, text) }

func zstded(text string) string {
	return packed(func(w io.Writer) *zstd.Encoder {
		encoder, _ := zstd.NewWriter(w)
		return encoder
	}, text)
}

// readAll returns a line for each page, "name=content", and for each error.
func readAll(s *Set) (lines []string) {
	for page, err := range s.Pages() {
		if err != nil {
			lines = append(lines, filepath.ToSlash(err.Error()))
			continue
		}
		var content []byte
		stream, err := page.Open()
		if err == nil {
			content, err = io.ReadAll(stream)
			stream.Close()
		}
		if err != nil {
			lines = append(lines, page.Place()+": "+err.Error())
		} else {
			lines = append(lines, filepath.ToSlash(page.Name)+"="+string(content))
		}
	}
	return lines
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %.200q\nwant %.200q", got, want)
	}
}

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, content := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFoldersAreSearchedInOrder(t *testing.T) {
	inFolderWith(t, map[string]string{
		"site/b.HTM": "b", "site/a.html": "a", "site/._a.html": "metadata", "site/style.css": "css",
		"site/old/c.xhtml.gz": gzipped("c"), "site/old/d é.html.zst": zstded("d"), "site/notes.gz": gzipped("notes"),
		"site/x.html/e.shtml": "e", "site/z.warc": htmlRecord("u", "z"), "empty/readme.txt": "text",
	})
	set := &Set{Args: []string{"site/", "empty", "empty/readme.txt"}, MaxBytes: 100}
	expect(t, readAll(set), "site/a.html=a", "site/b.HTM=b", "site/old/c.xhtml.gz=c", "site/old/d é.html.zst=d",
		"site/x.html/e.shtml=e", "u=z", "empty: "+errNoPages.Error(), "empty/readme.txt=text")
	if set.Consumed() == 0 || set.Consumed() != set.Size() {
		t.Errorf("consumed %d bytes of %d", set.Consumed(), set.Size())
	}
}

func TestLinksToFilesAreFollowedAndLoopsAreNot(t *testing.T) {
	inFolderWith(t, map[string]string{"site/a.html": "a"})
	for link, target := range map[string]string{"link": "site", "site/b.html": "a.html", "site/loop.html": "."} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	expect(t, readAll(&Set{Args: []string{"link"}}), "link/a.html=a", "link/b.html=a")
}

func TestContentDecidesTheFormat(t *testing.T) {
	for content, want := range map[string]string{
		"":                              StdinName + "=",
		"\x1f":                          StdinName + "=\x1f",
		"<p>plain":                      StdinName + "=<p>plain",
		gzipped("a") + gzipped("b"):     StdinName + "=ab",
		gzipped("a") + "\x00\x00\x00":   StdinName + "=a",
		zstded("a") + zstded("b"):       StdinName + "=ab",
		gzipped("<p>cut off")[:20]:      StdinName + ": " + errCutOff.Error(),
		zstded("<p>cut off")[:12]:       StdinName + ": " + errCutOff.Error(),
		zstded(htmlRecord("u", "page")): "u=page",
	} {
		stdin := iotest.OneByteReader(strings.NewReader(content))
		expect(t, readAll(&Set{Args: []string{"-", "-"}, Stdin: stdin, MaxBytes: 100}), want)
	}
}

func TestAReadErrorIsNotTheEnd(t *testing.T) {
	for _, start := range []string{"", "<p", "<p>a longer start of a page"} {
		stdin := io.MultiReader(strings.NewReader(start), iotest.ErrReader(iotest.ErrTimeout))
		expect(t, readAll(&Set{Stdin: stdin}), StdinName+": timeout")
	}
}
