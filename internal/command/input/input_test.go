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
			if stream.Flaw != "" {
				content = append(content, " ("+stream.Flaw+")"...)
			}
		}
		page.Close()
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
	set := &Set{Args: []string{"site/", "empty", "empty/readme.txt"}}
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

func TestASearchStaysOutOfToolsFoldersUnlessTheyAreNamed(t *testing.T) {
	inFolderWith(t, map[string]string{
		"a.html": "a", ".git/b.html": "b", "x/node_modules/c.html": "c", "x/.cache/d/e.html": "e", ".f.html": "f",
	})
	expect(t, readAll(&Set{Args: []string{"."}}), ".f.html=f", "a.html=a")
	expect(t, readAll(&Set{Args: []string{".git", "x/node_modules/", "x/.cache/d"}}),
		".git/b.html=b", "x/node_modules/c.html=c", "x/.cache/d/e.html=e")
}

func TestASearchFollowsNoLinkOut(t *testing.T) {
	inFolderWith(t, map[string]string{"site/a.html": "a", "site/.git/b.html": "b", "site2/c.html": "c"})
	for link, target := range map[string]string{
		"site/git.html": ".git/b.html", "site/out.html": "../site2/c.html", "site/door": "../site2",
		"site/through.html": "door/c.html", "site/up.html": "../site/a.html",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	passed := ": " + ErrPassedOver.Error()
	expect(t, readAll(&Set{Args: []string{"site", "site/out.html"}}), "site/a.html=a",
		"site/git.html"+passed, "site/out.html"+passed, "site/through.html"+passed, "site/up.html=a", "site/out.html=c")
}

func TestAnArchiveIsNeverReadAsAPage(t *testing.T) {
	const arc = "filedesc://a.arc 0.0.0.0 20000101000000 text/plain 0\n"
	inFolderWith(t, map[string]string{
		"c/a.arc.gz": gzipped(arc), "c/b.html": htmlRecord("u", "b"),
		"c/c.warc": "junk" + htmlRecord("u", "c"), "c/d.warc.gz": "\x01" + gzipped("lost")[1:] + gzipped(htmlRecord("u", "d")),
	})
	expect(t, readAll(&Set{Args: []string{"c", "-"}, Stdin: strings.NewReader(arc)}),
		"c/a.arc.gz: "+errARC.Error(), "c/b.html: "+errMisnamed.Error(),
		"c/c.warc: record 1: "+errBadRecord.Error(), "u=c",
		"c/d.warc.gz: record 1: skipped gzip data that cannot be read (gzip: invalid header)", "u=d",
		StdinName+": "+errARC.Error())
}

func TestContentDecidesTheFormat(t *testing.T) {
	for content, want := range map[string]string{
		"":                                StdinName + "=",
		"\x1f":                            StdinName + "=\x1f",
		"<p>plain":                        StdinName + "=<p>plain",
		gzipped("a") + gzipped("b"):       StdinName + "=ab",
		gzipped("a") + "\x00\x00\x00":     StdinName + "=a",
		zstded("a") + zstded("b"):         StdinName + "=ab",
		gzipped("<p>cut off")[:20]:        StdinName + ": " + errCutOff.Error(),
		zstded("<p>cut off")[:12]:         StdinName + ": " + errCutOff.Error(),
		zstded(htmlRecord("u", "page")):   "u=page",
		utf8BOM + htmlRecord("u", "page"): "u=page",
		"\x50" + zstdSkipMagic + "\x01\x00\x00\x00x" + zstded("a"): StdinName + "=a",
	} {
		stdin := iotest.OneByteReader(strings.NewReader(content))
		expect(t, readAll(&Set{Args: []string{"-", "-"}, Stdin: stdin}), want)
	}
}

func TestAReadErrorIsNotTheEnd(t *testing.T) {
	for _, start := range []string{"", "<p", "<p>a longer start of a page"} {
		stdin := io.MultiReader(strings.NewReader(start), iotest.ErrReader(iotest.ErrTimeout))
		expect(t, readAll(&Set{Stdin: stdin}), StdinName+": timeout")
	}
}
