package markdown

import (
	"bytes"
	"slices"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/syntax"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/grid"
)

// table is the pipe table whose cells are being gathered. They do not nest.
type table struct {
	grid    *grid.Grid // nil outside one
	element tree.ID
	// The grid has the cells of a tfoot last, wherever the page has them. These
	// are the indexes of the next cell of either kind, and of the open one.
	body, foot, current int
	text                []byte
	spans               [][2]int // in text, for each cell of the grid
}

func (tb *table) textOf(cell int32) []byte {
	if cell < 0 {
		return nil
	}
	return tb.text[tb.spans[cell][0]:tb.spans[cell][1]]
}

// enterTable starts a pipe table. Past the limit on slots, the cells are left to be blocks.
func (c *Converter) enterTable() {
	c.endForBlock()
	if c.table.grid != nil {
		return
	}
	g, err := c.Grid(c.ID, true)
	if err != nil || g.Width == 0 {
		return
	}
	foot := len(g.Cells)
	for foot > 0 && g.Rows[g.Cells[foot-1].Row].Group == name.Tfoot {
		foot--
	}
	spans := slices.Grow(c.table.spans[:0], len(g.Cells))[:len(g.Cells)]
	clear(spans)
	c.table = table{grid: g, element: c.ID, foot: foot, current: -1, text: c.table.text[:0], spans: spans}
}

func (c *Converter) enterCell() {
	c.endParagraph()
	tb := &c.table
	if tb.grid == nil {
		return
	}
	for _, next := range [...]*int{&tb.body, &tb.foot} {
		if *next < len(tb.grid.Cells) && tb.grid.Cells[*next].Node == c.ID {
			tb.current = *next
			*next++
			c.push()
			c.inCell = true
			return
		}
	}
}

func (c *Converter) leaveTablePart() {
	switch tb := &c.table; {
	case tb.current >= 0 && tb.grid.Cells[tb.current].Node == c.ID:
		start := len(tb.text)
		text := c.finishRun()
		tb.text = append(tree.Grow(tb.text, len(text)), text...)
		tb.spans[tb.current], tb.current = [2]int{start, len(tb.text)}, -1
	case c.ID == tb.element:
		c.endParagraph()
		c.writeTable()
		tb.grid = nil
	}
}

// writeTable leaves out the rows and columns that have nothing in them.
func (c *Converter) writeTable() {
	tb, g := &c.table, c.table.grid
	slots, headers := g.Slots(), g.HeaderRows(c.tree)
	if headers == 0 && len(g.Rows) > 1 && tb.isBold(0) && !tb.isBold(1) {
		headers = 1
	}
	titles := 0
	for ; titles < headers-1 && g.IsTitle(titles); titles++ {
		if text := tb.textOf(slots[titles*g.Width]); len(text) > 0 {
			c.writeParagraph(text)
		}
	}
	var columns []int
	filled := make([]bool, g.Width)
	for i, cell := range g.Cells {
		filled[cell.Col] = filled[cell.Col] || cell.Row >= titles && len(tb.textOf(int32(i))) > 0
	}
	for x := range filled {
		if filled[x] {
			columns = append(columns, x)
		}
	}
	if len(columns) == 0 {
		return
	}

	// A pipe table must have a header row, and data must not pose as one.
	c.startBlock()
	for _, x := range columns {
		c.out = append(c.out, "| "...)
		c.writeHeader(slots, x, titles, headers)
		c.out = append(c.out, ' ')
	}
	c.out = append(c.out, "|\n"...)
	c.startLine()
	for _, x := range columns {
		rule := "| --- "
		if cell := slots[max(headers-1, 0)*g.Width+x]; cell >= 0 && g.Cells[cell].Cols == 1 {
			rule = alignmentRule(c.tree, g.Cells[cell].Node)
		}
		c.out = append(c.out, rule...)
	}
	c.out = append(c.out, "|\n"...)
	c.writeRows(columns, headers)
}

// writeRows puts the text of a cell that spans several slots in its first.
func (c *Converter) writeRows(columns []int, from int) {
	tb, index := &c.table, int32(0)
	for y, row := range tb.grid.Rows {
		first, end := index, index+int32(len(row.Cells))
		index = end
		line, filled := c.scratch[:0], false
		if y < from {
			continue
		}
		for _, x := range columns {
			for first < end && tb.grid.Cells[first].Col < x {
				first++
			}
			if line = append(line, "| "...); first < end && tb.grid.Cells[first].Col == x {
				line, filled = append(line, tb.textOf(first)...), filled || len(tb.textOf(first)) > 0
			}
			line = append(line, ' ')
		}
		if c.scratch = append(line, '|'); filled {
			c.startLine()
			c.endLine(c.scratch)
		}
	}
}

// writeHeader joins what some rows say about a column.
func (c *Converter) writeHeader(slots []int32, x, from, to int) {
	// Only a short header is repeated in each column that it spans.
	const longest, mostRows = 100, 4
	g, start := c.table.grid, len(c.out)
	for y := from; y < to; y++ {
		index := slots[y*g.Width+x]
		text := c.table.textOf(index)
		if len(text) == 0 || g.Cells[index].Row != y || g.Cells[index].Col != x && (to-from == 1 || to-from > mostRows || len(text) > longest) {
			continue
		}
		if len(c.out) > start {
			c.out = append(c.out, " / "...)
		}
		c.out = append(c.out, text...)
	}
}

// isBold reports whether each cell of a row is bold, which is how word processors mark a header.
func (tb *table) isBold(y int) (bold bool) {
	for i, cell := range tb.grid.Cells {
		if cell.Row > y {
			break
		}
		if text := tb.textOf(int32(i)); cell.Row == y && len(text) > 0 {
			if bold = bytes.HasPrefix(text, []byte("**")) && bytes.HasSuffix(text, []byte("**")); !bold {
				break
			}
		}
	}
	return bold
}

func alignmentRule(t *tree.Tree, cell tree.ID) string {
	align, _ := t.Attr(cell, name.Align)
	declarations, _ := t.Attr(cell, name.Style)
	for d := range syntax.Declarations(declarations) {
		if ascii.EqualFold(d.Name, "text-align") {
			align = d.Value
		}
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
