package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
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

// of returns the matches that lie in no other match, or without the flag the
// body. It records a match as found.
func (f *partsFlag) of(p *page, doc *namu.Document) (parts []tree.ID) {
	if f.selector == nil {
		_, body := tree.Ref(doc.Body()).Open()
		return []tree.ID{body}
	}
	var end tree.ID
	for n := range doc.Root().QueryAll(f.selector) {
		// A page as parsed is numbered in tree order.
		if t, id := tree.Ref(n).Open(); id >= end {
			end, _ = t.Extent(id)
			parts = append(parts, id)
			p.found()
		}
	}
	return parts
}

// job returns the job of a command that prints something to read for the parts of each page.
func (f *partsFlag) job(show func(p *page, w *output, t *tree.Tree, parts []tree.ID) error) job {
	j := job{headed: true, page: func(p *page, w *output) error {
		doc, err := p.parse()
		if err != nil {
			return err
		}
		t, _ := tree.Ref(doc.Root()).Open()
		return show(p, w, t, f.of(p, doc))
	}}
	if f.selector != nil {
		j.failsWhen = nothingFound
	}
	return j
}
