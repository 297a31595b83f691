package namu_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// A constant or an error may take its value from an internal one.
func TestDocumentationShowsNoInternalTypes(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	inFolders, _ := filepath.Glob("*/*.go")
	seen := 0
	for _, file := range append(files, inFolders...) {
		if strings.HasSuffix(file, "_test.go") || strings.HasPrefix(file, "compare") {
			continue
		}
		places := token.NewFileSet()
		parsed, err := parser.ParseFile(places, file, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		internal := map[string]bool{}
		for _, spec := range parsed.Imports {
			if spec.Name != nil {
				internal[spec.Name.Name] = strings.Contains(spec.Path.Value, "/internal/")
			} else {
				internal[path.Base(strings.Trim(spec.Path.Value, `"`))] = strings.Contains(spec.Path.Value, "/internal/")
			}
		}
		ast.FileExports(parsed) // which leaves what go doc shows, and the bodies of functions
		ast.Inspect(parsed, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.BlockStmt:
				return false
			case *ast.FuncDecl:
				return n.Recv == nil || ast.IsExported(receiverName(n.Recv.List[0].Type))
			case *ast.ValueSpec:
				n.Values = nil
			case *ast.SelectorExpr:
				if from, ok := n.X.(*ast.Ident); ok && internal[from.Name] {
					t.Errorf("%v: %s.%s", places.Position(n.Pos()), from.Name, n.Sel.Name)
				}
				seen++
			}
			return true
		})
	}
	if seen == 0 {
		t.Error("no declaration names a type of another package, not even io.Reader")
	}
}

func receiverName(receiver ast.Expr) (name string) {
	ast.Inspect(receiver, func(n ast.Node) bool {
		if ident, ok := n.(*ast.Ident); ok && name == "" {
			name = ident.Name
		}
		return true
	})
	return name
}
