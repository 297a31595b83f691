// Package markdown writes what a reader gets from a page as CommonMark, with
// GitHub's tables, strikethrough, task lists and formulas.
//
// It makes one pass, and writes no markup before the content that needs it: an
// element only changes what the next content will be wrapped in. So empty
// elements leave no trace, and white space stays outside delimiters.
package markdown

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

// Converter holds the memory for converting. Its zero value is ready. Its
// walker's Options, Err and Release are for the caller.
type Converter struct {
	walk.Walker
	// NoLinks writes a link as its text, and leaves out video, audio and frames.
	NoLinks bool
	// NoImages leaves out images, but for the alt text of one that is all of a cell.
	NoImages bool
	// DataImages keeps the images whose data: URL is longer than MaxDataURL.
	DataImages bool

	tree    *tree.Tree
	root    tree.ID
	scratch []byte

	scope  // of the innermost element that changed it
	scopes []scope
	urls   []string // of the open links
	blocks
	run
	table table
}

// scope is what the open elements ask of the content inside them.
type scope struct {
	element tree.ID
	marks   marks
	code    tree.ID // the outermost element that makes it code
	face    walk.Face
	heading uint8 // its level, or 0
	inCell  bool
	defines bool  // the element is a definition list whose last term has its definition
	keep    int32 // how many containers are open outside the element, or -1 to close none
	uses    int32 // how often the link that the element makes was written
	inList  int32 // index in scopes of the list that an item here belongs to, or 0
}

// Append appends a node as Markdown to dst. Unless it is empty it ends in a newline.
func (c *Converter) Append(dst []byte, t *tree.Tree, root tree.ID) []byte {
	c.tree, c.root, c.scope, c.scopes = t, root, scope{}, c.scopes[:0]
	c.blocks = blocks{out: dst, start: len(dst), open: c.open[:0], above: c.above[:0]}
	c.Terse, c.KeepCase = true, true // capitals are a look, like a font, and could not be undone
	for c.Start(t, root); c.Next(); {
		switch c.Event {
		case walk.Enter:
			if c.Role != walk.Plain || c.Block || c.Face != c.face {
				c.enter()
			}
		case walk.Leave:
			if c.Block || c.element == c.ID || c.Role != walk.Plain {
				c.leave()
			}
		default:
			// Markdown has its own way to show scripts, images and media.
			if c.Origin != walk.ScriptSign && (c.Origin != walk.ImageLabel || c.NoImages) && (c.Origin != walk.MediaLabel || c.NoLinks) {
				c.text(c.Data, c.Box.Space)
			}
		}
	}
	c.endParagraph()
	clear(c.urls[:cap(c.urls)])
	dst, c.out, c.tree = c.out, nil, nil
	return dst
}

// push starts a scope that lasts until the current element is left.
func (c *Converter) push() {
	if c.element == c.ID {
		return
	}
	if len(c.scopes) == cap(c.scopes) {
		c.scopes = tree.Grow(c.scopes, 1)
	}
	c.scopes = append(c.scopes, c.scope)
	c.element, c.keep, c.uses = c.ID, -1, 0
}

// scopeAt returns the scope that was current when there were i outer ones.
func (c *Converter) scopeAt(i int32) *scope {
	if int(i) == len(c.scopes) {
		return &c.scope
	}
	return &c.scopes[i]
}

func (c *Converter) enter() {
	if c.Role == walk.Code {
		c.codeBlock()
		return
	}
	if c.oneLine() {
		c.enterInLine()
	} else {
		c.enterBlock()
	}
	if c.Face != c.face {
		c.changeFace()
	}
	switch c.Role {
	case walk.Break:
		c.lineBreak()
	case walk.Link:
		c.enterLink()
	case walk.Image:
		c.image()
	case walk.Media:
		c.media()
	case walk.Formula:
		c.formula()
	case walk.Control:
		c.checkbox()
	}
}

func (c *Converter) leave() {
	if c.table.grid != nil {
		c.leaveTablePart()
	}
	switch {
	case c.Role == walk.Item:
		c.lead = ""
		c.endBlock()
	case c.Role == walk.Term && !c.oneLine() && c.element == c.ID && c.marks.has(strong):
		c.widen(newLine)
		c.afterTerm = len(c.line) > 0
	case c.Role == walk.Cell && c.inCell:
	case c.Block:
		c.edge()
	}
	if c.element != c.ID {
		return
	}
	outer := &c.scopes[len(c.scopes)-1]
	if c.heading != outer.heading || c.keep >= 0 {
		c.endParagraph()
	}
	if c.keep >= 0 {
		c.open = c.open[:c.keep]
	}
	if c.marks.link == c.ID {
		c.urls = c.urls[:len(c.urls)-1]
	}
	c.scope = *outer
	c.scopes = c.scopes[:len(c.scopes)-1]
}

// oneLine reports whether the content has to fit in a line of Markdown.
func (c *Converter) oneLine() bool { return c.heading > 0 || c.inCell }

// edge parts the content at the start or the end of a block that Markdown has no markup for.
func (c *Converter) edge() {
	if n := c.tree.Node(c.ID); c.afterTerm || n.Is(name.Option) || n.Is(name.Optgroup) {
		c.widen(newLine)
	} else {
		c.endBlock()
	}
}

func (c *Converter) endBlock() {
	if c.oneLine() {
		c.widen(newLine)
	} else {
		c.endParagraph()
	}
}

// enterBlock starts one of Markdown's blocks, if the element is one.
func (c *Converter) enterBlock() {
	switch c.Role {
	case walk.Heading:
		c.endParagraph()
		c.push()
		c.heading = uint8(c.Level())
	case walk.Quote:
		c.enterQuote()
	case walk.List, walk.Definitions:
		c.enterList()
	case walk.Item:
		c.enterItem()
	case walk.Term:
		c.enterTerm()
	case walk.Definition:
		c.scopeAt(c.inList).defines = true
		c.edge()
	case walk.Rule:
		c.rule()
	case walk.Table:
		c.enterTable()
	case walk.Cell:
		c.enterCell()
	default:
		if c.Block {
			c.edge()
		}
	}
}

// enterInLine keeps what it can of a block within a heading or a cell.
func (c *Converter) enterInLine() {
	switch {
	case c.Role == walk.Item:
		if c.widen(newLine); c.inCell {
			c.lead = "• "
			if marker := c.Marker(); marker.Numbering != 0 {
				c.lead = marker.String() + ". "
			}
		}
	case c.Role == walk.Cell && c.inCell:
		c.widen(comma)
	case c.Block:
		c.widen(newLine)
	}
}
