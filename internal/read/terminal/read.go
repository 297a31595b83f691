package terminal

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/read/grid"
)

// reader makes a page from a tree.
type reader struct {
	page
	line
	margins
	inherited

	tree   *tree.Tree
	walker style.Walker
	grids  grid.Builder
	base   *weburl.Base // nil until a link needs it
	frames []frame
	lists  []list
	tables []*table

	gap      bool // a blank line is owed
	lastPen  pen
	lastText int            // the block that holds the end of the text
	noteOf   map[string]int // by URL
}

// inherited is what an element hands down to its descendants.
type inherited struct {
	pen     pen
	oneLine bool // blocks are only set apart by spaces, as in a button
	glued   bool // not even that, as in a formula
}

// frame is an open element.
type frame struct {
	outside     inherited
	marginWidth int32
	textStart   int
}

func (r *reader) read(root tree.ID) {
	w := &r.walker
	for w.Start(r.tree, root); w.Next(); {
		switch {
		case w.Event == style.Enter:
			r.enter(w.ID, w.Box)
		case w.Event == style.Leave:
			r.leave(w.ID, w.Box)
		case w.Box.Invisible():
		case w.Box.Case == style.MathItalic: // few terminal fonts have those letters
			r.write(r.tree.Data(w.ID))
		case w.Box.Space == style.Collapse:
			r.write(w.Data())
		default:
			r.writeLines(w.Data(), w.Box)
		}
	}
	r.endBlock(true)
}

func (r *reader) attr(id tree.ID, key name.ID) string {
	value, _ := r.tree.Attr(id, key)
	return value
}

func (r *reader) enter(id tree.ID, box style.Box) {
	r.frames = append(tree.Grow(r.frames, 1), frame{r.inherited, int32(len(r.margin)), len(r.text)})
	local := r.tree.Node(id).HTMLName()
	if r.breaks(local, box) {
		r.enterBlock(id, local, box)
	}
	switch n := r.tree.Node(id); {
	case n.NS() == tree.SVG:
		r.oneLine = true
	case n.NS() == tree.MathML:
		r.enterMath(id)
	case !box.Invisible():
		r.enterInline(id, local)
	}
}

func (r *reader) leave(id tree.ID, box style.Box) {
	f := r.frames[len(r.frames)-1]
	r.frames = r.frames[:len(r.frames)-1]
	local, wrote := r.tree.Node(id).HTMLName(), len(r.text) > f.textStart
	if !box.Invisible() {
		r.leaveInline(id, local, wrote)
	}
	r.inherited = f.outside
	if r.breaks(local, box) {
		r.leaveBlock(id, local, wrote)
		r.outdent(int(f.marginWidth))
	}
}

// breaks reports whether an element stands outside lines. If it would, but may
// not here, it gets a space.
func (r *reader) breaks(local name.ID, box style.Box) bool {
	switch {
	case !r.oneLine && (local == name.Table || local == name.Td || local == name.Th): // whatever their display
		return true
	case box.Display == style.LineBreak && !r.oneLine:
		if r.walker.Event == style.Enter {
			r.gap = r.gap || !r.open
			r.endLine()
		}
	case r.glued, box.Display < style.LineBreak:
	case r.oneLine, local == name.Img, box.Display == style.Cell:
		r.space = ' '
	case box.Display.IsBlock():
		return true
	default:
		r.space = ' '
	}
	return false
}

// spaced reports whether a block has a blank line above and below.
func (r *reader) spaced(local name.ID) bool {
	switch local {
	case name.P, name.H1, name.H2, name.H3, name.H4, name.H5, name.H6, name.Blockquote, name.Pre, name.Listing,
		name.Xmp, name.Plaintext, name.Figure, name.Hr, name.Fieldset:
		return true
	case name.Ul, name.Ol, name.Menu, name.Dir, name.Dl:
		return len(r.lists) == 0
	}
	return false
}

func (r *reader) enterBlock(id tree.ID, local name.ID, box style.Box) {
	r.endBlock(r.spaced(local) && !r.markerWaits())
	switch local {
	case name.Ul, name.Ol, name.Menu, name.Dir, name.Dl:
		r.enterList(id, local)
	case name.Li:
		r.enterItem(id)
	case name.Dd:
		r.indent("    ")
	case name.Blockquote:
		r.indent(bar + " ")
	case name.Hr:
		if last := len(r.blocks) - 1; !box.Invisible() && (last < 0 || r.blocks[last].kind != rule) {
			r.addBlock(rule)
		}
	case name.Table:
		r.enterTable(id)
	case name.Td, name.Th:
		r.enterCell(id)
	}
}

func (r *reader) leaveBlock(id tree.ID, local name.ID, wrote bool) {
	switch local {
	case name.Ul, name.Ol, name.Menu, name.Dir, name.Dl:
		r.lists = r.lists[:len(r.lists)-1]
	case name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
		if wrote {
			r.blocks[r.lastText].heading = uint8(local-name.H1) + 1
			r.noteLayout()
		}
	case name.Table:
		r.leaveTable(id)
	case name.Td, name.Th:
		r.leaveCell(id)
	}
	r.endBlock(r.spaced(local))
}

func (r *reader) endBlock(gap bool) {
	r.endLine()
	r.gap, r.blanks = r.gap || gap, 0
}

func (r *reader) addBlock(kind blockKind) *block {
	b := block{kind: kind, gap: r.gap, start: len(r.text), end: len(r.text)}
	b.margin, b.gapMargin = r.takeMargin(r.Width / 2)
	r.blocks, r.gap = append(tree.Grow(r.blocks, 1), b), false
	return &r.blocks[len(r.blocks)-1]
}
