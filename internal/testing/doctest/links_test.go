package doctest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinks(t *testing.T) {
	for _, p := range readPages(t) {
		for _, line := range p.prose {
			for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
				if !strings.Contains(match[1], "://") {
					checkLink(t, p, match[1])
				}
			}
		}
	}
}

func checkLink(t *testing.T, from page, target string) {
	t.Helper()
	file, anchor, _ := strings.Cut(target, "#")
	path := from.path
	if file != "" {
		path = filepath.Join(filepath.Dir(from.path), file)
	}
	if _, err := os.Stat(filepath.Join(root, path)); err != nil {
		t.Errorf("%s links to %s, which is missing", from.path, target)
	} else if anchor != "" && !slices.Contains(anchors(readPage(path)), anchor) {
		t.Errorf("%s links to %s, but %s has no such heading", from.path, target, path)
	}
}

// anchors names a page's headings as GitHub does.
func anchors(p page) []string {
	var names []string
	for _, line := range p.prose {
		if match := heading.FindStringSubmatch(line); match != nil {
			words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
			names = append(names, strings.ReplaceAll(words, " ", "-"))
		}
	}
	return names
}
