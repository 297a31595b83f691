package render

import (
	"io"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// Markdown returns n as CommonMark with GitHub's tables, strikethrough and task
// lists. It has the words of [Text] in the same order, and ends in a newline
// unless it is empty. A node that is hidden is converted all the same, though
// what is hidden inside it is not.
//
// The page's text stays text, however much it looks like Markdown or HTML. A
// link whose URL could run code, such as javascript: or data:, becomes its text.
// URLs are absolute with [Absolute], or if the page's base element gives a base.
//
// The only error is for an address that is no absolute URL.
func Markdown(n namu.Node, opts ...Option) (string, error) {
	s, err := convert(n, opts)
	defer s.release()
	return string(s.out), err
}

// WriteMarkdown writes the [Markdown] of n to w.
func WriteMarkdown(w io.Writer, n namu.Node, opts ...Option) error {
	s, err := convert(n, opts)
	defer s.release()
	if err == nil {
		_, err = w.Write(s.out)
	}
	return err
}

func convert(n namu.Node, opts []Option) (*scratch, error) {
	s := newScratch()
	if s.markdown.Address = settingsOf(opts).base; s.markdown.Address != "" {
		if err := weburl.CheckAddress(s.markdown.Address); err != nil {
			return s, err
		}
	}
	t, id := tree.Ref(n).Open()
	s.out = s.markdown.Append(s.out, t, id)
	s.markdown.Reset()
	return s, nil
}
