package terminal

import "slices"

// drawGrid draws a table with borders. One that is too wide is cut into bands
// of columns, each of which repeats the first column if that is brief.
func (c *canvas) drawGrid(t *table, width int) {
	columns := c.columnsOf(t)
	if len(columns) == 0 {
		return
	}
	b := band{canvas: c, table: t, slots: t.grid.Slots(), overhead: padded, limit: width}
	if fit(columns, width, padded) < len(columns) && fit(columns, width, tight) == len(columns) {
		b.overhead = tight
	}
	key := columns[0]
	for rest := columns; len(rest) > 0; c.gap = true {
		b.number++
		b.columns = b.columns[:0]
		if b.number > 1 && key.most <= width/3 && fit([]column{key, rest[0]}, width, b.overhead) == 2 {
			b.columns = append(b.columns, key)
		}
		repeated := len(b.columns)
		b.columns = append(b.columns, rest[:min(len(rest), width)]...)
		b.columns = b.columns[:fit(b.columns, width, b.overhead)]
		rest = rest[len(b.columns)-repeated:]
		share(b.columns, width, b.overhead)
		if b.findRows(); len(b.rows) > 0 {
			b.draw()
		}
	}
}

// band is the columns of a table that are drawn side by side.
type band struct {
	*canvas
	table    *table
	slots    []int32
	limit    int
	overhead int
	number   int

	columns []column
	rows    []int // of the grid
	boxes   []box
	boxAt   []int32 // for each slot of the band, an index into boxes
}

// box is a rectangle of slots that belong to one cell, or one slot without a cell.
type box struct {
	content      sheet
	x, y         int
	right, below int // the first column and row past it
	width        int
	align        alignment
}

func (b *band) cellAt(x, y int) int32 {
	return b.slots[b.rows[y]*b.table.grid.Width+b.columns[x].index]
}

// at returns the box that covers a slot, or -1 outside the table.
func (b *band) at(x, y int) int32 {
	if x < 0 || x >= len(b.columns) || y < 0 || y >= len(b.rows) {
		return -1
	}
	return b.boxAt[y*len(b.columns)+x]
}

// findRows keeps the rows in which a cell starts that has something to show.
func (b *band) findRows() {
	b.rows = b.rows[:0]
	g := b.table.grid
	for y := range g.Rows {
		if slices.ContainsFunc(b.columns, func(c column) bool {
			index := b.slots[y*g.Width+c.index]
			return index >= 0 && g.Cells[index].Row == y && b.shows(b.table.placed[index])
		}) {
			b.rows = append(b.rows, y)
		}
	}
}

// shows reports whether a cell is yet to be drawn in this band. Only a brief one
// is repeated from an earlier band.
func (b *band) shows(c *cell) bool {
	return !c.empty() && (c.drawnIn == 0 || c.drawnIn < b.number && c.brief(b.limit))
}

func (b *band) findBoxes() {
	n := len(b.columns)
	b.boxAt = slices.Repeat([]int32{-1}, n*len(b.rows))
	b.boxes = slices.Grow(b.boxes[:0], len(b.boxAt))
	for slot := range b.boxAt {
		if b.boxAt[slot] >= 0 {
			continue
		}
		x, y := slot%n, slot/n
		index := b.cellAt(x, y)
		next := box{x: x, y: y, right: x + 1, below: y + 1, width: b.columns[x].width}
		if index >= 0 {
			for ; next.right < n && b.cellAt(next.right, y) == index && b.at(next.right, y) < 0; next.right++ {
				next.width += b.overhead + b.columns[next.right].width
			}
			for next.below < len(b.rows) && b.cellAt(x, next.below) == index {
				next.below++
			}
			b.fill(&next, index)
		}
		for ; y < next.below; y++ {
			for x := next.x; x < next.right; x++ {
				b.boxAt[y*n+x] = int32(len(b.boxes))
			}
		}
		b.boxes = append(b.boxes, next)
	}
}

// fill draws a cell into its box.
func (b *band) fill(box *box, index int32) {
	cell := b.table.placed[index]
	if b.shows(cell) {
		box.content, cell.drawnIn = b.drawCell(cell, box.width), b.number
	}
	switch column := b.columns[box.x]; {
	case cell.align != left:
		box.align = cell.align
	case box.right-box.x > 1:
		if b.table.grid.Cells[index].Header {
			box.align = center
		}
	case column.numbers && !column.text:
		box.align = right
	}
}

func (b *band) draw() {
	b.findBoxes()
	// Rows of one line each need no rules between them.
	ruled := slices.ContainsFunc(b.boxes, func(box box) bool {
		return len(box.content.lines) > 1 && b.rows[box.y] >= b.table.headerRows || box.below-box.y > 1 && b.rows[box.below-1] >= b.table.headerRows
	})
	top := make([]int, len(b.rows)+1) // the number of each row's first line
	b.payGap("")
	line := 0
	for y := 0; ; y++ {
		if ruled || b.needsRule(y) {
			b.drawRule(y, line, top)
			line++
		}
		if top[y] = line; y == len(b.rows) {
			return
		}
		end := line + 1
		for x := range b.columns {
			if box := &b.boxes[b.at(x, y)]; box.below == y+1 {
				end = max(end, top[box.y]+len(box.content.lines))
			}
		}
		for ; line < end; line++ {
			for x := 0; x < len(b.columns); {
				b.decorate("│", 1)
				x = b.drawContent(x, y, line, top)
			}
			b.decorate("│", 1)
			b.endLine(b.totalWidth())
		}
	}
}

// needsRule reports whether row y is set apart from the one above in any case.
func (b *band) needsRule(y int) bool {
	if y == 0 || y == len(b.rows) || b.rows[y-1] < b.table.headerRows {
		return true
	}
	for x := range b.columns {
		if (b.at(x-1, y) == b.at(x, y)) != (b.at(x-1, y-1) == b.at(x, y-1)) {
			return true
		}
	}
	rows := b.table.grid.Rows
	return rows[b.rows[y]].Group != rows[b.rows[y-1]].Group
}

func (b *band) totalWidth() int {
	width := 1
	for _, c := range b.columns {
		width += c.width + b.overhead
	}
	return width
}

// drawContent draws one line of the box at a slot, and returns the column after it.
func (b *band) drawContent(x, y, line int, top []int) int {
	box := &b.boxes[b.at(x, y)]
	text, width := box.content.line(line - top[box.y])
	spare, padding := max(box.width-width, 0), b.overhead/2
	before := spare * int(box.align) / int(right)
	b.repeat(" ", padding+before)
	b.buf = append(b.buf, text...)
	b.repeat(" ", spare-before+padding)
	return box.right
}

// junctions is indexed by the lines that meet: 1 left, 2 right, 4 up, 8 down.
var junctions = [16]string{" ", "─", "─", "─", "│", "┘", "└", "┴", "│", "┐", "┌", "┬", "│", "┤", "├", "┼"}

// drawRule draws the border above row y. Cells that span it go on through it.
func (b *band) drawRule(y, line int, top []int) {
	b.setFaint(true)
	for x := 0; ; {
		upLeft, up, beside, here := b.at(x-1, y-1), b.at(x, y-1), b.at(x-1, y), b.at(x, y)
		meeting := 0
		for bit, differ := range [...]bool{upLeft != beside, up != here, upLeft != up, beside != here} {
			if differ {
				meeting |= 1 << bit
			}
		}
		b.buf = append(b.buf, junctions[meeting]...)
		switch {
		case x == len(b.columns):
			b.setFaint(false)
			b.endLine(b.totalWidth())
			return
		case up == here:
			b.setFaint(false)
			x = b.drawContent(x, y, line, top)
			b.setFaint(true)
		default:
			b.repeat("─", b.columns[x].width+b.overhead-1)
			x++
		}
	}
}
