package render

import (
	"io"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Text returns what a reader can get from n, as plain text. Blocks and rows get
// lines of their own, cells are parted by tabs, white space is collapsed, and
// scripts and what the page hides are left out.
//
// Unlike [InnerText] it has the content of closed details, each formula once,
// 10^3 for a power and 松(まつ) for ruby. A node that is itself hidden is read as
// if it were shown, unless it is a script or a style sheet. A node or a cell that
// holds only an image or a control gives its alt text or value.
//
// [WriteText] takes options.
func Text(n namu.Node) string {
	s := newScratch()
	defer s.release()
	_ = s.collect(n, settings{}) // the text is there even past a limit on style sheets
	return string(s.out)
}

// WriteText writes the [Text] of n to w.
func WriteText(w io.Writer, n namu.Node, opts ...Option) error {
	options := settingsOf(opts)
	if err := options.check(forText); err != nil {
		return err
	}
	s := newScratch()
	defer s.release()
	if err := s.collect(n, options); err != nil {
		return err
	}
	_, err := w.Write(s.out)
	return err
}

func (s *scratch) collect(n namu.Node, options settings) error {
	defer s.text.Release()
	t, id := tree.Open(n)
	s.text.Options = options.reading(n)
	s.out = s.text.Append(s.out, t, id)
	return s.text.Err()
}
