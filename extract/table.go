package extract

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/grid"
)

// ErrTableTooLarge is the error for a table whose spans ask for far more slots
// than it has cells. One call allows 262,144, plus 32 for each row and cell.
var ErrTableTooLarge = grid.ErrTooLarge

// Table is the text of a table element. All its rows are equally long: a cell
// that spans several slots is repeated in each, and a slot without a cell is empty.
type Table struct {
	Element namu.Node `json:"-"`
	Caption string    `json:"caption"`
	// Header is the rows of a thead at the top, or else the leading rows of th
	// cells with any title row above them.
	Header [][]string `json:"header"`
	// Rows is the other rows, with those of a tfoot last.
	Rows [][]string `json:"rows"`

	headerChosen bool // by HeaderRow
}

// tableSettings is what the options of [Tables] and [ReadTables] set.
type tableSettings struct {
	headerRow int // -1 to find the header
	links     bool
}

func tableOption(name string, set func(*tableSettings) error) Option {
	return func(r *reader) error {
		if r.tables == nil {
			return fmt.Errorf("extract.%s is an option of extract.Tables and extract.ReadTables only", name)
		}
		return set(r.tables)
	}
}

// HeaderRow tells which row of each table names its columns, counted from 1
// without the hidden ones. The rows above it are part of [Table.Header] too. With
// 0, or in a table that has fewer rows, there is no header.
func HeaderRow(number int) Option {
	return tableOption("HeaderRow", func(s *tableSettings) error {
		if number < 0 {
			return fmt.Errorf("the header's row counts from 1, or is 0 for none, not %d", number)
		}
		s.headerRow = number
		return nil
	})
}

// CellLinks keeps the links in the rows of data: each URL follows its text in
// brackets, as in "Oak (/trees/oak)". [Absolute] applies to them.
func CellLinks() Option {
	return tableOption("CellLinks", func(s *tableSettings) error {
		s.links = true
		return nil
	})
}

// Tables returns the tables in n, n itself included, in tree order. A nested
// table is one of them, and its text is also part of the cell that holds it.
// Hidden rows are left out and hidden cells take no column. A cell that holds only
// an image or a control gives its alt text or value.
//
// With [ErrTableTooLarge] or [ErrRepetitive] it returns the tables before the
// one that passed the limit.
func Tables(n namu.Node, opts ...Option) ([]*Table, error) {
	var tables []*Table
	for table, err := range ReadTables(tableElements(n), opts...) {
		if err != nil {
			return tables, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func tableElements(n namu.Node) iter.Seq[namu.Node] {
	return func(yield func(namu.Node) bool) {
		t, root := tree.Open(n)
		for id := range t.Named(root, name.Table) {
			if !yield(tree.At(n, id)) {
				return
			}
		}
	}
}

// ReadTables reads table elements one at a time, such as those that a query
// yields. They share the limits. An error ends them.
func ReadTables(elements iter.Seq[namu.Node], opts ...Option) iter.Seq2[*Table, error] {
	return func(yield func(*Table, error) bool) {
		settings := tableSettings{headerRow: -1}
		opts := slices.Insert(slices.Clip(opts), 0, func(r *reader) error {
			r.tables = &settings
			return nil
		})
		r, _, err := newReader(namu.Node{}, opts) // an option can be wrong though there is no table
		if err != nil {
			yield(nil, err)
			return
		}
		defer func() { r.release() }()
		for element := range elements {
			t, id := tree.Open(element)
			if r.tree != t {
				r.release()
				r, _, _ = newReader(element, opts)
			}
			if table, err := r.table(id); !yield(table, err) || err != nil {
				return
			}
		}
	}
}

func (r *reader) table(id tree.ID) (*Table, error) {
	if !r.tree.Node(id).Is(name.Table) {
		return nil, fmt.Errorf("<%s> is not a table", r.tree.Name(id))
	}
	if err := r.visit(id); err != nil {
		return nil, err
	}
	c := r.collector()
	c.Start(r.tree, id)
	g, err := c.Grid(id, false)
	if err != nil {
		return nil, err
	}
	table := &Table{Element: r.node(id), headerChosen: r.tables.headerRow >= 0}
	n := r.tables.headerRow
	if !table.headerChosen {
		n = g.HeaderRows(r.tree)
	} else if n > len(g.Rows) {
		n = 0
	}
	if c.Links = false; g.Caption != 0 {
		table.Caption = r.text(g.Caption)
	}
	texts := make([]string, 1+len(g.Cells)) // the first is for a slot without a cell
	for i, cell := range g.Cells {
		if c.IsBlanked(cell.Node) {
			continue
		}
		c.Links = r.tables.links && cell.Row >= n
		texts[1+i] = r.text(cell.Node)
		if err := r.spend(int64(len(texts[1+i])) * int64(cell.Rows*cell.Cols-1)); err != nil {
			return nil, err
		}
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	slots := make([]string, len(g.Rows)*g.Width)
	for i, cell := range g.Slots() {
		slots[i] = texts[1+cell]
	}
	rows := make([][]string, len(g.Rows))
	for y := range rows {
		rows[y] = slots[y*g.Width:][:g.Width:g.Width]
	}
	table.Header, table.Rows = rows[:n:n], rows[n:]
	return table, nil
}

// Width returns the number of columns.
func (t *Table) Width() int {
	switch {
	case len(t.Header) > 0:
		return len(t.Header[0])
	case len(t.Rows) > 0:
		return len(t.Rows[0])
	}
	return 0
}

// Columns returns a distinct name for each column. The header's rows, but for a
// title across all columns, are joined by " / "; after [HeaderRow] only that row
// counts. A column without a header is named
// by its number, and a repeated name gets " (2)", " (3)" and so on.
func (t *Table) Columns() []string {
	names := make([]string, t.Width())
	header := t.Header
	for len(header) > 1 && (t.headerChosen || len(slices.Compact(slices.Clone(header[0]))) == 1) { // a title across all columns
		header = header[1:]
	}
	uses := map[string]int{}
	for x := range names {
		var parts []string
		for y, row := range header {
			if row[x] != "" && (y == 0 || row[x] != header[y-1][x]) {
				parts = append(parts, strings.Join(strings.Fields(row[x]), " "))
			}
		}
		stem := strings.Join(parts, " / ")
		if stem == "" {
			stem = strconv.Itoa(x + 1)
		}
		for names[x] = stem; uses[names[x]] > 0; names[x] = stem + " (" + strconv.Itoa(uses[stem]) + ")" {
			uses[stem]++
		}
		uses[names[x]] = 1
	}
	return names
}

// WriteCSV writes the header and the rows through a [CSVWriter].
func (t *Table) WriteCSV(w io.Writer) error {
	out := NewCSVWriter(w)
	if err := out.Write(t.Header...); err != nil {
		return err
	}
	return out.Write(t.Rows...)
}
