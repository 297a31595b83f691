package namu_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/namu-html/namu"

// layers are the rows of the picture in docs/architecture.md, from the bottom up.
var layers = [][]string{
	{"internal/base"}, {"internal/dom"}, {"internal/parser"}, {"internal/css"}, {"internal/write"}, {"internal/read"},
	{"."},
	{"sanitize", "rewrite", "render", "extract", "xpath", "nethtml", "token"},
	{"internal/command"}, {"cmd"}, {"internal/testing"},
}

func layerOf(dir string) int {
	return slices.IndexFunc(layers, func(row []string) bool {
		return slices.ContainsFunc(row, func(folder string) bool { return dir == folder || strings.HasPrefix(dir, folder+"/") })
	})
}

// sources parses the module's code, without its tests.
func sources(t *testing.T) map[string]*ast.File {
	t.Helper()
	files := map[string]*ast.File{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "compare", "examples", "testdata", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			files[filepath.ToSlash(path)], err = parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	return files
}

func TestImportsRunOneWay(t *testing.T) {
	for path, file := range sources(t) {
		dir := filepath.ToSlash(filepath.Dir(path))
		if layerOf(dir) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if imported == "unsafe" && dir != "internal/base/unsafeview" {
				t.Errorf("%s imports unsafe", path)
			}
			rest, own := strings.CutPrefix(imported, module)
			if own && layerOf(filepath.ToSlash(filepath.Clean("."+rest))) > layerOf(dir) {
				t.Errorf("%s imports %s, which is above it", path, imported)
			}
		}
	}
}
