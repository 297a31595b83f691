package namu

import (
	"errors"
	"io"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
)

// Parse reads a page to its end and returns the tree that a browser builds.
// Malformed markup is never an error. What can fail is reading, an option, or
// a limit (see [LimitError]).
func Parse(r io.Reader, opts ...Option) (*Document, error) {
	p := configured(opts)
	defer p.Release()
	_, _ = p.Read(r, false) // Close returns the error again
	return asDocument(p.Close())
}

// ParseBytes is [Parse] for a page in memory. The document does not refer to b.
func ParseBytes(b []byte, opts ...Option) (*Document, error) {
	p := configured(opts)
	defer p.Release()
	return asDocument(p.Bytes(b))
}

// ParseString is [Parse] for a page that is already text, so nothing in it or
// in the options changes the encoding. It does not copy s.
func ParseString(s string, opts ...Option) (*Document, error) {
	p := configured(opts)
	defer p.Release()
	return asDocument(p.Text(s))
}

// ParseFragment is [ParseString] for a part of a page. It adds no html, head or
// body: the document's Root is a fragment that holds the nodes. Without a
// [Context] the first tag decides, so "<tr><td>x" is a row.
func ParseFragment(markup string, opts ...Option) (*Document, error) {
	p := configured(opts)
	defer p.Release()
	if p.Context == nil {
		p.Context = parser.AnyContext
	}
	return asDocument(p.Text(markup))
}

func configured(opts []Option) *parser.Parser {
	p := parser.New()
	c := (*config)(p)
	for _, opt := range opts {
		if opt == nil {
			c.fail(errors.New("an option is nil"))
		} else {
			opt(c)
		}
	}
	c.check()
	return p
}

func asDocument(owner *tree.Owner, err error) (*Document, error) {
	return documentOf(owner), public(err)
}
