package extract

import (
	"fmt"
	"iter"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Field is one value of a record.
type Field struct {
	Name string
	Path string // SELECTOR or SELECTOR@ATTRIBUTE; see the package's comment
	All  bool   // read every match, not only the first
}

// Recipe tells how to make records from a page. Any number of goroutines may use it.
type Recipe struct {
	each   path
	fields []Field
	paths  []path
	// searches tells whether a field looks through the record's descendants.
	searches bool
}

// NewRecipe compiles a recipe that makes a record for each match of a selector.
// If each is empty, the node that it is applied to is the one record.
func NewRecipe(each string, fields ...Field) (*Recipe, error) {
	recipe := &Recipe{fields: slices.Clone(fields)}
	var err error
	if recipe.each.search, err = compileSearch(each); err != nil {
		return nil, err
	}
	for i, field := range fields {
		if slices.ContainsFunc(fields[:i], func(f Field) bool { return f.Name == field.Name }) {
			return nil, fmt.Errorf("two fields are named %q", field.Name)
		}
		p, err := compilePath(field.Path)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", field.Name, err)
		}
		recipe.paths = append(recipe.paths, p)
		recipe.searches = recipe.searches || p.search.below != nil
	}
	return recipe, nil
}

// Record is what a recipe read from one element.
type Record struct {
	Element namu.Node
	// Values has the values of each field, in the recipe's order: none if nothing
	// matched, and at most one unless the field reads All.
	Values [][]string
}

// Records yields the records below n in tree order. An error ends them.
func (recipe *Recipe) Records(n namu.Node, opts ...Option) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		r, root, err := newReader(n, opts)
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer r.release()
		elements, err := r.find(&recipe.each, root, false)
		if err != nil {
			yield(Record{}, err)
		}
		for _, id := range elements {
			if record, err := recipe.read(r, id); !yield(record, err) || err != nil {
				return
			}
		}
	}
}

func (recipe *Recipe) read(r *reader, element tree.ID) (Record, error) {
	if recipe.searches {
		if err := r.visit(element); err != nil {
			return Record{}, err
		}
	}
	record := Record{r.node(element), make([][]string, len(recipe.paths))}
	values := make([]string, 0, len(recipe.paths))
	for i := range recipe.paths {
		p := &recipe.paths[i]
		found, err := r.find(p, element, !recipe.fields[i].All)
		if err != nil {
			return Record{}, err
		}
		for _, id := range found {
			value, err := r.value(p, id)
			if err != nil {
				return Record{}, err
			}
			values = append(values, value)
		}
		record.Values[i] = slices.Clip(values[len(values)-len(found):])
	}
	return record, nil
}
