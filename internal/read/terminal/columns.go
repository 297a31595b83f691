package terminal

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// What a column takes besides its text: a border, with or without a space on each side.
const (
	padded = 3
	tight  = 1
)

const (
	longestWhole = 24 // a longer word may be cut to make a table fit
	narrowest    = 8  // no text is wrapped to less
)

// column is one in which a cell with content starts. The others only space
// things out, and are not drawn.
type column struct {
	index int // in the grid
	extent
	width         int
	numbers, text bool // which of them its data cells hold
}

func (p *page) columnsOf(t *table) []column {
	all := make([]column, t.grid.Width)
	for i, place := range t.grid.Cells {
		c, column := t.placed[i], &all[place.Col]
		if c.empty() {
			continue
		}
		column.extent = column.union(extent{1, 1})
		if place.Cols == 1 {
			column.extent = column.union(c.wanted())
			if text := p.textOf(&p.blocks[c.start]); place.Row >= t.headerRows && len(text) > 0 {
				numeric := isNumeric(text)
				column.numbers = column.numbers || numeric
				column.text = column.text || !numeric && strings.Trim(text, "-–—?") != ""
			}
		}
	}
	for i, place := range t.grid.Cells {
		if place.Cols > 1 && !t.placed[i].empty() {
			widen(all[place.Col:][:place.Cols], t.placed[i].wanted())
		}
	}
	kept := all[:0]
	for i, column := range all {
		if column.index = i; column.most > 0 {
			kept = append(kept, column)
		}
	}
	return kept
}

func (c *cell) wanted() extent {
	return extent{min(max(c.extent.least, min(c.extent.most, narrowest)), longestWhole), c.extent.most}
}

// widen shares out among columns what a cell that spans them lacks.
func widen(columns []column, wanted extent) {
	n, lacking := 0, extent{wanted.least + tight, wanted.most + padded}
	for _, c := range columns {
		if c.most > 0 {
			n, lacking = n+1, extent{lacking.least - c.least - tight, lacking.most - c.most - padded}
		}
	}
	for i := range columns {
		if c := &columns[i]; c.most > 0 {
			share := extent{max(lacking.least, 0) / n, max(lacking.most, 0) / n}
			c.least += share.least
			c.most = max(c.most+share.most, c.least)
			n, lacking = n-1, extent{lacking.least - share.least, lacking.most - share.most}
		}
	}
}

// isNumeric reports whether s is an amount, perhaps with a sign or a unit's symbol.
func isNumeric(s string) bool {
	s = strings.Trim(s, "+-−±$€£¥₩%() \x1f")
	return s != "" && ascii.IsDigit(s[len(s)-1]) && strings.Trim(s, "0123456789.,' \x1f") == ""
}

// fit returns how many of the columns fit into width, at least one.
func fit(columns []column, width, overhead int) int {
	used := 1
	for i, c := range columns {
		if used += c.least + overhead; used > width {
			return max(i, 1)
		}
	}
	return len(columns)
}

// share sets the columns' widths. Spare room goes where it saves the most lines.
func share(columns []column, width, overhead int) {
	spare := width - 1
	for i := range columns {
		c := &columns[i]
		c.width = min(c.least, width-1-overhead)
		spare -= c.width + overhead
	}
	for ; spare > 0; spare-- {
		var best *column
		for i := range columns {
			c := &columns[i]
			if c.width < c.most && (best == nil || c.gain() > best.gain()) {
				best = c
			}
		}
		if best == nil {
			return
		}
		best.width++
	}
}

func (c *column) gain() float64 { return float64(c.most) / float64(c.width*(c.width+1)) }
