package namu

import (
	"context"
	"errors"
	"io"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
)

// Parser parses a page that arrives in chunks, which may end anywhere. It
// builds the same tree as [Parse]. It is for one goroutine and one page.
//
// Unless a byte order mark or an option settles the encoding, later bytes can
// show it to be wrong. If non-ASCII text was already read, the parser then starts
// over with a new Document and Window, and hooks run again from the top, as when
// a browser reloads a page. The old Document stays as it was.
type Parser struct {
	parser *parser.Parser // nil once closed
	window *Window        // once closed without an error
	err    error
	busy   bool
}

// NewParser returns a parser that is ready for the first chunk.
func NewParser(opts ...Option) *Parser { return &Parser{parser: configured(opts)} }

var (
	errClosed = errors.New("the parser is closed")
	errBusy   = errors.New("a hook cannot feed or close its own parser; a script writes through its Window")
)

// Write parses one more chunk. An error is final. It is [ErrStop] once a hook
// has stopped the parse, which also ends an [io.Copy].
func (p *Parser) Write(chunk []byte) (int, error) {
	if err := p.enter(); err != nil {
		return 0, err
	}
	defer p.leave()
	if err := p.parser.Write(chunk); err != nil {
		return 0, public(err)
	}
	return len(chunk), nil
}

// ReadFrom parses what r yields as it comes. More chunks may follow. If reading
// fails, Close fails too: a page that was cut off never passes for a whole one.
func (p *Parser) ReadFrom(r io.Reader) (int64, error) {
	if err := p.enter(); err != nil {
		return 0, err
	}
	defer p.leave()
	n, err := p.parser.Read(r, true)
	return n, public(err)
}

// Close ends the input and finishes the document. After [ErrStop] it leaves the
// document as it is, and returns nil.
func (p *Parser) Close() error {
	if p.parser == nil {
		return p.err
	}
	if err := p.enter(); err != nil {
		return err
	}
	defer p.leave()
	_, err := p.parser.Close()
	if err == nil {
		p.window = p.Window()
	}
	p.err = public(err)
	p.parser.Release()
	p.parser = nil
	return p.err
}

// Document returns the document as far as it is built. It may be read and
// changed between chunks. After Close it is the finished document, or nil if
// Close failed.
func (p *Parser) Document() *Document {
	if w := p.Window(); w != nil {
		return w.Document()
	}
	return nil
}

// Window returns the window of [Parser.Document], or nil if Close failed.
func (p *Parser) Window() *Window {
	if p.parser == nil {
		return p.window
	}
	return windowOf(p.parser.Window())
}

func (p *Parser) enter() error {
	switch {
	case p.parser == nil:
		return errClosed
	case p.busy:
		return errBusy
	}
	p.busy = true
	return nil
}

func (p *Parser) leave() { p.busy = false }

// ErrStop is what a hook returns to end the parse early. The rest of the input
// is not read, and [Parse] returns the document so far without an error.
var ErrStop = parser.ErrStop

// OnClose calls hook for each element once the parser has closed it: by its end
// tag, by another tag that implies that, or by the end of the input. Misnested
// markup may still move the element later. The hook may read and change the tree.
// An error from it ends the parse; see [ErrStop].
func OnClose(hook func(element Node) error) Option {
	return func(c *config) {
		c.needs("OnClose", hook != nil)
		c.OnClose = func(element tree.Ref) error { return hook(Node{element}) }
	}
}

// Until ends the parse with the context's error once the context is done. It
// cannot interrupt a Read that blocks; an HTTP request with the same context does that.
func Until(ctx context.Context) Option {
	return func(c *config) {
		c.needs("Until", ctx != nil)
		c.Cancel = ctx
	}
}
