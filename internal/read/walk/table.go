package walk

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/grid"
)

// InData reports whether the current row or cell is part of a table of data.
func (w *Walker) InData() bool { return !w.inLayout }

// Grid places the cells of a table of the walk's tree. Those that are hidden
// or omitted take no place. If compact, neither do columns in which no cell starts.
func (w *Walker) Grid(table tree.ID, compact bool) (*grid.Grid, error) {
	grids := &w.job.grids
	if grids.Compact = compact; grids.Skip == nil {
		grids.Skip = w.hides
	}
	return grids.Form(w.tree, table)
}

// What makes a cell look like a part of the page, in bytes of text.
const (
	proseCell   = 1000
	articleCell = 5000
)

// tableSigns is what tells data from layout.
type tableSigns struct {
	rows, columns, cells int
	headers              int  // th cells that are not blank
	blocks               int  // paragraphs and items in the cells
	arranges             bool // a cell has what data seldom has: a heading, prose, a form or a table
	holdsPage            bool // a cell has more than even a table with headers could put in one line
}

// roleOfTable tells whether a table holds data, arranges the page, or sets
// code beside its line numbers.
func (w *Walker) roleOfTable(id tree.ID) Role {
	if w.isListing(id) {
		if w.attr(w.firstElements(id)[3], name.Class) == "filename" {
			return Layout // which keeps that name out of the code
		}
		return Code
	}
	role := w.attr(id, name.Role)
	if ascii.EqualFold(role, "presentation") || ascii.EqualFold(role, "none") {
		return Layout
	}
	var s tableSigns
	s.addRows(w.tree, id, false)
	border, _ := ascii.Integer(w.attr(id, name.Border))
	switch {
	case s.holdsPage:
	case s.headers > 0:
		return Table
	case s.arranges, s.columns < 2:
	case s.rows > 1 && (2*s.blocks <= 3*s.cells || border > 0), border > 0 && s.blocks <= s.cells:
		return Table
	}
	return Layout
}

// addRows looks at the rows of a table or of a group of rows.
func (s *tableSigns) addRows(t *tree.Tree, parent tree.ID, inGroup bool) {
	for row := t.Node(parent).First(); row != 0 && !s.holdsPage; row = t.Node(row).Next() {
		switch t.Node(row).HTMLName() {
		case name.Thead, name.Tbody, name.Tfoot:
			if !inGroup {
				s.addRows(t, row, true)
			}
		case name.Tr:
			before := s.cells
			for cell := t.Node(row).First(); cell != 0; cell = t.Node(cell).Next() {
				if n := t.Node(cell); n.Is(name.Td) || n.Is(name.Th) {
					s.addCell(t, cell, n.Is(name.Th) || t.Node(parent).Is(name.Thead))
				}
			}
			s.rows, s.columns = s.rows+1, max(s.columns, s.cells-before)
		}
	}
}

// addCell looks into the tables in a cell, but stops at one in those, so that
// no node is looked at more than twice.
func (s *tableSigns) addCell(t *tree.Tree, cell tree.ID, isHeader bool) {
	var bytes, headings int
	var innerEnd tree.ID // the node after the table that is being looked into
	inInner := false
	for id := t.Node(cell).First(); id != 0; {
		n := t.Node(id)
		inInner = inInner && id != innerEnd
		switch n.Name() {
		case name.Script, name.Style, name.Select, name.Math, name.SVG, name.Pre:
			id = t.After(id, cell)
			continue
		case name.Table:
			if s.arranges = true; inInner {
				s.holdsPage = true
				return
			}
			inInner, innerEnd = true, t.After(id, cell)
		case name.P, name.Li:
			s.blocks++
		case name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
			s.arranges, headings = true, headings+1
		case name.Blockquote, name.Hr, name.Form:
			s.arranges = true
		default:
			if n.Kind() == tree.Text {
				text := t.Text(n.Span())
				bytes += len(text) - style.BlankPrefix(text)
			}
		}
		id = t.Following(id, cell)
	}
	if s.cells++; isHeader && (bytes > 0 || t.Child(cell, tree.Element) != 0) {
		s.headers++
	}
	s.arranges = s.arranges || bytes > proseCell
	s.holdsPage = s.holdsPage || bytes > articleCell || bytes > proseCell && headings > 0
}
