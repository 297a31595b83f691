// Package nethtml converts between namu's nodes and those of
// golang.org/x/net/html, so that a program built on that package, cascadia,
// goquery or htmlquery can change its parser and keep the rest.
//
//	root, err := nethtml.Parse(r)                                 // was html.Parse(r)
//	doc, err := nethtml.ParseWith(goquery.NewDocumentFromNode, r) // was goquery.NewDocumentFromReader(r)
//
// [ToNode] and [FromNode] copy a tree from one side to the other, for a program
// that moves over in parts.
package nethtml

import (
	"bytes"
	"io"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Parse replaces [html.Parse]. Like that function it has scripting on, so
// noscript holds text, and it reads valid UTF-8 as UTF-8 whatever the page
// declares, since programs often convert a page first. A page that declares
// nothing stays UTF-8 unless stray bytes outnumber its non-ASCII characters. Any
// other input is decoded as [namu.Parse] would. Options can name another encoding
// or set limits.
func Parse(r io.Reader, opts ...namu.Option) (*html.Node, error) {
	seen := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(seen)
	seen.Reset()
	opts = append([]namu.Option{namu.Scripting()}, opts...)
	doc, err := namu.Parse(io.TeeReader(r, seen), opts...)
	if err != nil {
		return nil, err
	}
	if t, _ := tree.Ref(doc.Root()).Open(); t.Origin.Encoding != charset.UTF8 && looksLikeUTF8(seen.Bytes(), t.Origin.Declared) {
		if doc, err = namu.ParseBytes(seen.Bytes(), append([]namu.Option{namu.Encoding("utf-8")}, opts...)...); err != nil {
			return nil, err
		}
	}
	return ToNode(doc.Root()), nil
}

// looksLikeUTF8 allows for a last character that is cut off, as by [io.LimitReader].
func looksLikeUTF8(page []byte, declared bool) bool {
	text := unsafeview.String(page[:charset.UncutSize(page)])
	characters, strays := 0, 0
	for text = text[simd.ASCIIPrefix(text):]; text != "" && (strays == 0 || !declared); {
		_, size := utf8.DecodeRuneInString(text)
		if size > 1 {
			characters++
		} else {
			strays++
		}
		text = text[size+simd.ASCIIPrefix(text[size:]):]
	}
	return characters > 0 && (strays == 0 || !declared && strays <= characters)
}

// ParseWith is Parse, with the root passed through a function such as
// goquery.NewDocumentFromNode.
func ParseWith[T any](wrap func(*html.Node) T, r io.Reader, opts ...namu.Option) (T, error) {
	root, err := Parse(r, opts...)
	if err != nil {
		var none T
		return none, err
	}
	return wrap(root), nil
}
