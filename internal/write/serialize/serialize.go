// Package serialize writes trees as HTML.
//
// https://html.spec.whatwg.org/#serialising-html-fragments
package serialize

import (
	"io"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Options are departures from what innerHTML and outerHTML give.
type Options uint8

// The options.
const (
	// SerializableShadows writes the shadow roots that getHTML does.
	SerializableShadows Options = 1 << iota
	// Faithful writes what a parser needs to build the same tree again: the whole
	// doctype, every shadow root, CR, and a newline that pre would swallow.
	Faithful
	// DeclareUTF8 makes a document's encoding declarations fit output in UTF-8.
	DeclareUTF8

	// Document is for writing a whole document.
	Document = Faithful | DeclareUTF8
)

// Printer writes the nodes of one tree, whole or tag by tag. It keeps the
// first error for Close.
type Printer struct {
	job
	buffer
}

// job is all of a Printer but its memory.
type job struct {
	t       *tree.Tree
	options Options
	// text and value are the bytes to escape.
	text, value escapeSet
	declaration
	// storage is the tree's two arrays of text, or nothing if no text can be copied as it is.
	storage [2][]byte
	// unclosed is an element that no end tag can close, so the output ends in it.
	unclosed  tree.ID
	ended     bool
	templated map[tree.ID]bool // see inTemplate

	w       io.Writer
	written int64
	err     error
	result  result
}

var printers = sync.Pool{New: func() any { return &Printer{buffer: buffer{names: *paddedNames()}} }}

// NewPrinter returns a printer, which must be closed.
func NewPrinter(w io.Writer, t *tree.Tree, options Options) *Printer {
	p := printers.Get().(*Printer)
	p.w, p.t, p.options, p.text, p.value = w, t, options, inText, inValue
	if options&Faithful != 0 {
		p.text, p.value = inText|carriageReturn, inValue|carriageReturn
		p.unclosed = unclosable(t)
	}
	if options&DeclareUTF8 != 0 {
		p.declaration = planDeclaration(t)
	}
	if !p.asciiOnly {
		p.storage = [2][]byte{unsafeview.Bytes(t.Source), t.Extra}
	}
	return p
}

// Close writes what is left and returns the number of bytes written in all.
// The printer must not be used again.
func (p *Printer) Close() (int64, error) {
	p.flush()
	written, err := p.written, p.err
	p.job = job{}
	printers.Put(p)
	return written, err
}

// Outer returns a node's outer HTML. For a document or fragment that is its inner HTML.
func Outer(t *tree.Tree, id tree.ID, options Options) string {
	p := newStringPrinter(t, id, options)
	p.Node(id)
	return p.closeString()
}

// Inner returns a node's inner HTML.
func Inner(t *tree.Tree, id tree.ID, options Options) string {
	p := newStringPrinter(t, id, options)
	p.Children(id)
	return p.closeString()
}

// result collects the output for a string.
type result struct {
	strings.Builder
	estimate int
}

func (r *result) Write(b []byte) (int, error) {
	if r.Len() == 0 {
		r.Grow(max(r.estimate, len(b)))
	}
	r.Grow(len(b)) // unlike Write alone, this doubles
	return r.Builder.Write(b)
}

func newStringPrinter(t *tree.Tree, id tree.ID, options Options) *Printer {
	p := NewPrinter(nil, t, options)
	p.w = &p.result
	if whole := id == tree.Root || t.Node(id).Parent() == tree.Root; whole && t.Sorted(id) {
		p.result.estimate = len(t.Source) + len(t.Source)/32
	}
	return p
}

func (p *Printer) closeString() string {
	if p.written == 0 {
		p.result.estimate = 0
	}
	p.flush()
	s := p.result.String()
	_, _ = p.Close() // a strings.Builder never fails
	return s
}
