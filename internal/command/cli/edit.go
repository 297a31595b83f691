package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/command/edit"
	"github.com/namu-html/namu/internal/command/input"
	"github.com/namu-html/namu/internal/command/replace"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/rewrite"
)

func init() { register("edit", editCommand) }

// editing is the job of namu edit.
type editing struct {
	request             edit.Request
	diff, write, stream bool
	maxToken            byteCount

	edit  *edit.Edit
	files replace.Set
}

func editCommand(a *app) *cobra.Command {
	var e editing
	cmd := &cobra.Command{
		Use:   "edit CHANGE... SELECTOR [FILE...]",
		Short: "Change what a selector matches, and keep every other byte",
		Long: `Edit changes the elements that match and prints the page in its own encoding;
several pages are printed in UTF-8. All else keeps its bytes. Changes are made in
the order of the flags below, and those for attributes and insertions may be
repeated. The exit status is 1 if nothing matches.

Go, Jinja, ERB and PHP templates keep their code. A file is refused if it is not
HTML, or if its code or a tag such as <div/> leaves an edit in doubt.`,
		Example: `  namu edit --set-attr loading=lazy --diff 'img:not([loading])' site/
  namu edit --add-token rel=noopener --write 'a[target=_blank]' site/
  namu edit --append '<script src=/app.js></script>' body page.html
  namu edit --replace-urls --from '^http://old\.test/' --to / --write html site/
  namu edit --remove 'script[src*=tracker]' page.html > clean.html`,
	}
	e.defineFlags(cmd.Flags())
	a.flags.defineFragment(cmd)
	cmd.PreRunE = a.flags.refuseBase
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkSelectorArgument(cmd, args); err != nil {
			return err
		}
		return e.run(a, args)
	}
	return cmd
}

func (e *editing) defineFlags(flags *pflag.FlagSet) {
	r := &e.request
	optional := func(value **string, name, usage string) {
		flags.Func(name, usage, func(given string) error {
			if *value != nil {
				return errors.New("the flag can be given only once")
			}
			*value = &given
			return nil
		})
	}
	flags.SortFlags = false
	flags.BoolVar(&r.ReplaceURLs, "replace-urls", false, "replace --from with --to in each URL of the element and of all inside it")
	flags.StringArrayVar(&r.RemoveAttrs, "remove-attr", nil, "remove the attribute `NAME`")
	flags.StringArrayVar(&r.SetAttrs, "set-attr", nil, "set an attribute: `NAME=VALUE`")
	flags.StringArrayVar(&r.ReplaceAttrs, "replace-attr", nil, "replace --from with --to in the attribute `NAME`")
	optional(&r.From, "from", "the `REGEXP` to replace, in Go's syntax")
	optional(&r.To, "to", "the `TEXT` to replace it with; ${1} is its first group")
	flags.StringArrayVar(&r.RemoveClasses, "remove-class", nil, "remove the class `NAME`")
	flags.StringArrayVar(&r.RemoveTokens, "remove-token", nil, "remove a token from a list such as rel: `NAME=TOKEN`")
	flags.StringArrayVar(&r.AddClasses, "add-class", nil, "add the class `NAME`")
	flags.StringArrayVar(&r.AddTokens, "add-token", nil, "add a token to a list such as rel: `NAME=TOKEN`")
	optional(&r.Rename, "rename", "give the element this `NAME`")
	optional(&r.Text, "set-text", "replace the content with `TEXT`")
	optional(&r.HTML, "set-html", "replace the content with `MARKUP`")
	flags.StringArrayVar(&r.Prepend, "prepend", nil, "put `MARKUP` at the start of the content")
	flags.StringArrayVar(&r.Append, "append", nil, "put `MARKUP` at the end of the content")
	flags.StringArrayVar(&r.Before, "before", nil, "put `MARKUP` before the element")
	flags.StringArrayVar(&r.After, "after", nil, "put `MARKUP` after the element")
	optional(&r.Wrap, "wrap", "put the element inside `MARKUP`, such as '<div class=box>'")
	flags.BoolVar(&r.Unwrap, "unwrap", false, "remove the element but keep its content")
	flags.BoolVar(&r.Remove, "remove", false, "remove the element with its content, and a line that this leaves blank")
	flags.BoolVar(&r.First, "first", false, "change only each page's first match")
	flags.BoolVar(&r.Force, "force", false, "edit a file that is refused, and overwrite one that cannot be replaced")
	flags.BoolVar(&e.stream, "stream", false, "edit a page of any size as it is read; selectors cannot look ahead")
	e.maxToken = rewrite.DefaultMaxTokenSize
	flags.Var(&e.maxToken, "max-token-size", "with --stream, refuse a tag or comment above this size")
	flags.BoolVarP(&e.diff, "diff", "d", false, "print a unified diff in place of the page")
	flags.BoolVarP(&e.write, "write", "w", false, "replace each file that changes, in place of printing it")
}

func (e *editing) run(a *app, args []string) error {
	files := args[1:]
	if e.write && (len(files) == 0 || slices.Contains(files, "-")) {
		return usageError{fmt.Errorf("--write needs files after the selector %q: it cannot replace standard input", args[0])}
	}
	selector, err := compileSelector(args[0])
	if err != nil {
		return err
	}
	e.request.Selector = args[0]
	if e.edit, err = edit.New(&e.request, selector); err != nil {
		return usageError{err}
	}
	if e.stream {
		if err := e.checkStream(a); err != nil {
			return err
		}
		endPacing()
	}
	work := job{failsWhen: nothingFound, headed: !e.diff, page: e.page}
	if !e.write {
		return a.run(files, work)
	}

	// A site must not be left half edited because the reader of the diff has had enough.
	signal.Ignore(syscall.SIGPIPE)
	stdout := &patientWriter{Writer: a.stdout.Writer}
	a.stdout.Writer = stdout
	if err := cmp.Or(a.run(files, work), a.out.Flush()); err != nil || stdout.err == nil || isClosedPipe(stdout.err) {
		return err
	}
	return fmt.Errorf("all files were edited, but the diff is cut short: %w", input.Cause(stdout.err))
}

// patientWriter keeps its first error to itself, and drops all that comes after.
type patientWriter struct {
	io.Writer
	err error
}

func (w *patientWriter) Write(p []byte) (int, error) {
	if w.err == nil {
		_, w.err = w.Writer.Write(p)
	}
	return len(p), nil
}

// claim returns the file that --write replaces, or nil if another page has it.
func (e *editing) claim(p *page) (*replace.File, error) {
	if p.Path == "" {
		return nil, errors.New("--write cannot replace a page in an archive")
	}
	return e.files.Claim(p.Path)
}

var errCompressed = errors.New("--write cannot replace a compressed file; unpack it first")

func (e *editing) page(p *page, w *output) (err error) {
	var file *replace.File
	if e.write {
		file, err = e.claim(p)
		if file == nil {
			return err
		}
	}
	// A diff needs the whole page, and so does printing it in another encoding.
	if e.stream && !e.diff && (e.write || !printsUTF8(w, p)) {
		return e.streamPage(p, w, file)
	}
	// A refusal names the cause itself, so the usual notes wait until there is none.
	doc, err := p.parseSilently(namu.Positions())
	if err != nil {
		return err
	}
	if e.write && !p.plainFile() {
		return errCompressed
	}
	t, _ := tree.Open(doc.Root())
	before, encoding := unsafeview.Bytes(t.Origin.Map.Raw), t.Origin.Encoding
	after, matched, err := e.edited(p, doc, before)
	if err != nil {
		return err
	}
	if !e.stream { // a stream has told of its own
		p.noteDoubt(doc)
	}
	if matched {
		p.found()
	}
	if e.write && !bytes.Equal(before, after) {
		if err := e.replaceFile(file, after); err != nil {
			return err
		}
	}
	switch {
	case e.diff:
		printDiff(w, p.Name, encoding, before, after)
	case !e.write:
		printPage(w, p, encoding, after)
	}
	return nil
}

func (e *editing) edited(p *page, doc *namu.Document, before []byte) (after []byte, matched bool, err error) {
	if !e.stream {
		return e.edit.Tree(edit.File{Name: p.Path, Head: p.head, Doc: doc, Options: append(p.options(), namu.Positions())})
	}
	var out bytes.Buffer
	matched, err = e.edit.Stream(edit.Stream{Name: p.Path, In: bytes.NewReader(before), Out: &out, Options: p.rewriteOptions(e.maxToken)})
	return out.Bytes(), matched, err
}

func (e *editing) replaceFile(file *replace.File, content []byte) error {
	draft, err := file.Draft()
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := draft.Write(content); err != nil {
		return err
	}
	return draft.Commit(e.request.Force)
}

// printsUTF8 reports whether a page's own encoding would be mixed with others, or reach a terminal.
func printsUTF8(w *output, p *page) bool { return w.guarded || p.Several || p.named() }

func printPage(w *output, p *page, encoding charset.Encoding, content []byte) {
	if printsUTF8(w, p) {
		_, mark := charset.BOM(content)
		content = encoding.Decode(content[mark:])
	}
	_, _ = w.Write(content)
	if p.named() && !bytes.HasSuffix(content, []byte("\n")) {
		w.line()
	}
}
