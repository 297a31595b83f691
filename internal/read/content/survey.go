package content

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

// surveyor turns the one walk over a page into its blocks and items.
type surveyor struct {
	*Page
	walker walk.Walker

	open      []opened // the elements that were entered and not yet left
	current   int32    // the innermost open block that is an element
	paragraph int32    // the open paragraph, or 0
	within    context
	total     int32 // the size of all text so far
	prose     int32 // likewise, of prose
	ruled     bool  // an hr came since the last paragraph

	// Of the open paragraph:
	spans    []span
	lastText string
	hash     uint32
	breaks   int // br elements since the last text

	seen  map[uint32]int32 // the first paragraph with each hash
	names nameReader
	menus menuFinder
}

// context is what an element passes on to the text in it.
type context struct {
	hints hints // of the inline elements since the innermost block
	in    inside
}

type inside uint8

const (
	inLink inside = 1 << iota
	inAnchorLink
	inHeading
	inCode
	inControl
	inEmphasis
)

type opened struct {
	outer   context
	start   int32
	isBlock bool
	mark    int32 // its number among the marks, from 1
}

// span is an inline element with hints, which its paragraph takes over if the
// element has most of its text.
type span struct {
	hints hints
	size  int32
}

// proseSize is the size from which a paragraph is more than a label or a line of a menu.
const proseSize = 70

func (s *surveyor) survey(p *Page, skipMenus bool) error {
	s.Page, s.open, s.current, s.paragraph, s.within, s.total = p, s.open[:0], 0, 0, context{}, 0
	s.prose, s.ruled, s.menus = 0, false, menuFinder{}
	if s.seen == nil {
		s.seen = map[uint32]int32{}
	}
	clear(s.seen)
	s.names.reset()
	if skipMenus {
		s.menus.budget = 3 * p.tree.NodeCount()
	}
	s.looks = tree.Grow(s.looks[:0], p.tree.NodeCount())[:p.tree.NodeCount()]
	p.blocks = append(p.blocks[:0], block{node: tree.Root, tag: name.HTML})
	p.items, p.marks = p.items[:0], p.marks[:0]
	p.hasBody, p.hasTeXInText = false, false

	w := &s.walker
	w.Sheets, w.Omit = p.options.Sheets, p.options.Omit
	for w.Start(p.tree, tree.Root); w.Next(); {
		switch w.Event {
		case walk.Enter:
			s.enter(w.ID)
		case walk.Text:
			s.text(w.ID, w.Data, w.Origin)
		case walk.Leave:
			s.leave()
		}
	}
	s.endParagraph()
	s.finish(0)
	err := w.Err()
	w.Release()
	s.Page, s.lastText = nil, ""
	return err
}

func (s *surveyor) enter(id tree.ID) {
	t, w := s.tree, &s.walker
	n := t.Node(id)
	s.open = append(tree.Grow(s.open, 1), opened{outer: s.within, start: s.total})
	tag := n.HTMLName()
	s.looks[id] = look{w.Box, w.Face}
	switch {
	case s.within.in&inCode != 0, n.Kind() >= tree.Document, tag == name.HTML:
		return
	case tag == name.Body, tag == name.Frameset:
		s.hasBody = true
		return
	case n.Kind() == tree.Text: // a formula in running text
		s.hasTeXInText = true
		s.startParagraph(id).formulas++
		s.addText(id)
		return
	case w.Role > walk.Code || n.NS() != tree.HTML:
		s.enterPiece(id, tag)
		w.Skip()
		return
	}

	var hints hints
	var shape uint32
	if n.First() != 0 { // else it is an icon or a spacer, whatever its name
		hints, shape = s.names.read(t, id)
	}
	isBlock := w.Block || holdsBlock(t, n)
	if hints&inlineClutter != 0 && !isBlock {
		w.Skip()
		return
	}
	if hints&menuHints != 0 && isBlock && w.Role != walk.Cell && s.menus.isMenu(t, id) {
		s.endParagraph()
		s.blocks[s.current].menus++
		w.Skip()
		return
	}
	if w.Role == walk.Cell && w.InData() {
		s.addItem(id, emptyItem) // it keeps its place in its row, whatever becomes of its text
	}
	if isBlock {
		s.endParagraph()
		s.current = s.addBlock(id, tag, hints)
		s.blocks[s.current].shape = shape
		s.open[len(s.open)-1].isBlock = true
		s.within.hints = 0
	} else {
		s.within.hints |= hints
	}
	if hints&(dateName|authorName) != 0 && len(s.marks) < mostMarks {
		s.marks = append(s.marks, mark{node: id, block: max(s.paragraph, s.current), first: int32(len(s.items)), hints: hints})
		s.open[len(s.open)-1].mark = int32(len(s.marks))
	}
	if w.Role == walk.Code {
		s.within.in |= inCode
		s.startParagraph(id)
		s.addItem(id, codeItem)
	} else if n.First() == 0 {
		s.addItem(id, emptyItem)
	}

	switch tag {
	case name.A:
		if href, ok := t.Attr(id, name.Href); ok {
			s.within.in |= inLink
			if len(href) > 1 && href[0] == '#' {
				s.within.in |= inAnchorLink
			}
			s.innermost().links++
		}
	case name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
		s.within.in |= inHeading
	case name.Button, name.Label:
		s.within.in |= inControl
	case name.Em, name.I, name.Small:
		s.within.in |= inEmphasis
	case name.Hr:
		s.ruled = true
	case name.Time:
		s.innermost().times++
	case name.Table:
		if w.Role == walk.Layout {
			s.blocks[s.current].flags |= isLayout
		}
	case name.Th:
		s.blocks[s.current].flags |= hasHeaderCell
	case name.Br:
		// Two in a row part paragraphs, on pages that have no p.
		s.breaks++
		if s.breaks == 2 {
			s.endParagraph()
		}
	}
}

// enterPiece deals with an element whose inside does not matter: a picture, a
// formula, a drawing or a control.
func (s *surveyor) enterPiece(id tree.ID, tag name.ID) {
	switch role := s.walker.Role; {
	case role == walk.Control:
		// A checkbox is the state of a task, and a cell may have nothing but a value.
		kind, _ := s.tree.Attr(id, name.Type)
		if parent := &s.blocks[s.current]; !ascii.EqualFold(kind, "checkbox") && tag != name.Meter && tag != name.Progress {
			s.innermost().fields++
			if parent.tag != name.Td {
				return
			}
		}
	case role == walk.Plain && s.isIcon(id):
		return
	case role == walk.Formula:
		s.startParagraph(id).formulas++
	case role != walk.Plain:
		s.startParagraph(id).images++
	}
	s.addItem(id, wholeItem)
}

// isIcon reports whether a drawing only decorates a link or a button.
func (s *surveyor) isIcon(id tree.ID) bool {
	return s.within.in&(inLink|inControl) != 0 && s.tree.Node(id).Name() == name.SVG
}

// holdsBlock reports whether an inline element, such as a link around a card or
// a custom element, has a child that is usually a block.
func holdsBlock(t *tree.Tree, n *tree.Node) bool {
	for id := n.First(); id != 0; id = t.Node(id).Next() {
		switch t.Node(id).HTMLName() {
		case name.Div, name.P, name.Section, name.Article, name.Header, name.Footer, name.Nav, name.Main, name.Aside,
			name.Ul, name.Ol, name.Table, name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
			return true
		}
	}
	return false
}

func (s *surveyor) leave() {
	o := &s.open[len(s.open)-1]
	if o.isBlock {
		s.endParagraph()
		s.finish(s.current)
		s.current = s.blocks[s.current].parent
	} else if s.paragraph != 0 && s.within.hints != o.outer.hints {
		s.spans = append(s.spans, span{s.within.hints, s.total - o.start})
	}
	if o.mark != 0 {
		s.marks[o.mark-1].last = int32(len(s.items))
	}
	s.within = o.outer
	s.open = s.open[:len(s.open)-1]
}

func (s *surveyor) innermost() *block { return &s.blocks[max(s.paragraph, s.current)] }

// addText adds a text node once, though formulas in it cut it into several steps.
func (s *surveyor) addText(id tree.ID) {
	if len(s.items) == 0 || s.items[len(s.items)-1].node != id {
		s.addItem(id, textItem)
	}
}

func (s *surveyor) addItem(id tree.ID, kind itemKind) {
	s.items = append(tree.Grow(s.items, 1), item{id, max(s.paragraph, s.current), kind})
}

func (s *surveyor) addBlock(id tree.ID, tag name.ID, own hints) int32 {
	i := len(s.blocks)
	s.blocks = append(tree.Grow(s.blocks, 1), block{})
	b := &s.blocks[i]
	b.node, b.tag, b.parent, b.first, b.start = id, tag, s.current, int32(len(s.items)), s.total
	b.proseBefore = s.prose
	b.own, b.above = own|s.within.hints, s.blocks[s.current].above|s.blocks[s.current].own
	return int32(i)
}

// finish closes a block whose descendants are all finished.
func (s *surveyor) finish(i int32) {
	b := &s.blocks[i]
	b.end, b.last, b.innermost, b.hints = int32(len(s.blocks)), int32(len(s.items)), i, b.own
	for c := i + 1; c < b.end && b.size > 0 && i != 0; c = s.blocks[c].end {
		if child := &s.blocks[c]; child.size == b.size {
			child.flags |= wrapped
			b.flags |= child.flags & indivisible
			b.innermost, b.hints = child.innermost, b.hints|child.hints
			break
		}
	}
	if b.isIndivisible() {
		b.flags |= indivisible
	}
	if i == 0 {
		return
	}
	parent := &s.blocks[b.parent]
	if parent.size == 0 {
		parent.opening = b.opening
	}
	parent.add(&b.counts)
	if b.tag != name.Table {
		parent.flags |= b.flags & hasHeaderCell
	}
}

// isIndivisible reports whether the block would lose its meaning with a part missing.
func (b *block) isIndivisible() bool {
	const shortItem = 250
	switch b.tag {
	case name.Blockquote:
		return b.fields == 0 && b.paragraphs < 20
	case name.Table:
		return !b.is(isLayout) && (b.is(hasHeaderCell) || b.linked*4 < b.size)
	case name.Figure:
		return b.size < 4*shortItem
	}
	return false
}
