// Package text writes what a reader gets from a page as plain text.
package text

import (
	"strings"

	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

// Collector holds the memory for collecting text. Its zero value is ready. Its
// walker's Options, Err and Release are for the caller.
type Collector struct {
	walk.Walker
	// Links puts each link's URL, in brackets, after its text.
	Links bool

	out   []byte
	start int // of this call's text in out

	// What is owed before the next text:
	breaks  int
	tabs    int
	space   bool
	wrapped bool // the space stands for a newline

	cellStarts bool // no text has come since a cell of data began
	cells      []cell
	rowCells   int // how many the current row has had

	links    []link
	textless []string // the URLs of links that had no text
}

// cell is what the end of a cell of data goes back to.
type cell struct{ breaks, size, rowCells int }

type link struct {
	url  string
	size int // of out at its start
}

// Append appends the text of a node to dst. Blocks get lines of their own and
// paragraphs a blank line on each side. A row of data is a line whose cells are
// parted by tabs.
func (c *Collector) Append(dst []byte, t *tree.Tree, root tree.ID) []byte {
	c.out, c.start, c.cells, c.textless = dst, len(dst), c.cells[:0], c.textless[:0]
	c.breaks, c.tabs, c.space, c.cellStarts, c.rowCells = 0, 0, false, false, 0
	c.Terse = true
	for c.Start(t, root); c.Next(); {
		switch {
		case c.Event == walk.Text:
			c.text(c.Data, c.Box.Space)
		case c.Role == walk.Plain && !c.Block:
		default:
			c.element()
		}
	}
	c.writeTextless()
	dst, c.out = c.out, nil
	return dst
}

func (c *Collector) element() {
	entering := c.Event == walk.Enter
	switch {
	case c.Role == walk.Cell && c.InData():
		c.dataCell(entering)
	case c.Role == walk.Cell, c.Role == walk.Plain && c.Box.Display == style.Cell:
		if c.breaks == 0 && len(c.out) > c.start {
			c.tabs = max(c.tabs, 1)
		}
	case c.Role == walk.Row:
		c.tabs, c.rowCells = 0, 0
		c.endLine(1)
	case c.Role == walk.Break:
		if entering && !c.cellStarts {
			c.endLine(min(c.breaks+1, 2))
		}
	case c.Role == walk.Paragraph:
		c.endLine(2)
	case c.Block:
		c.endLine(1)
	}
	switch {
	case c.Role == walk.Formula && entering:
		c.text(c.Formula.Line(), style.Collapse)
	case c.Role == walk.Link && c.Links:
		c.link(entering)
	}
}

// endLine asks for line breaks before the next text.
func (c *Collector) endLine(breaks int) {
	switch {
	case c.cellStarts:
		return
	case len(c.cells) > 0:
		breaks = 1
	}
	c.breaks, c.tabs = max(c.breaks, breaks), 0
}

// dataCell keeps the blocks at either end of a cell from breaking its row.
func (c *Collector) dataCell(entering bool) {
	if entering {
		if c.rowCells++; c.rowCells > 1 {
			c.tabs++
		}
		c.cells = append(tree.Grow(c.cells, 1), cell{c.breaks, len(c.out), c.rowCells})
		c.cellStarts, c.space = true, false
		return
	}
	c.writeTextless()
	own := c.cells[len(c.cells)-1]
	c.cells, c.rowCells, c.cellStarts, c.breaks = c.cells[:len(c.cells)-1], own.rowCells, false, own.breaks
	if len(c.out) > own.size {
		c.breaks, c.tabs = 0, 0
	}
}

func (c *Collector) link(entering bool) {
	if entering {
		c.links = append(c.links, link{c.Link(), len(c.out)})
		return
	}
	l := c.links[len(c.links)-1]
	switch c.links = c.links[:len(c.links)-1]; {
	case l.url == "":
	case len(c.out) == l.size: // the label of an image comes at the end of its cell
		c.textless = append(c.textless, l.url)
	case string(c.out[max(len(c.out)-len(l.url), 0):]) != l.url:
		c.out = append(append(append(c.out, " ("...), l.url...), ')')
	}
}

func (c *Collector) writeTextless() {
	for _, url := range c.textless {
		c.space = true
		c.write("(" + url + ")")
	}
	c.textless = c.textless[:0]
}

func (c *Collector) text(s string, kept style.Space) {
	if kept == style.Preserve {
		c.preserved(s)
		return
	}
	for s != "" {
		if n := style.BlankPrefix(s); n > 0 {
			c.blank(s[:n], kept)
			if s = s[n:]; s == "" {
				return
			}
		}
		n := style.WordsPrefix(s)
		c.write(s[:n])
		s = s[n:]
	}
}

func (c *Collector) blank(s string, kept style.Space) {
	if kept == style.PreserveBreaks && style.HasNewline(s) {
		c.endLine(min(c.breaks+strings.Count(s, "\n"), 2))
	} else if !c.space {
		c.space, c.wrapped = true, s[0] != ' '
	}
}

// preserved writes text as it is, but owes the newlines at its end, so that
// they are not doubled by the end of its block.
func (c *Collector) preserved(s string) {
	text := strings.TrimRight(s, "\n")
	if text != "" {
		c.write(text)
	}
	if !c.cellStarts {
		c.breaks += len(s) - len(text)
	}
}

func (c *Collector) write(s string) {
	if need := len(s) + c.breaks + c.tabs + 1; need > cap(c.out)-len(c.out) {
		c.out = tree.Grow(c.out, need)
	}
	switch {
	case c.breaks|c.tabs != 0:
		for ; c.breaks > 0 && len(c.out) > c.start; c.breaks-- {
			c.out = append(c.out, '\n')
		}
		for ; c.tabs > 0; c.tabs-- {
			c.out = append(c.out, '\t')
		}
	case c.space && len(c.out) > c.start && !c.cellStarts && c.out[len(c.out)-1] != ' ' && (!c.wrapped || !style.JoinsLines(c.out, s)):
		c.out = append(c.out, ' ')
	}
	c.out = append(c.out, s...)
	c.breaks, c.space, c.cellStarts = 0, false, false
}
