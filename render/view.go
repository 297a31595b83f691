package render

import (
	"cmp"
	"io"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/read/terminal"
)

// View returns n drawn for a terminal: wrapped to a [Width], with headings,
// lists, quotes and tables, and its links as numbered notes at the end. No
// control character of the page is in the result, and without [Color] or
// [Hyperlinks] there are no escape sequences at all.
//
// The only errors are for a Width out of range and an address that is no absolute URL.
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
	if s.base != "" {
		if err := weburl.CheckAddress(s.base); err != nil {
			return err
		}
	}
	t, id := tree.Ref(n).Open()
	return terminal.Write(w, t, []tree.ID{id}, terminal.Options{
		Width: width, Color: s.view.color, Hyperlinks: s.view.hyperlinks, Notes: !s.view.noNotes, Address: s.base,
	})
}

type viewSettings struct {
	width                      int
	color, hyperlinks, noNotes bool
}

// Width sets the number of columns of a [View], from 10 to 1000. The default is 80.
func Width(columns int) Option { return func(s *settings) { s.view.width = columns } }

// Color lets a [View] use bold, italic, underlined and coloured text.
func Color() Option { return func(s *settings) { s.view.color = true } }

// Hyperlinks makes the http, https and mailto links of a [View] clickable (OSC 8)
// instead of listing them in notes.
func Hyperlinks() Option { return func(s *settings) { s.view.hyperlinks = true } }

// NoLinkNotes leaves the numbers of links, and their list, out of a [View].
func NoLinkNotes() Option { return func(s *settings) { s.view.noNotes = true } }
