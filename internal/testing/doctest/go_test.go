package doctest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	// Imported so that a change to them runs the test again.
	_ "github.com/namu-html/namu/nethtml"
	_ "github.com/namu-html/namu/xpath"
)

// packages are those that an excerpt may use without importing them.
var packages = []string{
	"bytes", "context", "errors", "fmt", "io", "log", "net/http", "net/http/httputil", "net/url", "os", "slices", "strings", "time",
	"github.com/namu-html/namu",
	"github.com/namu-html/namu/extract",
	"github.com/namu-html/namu/nethtml",
	"github.com/namu-html/namu/render",
	"github.com/namu-html/namu/rewrite",
	"github.com/namu-html/namu/sanitize",
	"github.com/namu-html/namu/token",
	"github.com/namu-html/namu/xpath",
}

func TestGo(t *testing.T) {
	if testing.Short() {
		t.Skip("builds programs")
	}
	var excerpts []string
	for _, p := range readPages(t) {
		for _, b := range p.blocks {
			switch {
			case b.language != "go":
			case strings.HasPrefix(b.text, "package main"):
				run(t, "//line "+b.place+"\n"+b.text)
			default:
				excerpts = append(excerpts, wrap(t, b))
			}
		}
	}
	run(t, append(excerpts, string(must(os.ReadFile("testdata/frame.go"))))...)
}

// wrap makes a source file that adds an excerpt to the frame's list.
func wrap(t *testing.T, b block) string {
	t.Helper()
	var source strings.Builder
	source.WriteString("package main\n")
	for _, p := range packages {
		if regexp.MustCompile(`(^|[^\w.])` + path.Base(p) + `\.[A-Z]`).MatchString(b.text) {
			fmt.Fprintf(&source, "import %q\n", p)
		}
	}
	fmt.Fprintf(&source, "func init() { excerpts[%q] = func() error {\n//line %[1]s\n%s", b.place, b.text)
	for _, name := range declared(t, b) {
		fmt.Fprintf(&source, "_ = %s\n", name)
	}
	source.WriteString("return nil } }\n")
	return source.String()
}

// declared lists the variables of an excerpt's outermost scope, which it need not use.
func declared(t *testing.T, b block) []string {
	t.Helper()
	expr, err := parser.ParseExpr("func() {\n" + b.text + "}")
	if err != nil {
		t.Fatalf("%s: %v", b.place, err)
	}
	var names []string
	for _, statement := range expr.(*ast.FuncLit).Body.List {
		if s, ok := statement.(*ast.AssignStmt); ok && s.Tok == token.DEFINE {
			for _, left := range s.Lhs {
				if name := left.(*ast.Ident).Name; name != "_" {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// run builds one program from source files and runs it.
func run(t *testing.T, sources ...string) {
	t.Helper()
	dir := t.TempDir()
	args := []string{"run"}
	for i, source := range sources {
		file := filepath.Join(dir, fmt.Sprintf("block%d.go", i))
		if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		args = append(args, file)
	}
	cmd := exec.CommandContext(t.Context(), "go", args...)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
