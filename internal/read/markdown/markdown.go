// Package markdown writes a tree as CommonMark with GitHub's tables,
// strikethrough and task lists.
//
// It makes one pass, and writes no markup before the content that needs it: an
// element only changes what the next content will be wrapped in. So empty
// elements leave no trace, and white space stays outside delimiters.
package markdown

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/read/grid"
	"github.com/namu-html/namu/internal/read/innertext"
)

// Converter holds the memory for converting. Its zero value is ready. Used for
// many nodes of one tree in tree order, it repeats no work on their ancestors.
type Converter struct {
	// Address is the page's URL, or "". It is read once for each tree.
	Address string

	tree    *tree.Tree
	base    *weburl.Base // made for the first URL
	root    tree.ID
	walk    style.Walker
	ahead   style.Walker // looks through a table before walk does
	inner   innertext.Collector
	grids   grid.Builder
	scratch []byte

	scope  // of the innermost element that changed it
	scopes []scope
	blocks
	run
	table table
}

// scope is what the open elements ask of the content inside them.
type scope struct {
	element tree.ID
	marks   marks
	code    tree.ID // the outermost element that makes it code
	heading uint8   // its level, or 0
	inCell  bool
	keep    int32 // how many containers are open outside the element, or -1 to close none
	uses    int32 // how often the link that the element makes was written
	list    list  // if the element is one
	inList  int32 // index in scopes of the list that an item here belongs to, or 0
}

// Reset forgets the tree, which may then change.
func (c *Converter) Reset() {
	c.walk.Reset()
	c.ahead.Reset()
	c.inner.Reset()
	c.tree, c.base, c.grids = nil, nil, grid.Builder{}
}

// Append appends a node as Markdown to dst. Unless it is empty it ends in a newline.
func (c *Converter) Append(dst []byte, t *tree.Tree, root tree.ID) []byte {
	if c.tree != t {
		c.Reset()
		c.tree = t
	}
	c.root, c.scope, c.scopes = root, scope{}, c.scopes[:0]
	c.blocks = blocks{out: dst, start: len(dst), open: c.open[:0], above: c.above[:0]}
	w := &c.walk
	for w.Start(t, root); w.Next(); {
		switch {
		case w.Event == style.Leave:
			c.leave()
		case w.Event == style.Enter:
			c.enter()
		case w.Box.Invisible():
			c.invisibleText(w.Data(), w.Box.Space)
		default:
			c.text(w.Data(), w.Box.Space)
		}
	}
	c.endParagraph()
	dst, c.out = c.out, nil
	return dst
}

// push starts a scope that lasts until the current element is left.
func (c *Converter) push() {
	if len(c.scopes) == cap(c.scopes) {
		c.scopes = tree.Grow(c.scopes, 1)
	}
	c.scopes = append(c.scopes, c.scope)
	c.element, c.keep, c.uses = c.walk.ID, -1, 0
}

// scopeAt returns the scope that was current when there were i outer ones.
func (c *Converter) scopeAt(i int32) *scope {
	if int(i) == len(c.scopes) {
		return &c.scope
	}
	return &c.scopes[i]
}

func (c *Converter) enter() {
	n, box := c.tree.Node(c.walk.ID), c.walk.Box
	switch {
	case box.Display.IsAtomic(), box.KeepsSpaceBefore(), box.OutOfFlow():
		c.keepSpace()
		c.swallow = true
	case box.Display > style.Inline:
		c.dropSpace()
		c.swallow = true
	}
	c.quotationMark()
	if box.Invisible() {
		return
	}
	c.edge(n)
	if n.NS() == tree.HTML && (!box.Display.IsBlock() || c.oneLine() || !c.enterBlock(n.Name())) {
		c.enterInline(n.Name())
	}
}

// quotationMark stands for the mark at either end of the current element, if it has them.
func (c *Converter) quotationMark() {
	if c.walk.IsQuoted(c.walk.ID) {
		c.keepSpace()
		c.swallow = false
	}
}

func (c *Converter) leave() {
	w := &c.walk
	if c.quotationMark(); w.Box.Display > style.Inline {
		c.dropSpace()
		c.swallow = !w.Box.Display.IsAtomic() && !w.Box.OutOfFlow()
	}
	if c.table.grid != nil {
		c.leaveTablePart()
	}
	if w.Box.Display != style.LineBreak && !w.Box.Invisible() {
		c.edge(c.tree.Node(w.ID))
	}
	if c.element != w.ID {
		return
	}
	outer := c.scopes[len(c.scopes)-1]
	if c.heading != outer.heading {
		c.endParagraph()
	}
	if c.keep >= 0 {
		c.open = c.open[:c.keep]
	}
	c.scope = outer
	c.scopes = c.scopes[:len(c.scopes)-1]
}

// oneLine reports whether the content has to fit in a line of Markdown.
func (c *Converter) oneLine() bool { return c.heading > 0 || c.inCell }

// edge parts the content at the start or the end of the current element.
func (c *Converter) edge(n *tree.Node) {
	switch d := c.walk.Box.Display; {
	case d == style.LineBreak:
		c.lineBreak()
	case !d.IsBlock() && !n.Is(name.P):
	case n.NS() != tree.HTML:
		c.widen(keptSpace)
	case c.oneLine(), n.Name() == name.Option, n.Name() == name.Optgroup:
		c.widen(newLine)
	default:
		c.endParagraph()
	}
}

// enterBlock reports whether the element is one of Markdown's blocks.
func (c *Converter) enterBlock(local name.ID) bool {
	switch local {
	case name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
		c.push()
		c.heading = uint8(local-name.H1) + 1
	case name.Blockquote:
		c.enterQuote()
	case name.Ul, name.Ol, name.Menu, name.Dir:
		c.enterList(local == name.Ol)
	case name.Li:
		c.enterItem()
	case name.Pre, name.Listing, name.Xmp, name.Plaintext:
		c.codeBlock()
	case name.Hr:
		c.rule()
	case name.Table:
		c.enterTable()
	case name.Tr, name.Td, name.Th:
		c.enterTablePart()
	default:
		return false
	}
	return true
}

func (c *Converter) enterInline(local name.ID) {
	switch local {
	case name.B, name.Strong:
		c.mark(strong)
	case name.I, name.Em, name.Cite, name.Dfn, name.Var:
		c.mark(emphasis)
	case name.Del, name.S, name.Strike:
		c.mark(strikethrough)
	case name.Sub:
		c.mark(subscript)
	case name.Sup:
		c.mark(superscript)
	case name.A:
		c.enterLink()
	case name.Img:
		c.image()
	case name.Input:
		c.checkbox()
	case name.Code, name.Kbd, name.Samp, name.Tt, name.Pre, name.Listing, name.Xmp, name.Plaintext:
		box := c.walk.Box
		if box.Space == style.Preserve && box.NoWrap() && !c.oneLine() && (box.Display.IsBlock() || c.walk.ID == c.root) {
			c.codeBlock()
		} else if c.code == 0 {
			c.push()
			c.code = c.walk.ID
		}
	}
}
