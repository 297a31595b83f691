package grid

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// HeaderRows returns the number of rows at the top that name the columns: those
// of a thead, or else those that have a th and no td, an empty corner aside, with
// any title rows above them.
func (g *Grid) HeaderRows(t *tree.Tree) int {
	n := 0
	for n < len(g.Rows) && g.Rows[n].Group == name.Thead {
		n++
	}
	if n > 0 {
		return n
	}
	titles := 0
	for titles < len(g.Rows) && g.IsTitle(titles) {
		titles++
	}
	for n = titles; n < len(g.Rows) && !g.IsTitle(n) && heads(t, g.Rows[n].Cells); {
		n++
	}
	switch {
	case n == titles && titles > 0 && g.Cells[0].Header:
		return 1
	case n == titles:
		return 0
	case n == len(g.Rows): // a table made of th alone still has data
		return titles + 1
	}
	return n
}

// IsTitle reports whether a row is one cell across several columns, and all of them.
func (g *Grid) IsTitle(y int) bool {
	cells := g.Rows[y].Cells
	return g.Width > 1 && len(cells) == 1 && cells[0].Cols == g.Width
}

func heads(t *tree.Tree, cells []Cell) bool {
	for len(cells) > 1 && !cells[0].Header && blank(t, cells[0].Node) {
		cells = cells[1:]
	}
	return len(cells) > 0 && !slices.ContainsFunc(cells, func(c Cell) bool { return !c.Header })
}

func blank(t *tree.Tree, cell tree.ID) bool {
	first := t.Node(cell).First()
	return first == 0 || t.Node(first).Next() == 0 && t.Node(first).Kind() == tree.Text && strings.TrimSpace(t.Data(first)) == ""
}
