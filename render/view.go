package render

import (
	"cmp"
	"io"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/terminal"
)

// View returns n drawn for a terminal: wrapped to a [Width], with headings,
// lists, quotes and tables, and its links as numbered notes at the end. No
// control character of the page is in the result, and without [Color] or
// [Hyperlinks] there are no escape sequences at all.
//
// The errors are for an option that is wrong and for a page past a limit.
func View(n namu.Node, opts ...Option) (string, error) {
	var out strings.Builder
	err := WriteView(&out, n, opts...)
	return out.String(), err
}

// WriteView writes the [View] of n to w.
func WriteView(w io.Writer, n namu.Node, opts ...Option) error {
	s := settingsOf(opts)
	width := cmp.Or(s.view.width, terminal.DefaultWidth)
	if err := terminal.CheckWidth(width); err != nil {
		return err
	}
	if err := s.check(forView); err != nil {
		return err
	}
	t, id := tree.Open(n)
	return terminal.Write(w, t, []tree.ID{id}, terminal.Options{
		Options: s.reading(n), Width: width, Color: s.view.color, Hyperlinks: s.view.hyperlinks, Notes: !s.view.noNotes,
	})
}

type viewSettings struct {
	width                      int
	color, hyperlinks, noNotes bool
}

// Width sets the number of columns of a [View], from 10 to 1000. The default is 80.
func Width(columns int) Option {
	return option("Width", func(s *settings) { s.view.width = columns }, forView)
}

// Color lets a [View] use bold, italic, underlined and coloured text.
func Color() Option {
	return option("Color", func(s *settings) { s.view.color = true }, forView)
}

// Hyperlinks makes the http, https and mailto links of a [View] clickable (OSC 8)
// instead of listing them in notes.
func Hyperlinks() Option {
	return option("Hyperlinks", func(s *settings) { s.view.hyperlinks = true }, forView)
}

// NoLinkNotes leaves the numbers of links, and their list, out of a [View].
func NoLinkNotes() Option {
	return option("NoLinkNotes", func(s *settings) { s.view.noNotes = true }, forView)
}
