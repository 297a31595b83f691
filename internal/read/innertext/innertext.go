// Package innertext computes the standard's innerText over the styles of
// package style.
//
// https://html.spec.whatwg.org/#the-innertext-idl-attribute
package innertext

import (
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// line is what the current line ends in.
type line uint8

const (
	lineStart      line = iota // or a space that was written: either swallows white space
	content                    // white space becomes a space
	space                      // it is written only if content follows
	invisibleSpace             // likewise, but visibility hides it
	beforeRoot                 // whatever precedes an inline root
)

// Collector holds the memory for collecting text. Its zero value is ready. Used
// for many nodes of one tree in tree order, it styles each ancestor only once.
type Collector struct {
	Sheets style.Sheets

	walk    style.Walker
	tree    *tree.Tree
	root    tree.ID
	out     []byte
	start   int // of this call's text in out
	breaks  int // required line breaks, written only if text follows
	line    line
	wrapped bool   // the waiting space stands for a newline
	around  []line // of the lines that open floats interrupt
}

// Reset lets go of the tree.
func (c *Collector) Reset() {
	c.walk.Reset()
	c.tree = nil
}

// Err is [style.Walker.Err] for the last call.
func (c *Collector) Err() error { return c.walk.Err() }

// Append appends the inner text of a node to dst.
func (c *Collector) Append(dst []byte, t *tree.Tree, root tree.ID) []byte {
	c.begin(t, root)
	if !c.walk.Rendered() && t.Node(root).Kind() <= tree.Text {
		return append(dst, t.TextContent(root)...)
	}
	return c.collect(dst, t, root)
}

// AppendShown is Append, but treats a node that is not rendered as if it were.
func (c *Collector) AppendShown(dst []byte, t *tree.Tree, root tree.ID) []byte {
	c.begin(t, root)
	return c.collect(dst, t, root)
}

func (c *Collector) begin(t *tree.Tree, root tree.ID) {
	c.walk.Options = style.Options{Sheets: c.Sheets, Plain: true}
	c.walk.Start(t, root)
}

func (c *Collector) collect(dst []byte, t *tree.Tree, root tree.ID) []byte {
	w := &c.walk
	c.tree, c.root, c.out, c.start, c.breaks, c.line = t, root, dst, len(dst), 0, lineStart
	if w.Box.Display <= style.Inline {
		c.line = beforeRoot
	}
	for w.Next() {
		switch {
		case w.Event == style.Text:
			c.text(w.Data())
		case w.ID == root:
			c.generated()
		case w.Box.Display <= style.Inline:
			if t.Node(w.ID).Name() == name.P && w.Box.Display == style.Inline {
				c.settleSpace()
				c.requireBreaks()
			}
			c.generated()
		case w.Event == style.Enter:
			c.enter()
		default:
			c.leave()
		}
	}
	if w.Box.Display <= style.Inline {
		c.settleSpace()
	}
	dst, c.out = c.out, nil
	return dst
}

func (c *Collector) enter() {
	w := &c.walk
	switch {
	case w.Box.OutOfFlow():
		c.settleSpace()
		c.around = append(c.around, c.line)
	case w.Box.Display.IsAtomic(), w.Box.KeepsSpaceBefore():
		c.writeSpace()
	}
	c.line = lineStart
	c.requireBreaks()
	c.generated()
}

func (c *Collector) leave() {
	w := &c.walk
	c.generated()
	c.line = lineStart
	switch d := w.Box.Display; {
	case w.Box.OutOfFlow():
		last := len(c.around) - 1
		c.line, c.around = c.around[last], c.around[:last]
	case d.IsAtomic():
		c.line = content
	case d == style.LineBreak, d == style.Row && w.RowFollows():
		c.write("\n")
	case d == style.Cell && w.CellFollows():
		c.write("\t")
	}
	c.requireBreaks()
}

// generated stands for the ::before of an element that is entered, or the
// ::after of one that is left.
func (c *Collector) generated() {
	g := c.walk.Box.Before()
	if c.walk.Event == style.Leave {
		g = c.walk.Box.After()
	}
	switch {
	case g == style.Nothing:
	case g == style.LineEnd:
		c.line = lineStart
	case g == style.Blank:
		if c.line != space {
			c.line = lineStart
		}
	case g&style.SpaceAfter != 0:
		c.writeSpace()
		c.line = lineStart
	default:
		c.writeSpace()
		c.line = content
	}
}

// requireBreaks sets the current element apart, if it is a paragraph or a block.
func (c *Collector) requireBreaks() {
	switch box := c.walk.Box; {
	case box.Invisible(), box.Display > style.Caption:
	case c.tree.Node(c.walk.ID).Is(name.P):
		c.breaks = 2
	case box.Display.IsBlock():
		c.breaks = max(c.breaks, 1)
	}
}

func (c *Collector) text(s string) {
	if c.walk.Box.Space == style.Preserve {
		c.preserved(s)
		return
	}
	for s != "" {
		if n := style.BlankPrefix(s); n > 0 {
			c.blank(s[:n])
			if s = s[n:]; s == "" {
				return
			}
		}
		n := style.WordsPrefix(s)
		if c.line == space && (!c.wrapped || !style.JoinsLines(c.out[c.start:], s)) {
			c.writeSpace()
		}
		c.write(s[:n])
		s, c.line = s[n:], content
	}
}

func (c *Collector) blank(s string) {
	if c.walk.Box.Space == style.PreserveBreaks && style.HasNewline(s) {
		for range strings.Count(s, "\n") {
			c.write("\n")
		}
		c.line = lineStart
		return
	}
	switch {
	case c.line == beforeRoot && !c.walk.RootFollowsContent(c.root):
		c.line = lineStart
	case c.line != content && c.line != beforeRoot:
	case c.walk.Box.Invisible():
		c.line = invisibleSpace
	default:
		c.line, c.wrapped = space, style.HasNewline(s)
	}
}

func (c *Collector) preserved(s string) {
	if s == "" {
		return
	}
	c.writeSpace()
	c.write(s)
	if c.line = content; s[len(s)-1] == '\n' {
		c.line = lineStart
	}
}

// settleSpace decides on a waiting space now, because line breaks or the end of
// the root come before the rest of its line.
func (c *Collector) settleSpace() {
	if c.line == space {
		if c.walk.LineContinues() {
			c.writeSpace()
		}
		c.line = lineStart
	}
}

func (c *Collector) writeSpace() {
	if c.line == space {
		c.writeBreaks()
		c.out = append(c.out, ' ')
	}
}

func (c *Collector) write(s string) {
	if !c.walk.Box.Invisible() {
		c.writeBreaks()
		if len(s) > cap(c.out)-len(c.out) {
			c.out = tree.Grow(c.out, len(s))
		}
		c.out = append(c.out, s...)
	}
}

func (c *Collector) writeBreaks() {
	if c.breaks > 0 {
		if len(c.out) > c.start {
			c.out = append(c.out, "\n\n"[:c.breaks]...)
		}
		c.breaks = 0
	}
}
