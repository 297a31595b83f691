package markdown

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/grid"
)

// table is the state of the pipe table that is being written. They do not nest.
type table struct {
	grid    *grid.Grid // nil outside one
	element tree.ID
	header  tree.ID    // the row that names the columns, if any
	body    []grid.Row // the rows still to come, in tree order
	foot    []grid.Row
	row     grid.Row // with the cells still to come
	line    []byte
	columns int // in line
	filled  bool
	started bool
}

// enterTable starts a pipe table if the element holds data. Any other table is
// left to be a series of blocks.
func (c *Converter) enterTable() {
	t, id := c.tree, c.walk.ID
	if c.table.grid != nil || !c.holdsData(id) {
		return
	}
	if c.grids.Skip == nil {
		c.grids.Compact = true
		c.grids.Skip = c.walk.Hides
	}
	g, err := c.grids.Form(t, id)
	if err != nil || g.Width == 0 {
		return
	}
	headed := g.HeaderRows(t) > 0
	if !headed && (g.Width == 1 || len(g.Rows) == 1) {
		return
	}
	body := len(g.Rows)
	for body > 0 && g.Rows[body-1].Group == name.Tfoot {
		body--
	}
	c.table = table{grid: g, element: id, body: g.Rows[:body], foot: g.Rows[body:], line: c.table.line}
	if headed {
		c.table.header = g.Rows[0].Node
	}
}

// holdsData reports whether a table's cells fit in lines, and whether it is
// drawn as the table that its elements spell. It stops at a nested table, so
// no node is looked at twice.
func (c *Converter) holdsData(id tree.ID) bool {
	t, w := c.tree, &c.ahead
	if grid.IsPresentational(t, id) {
		return false
	}
	var cells, headers, blocks int
	var inside tree.ID // the open cell or caption
	for w.Start(t, id); w.Next(); {
		n := t.Node(w.ID)
		switch {
		case w.Event == style.Leave:
			if w.ID == inside {
				inside = 0
			}
		case inside != 0:
			switch {
			case n.NS() != tree.HTML:
			case n.Name() == name.Table, n.Name() == name.Pre:
				return false
			case n.Name() == name.P, n.Name() == name.Li:
				blocks++
			case n.Name() >= name.H1 && n.Name() <= name.H6, n.Name() == name.Blockquote, n.Name() == name.Hr:
				blocks += heavyBlock
			}
		case w.Box.Invisible() || !isTablePart(n, t.Node(n.Parent()), w.Box.Display, w.Depth()):
			return false
		case w.Box.Display == style.Caption:
			if inside = w.ID; cells > 0 {
				return false
			}
		case w.Box.Display == style.Cell:
			if inside, cells = w.ID, cells+1; n.Name() == name.Th {
				headers++
			}
		}
	}
	return headers > 0 || 2*blocks <= 3*cells
}

// heavyBlock is how many paragraphs a heading, quote or rule counts for as a sign of layout.
const heavyBlock = 8

func isTablePart(n, parent *tree.Node, display style.Display, depth int) bool {
	switch display {
	case style.Table:
		return depth == 1
	case style.Caption, style.Column:
		return depth == 2
	case style.RowGroup:
		return depth == 2 && (n.Is(name.Tbody) || n.Is(name.Thead) || n.Is(name.Tfoot))
	case style.Row:
		return n.Is(name.Tr) && !parent.Is(name.Tr)
	case style.Cell:
		return (n.Is(name.Td) || n.Is(name.Th)) && parent.Is(name.Tr)
	}
	return false
}

func (c *Converter) enterTablePart() {
	tb, id := &c.table, c.walk.ID
	switch {
	case tb.grid == nil:
	case len(tb.row.Cells) > 0 && tb.row.Cells[0].Node == id:
		tb.padTo(tb.row.Cells[0].Col)
		c.push()
		c.inCell = true
	case len(tb.body) > 0 && tb.body[0].Node == id:
		tb.row, tb.body = tb.body[0], tb.body[1:]
	case len(tb.foot) > 0 && tb.foot[0].Node == id:
		tb.row, tb.foot = tb.foot[0], tb.foot[1:]
	}
}

func (c *Converter) leaveTablePart() {
	switch tb, id := &c.table, c.walk.ID; {
	case len(tb.row.Cells) > 0 && tb.row.Cells[0].Node == id:
		text := c.finishRun()
		tb.line = append(append(append(tb.line, "| "...), text...), ' ')
		tb.columns, tb.filled, tb.row.Cells = tb.columns+1, tb.filled || len(text) > 0, tb.row.Cells[1:]
	case id == tb.row.Node:
		if tb.filled {
			c.writeRow()
		}
		tb.line, tb.columns, tb.filled = tb.line[:0], 0, false
	case id == tb.element:
		*tb = table{line: tb.line}
	}
}

// padTo adds empty cells for the slots that a span covers or a short row lacks.
func (tb *table) padTo(column int) {
	for ; tb.columns < column; tb.columns++ {
		tb.line = append(tb.line, "|  "...)
	}
}

func (c *Converter) writeRow() {
	tb := &c.table
	tb.padTo(tb.grid.Width)
	tb.line = append(tb.line, '|')
	if !tb.started {
		tb.started = true
		c.startBlock()
		if tb.row.Node == tb.header {
			c.endLine(tb.line)
			c.writeAlignments()
			return
		}
		// A pipe table must have a header row, and data must not pose as one.
		c.out = append(append(c.out, strings.Repeat("|  ", tb.grid.Width)...), "|\n"...)
		c.writeAlignments()
	}
	c.startLine()
	c.endLine(tb.line)
}

func (c *Converter) writeAlignments() {
	rules := slices.Repeat([]string{"| --- "}, c.table.grid.Width)
	for _, cell := range c.table.grid.Rows[0].Cells {
		if cell.Cols == 1 {
			rules[cell.Col] = alignmentRule(c.tree, cell.Node)
		}
	}
	c.startLine()
	for _, rule := range rules {
		c.out = append(c.out, rule...)
	}
	c.out = append(c.out, "|\n"...)
}

func alignmentRule(t *tree.Tree, cell tree.ID) string {
	align, _ := t.Attr(cell, name.Align)
	declarations, _ := t.Attr(cell, name.Style)
	if _, value, ok := strings.Cut(declarations, "text-align:"); ok {
		align, _, _ = strings.Cut(value, ";")
	}
	switch ascii.Lower(ascii.TrimSpace(align)) {
	case "left":
		return "| :-- "
	case "center":
		return "| :-: "
	case "right":
		return "| --: "
	}
	return "| --- "
}
