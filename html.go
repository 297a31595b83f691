package namu

import (
	"io"

	"github.com/namu-html/namu/internal/write/lossless"
	"github.com/namu-html/namu/internal/write/serialize"
)

// OuterHTML returns n and all below it as HTML, byte for byte as a browser
// gives it. For a document, fragment or shadow root it is the same as InnerHTML.
// To save a whole page, use [Document.WriteTo].
func (n Node) OuterHTML() string {
	t, id := n.open()
	return serialize.Outer(t, id, 0)
}

// String returns n's OuterHTML, so that a Node prints as its markup.
func (n Node) String() string { return n.OuterHTML() }

// WriteHTML writes n's OuterHTML. It buffers, so w need not.
func (n Node) WriteHTML(w io.Writer) error {
	_, err := n.write(w, 0)
	return err
}

// InnerHTML returns n's children, or a template's Content, as HTML.
func (n Node) InnerHTML() string {
	t, id := n.open()
	return serialize.Inner(t, id, 0)
}

// InnerHTMLWithShadowRoots is InnerHTML with the shadow roots that were declared
// shadowrootserializable, like the DOM's getHTML({serializableShadowRoots: true}).
func (n Node) InnerHTMLWithShadowRoots() string {
	t, id := n.open()
	return serialize.Inner(t, id, serialize.SerializableShadows)
}

func (n Node) write(w io.Writer, options serialize.Options) (int64, error) {
	t, id := n.open()
	p := serialize.NewPrinter(w, t, options)
	p.Node(id)
	return p.Close()
}

// WriteTo writes d as HTML in UTF-8 that reads back as the same document.
// Unlike OuterHTML it keeps the doctype's identifiers and the quirks mode, a
// newline at the start of pre, textarea and listing, carriage returns and
// shadow roots.
//
// A meta element that declares another encoding is written to say UTF-8. If the
// input was not UTF-8 and the head declares nothing, the output is pure ASCII,
// with character references, or else gains a <meta charset>.
//
// Some trees have no markup at all, such as a p inside a p. Changes can make one,
// and so can badly nested tags. WriteTo writes all of such a tree, tag by tag, and
// then returns an error that wraps [ErrUnwritable] and says what a parser would repair.
func (d *Document) WriteTo(w io.Writer) (int64, error) {
	written, err := d.Root().write(w, serialize.Document)
	if err != nil || d.Root().IsZero() {
		return written, err
	}
	return written, public(lossless.Verify(d.tree()))
}

// HTML returns what WriteTo writes, without checking that it reads back.
func (d *Document) HTML() string {
	t, root := d.Root().open()
	return serialize.Outer(t, root, serialize.Document)
}
