package render

import (
	"io"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Text returns the text of n as a browser shows it: the DOM's innerText. Blocks
// and rows get lines of their own, cells are parted by tabs, white space is
// collapsed, and scripts and hidden elements are left out.
//
// As in a browser, a node that is itself not rendered, such as title or a
// hidden element, gives its [namu.Node.TextContent].
func Text(n namu.Node) string {
	s := collectText(n)
	defer s.release()
	return string(s.out)
}

// WriteText writes the [Text] of n to w.
func WriteText(w io.Writer, n namu.Node) error {
	s := collectText(n)
	defer s.release()
	_, err := w.Write(s.out)
	return err
}

func collectText(n namu.Node) *scratch {
	s := newScratch()
	t, id := tree.Ref(n).Open()
	s.out = s.text.Append(s.out, t, id)
	s.text.Reset()
	return s
}
