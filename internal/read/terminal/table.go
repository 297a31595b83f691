package terminal

import (
	"slices"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/grid"
)

// maxTableDepth bounds the recursion of drawing. The cells of a table that is
// nested deeper are plain blocks.
const maxTableDepth = 12

// table is a table element. It holds data and gets borders, or else only
// arranges the page.
type table struct {
	node       tree.ID
	start, end int    // the blocks inside it
	cells      []cell // in the order of the source

	// For data:
	grid       *grid.Grid
	placed     []*cell // parallel to grid.Cells
	headerRows int

	extent   extent
	measured bool

	// While it is being read:
	outside margins
	inCell  tree.ID
}

type cell struct {
	node       tree.ID
	row        tree.ID
	start, end int // its blocks
	align      alignment
	extent     extent
	drawnIn    int // the last band of columns that showed it, counted from 1
}

func (c *cell) empty() bool { return c.start == c.end }

// brief reports whether a cell is a few words.
func (c *cell) brief(width int) bool { return c.end-c.start <= 1 && c.extent.most <= width/3 }

type alignment uint8

const (
	left alignment = iota
	center
	right
)

func (r *reader) innermostTable() *table {
	if len(r.tables) == 0 {
		return nil
	}
	return r.tables[len(r.tables)-1]
}

func (r *reader) enterTable(id tree.ID) {
	if len(r.tables) == maxTableDepth {
		return
	}
	t := &table{node: id, start: len(r.blocks) + 1}
	r.addBlock(paragraph).table = t
	t.outside, r.margins = r.margins, margins{}
	r.tables = append(r.tables, t)
}

func (r *reader) enterCell(id tree.ID) {
	t := r.innermostTable()
	if t == nil || t.inCell != 0 {
		return
	}
	c := cell{node: id, row: r.tree.Node(id).Parent(), start: len(r.blocks)}
	switch ascii.Lower(r.walker.Attr(name.Align)) {
	case "center":
		c.align = center
	case "right":
		c.align = right
	}
	t.cells, t.inCell, r.gap = append(t.cells, c), id, false
}

func (r *reader) leaveCell(id tree.ID) {
	if t := r.innermostTable(); t != nil && t.inCell == id {
		c := &t.cells[len(t.cells)-1]
		c.end, t.inCell = len(r.blocks), 0
	}
}

func (r *reader) leaveTable(id tree.ID, holdsData bool) {
	t := r.innermostTable()
	if t == nil || t.node != id {
		return
	}
	r.tables, r.margins = r.tables[:len(r.tables)-1], t.outside
	if t.end = len(r.blocks); t.end == t.start {
		r.gap = r.gap || r.blocks[t.start-1].gap
		r.blocks = r.blocks[:t.start-1]
		return
	}
	if holdsData {
		r.placeCells(t)
	}
}

// placeCells gives a table its grid, unless its spans are past the limit.
func (r *reader) placeCells(t *table) {
	g, err := r.walker.Grid(t.node, true)
	if err != nil || len(g.Cells) != len(t.cells) {
		return
	}
	var body, footer []*cell
	for i := range t.cells {
		if c := &t.cells[i]; r.tree.Node(r.tree.Node(c.row).Parent()).HTMLName() == name.Tfoot {
			footer = append(footer, c)
		} else {
			body = append(body, c)
		}
	}
	if t.placed = append(body, footer...); slices.EqualFunc(t.placed, g.Cells, func(c *cell, d grid.Cell) bool { return c.node == d.Node }) {
		t.grid, t.headerRows = g, g.HeaderRows(r.tree)
	}
}

// eachLoose calls f with each run of a table's blocks that lies in no cell, such as its caption.
func (t *table) eachLoose(f func(from, to int)) {
	from := t.start
	for _, c := range t.cells {
		if from < c.start {
			f(from, c.start)
		}
		from = c.end
	}
	if from < t.end {
		f(from, t.end)
	}
}

// gutter is the room between two cells that have no border.
const gutter = 2

func (p *page) measureTable(t *table) extent {
	if t.measured {
		return t.extent
	}
	t.measured = true
	t.eachLoose(func(from, to int) { t.extent = t.extent.union(p.measure(from, to)) })
	var row extent
	for i := range t.cells {
		c := &t.cells[i]
		if i > 0 && c.row != t.cells[i-1].row {
			row = extent{}
		}
		c.extent = p.measure(c.start, c.end)
		row = extent{max(row.least, c.extent.least), row.most + c.extent.most + gutter}
		t.extent = t.extent.union(row)
	}
	if t.grid != nil {
		boxed := extent{1, 1}
		for _, column := range p.columnsOf(t) {
			boxed = extent{boxed.least + column.least + padded, boxed.most + column.most + padded}
		}
		t.extent = t.extent.union(boxed)
	}
	return t.extent
}

func (c *canvas) drawTable(t *table, width int) {
	c.measureTable(t)
	if t.grid != nil && width >= min(MinWidth, t.extent.most) {
		c.gap = true
		t.eachLoose(func(from, to int) { c.drawBlocks(from, to, width) })
		c.drawGrid(t, width)
		return
	}
	t.eachLoose(func(from, to int) { c.drawBlocks(from, to, width) })
	var row []*cell
	for i := range t.cells {
		if !t.cells[i].empty() {
			row = append(row, &t.cells[i])
		}
		if i+1 == len(t.cells) || t.cells[i+1].row != t.cells[i].row {
			c.drawRow(row, width)
			row = row[:0]
		}
	}
}

// drawRow draws a row of a table without borders. Its cells stand side by side
// if they fit, or if all but the last are brief; else one below the other.
func (c *canvas) drawRow(row []*cell, width int) {
	if len(row) == 0 {
		return
	}
	last, used, brief := len(row)-1, 0, true
	for _, cell := range row[:last] {
		used, brief = used+cell.extent.most+gutter, brief && cell.brief(width)
	}
	if last == 0 || used+max(row[last].extent.most, 2) > width && (!brief || used > width/3) {
		for _, cell := range row {
			c.gap = c.gap || last > 0 && cell.end-cell.start > 1
			c.drawBlocks(cell.start, cell.end, width)
		}
		return
	}
	parts, height := make([]sheet, len(row)), 0
	for i, cell := range row {
		room := cell.extent.most
		if i == last {
			room = width - used
		}
		parts[i] = c.drawCell(cell, room)
		height = max(height, len(parts[i].lines))
	}
	c.payGap("")
	for y := range height {
		for i, cell := range row[:last] {
			text, w := parts[i].line(y)
			c.buf = append(c.buf, text...)
			c.repeat(" ", cell.extent.most+gutter-w)
		}
		text, w := parts[last].line(y)
		c.buf = append(c.buf, text...)
		c.endLine(used + w)
	}
}

func (c *canvas) drawCell(cell *cell, width int) sheet {
	inner := canvas{page: c.page, boxed: true}
	inner.drawBlocks(cell.start, cell.end, width)
	return inner.sheet
}
