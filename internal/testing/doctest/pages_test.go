package doctest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const root = "../../.."

// page is a Markdown file, parted into prose and fenced blocks.
type page struct {
	path   string // from the root
	prose  []string
	blocks []block
}

type block struct {
	place    string // file:line
	language string
	text     string
}

func (p page) name() string { return strings.TrimSuffix(filepath.Base(p.path), ".md") }

func readPages(t *testing.T) []page {
	t.Helper()
	var pages []page
	for _, folder := range []string{".", "docs"} {
		for _, entry := range must(os.ReadDir(filepath.Join(root, folder))) {
			if filepath.Ext(entry.Name()) == ".md" {
				pages = append(pages, readPage(filepath.Join(folder, entry.Name())))
			}
		}
	}
	return pages
}

func readPage(path string) page {
	p := page{path: path}
	text := strings.ReplaceAll(string(must(os.ReadFile(filepath.Join(root, path)))), "\r\n", "\n")
	var open *block
	for i, line := range strings.Split(text, "\n") {
		language, fence := strings.CutPrefix(line, "```")
		switch {
		case fence && open == nil:
			open = &block{place: fmt.Sprintf("%s:%d", path, i+2), language: language}
		case fence:
			p.blocks, open = append(p.blocks, *open), nil
		case open != nil:
			open.text += line + "\n"
		default:
			p.prose = append(p.prose, line)
		}
	}
	return p
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
