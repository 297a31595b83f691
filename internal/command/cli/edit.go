package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

func init() { register(editCommand) }

// editing is the job of namu edit.
type editing struct {
	setAttrs, removeAttrs     []string
	addClasses, removeClasses []string
	name, text, markup        string
	unwrap, remove            bool
	first, diff, write        bool

	selector *namu.Selector
	changes  []func(namu.Node) error
	files    fileWriter
}

func editCommand(a *app) *cobra.Command {
	var e editing
	cmd := &cobra.Command{
		Use:   "edit CHANGE... SELECTOR [FILE...]",
		Short: "Change what a selector matches, and keep every other byte",
		Long: `Edit changes the elements that match and prints the page in its own encoding.
All else keeps its bytes. Changes are made in this order: attributes, classes,
the name, the content, unwrapping. The exit status is 1 if nothing matches.`,
		Example: `  namu edit --set-attr loading=lazy --diff 'img:not([loading])' site/
  namu edit --rename strong --write b page.html
  namu edit --remove 'script[src*=tracker]' page.html > clean.html`,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&e.removeAttrs, "remove-attr", nil, "remove the attribute `NAME` (may be repeated)")
	flags.StringArrayVar(&e.setAttrs, "set-attr", nil, "set an attribute: `NAME=VALUE` (may be repeated)")
	flags.StringArrayVar(&e.removeClasses, "remove-class", nil, "remove the class `NAME` (may be repeated)")
	flags.StringArrayVar(&e.addClasses, "add-class", nil, "add the class `NAME` (may be repeated)")
	flags.StringVar(&e.name, "rename", "", "give the element this `NAME`")
	flags.StringVar(&e.text, "set-text", "", "replace the content with `TEXT`")
	flags.StringVar(&e.markup, "set-html", "", "replace the content with `MARKUP`")
	flags.BoolVar(&e.unwrap, "unwrap", false, "remove the element but keep its content")
	flags.BoolVar(&e.remove, "remove", false, "remove the element with its content")
	flags.BoolVar(&e.first, "first", false, "change only each page's first match")
	flags.BoolVarP(&e.diff, "diff", "d", false, "print a unified diff in place of the page")
	flags.BoolVarP(&e.write, "write", "w", false, "replace each file that changes, in place of printing it")
	a.flags.defineFragment(cmd)
	cmd.PreRunE = a.flags.refuseBase
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if len(args) == 0 {
			return usageError{errors.New("edit needs a selector")}
		}
		if err := e.listChanges(flags.Changed); err != nil {
			return usageError{err}
		}
		if e.write && (len(args) == 1 || slices.Contains(args[1:], "-")) {
			return usageError{fmt.Errorf("--write needs files after the selector %q: it cannot replace standard input", args[0])}
		}
		if e.selector, err = compileSelector(args[0]); err != nil {
			return err
		}
		return a.run(args[1:], job{failsWhen: nothingFound, headed: !e.diff, page: e.page})
	}
	return cmd
}

func (e *editing) listChanges(given func(flag string) bool) error {
	add := func(wanted bool, change func(namu.Node) error) {
		if wanted {
			e.changes = append(e.changes, change)
		}
	}
	for _, key := range e.removeAttrs {
		add(true, func(n namu.Node) error { n.RemoveAttr(key); return nil })
	}
	for _, pair := range e.setAttrs {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return fmt.Errorf("--set-attr takes NAME=VALUE; for an empty value write %q", pair+"=")
		}
		add(true, func(n namu.Node) error { return n.SetAttr(key, value) })
	}
	add(e.removeClasses != nil, func(n namu.Node) error { return n.RemoveClass(e.removeClasses...) })
	add(e.addClasses != nil, func(n namu.Node) error { return n.AddClass(e.addClasses...) })
	add(given("rename"), func(n namu.Node) error { return n.Rename(e.name) })
	if err := e.checkNames(); err != nil {
		return err
	}
	add(given("set-text"), func(n namu.Node) error { return n.SetTextContent(e.text) })
	add(given("set-html"), func(n namu.Node) error { return n.SetInnerHTML(e.markup) })
	add(e.unwrap, namu.Node.Unwrap)
	add(e.remove, func(n namu.Node) error { n.Remove(); return nil })
	switch {
	case e.changes == nil:
		return errors.New("edit needs a change, such as --set-attr NAME=VALUE or --remove")
	case e.remove && len(e.changes) > 1:
		return errors.New("--remove goes with no other change")
	case given("set-text") && given("set-html"):
		return errors.New("choose either --set-text or --set-html")
	}
	return nil
}

// checkNames tries the changes on a spare element, so that a bad name is not reported for each page.
func (e *editing) checkNames() error {
	spare, err := namu.ParseFragment("<i>")
	if err != nil {
		return err
	}
	return e.change(spare.Root().FirstChild())
}

func (e *editing) change(n namu.Node) error {
	for _, change := range e.changes {
		if err := change(n); err != nil {
			return err
		}
	}
	return nil
}

func (e *editing) page(p *page, w *output) (err error) {
	var file *claimedFile
	if e.write {
		if file, err = e.files.claim(p); file == nil {
			return err
		}
	}
	doc, err := p.parse(namu.Positions())
	if err != nil {
		return err
	}
	if e.write && !p.plainFile() {
		return errors.New("--write cannot replace a compressed file; unpack it first")
	}
	t, _ := tree.Ref(doc.Root()).Open()
	before := unsafeview.Bytes(t.Origin.Map.Raw)
	after, err := e.edited(p, doc, before)
	switch {
	case err != nil:
		return err
	case e.diff:
		printDiff(w, p.Name, t.Origin.Encoding, before, after)
	case !e.write:
		_, _ = w.Write(readable(w, t.Origin.Encoding, after))
		if p.named() && !strings.HasSuffix(unsafeview.String(after), "\n") {
			w.line()
		}
	}
	if e.write && !slices.Equal(before, after) {
		return file.replace(after)
	}
	return nil
}

// edited finds all matches first, so that no change decides what else matches.
func (e *editing) edited(p *page, doc *namu.Document, unedited []byte) ([]byte, error) {
	var matches []namu.Node
	for n := range doc.Root().QueryAll(e.selector) {
		if matches = append(matches, n); e.first {
			break
		}
	}
	if matches == nil {
		return unedited, nil
	}
	p.found()
	for _, n := range matches {
		if err := e.change(n); err != nil {
			return nil, fmt.Errorf("<%s> at %v: %w", n.Name(), n.Span().Start, err)
		}
	}
	return doc.LosslessHTML()
}
