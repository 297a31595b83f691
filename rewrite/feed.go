package rewrite

import (
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// feed is a streamed tree builder with the bytes that it is reading. They are
// not decoded: all markup is ASCII, and in the encodings that a rewriter takes, no
// other character holds a byte that ends a tag, a name or a value.
type feed struct {
	builder   treebuilder.Builder
	tree      tree.Tree
	buffer    []byte // the tree's Source
	discarded int64  // the offset of buffer in the stream
}

func (f *feed) start(options *treebuilder.Options) {
	f.tree.Reset(tree.Document)
	f.builder.Reset(&f.tree, options)
	f.buffer, f.discarded = f.buffer[:0], 0
}

// maxKept is the size in bytes up to which memory is kept for the next page.
const maxKept = 1 << 20

func (f *feed) forget() {
	f.builder.Forget()
	f.tree.Source = ""
	if max(cap(f.buffer), cap(f.tree.Extra), 16*cap(f.tree.Attrs), f.tree.Names.Size()) > maxKept {
		f.buffer, f.tree = nil, tree.Tree{}
	}
}

func (f *feed) add(piece []byte) {
	f.buffer = append(tree.Grow(f.buffer, len(piece)), piece...)
	f.tree.Source = unsafeview.String(f.buffer)
}

// pending returns where the bytes start that no token has covered yet.
func (f *feed) pending() int { return f.builder.Lexer().Pending() }

// isWorthDiscarding waits until more has been read than would be read again.
func (f *feed) isWorthDiscarding() bool {
	const least = 128 << 10
	return f.pending() >= max(least, len(f.buffer)-f.pending())
}

// discard lets go of all that was read. It overwrites the buffer, so no string
// from the tree may be in use.
func (f *feed) discard() {
	n := f.pending()
	f.builder.Discard(n)
	f.buffer, f.discarded = f.buffer[:copy(f.buffer, f.buffer[n:])], f.discarded+int64(n)
	f.tree.Source, f.tree.Extra = unsafeview.String(f.buffer), f.tree.Extra[:0]
}

func (f *feed) source(r diag.Range) string { return f.tree.Source[r.Start:r.End] }

func (f *feed) offsetOf(at uint32) int64 { return f.discarded + int64(at) }
