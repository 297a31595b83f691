package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/command/input"
	"github.com/namu-html/namu/internal/dom/tree"
)

// selectorFlag is a flag that takes a selector. Repeating it makes a list.
type selectorFlag struct {
	sources  []string
	selector *namu.Selector // nil if the flag was not given
}

func (*selectorFlag) Type() string { return "SELECTOR" }

func (f *selectorFlag) String() string { return strings.Join(f.sources, ", ") }

func (f *selectorFlag) Set(source string) error {
	f.sources = append(f.sources, source)
	return nil
}

// compileSelectorFlags is apart from Set, whose errors the flag package rewords.
func compileSelectorFlags(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if f, ok := flag.Value.(*selectorFlag); ok && err == nil {
			f.selector, err = compileSelector(f.String())
		}
	})
	return err
}

func (f *selectorFlag) defineAsExclude(cmd *cobra.Command) {
	cmd.Flags().Var(f, "exclude", "leave out the elements that match `SELECTOR` (may be repeated)")
}

// removeFrom takes the matches out of a document.
func (f *selectorFlag) removeFrom(doc *namu.Document) {
	if f.selector != nil {
		// Collected first, so that no removal decides what else matches.
		for _, n := range slices.Collect(doc.Root().QueryAll(f.selector)) {
			n.Remove()
		}
	}
}

// ranges yields each match that lies in no other, and its last descendant.
func (f *selectorFlag) ranges(doc *namu.Document) iter.Seq2[tree.ID, tree.ID] {
	return func(yield func(first, last tree.ID) bool) {
		var last tree.ID
		for n := range doc.Root().QueryAll(f.selector) {
			if t, id := tree.Open(n); id > last {
				last = lastDescendant(t, id)
				if !yield(id, last) {
					return
				}
			}
		}
	}
}

// within returns a test for lying in a match, or nil if the flag was not given.
func (f *selectorFlag) within(doc *namu.Document) func(tree.ID) bool {
	if f.selector == nil {
		return nil
	}
	t, _ := tree.Open(doc.Root())
	inside := make([]bool, t.NodeCount())
	for first, last := range f.ranges(doc) {
		for id := first; id <= last; id++ {
			inside[id] = true
		}
	}
	return func(id tree.ID) bool { return inside[id] }
}

// partsFlag is --select, which narrows a command to parts of each page.
type partsFlag struct{ selectorFlag }

func selectFlag(cmd *cobra.Command) *partsFlag {
	f := new(partsFlag)
	cmd.Flags().VarP(&f.selectorFlag, "select", "s", "take only the elements that match `SELECTOR`")
	return f
}

// checkSelectorArgument is for a command whose first argument is a selector. A
// file's name is a valid one, and the command would then wait for standard input.
func checkSelectorArgument(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usageError{fmt.Errorf("%s needs a selector", cmd.Name())}
	}
	if _, err := os.Stat(args[0]); err == nil && input.IsInputName(args[0]) {
		return usageError{fmt.Errorf("%s needs a selector before the file %s", cmd.Name(), args[0])}
	}
	return nil
}

// compileSelector is [namu.Compile] with a caret under the offending character,
// where the selector is sure to take one column a character and fit a line.
func compileSelector(css string) (*namu.Selector, error) {
	s, err := namu.Compile(css)
	bad, ok := errors.AsType[*namu.SelectorError](err)
	if !ok || css == "" || len(css) > 76 || strings.ContainsFunc(css, func(r rune) bool { return r < ' ' || r > unicode.MaxLatin1 }) {
		return s, err
	}
	return nil, fmt.Errorf("%w\n  %s\n  %*s", err, css, bad.Column(), "^")
}

// in returns the matches that lie in no other match, or without the flag the
// body, or all of a fragment.
func (f *partsFlag) in(doc *namu.Document) (parts []tree.ID) {
	switch {
	case f.selector != nil:
		for first := range f.ranges(doc) {
			parts = append(parts, first)
		}
		return parts
	case doc.Root().Kind() != namu.DocumentNode:
		return []tree.ID{tree.Root}
	}
	_, body := tree.Open(doc.Body())
	return []tree.ID{body}
}

// lastDescendant returns the highest number within a node. A page as parsed is
// numbered in tree order, and a removal leaves the numbers as they are.
func lastDescendant(t *tree.Tree, id tree.ID) tree.ID {
	for t.Node(id).First() != 0 {
		id = t.Last(id)
	}
	return id
}

// narrow makes a job fail if the flag matches nothing.
func (f *partsFlag) narrow(j job) job {
	if f.selector != nil {
		j.failsWhen, j.ifNothing = nothingFound, fmt.Sprintf("nothing matches --select %q", f)
	}
	return j
}
