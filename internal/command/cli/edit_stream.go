package cli

import (
	"errors"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/command/edit"
	"github.com/namu-html/namu/internal/command/replace"
	"github.com/namu-html/namu/rewrite"
	"github.com/namu-html/namu/token"
)

// checkStream refuses what only a tree can do.
func (e *editing) checkStream(a *app) error {
	if f := &a.flags; f.fragment != "" || f.shadowRoots {
		return usageError{errors.New("--stream goes with neither --fragment nor --shadow-roots")}
	}
	if e.maxToken > token.HighestMaxTokenSize {
		return errors.New("--max-token-size can be at most 512M")
	}
	return e.edit.CheckStream()
}

// streamPage edits a page into the output or, if there is one, into a file's draft.
func (e *editing) streamPage(p *page, w *output, file *replace.File) error {
	in, err := p.stream()
	if err != nil {
		return err
	}
	s := edit.Stream{Name: p.Path, In: in, Out: flushingWriter{w}, Options: p.rewriteOptions(e.maxToken)}
	var draft *replace.Draft
	if file != nil {
		if !p.plainFile() {
			return errCompressed
		}
		if draft, err = file.Draft(); err != nil {
			return err
		}
		defer draft.Discard()
		s.Out = draft
	}
	matched, err := e.edit.Stream(s)
	if matched {
		p.found()
	}
	if err != nil || draft == nil {
		return err
	}
	return draft.Commit(e.request.Force)
}

// flushingWriter passes each write on at once, since more input may be slow to come.
type flushingWriter struct{ *output }

func (w flushingWriter) Write(p []byte) (int, error) {
	n, _ := w.output.Write(p)
	return n, w.Flush()
}

// rewriteOptions is [page.options] for a stream.
func (p *page) rewriteOptions(maxToken byteCount) []rewrite.Option {
	f := &p.runner.flags
	options := []rewrite.Option{rewrite.ContentType(p.ContentType), rewrite.MaxTokenSize(int(maxToken)),
		rewrite.OnDoubt(func(doubt namu.Doubt, description string) { p.noteDoubt(streamDoubt{doubt, description}) })}
	add := func(given bool, option rewrite.Option) {
		if given {
			options = append(options, option)
		}
	}
	add(f.encoding != "", rewrite.Encoding(f.encoding))
	add(f.asDeclared, rewrite.AsDeclared())
	add(f.scripting, rewrite.Scripting())
	add(f.maxDepth > 0, rewrite.MaxDepth(f.maxDepth))
	return options
}

// streamDoubt is a rewriter's doubt in the form that a document has.
type streamDoubt struct {
	doubt       namu.Doubt
	description string
}

func (d streamDoubt) Doubt() namu.Doubt     { return d.doubt }
func (d streamDoubt) EncodingDoubt() string { return d.description }
