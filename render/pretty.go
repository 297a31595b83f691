package render

import (
	"io"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/pretty"
)

// Pretty returns n as indented HTML. A line is broken only where the page's
// styles let white space collapse to nothing, so the
// [InnerText] stays the same. Preformatted text, code, scripts, styles, templates,
// SVG and MathML are written as they are.
//
// A document is otherwise written as by [namu.Document.WriteTo].
func Pretty(n namu.Node) string {
	var out strings.Builder
	_ = WritePretty(&out, n) // a strings.Builder never fails; see ErrStyleLimit
	return out.String()
}

// WritePretty writes [Pretty] of n to w. It buffers, so w need not. It takes
// the options [StyleSheet] and [NoStyleSheets].
func WritePretty(w io.Writer, n namu.Node, opts ...Option) error {
	s := settingsOf(opts)
	if err := s.check(forExact); err != nil {
		return err
	}
	t, id := tree.Open(n)
	return pretty.Write(w, t, id, s.sheets)
}
