package cli

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

func init() { register("table", tableCommand) }

func tableCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table [FILE...]",
		Short: "Print the page's tables as CSV or JSON",
		Long: `Table prints every table, nested ones too. A cell that spans rows or columns is
repeated in each. The formats are:

  csv      the rows, with a blank line between tables; -H adds the page's name
  json     a line for each table: file, index, caption, header and rows
  records  a line for each row: an object whose keys come from the header

In CSV, a cell that a spreadsheet would run as a formula gets an apostrophe.`,
		Example: `  namu table page.html > tables.csv
  namu table --select '#prices' --format records page.html
  namu table --index 2 page.html`,
	}
	format := choiceFlag(cmd, "format", "how to write the tables", "csv", "json", "records")
	index := cmd.Flags().IntP("index", "n", 0, "take only table number `N` of each page, counted from 1")
	headerRow := cmd.Flags().Int("header-row", 0, "take row `N` for the header, counted from 1, or 0 for none (default as the markup says)")
	links := cmd.Flags().Bool("links", false, "keep the URLs of the links in cells")
	keepFormulas := formulasFlag(cmd)
	sheets := defineSheetFlags(cmd)
	parts := selectFlag(cmd)
	a.flags.defineExclude(cmd)
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		if cmd.Flags().Changed("index") && *index < 1 {
			return usageError{errors.New("--index counts from 1")}
		}
		if *headerRow < 0 {
			return usageError{errors.New("--header-row counts from 1")}
		}
		t := tabulation{parts: parts, format: *format, index: *index, keepFormulas: *keepFormulas, named: a.namesRows()}
		if err := sheets.load(); err != nil {
			return err
		}
		t.options = sheets.forExtract()
		if cmd.Flags().Changed("header-row") {
			t.options = append(t.options, extract.HeaderRow(*headerRow))
		}
		if *links {
			t.options = append(t.options, extract.CellLinks())
		}
		j := job{failsWhen: nothingFound, ifNothing: t.nothingFound(), page: t.print}
		if t.format == "csv" {
			j.between = "\n"
		}
		return a.run(files, j)
	}
	return cmd
}

type tabulation struct {
	parts               *partsFlag
	format              string
	index               int
	keepFormulas, named bool
	options             []extract.Option
}

func (t *tabulation) nothingFound() string {
	message := "there is no table"
	if t.index > 0 {
		message += fmt.Sprint(" number ", t.index)
	}
	if t.parts.selector != nil {
		message += fmt.Sprintf(" in what --select %q matches", t.parts)
	}
	return message
}

// elements yields the tables that the flags choose, and keeps number at that of the last.
func (t *tabulation) elements(doc *namu.Document, number *int) iter.Seq[namu.Node] {
	return func(yield func(namu.Node) bool) {
		ref := tree.RefOf(doc.Root())
		storage, _ := ref.Open()
		matched := map[tree.ID]bool{}
		if t.parts.selector != nil {
			for n := range doc.Root().QueryAll(t.parts.selector) {
				_, id := tree.Open(n)
				matched[id] = true
			}
		}
		// A match that is a table stands for itself alone, any other for the tables in it.
		var end tree.ID
		for id := tree.Root; id != 0; id = storage.Following(id, tree.Root) {
			isTable := storage.Node(id).Is(name.Table)
			if id >= end && !isTable && (t.parts.selector == nil || matched[id]) {
				end = lastDescendant(storage, id) + 1
			}
			if isTable && (id < end || matched[id]) {
				if *number++; (t.index == 0 || t.index == *number) && !yield(tree.NodeOf[namu.Node](ref.At(id))) {
					return
				}
			}
		}
	}
}

func (t *tabulation) print(p *page, w *output) error {
	doc, err := p.parse()
	if err != nil {
		return err
	}
	storage, _ := tree.Open(doc.Root())
	allowed := repetitionOf(storage)
	number, between := 0, ""
	for table, err := range extract.ReadTables(t.elements(doc, &number), append(p.extractOptions(), t.options...)...) {
		if err != nil {
			return fmt.Errorf("table %d: %w", number, err)
		}
		switch p.found(); {
		case t.format == "json":
			printTableJSON(p, w, table, number)
		case t.format == "records":
			if err := t.printRecords(p, w, table, &allowed); err != nil {
				return fmt.Errorf("table %d: %w", number, err)
			}
		case table.Width() > 0:
			w.text(between)
			t.printCSV(p, w, table)
			between = "\n"
		}
	}
	return nil
}

func (t *tabulation) printCSV(p *page, w *output, table *extract.Table) {
	rows := slices.Concat(table.Header, table.Rows)
	if t.named {
		for i := range rows {
			rows[i] = append([]string{p.Name}, rows[i]...)
		}
	}
	csv := extract.NewCSVWriter(w)
	csv.KeepFormulas = t.keepFormulas
	_ = csv.Write(rows...) // the output keeps its error
}

func printTableJSON(p *page, w *output, table *extract.Table, number int) {
	w.startObject(p)
	w.numberField("index", number)
	w.field("caption", table.Caption)
	w.key(",", "header")
	writeArray(w, table.Header, w.list)
	w.key(",", "rows")
	writeArray(w, table.Rows, w.list)
	w.line("}")
}

func (t *tabulation) printRecords(p *page, w *output, table *extract.Table, allowed *repetition) error {
	keys := table.Columns()
	for _, key := range keys {
		if err := allowed.spend(int64(len(key))*int64(len(table.Rows)), "the records' keys", "use --format json"); err != nil {
			return err
		}
	}
	if t.named && slices.Contains(keys, fileField) {
		return fmt.Errorf("-H adds the key %q, which the header has too (use --format json)", fileField)
	}
	for _, row := range table.Rows {
		before := ""
		if t.named {
			w.startObject(p)
			before = ","
		} else {
			w.text("{")
		}
		for x, value := range row {
			w.key(before, keys[x])
			w.quoted(value)
			before = ","
		}
		w.line("}")
	}
	return nil
}
