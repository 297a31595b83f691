package extract

import (
	"bytes"
	"errors"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/read/content"
	"github.com/namu-html/namu/internal/read/innertext"
)

// Option changes how a page is read.
type Option func(*reader) error

// Absolute makes the URLs in the result absolute. The address is where the page
// came from; if it is empty, only the page's base element can tell.
func Absolute(address string) Option {
	return func(r *reader) error {
		r.base = weburl.NewBase(r.tree, address)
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
	ref    tree.Ref
	tree   *tree.Tree
	base   *weburl.Base     // nil unless URLs are to be absolute
	urls   *weburl.Resolver // nil leaves them as they are written
	budget int64
	main   *content.Options // nil unless the call is Main

	collector innertext.Collector
	buf       []byte
}

func newReader(n namu.Node, opts []Option) (*reader, tree.ID, error) {
	t, id := tree.Ref(n).Open()
	size := int64(len(t.Source)) + int64(len(t.Extra)) + nodeSize*int64(t.NodeCount())
	r := &reader{ref: tree.Ref(n), tree: t, budget: freeBytes + timesPage*size}
	for _, opt := range opts {
		if err := opt(r); err != nil {
			return nil, 0, err
		}
	}
	return r, id, nil
}

func (r *reader) node(id tree.ID) namu.Node { return namu.Node(r.ref.At(id)) }

func (r *reader) spend(size int64) error {
	if r.budget -= size; r.budget < 0 {
		return ErrRepetitive
	}
	return nil
}

// visit accounts for reading a subtree.
func (r *reader) visit(root tree.ID) error {
	var size int64
	for id := root; id != 0; id = r.tree.Following(id, root) {
		size += nodeSize + int64(r.tree.Node(id).Span().Len)
	}
	return r.spend(size)
}

// text returns what an element shows. The caller has accounted for it.
func (r *reader) text(id tree.ID) string {
	t := r.tree
	n := t.Node(id)
	if n.Name() == name.Script || n.Name() == name.Style || n.Is(name.Textarea) {
		return strings.TrimSpace(t.TextContent(id))
	}
	r.buf = r.collector.AppendShown(r.buf[:0], t, id)
	text := bytes.TrimSpace(r.buf)
	if source := strings.TrimSpace(t.Data(n.First())); source == string(text) {
		return source // no copy
	}
	return string(text)
}
