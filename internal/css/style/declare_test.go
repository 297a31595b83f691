package style_test

import (
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

func boxOfSpan(tb testing.TB, declarations string) style.Box {
	tb.Helper()
	doc, err := namu.ParseFragment(`<span style="` + declarations + `">x</span>`)
	if err != nil {
		tb.Fatal(err)
	}
	var w style.Walker
	w.Start(tree.Open(doc.Root().FirstChild()))
	return w.Box
}

func TestAppendedDeclarationsGiveTheBox(t *testing.T) {
	all := []string{
		"", "display:block", "display:grid", "display:inline-flex", "display:table-row", "display:contents", "white-space:pre", "white-space:nowrap",
		"white-space:pre-line", "text-transform:uppercase", "visibility:hidden", "float:right", "position:fixed", "font:italic 700 1em x",
		"vertical-align:sub", "text-decoration:line-through", "list-style:upper-roman",
	}
	for _, wanted := range all {
		for _, given := range all {
			want := boxOfSpan(t, wanted)
			css := want.AppendDeclarations([]byte(given+";"), boxOfSpan(t, given))
			if got := boxOfSpan(t, string(css)); got != want {
				t.Errorf("%q does not give the box of %q", css, wanted)
			}
		}
	}
}
