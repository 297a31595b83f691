package cli

import (
	"cmp"
	"errors"
	"io"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/input"
)

// page is one page as a command sees it. Its content can be taken once, by one
// of parse, read and stream.
type page struct {
	*input.Page
	runner *runner
	parts  chan part
	opened *input.Stream
}

// parse returns the page's document, parsed as the shared flags say. Once the root
// package has Parse, this takes the command's own options too: parse(namu.Positions()).
func (p *page) parse() (*namu.Document, error) {
	return nil, errors.ErrUnsupported
}

// read returns the page's bytes, decompressed and within the size limit.
func (p *page) read() ([]byte, error) {
	r, err := p.stream()
	if err != nil {
		return nil, err
	}
	limit := int64(p.runner.flags.maxSize)
	if p.opened.Size > limit {
		return nil, input.ErrTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, input.ErrTooLarge
	}
	return data, err
}

// stream returns the page's bytes, decompressed, with no limit on their size.
func (p *page) stream() (r io.Reader, err error) {
	if p.opened, err = p.Open(); err != nil {
		return nil, err
	}
	return p.opened, nil
}

// plainFile reports whether the content that was taken is exactly the file at Path.
func (p *page) plainFile() bool { return p.Path != "" && !p.opened.Compressed }

// address returns the page's own URL: where an archive got it, or else --base, or "".
func (p *page) address() string { return cmp.Or(p.URL, p.runner.flags.base) }

// wantsAbsoluteURLs reports whether the user asked for URLs to be resolved.
func (p *page) wantsAbsoluteURLs() bool { return p.runner.flags.absolute || p.runner.flags.base != "" }

// found records a match or a finding; see [job.failsWhen].
func (p *page) found() {
	if !p.runner.matched.Load() { // cheaper than a store that every core repeats
		p.runner.matched.Store(true)
	}
}

// named reports whether output should say which page it is from.
func (p *page) named() bool {
	return (p.Several || p.runner.flags.withName) && !p.runner.flags.noName
}

// prefix starts a result with the page's name and a colon when grep would.
func (p *page) prefix(w *output) {
	if p.named() {
		w.styled(styleFile, p.Name)
		w.text(":")
	}
}

// note prints "namu: NAME message" on standard error, and leaves the status as it is.
func (p *page) note(message string) { _ = p.send(part{message: p.Place() + " " + message}) }

func (p *page) send(part part) error {
	select {
	case p.parts <- part:
		return nil
	case <-p.runner.stopped:
		return errStopped
	}
}

func (p *page) close() {
	if p.opened != nil {
		p.opened.Close()
	}
	close(p.parts)
}

// explain words an error for the command's user, whose remedies are flags.
func explain(err error) string {
	if errors.Is(err, input.ErrTooLarge) {
		return err.Error() + " (raise it with --max-size)"
	}
	return err.Error()
}
