package cli

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/internal/command/input"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/write/relink"
	"github.com/namu-html/namu/token"
)

// page is one page as a command sees it. Its content can be taken once, by
// parse or by stream.
type page struct {
	*input.Page
	runner *runner
	parts  chan part
	turn   chan struct{} // closed once all the pages before this one are printed
	opened *input.Stream
	head   []byte         // the first bytes of a page that is held in memory
	doc    *namu.Document // the latest of the core that works on the page, whose memory parse reuses
	huge   bool

	outFile string // in the folder of --out-dir
	renamed bool   // it has a number, as its name was taken
}

// parse returns the page's document, and tells the user if it may be misread.
// The next page reuses its memory, so no node outlives [job.page].
func (p *page) parse(extra ...namu.Option) (*namu.Document, error) {
	doc, err := p.parseSilently(extra...)
	if err != nil {
		return nil, err
	}
	p.noteMisreading(doc)
	p.runner.flags.exclude.removeFrom(doc)
	return doc, nil
}

func (p *page) parseSilently(extra ...namu.Option) (*namu.Document, error) {
	r, err := p.limited()
	if err != nil {
		return nil, err
	}
	doc, err := namu.Parse(r, append(append(p.options(), extra...), namu.Reuse(p.doc))...)
	p.doc = doc
	return doc, err
}

// options returns what the shared flags and the page's HTTP header ask of a parser.
func (p *page) options() []namu.Option {
	options := slices.Clip(p.runner.flags.options)
	if p.ContentType != "" {
		options = append(options, namu.ContentType(p.ContentType))
	}
	return options
}

// doubter is a document or a stream that has been read.
type doubter interface {
	Doubt() namu.Doubt
	EncodingDoubt() string
}

func (p *page) noteDoubt(read doubter) {
	switch read.Doubt() {
	case namu.NoDoubt:
	case namu.LooksLikeUTF32, namu.RefusedEncoding: // --encoding knows neither
		p.note(read.EncodingDoubt())
	default:
		p.note(read.EncodingDoubt() + " (choose another with --encoding)")
	}
}

// tokenOptions is [page.options] for a stream.
func (p *page) tokenOptions() []token.Option {
	f := &p.runner.flags
	options := []token.Option{token.ContentType(p.ContentType)}
	add := func(given bool, option token.Option) {
		if given {
			options = append(options, option)
		}
	}
	if f.encoding != "" {
		options = append(options, token.Encoding(f.encoding))
	}
	add(f.asDeclared, token.AsDeclared())
	add(f.scripting, token.Scripting())
	add(f.maxDepth > 0, token.MaxDepth(f.maxDepth))
	return options
}

// limited is stream for a page that is to be held in memory. It refuses one that
// is known to be too large without reading it.
func (p *page) limited() (io.Reader, error) {
	if _, err := p.stream(); err != nil {
		return nil, err
	}
	if p.opened.Size > int64(p.runner.flags.maxInput) {
		return nil, errTooLarge
	}
	p.head = p.opened.Peek(misread.HeadSize)
	return &intake{Stream: p.opened, page: p}, nil
}

var errTooLarge = errors.New("the page is larger than the size limit")

// hugePage is the size past which a page waits for its turn. Otherwise each
// core could hold a page at the size limit.
const hugePage = 64 << 20

// intake reads a page into memory.
type intake struct {
	*input.Stream
	page  *page
	taken int64
}

func (in *intake) Read(b []byte) (int, error) {
	if p := in.page; !p.huge && max(in.taken, in.Size) > hugePage {
		select {
		case <-p.turn:
			p.huge = true
		case <-p.runner.stopped:
			return 0, errStopped
		}
	}
	n, err := in.Stream.Read(b)
	in.taken += int64(n)
	return n, err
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
func (p *page) wantsAbsoluteURLs() bool { return p.runner.flags.wantsAbsoluteURLs() }

// extractOptions passes on --base and --absolute.
func (p *page) extractOptions() []extract.Option {
	if !p.wantsAbsoluteURLs() {
		return nil
	}
	return []extract.Option{extract.Absolute(p.address())}
}

// resolveURLs makes all the URLs in a subtree absolute, if the user asked for that.
func (p *page) resolveURLs(n namu.Node) error {
	if !p.wantsAbsoluteURLs() {
		return nil
	}
	t, root := tree.Open(n)
	return relink.MakeAbsolute(weburl.NewResolver(t, p.address()), t, root)
}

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
	if p.opened != nil && p.opened.Flaw != "" {
		p.note(p.opened.Flaw)
	}
	p.Close()
	if p.huge && p.Several {
		p.doc = nil
		runtime.GC() // so that the next huge page gets the same memory
	}
	close(p.parts)
}
