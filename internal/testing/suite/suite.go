// Package suite finds and reads the conformance suites and the page corpus for
// tests. They live outside the repository, in a folder "shared" beside it.
package suite

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Path returns the place of a file or folder under the shared folder. Without
// that folder it skips the test, or fails it when CI is "true".
func Path(tb testing.TB, rel string) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		shared := filepath.Join(filepath.Dir(dir), "shared")
		if exists(filepath.Join(dir, "internal", "testing", "suite")) && exists(filepath.Join(shared, "conformance")) {
			return filepath.Join(shared, filepath.FromSlash(rel))
		}
	}
	const absent = "the conformance suites and the corpus are not in ../shared"
	if os.Getenv("CI") == "true" {
		tb.Fatal(absent)
	}
	tb.Skip(absent)
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// File is one file of the shared folder.
type File struct {
	Name string // without its folder
	Data []byte
}

// Files reads the shared files that match a glob. There must be at least one.
func Files(tb testing.TB, pattern string) []File {
	tb.Helper()
	paths, err := filepath.Glob(Path(tb, pattern))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no shared file matches %s (%v)", pattern, err)
	}
	files := make([]File, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files[i] = File{filepath.Base(path), data}
	}
	return files
}

// Pages reads the corpus of real pages, sorted by name.
func Pages(tb testing.TB) []File {
	tb.Helper()
	return Files(tb, "corpus/pages/*")
}

// Expected is what a browser makes of a page of the corpus.
type Expected struct {
	Encoding string
	// The Digest of the tree in the suite's format, and of the html element's outer HTML and a newline.
	Tree, HTML string
}

// Expectations reads them for each page, by name.
func Expectations(tb testing.TB) map[string]Expected {
	tb.Helper()
	expected := map[string]Expected{}
	for line := range strings.Lines(string(Files(tb, "corpus/expected.tsv")[0].Data)) {
		fields := strings.Fields(line)
		expected[fields[0]] = Expected{Encoding: fields[1], Tree: fields[3], HTML: fields[4]}
	}
	return expected
}

// Digest returns the SHA-256 of s in hexadecimal.
func Digest(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

// JSON decodes one shared file.
func JSON[T any](tb testing.TB, rel string) T {
	tb.Helper()
	var v T
	if err := json.Unmarshal(Files(tb, rel)[0].Data, &v); err != nil {
		tb.Fatalf("%s: %v", rel, err)
	}
	return v
}
