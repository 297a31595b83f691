// Package grid places the cells of a table in rows and columns.
//
// It follows https://html.spec.whatwg.org/#forming-a-table, except that it makes
// no rows or columns out of nothing: as in a browser, a rowspan stops at the end
// of its row group, and col elements add no columns.
package grid

import (
	"fmt"
	"slices"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Spans let a few bytes ask for millions of slots. The tables of one Builder
// may together have FreeSlots, and SlotsPerElement more for each row and cell.
const (
	FreeSlots       = 1 << 18
	SlotsPerElement = 32
)

// ErrTooLarge is the error for a table past that limit.
var ErrTooLarge error = tooLarge{}

type tooLarge struct{}

func (tooLarge) Error() string {
	return fmt.Sprintf("colspan, rowspan or uneven rows make the table too large: "+
		"the limit is %d slots a page, plus %d for each row and cell", FreeSlots, SlotsPerElement)
}

// The standard's caps on the two attributes.
const (
	maxColspan = 1000
	maxRowspan = 65534
)

// Grid is a table. It has len(Rows) × Width slots.
type Grid struct {
	Caption tree.ID
	Width   int
	Rows    []Row  // those of a tfoot come last
	Cells   []Cell // row by row
}

// Row is a tr element.
type Row struct {
	Node  tree.ID
	Group name.ID // Thead, Tbody or Tfoot
	Cells []Cell  // those that start in this row
}

// Cell is a td or th element. It covers Rows × Cols slots from Row, Col on.
type Cell struct {
	Node                 tree.ID
	Header               bool
	Row, Col, Rows, Cols int
}

// Builder forms the tables of one job, which share the limit. The zero value is ready.
type Builder struct {
	// Skip, if set, tells which captions, row groups, rows and cells to leave out.
	Skip func(tree.ID) bool
	// Compact drops the columns in which no cell starts, as a browser draws them
	// with no width. Pages often write colspan=100 to mean "all".
	Compact bool

	spent int
	free  []int // for each column, the first row that no cell covers yet
}

// Form returns the grid of a table element, or ErrTooLarge. It does not look
// into cells, so a nested table takes another call.
func (b *Builder) Form(t *tree.Tree, table tree.ID) (*Grid, error) {
	g := new(Grid)
	b.collect(g, t, table)
	b.spent -= SlotsPerElement * (len(g.Rows) + len(g.Cells))
	room := FreeSlots - b.spent
	steps, ok := b.place(g, room)
	if ok && b.Compact {
		b.compact(g)
	}
	if !ok || g.Width > 0 && len(g.Rows) > room/g.Width {
		b.spent += steps
		return nil, ErrTooLarge
	}
	b.spent += max(len(g.Rows)*g.Width, steps)
	return g, nil
}

// part returns the name of an HTML element that is not skipped, or 0.
func (b *Builder) part(t *tree.Tree, id tree.ID) name.ID {
	if n := t.Node(id); n.NS() == tree.HTML && (b.Skip == nil || !b.Skip(id)) {
		return n.Name()
	}
	return 0
}

// collect finds the rows and cells, and settles how many rows each cell covers.
func (b *Builder) collect(g *Grid, t *tree.Tree, table tree.ID) {
	const typicalRows, typicalCells = 8, 32
	g.Rows, g.Cells = make([]Row, 0, typicalRows), make([]Cell, 0, typicalCells)
	var footers []tree.ID
	for id := t.Node(table).First(); id != 0; id = t.Node(id).Next() {
		switch part := b.part(t, id); part {
		case name.Caption:
			if g.Caption == 0 {
				g.Caption = id
			}
		case name.Tr: // the parser adds a tbody, but a caller who builds a table need not
			b.addRow(g, t, id, name.Tbody)
		case name.Thead, name.Tbody:
			b.addGroup(g, t, id, part)
		case name.Tfoot:
			footers = append(footers, id)
		}
	}
	for _, id := range footers {
		b.addGroup(g, t, id, name.Tfoot)
	}

	groupEnd, cellsEnd := len(g.Rows), len(g.Cells)
	for y := len(g.Rows) - 1; y >= 0; y-- {
		row := &g.Rows[y]
		if y+1 < groupEnd && t.Node(row.Node).Parent() != t.Node(g.Rows[y+1].Node).Parent() {
			groupEnd = y + 1
		}
		// g.Cells may have moved since the row was added.
		row.Cells = g.Cells[cellsEnd-len(row.Cells) : cellsEnd]
		cellsEnd -= len(row.Cells)
		for i := range row.Cells {
			if cell := &row.Cells[i]; cell.Rows == 0 || cell.Rows > groupEnd-y {
				cell.Rows = groupEnd - y
			}
		}
	}
}

func (b *Builder) addGroup(g *Grid, t *tree.Tree, group tree.ID, kind name.ID) {
	for id := t.Node(group).First(); id != 0; id = t.Node(id).Next() {
		if b.part(t, id) == name.Tr {
			b.addRow(g, t, id, kind)
		}
	}
}

func (b *Builder) addRow(g *Grid, t *tree.Tree, row tree.ID, group name.ID) {
	first := len(g.Cells)
	for id := t.Node(row).First(); id != 0; id = t.Node(id).Next() {
		if part := b.part(t, id); part == name.Td || part == name.Th {
			g.Cells = append(tree.Grow(g.Cells, 1), Cell{
				Node: id, Header: part == name.Th, Row: len(g.Rows),
				Rows: span(t, id, name.Rowspan, maxRowspan),
				Cols: max(span(t, id, name.Colspan, maxColspan), 1),
			})
		}
	}
	g.Rows = append(tree.Grow(g.Rows, 1), Row{row, group, g.Cells[first:]})
}

func span(t *tree.Tree, cell tree.ID, key name.ID, limit int) int {
	value, _ := t.Attr(cell, key)
	if n, ok := ascii.Integer(value); ok && n >= 0 {
		return min(n, limit)
	}
	return 1
}

// place gives each cell its column. It counts the slots that it looks at, and
// stops once they pass room.
func (b *Builder) place(g *Grid, room int) (steps int, ok bool) {
	b.free = b.free[:0]
	for y, row := range g.Rows {
		x := 0
		for i := range row.Cells {
			for x < len(b.free) && b.free[x] > y {
				x++
			}
			cell := &row.Cells[i]
			cell.Col = x
			if steps+x+cell.Cols > room {
				return room, false
			}
			for ; x < cell.Col+cell.Cols; x++ {
				if x == len(b.free) {
					b.free = append(b.free, 0)
				}
				b.free[x] = max(b.free[x], y+cell.Rows)
			}
		}
		steps += x
	}
	g.Width = len(b.free)
	return steps, true
}

func (b *Builder) compact(g *Grid) {
	before := append(b.free, 0) // for each column, the number of kept columns to its left
	clear(before)
	for _, cell := range g.Cells {
		before[cell.Col+1] = 1
	}
	for x := range g.Width {
		before[x+1] += before[x]
	}
	for i := range g.Cells {
		cell := &g.Cells[i]
		cell.Col, cell.Cols = before[cell.Col], before[cell.Col+cell.Cols]-before[cell.Col]
	}
	g.Width = before[g.Width]
}

// Slots returns, row by row, the index in Cells of the cell that covers each
// slot, or -1. Where cells overlap, the slot goes to the one further up.
func (g *Grid) Slots() []int32 {
	slots := slices.Repeat([]int32{-1}, len(g.Rows)*g.Width)
	for y, i := 0, 0; y < len(g.Rows); y++ {
		row := slots[y*g.Width:][:g.Width]
		if y > 0 {
			for x, above := range slots[(y-1)*g.Width:][:g.Width] {
				if above >= 0 && g.Cells[above].Row+g.Cells[above].Rows > y {
					row[x] = above
				}
			}
		}
		for _, cell := range g.Rows[y].Cells {
			for x := cell.Col; x < cell.Col+cell.Cols; x++ {
				if row[x] < 0 {
					row[x] = int32(i)
				}
			}
			i++
		}
	}
	return slots
}
