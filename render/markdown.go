package render

import (
	"io"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Markdown returns n as CommonMark with GitHub's tables, strikethrough, task
// lists and formulas. It reads the page as [Text] does, and ends in a newline
// unless it is empty.
//
// The page's text stays text, however much it looks like Markdown or HTML. A
// link whose URL could run code, such as javascript: or data:, becomes its text.
// URLs are absolute with [Absolute], or if the page's base element gives a base.
//
// The errors are for an option that is wrong and for a page past a limit.
func Markdown(n namu.Node, opts ...Option) (string, error) {
	s := newScratch()
	defer s.release()
	if err := s.convert(n, settingsOf(opts)); err != nil {
		return "", err
	}
	return string(s.out), nil
}

// WriteMarkdown writes the [Markdown] of n to w.
func WriteMarkdown(w io.Writer, n namu.Node, opts ...Option) error {
	s := newScratch()
	defer s.release()
	if err := s.convert(n, settingsOf(opts)); err != nil {
		return err
	}
	_, err := w.Write(s.out)
	return err
}

func (s *scratch) convert(n namu.Node, options settings) error {
	if err := options.check(forMarkdown); err != nil {
		return err
	}
	c := &s.markdown
	defer c.Release()
	c.Options = options.reading(n)
	c.NoLinks, c.NoImages, c.DataImages = options.markdown.noLinks, options.markdown.noImages, options.markdown.dataImages
	t, id := tree.Open(n)
	s.out = c.Append(s.out, t, id)
	return c.Err()
}

type markdownSettings struct{ noLinks, noImages, dataImages bool }

// NoLinks writes the links in [Markdown] as their text, and leaves out video,
// audio and frames, which are nothing but a link.
func NoLinks() Option {
	return option("NoLinks", func(s *settings) { s.markdown.noLinks = true }, forMarkdown)
}

// NoImages leaves images out of [Markdown]. A cell that holds nothing else keeps the alt text.
func NoImages() Option {
	return option("NoImages", func(s *settings) { s.markdown.noImages = true }, forMarkdown)
}

// DataImages keeps the images in [Markdown] whose data: URL is over 1 KiB long.
// Without it they become their alt text.
func DataImages() Option {
	return option("DataImages", func(s *settings) { s.markdown.dataImages = true }, forMarkdown)
}
