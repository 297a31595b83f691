package terminal

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

// reader makes a page from a tree.
type reader struct {
	page
	line
	margins
	inherited

	tree   *tree.Tree
	walker *walk.Walker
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
	face    walk.Face
	oneLine bool // blocks are only set apart by spaces, as in a button
}

// frame is an open element.
type frame struct {
	outside     inherited
	marginWidth int32
	textStart   int
	url         string // where it leads
}

func (r *reader) read(root tree.ID) {
	w := r.walker
	for w.Start(r.tree, root); w.Next(); {
		switch {
		case w.Event == walk.Enter:
			r.enter()
		case w.Event == walk.Leave:
			r.leave()
		case w.Origin == walk.ImageLabel, w.Origin == walk.ControlLabel: // these were drawn where they stand
		case w.Box.Space == style.Collapse:
			r.write(w.Data)
		default:
			r.writeLines(w.Data, w.Box.Space, w.Box.NoWrap() || w.Face&walk.Literal != 0 && w.Box.Space == style.Preserve)
		}
	}
	r.endBlock(true)
}

func (r *reader) enter() {
	r.frames = append(tree.Grow(r.frames, 1), frame{outside: r.inherited, marginWidth: int32(len(r.margin)), textStart: len(r.text)})
	if r.breaks() {
		r.enterBlock()
	}
	if !r.walker.Box.Invisible() {
		r.enterInline()
	}
}

func (r *reader) leave() {
	f := r.frames[len(r.frames)-1]
	r.frames = r.frames[:len(r.frames)-1]
	wrote := len(r.text) > f.textStart
	if !r.walker.Box.Invisible() {
		r.leaveInline(&f, wrote)
	}
	r.inherited = f.outside
	if r.breaks() {
		r.leaveBlock(wrote)
		r.outdent(int(f.marginWidth))
	}
}

// breaks reports whether the current element stands outside lines. If it would,
// but may not here, it gets a space.
func (r *reader) breaks() bool {
	switch w := r.walker; {
	case w.Role == walk.Break && !r.oneLine:
		if w.Event == walk.Enter {
			r.gap = r.gap || !r.open
			r.endLine()
		}
	case w.Role == walk.Image, w.Role == walk.Media, w.Role == walk.Break, w.Block && (r.oneLine || w.Role == walk.Plain && w.Box.Display == style.Cell),
		!w.Block && (w.Role == walk.Control || r.tree.Node(w.ID).Is(name.Button)):
		r.space = ' '
	default:
		return w.Block
	}
	return false
}

// spaced reports whether the current block has a blank line above and below.
func (r *reader) spaced() bool {
	switch r.walker.Role {
	case walk.Paragraph, walk.Heading, walk.Quote, walk.Code, walk.Rule, walk.Formula:
		return true
	case walk.List, walk.Definitions:
		return len(r.lists) == 0
	}
	n := r.tree.Node(r.walker.ID)
	return n.Is(name.Figure) || n.Is(name.Fieldset)
}

func (r *reader) enterBlock() {
	r.endBlock(r.spaced() && !r.markerWaits())
	switch w := r.walker; w.Role {
	case walk.List, walk.Definitions:
		r.enterList()
	case walk.Item:
		r.enterItem()
	case walk.Definition:
		r.indent("    ")
	case walk.Quote:
		r.indent(bar + " ")
	case walk.Rule:
		if last := len(r.blocks) - 1; last < 0 || r.blocks[last].kind != rule {
			r.addBlock(rule)
		}
	case walk.Table, walk.Layout:
		r.enterTable(w.ID)
	case walk.Cell:
		r.enterCell(w.ID)
	}
}

func (r *reader) leaveBlock(wrote bool) {
	switch w := r.walker; w.Role {
	case walk.List, walk.Definitions:
		r.lists = r.lists[:len(r.lists)-1]
	case walk.Heading:
		if wrote {
			r.blocks[r.lastText].heading = uint8(w.Level())
		}
	case walk.Table, walk.Layout:
		r.leaveTable(w.ID, w.Role == walk.Table)
	case walk.Cell:
		r.leaveCell(w.ID)
	}
	r.endBlock(r.spaced())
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
