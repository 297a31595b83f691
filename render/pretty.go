package render

import (
	"io"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/pretty"
)

// Pretty returns n as indented HTML. A line is broken only where the default
// style sheet and style attributes let white space collapse to nothing, so the
// [Text] stays the same. Preformatted text, code, scripts, styles, templates,
// SVG and MathML are written as they are.
//
// A document is otherwise written as by [namu.Document.WriteTo].
func Pretty(n namu.Node) string {
	var out strings.Builder
	_ = WritePretty(&out, n) // a strings.Builder never fails
	return out.String()
}

// WritePretty writes [Pretty] of n to w. It buffers, so w need not.
func WritePretty(w io.Writer, n namu.Node) error {
	t, id := tree.Ref(n).Open()
	return pretty.Write(w, t, id)
}
