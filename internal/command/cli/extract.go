package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu/extract"
)

func init() { register("extract", extractCommand) }

func extractCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "extract --each SELECTOR --field NAME=SELECTOR[@ATTR]... [FILE...]",
		Short: "Turn repeated elements into records, as JSON lines or CSV",
		Long: `Extract prints a record for each element that --each matches, or without it one
for each page. A field's selector searches below that element:

  NAME=SELECTOR        the text of the first match, or null
  NAME=SELECTOR@ATTR   an attribute, from the first match that has it
  NAME=@ATTR, NAME=    the same, of the element itself
  NAME=> p, NAME=+ dd  of a child, or of the next sibling (~ for any later one)
  NAME[]=...           a list of all matches

In place of an attribute can stand @text (the default), @markdown, @innerText,
@textContent, @innerHTML or @outerHTML. @attr(NAME) always means an attribute.

With -H each record starts with a field "file" that names its page.`,
		Example: `  namu extract --each .product --field name=h2 --field url=a@href --base https://shop.example page.html
  namu extract --each article --field title=h1 --field 'tags[]=.tag' --format csv site/
  namu extract --each dt --field term= --field 'meaning=+ dd@markdown' page.html
  namu extract -H --absolute --each a --field url=@href crawl.warc.gz`,
	}
	each := cmd.Flags().StringP("each", "e", "", "make a record of each match of `SELECTOR`")
	specs := cmd.Flags().StringArrayP("field", "f", nil, "add the field `NAME=SELECTOR[@ATTR]` to each record")
	format := choiceFlag(cmd, "format", "how to write the records", "json", "csv")
	keepFormulas := formulasFlag(cmd)
	sheets := defineSheetFlags(cmd)
	a.flags.defineFragment(cmd)
	a.flags.defineExclude(cmd)
	cmd.RunE = func(_ *cobra.Command, files []string) (err error) {
		x := extraction{csv: *format == "csv", keepFormulas: *keepFormulas, named: a.namesRows()}
		if x.fields, err = parseFields(*specs, x.named); err != nil {
			return usageError{err}
		}
		if *each == "" && cmd.Flags().Changed("each") {
			return usageError{errors.New("--each has an empty selector")}
		}
		if x.recipe, err = extract.NewRecipe(*each, x.fields...); err != nil {
			return err
		}
		if err := sheets.load(); err != nil {
			return err
		}
		x.options = sheets.forExtract()
		if x.csv {
			x.printHeader(a.out)
		}
		return a.run(files, job{failsWhen: nothingFound, page: x.print})
	}
	return cmd
}

func parseFields(specs []string, named bool) ([]extract.Field, error) {
	if len(specs) == 0 {
		return nil, errors.New("extract needs at least one --field")
	}
	fields := make([]extract.Field, len(specs))
	for i, spec := range specs {
		name, path, ok := strings.Cut(spec, "=")
		name, all := strings.CutSuffix(name, "[]")
		if !ok || name == "" || strings.Contains(name, "[") {
			return nil, fmt.Errorf("--field %q has no name: write NAME=SELECTOR or NAME=SELECTOR@ATTR", spec)
		}
		if named && name == fileField {
			return nil, fmt.Errorf("-H adds a field named %q, so --field needs another name", fileField)
		}
		fields[i] = extract.Field{Name: name, Path: path, All: all}
	}
	return fields, nil
}

type extraction struct {
	recipe                   *extract.Recipe
	fields                   []extract.Field
	options                  []extract.Option
	csv, keepFormulas, named bool
}

func (x *extraction) printHeader(w *output) {
	var names []string
	for _, field := range x.fields {
		names = append(names, field.Name)
	}
	if x.named {
		names = slices.Insert(names, 0, fileField)
	}
	_ = extract.NewCSVWriter(w).Write(names) // the output keeps its error
}

func (x *extraction) print(p *page, w *output) error {
	doc, err := p.parse()
	if err != nil {
		return err
	}
	csv := extract.NewCSVWriter(w)
	csv.KeepFormulas = x.keepFormulas
	var row []string
	for record, err := range x.recipe.Records(doc.Root(), slices.Concat(x.options, p.extractOptions())...) {
		if err != nil {
			return err
		}
		if p.found(); !x.csv {
			x.printJSON(p, w, record)
			continue
		}
		if row = row[:0]; x.named {
			row = append(row, p.Name)
		}
		for _, values := range record.Values {
			row = append(row, strings.Join(values, "\n"))
		}
		_ = csv.Write(row)
	}
	return nil
}

// printJSON does without encoding/json, which would add a fifth to the command's time.
func (x *extraction) printJSON(p *page, w *output, record extract.Record) {
	before := "{"
	if x.named {
		w.startObject(p)
		before = ","
	}
	for i, values := range record.Values {
		w.key(before, x.fields[i].Name)
		switch before = ","; {
		case x.fields[i].All:
			w.list(values)
		case len(values) == 0:
			w.text("null")
		default:
			w.quoted(values[0])
		}
	}
	w.line("}")
}
