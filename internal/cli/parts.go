package cli

import (
	"iter"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/tree"
)

// partsFlag is --select, which narrows a command to parts of each page.
type partsFlag struct {
	css      string
	selector *namu.Selector
}

func selectFlag(cmd *cobra.Command) *partsFlag {
	f := new(partsFlag)
	cmd.Flags().StringVarP(&f.css, "select", "s", "", "take only the elements that match `SELECTOR`")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		if cmd.Flags().Changed("select") {
			f.selector, err = compileSelector(f.css)
		}
		return err
	}
	return f
}

// of yields the matches that lie in no other match, or without the flag the
// whole. It records each match as found.
func (f *partsFlag) of(p *page, whole namu.Node) iter.Seq[namu.Node] {
	return func(yield func(namu.Node) bool) {
		if f.selector == nil {
			yield(whole)
			return
		}
		root := whole.Document().Root()
		t, _ := tree.Ref(root).Open()
		var end tree.ID
		for n := range root.QueryAll(f.selector) {
			// A page as parsed is numbered in tree order.
			if _, id := tree.Ref(n).Open(); id >= end {
				end, _ = t.Extent(id)
				if p.found(); !yield(n) {
					return
				}
			}
		}
	}
}

// job returns the job of a command that prints something to read for each page.
func (f *partsFlag) job(do func(*page, *output) error) job {
	j := job{headed: true, page: do}
	if f.selector != nil {
		j.failsWhen = nothingFound
	}
	return j
}
