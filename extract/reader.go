package extract

import (
	"bytes"
	"cmp"
	"errors"
	"strings"
	"sync"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/read/content"
	"github.com/namu-html/namu/internal/read/innertext"
	"github.com/namu-html/namu/internal/read/markdown"
	"github.com/namu-html/namu/internal/read/text"
)

// Option changes how a page is read.
type Option func(*reader) error

// Absolute makes the URLs in the result absolute. The address is where the page
// came from; if it is empty, only the page's base element can tell.
func Absolute(address string) Option {
	return func(r *reader) error {
		r.address, r.base = address, weburl.NewBase(r.tree, address)
		r.urls = r.base.Resolver(r.tree)
		return checkAddress(address)
	}
}

// A span repeats a cell's text, and a record or table that lies in another is
// read again for it. One call may read this much, counting a node as nodeSize bytes.
const (
	freeBytes = 16 << 20
	timesPage = 64
	nodeSize  = 8
)

// ErrRepetitive is the error for a page whose spans, nested tables or nested
// records would make one call read over 64 times its size, plus 16 MiB.
var ErrRepetitive = errors.New("spans or nested matches repeat too much: the limit is 64 times the page, plus 16 MiB")

// reader is the state of one call.
type reader struct {
	start   namu.Node
	tree    *tree.Tree
	address string
	base    *weburl.Base     // nil unless URLs are to be absolute
	urls    *weburl.Resolver // nil leaves them as they are written
	budget  int64
	sheets  style.Sheets
	main    *content.Options // nil unless the call is Main
	tables  *tableSettings   // nil unless the call reads tables

	scratch *scratch   // nil until text is read
	one     [1]tree.ID // room for a first match
}

// scratch is the memory for reading text.
type scratch struct {
	text      text.Collector
	innerText innertext.Collector
	markdown  markdown.Converter
	buf       []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func newReader(n namu.Node, opts []Option) (*reader, tree.ID, error) {
	t, id := tree.Open(n)
	size := int64(len(t.Source)) + int64(len(t.Extra)) + nodeSize*int64(t.NodeCount())
	r := &reader{start: n, tree: t, budget: freeBytes + timesPage*size}
	for _, opt := range opts {
		if opt == nil {
			return nil, 0, errors.New("an option is nil")
		}
		if err := opt(r); err != nil {
			return nil, 0, err
		}
	}
	return r, id, nil
}

func (r *reader) memory() *scratch {
	if r.scratch == nil {
		r.scratch = scratches.Get().(*scratch)
		r.scratch.text.Address, r.scratch.markdown.Address = r.address, r.address
		r.scratch.text.Sheets, r.scratch.markdown.Sheets, r.scratch.innerText.Sheets = r.sheets, r.sheets, r.sheets
	}
	return r.scratch
}

func (r *reader) collector() *text.Collector { return &r.memory().text }

// release ends the call, so that another can use its memory.
func (r *reader) release() {
	const mostKept = 4 << 20
	if s := r.scratch; s != nil && cap(s.buf) <= mostKept {
		s.text.Release()
		s.text.Links = false
		s.innerText.Reset()
		s.markdown.Release()
		scratches.Put(s)
	}
	r.scratch = nil
}

// err returns the error for a limit that reading text or resolving URLs has passed.
func (r *reader) err() error {
	if r.scratch == nil {
		return r.urls.Err()
	}
	return cmp.Or(r.urls.Err(), r.scratch.text.Err(), r.scratch.markdown.Err(), r.scratch.innerText.Err())
}

func (r *reader) node(id tree.ID) namu.Node { return tree.At(r.start, id) }

func (r *reader) spend(size int64) error {
	r.budget -= size
	if r.budget < 0 {
		return ErrRepetitive
	}
	return nil
}

// visit accounts for reading a subtree.
func (r *reader) visit(root tree.ID) error {
	var size int64
	if end, sorted := r.tree.Extent(root); sorted {
		nodes := r.tree.Nodes().Range(root, end)
		for i := range nodes {
			size += nodeSize + int64(nodes[i].Span().Len)
		}
		return r.spend(size)
	}
	for id := root; id != 0; id = r.tree.Following(id, root) {
		size += nodeSize + int64(r.tree.Node(id).Span().Len)
	}
	return r.spend(size)
}

// text returns what a reader gets from an element. The caller has accounted for it.
func (r *reader) text(id tree.ID) string { return r.textBy(r.collector().Append, id) }

func (r *reader) textBy(appendText func([]byte, *tree.Tree, tree.ID) []byte, id tree.ID) string {
	if n := r.tree.Node(id); n.Name() == name.Script || n.Name() == name.Style || n.Is(name.Textarea) {
		return strings.TrimSpace(r.tree.TextContent(id))
	}
	s := r.memory()
	s.buf = appendText(s.buf[:0], r.tree, id)
	text := bytes.TrimSpace(s.buf)
	if source := strings.TrimSpace(r.tree.Data(r.tree.Node(id).First())); source == string(text) {
		return source // no copy
	}
	return string(text)
}
