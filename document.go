package namu

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Document owns a tree and every node made for it. Any number of goroutines
// may read it at once, as long as none changes it. A nil Document, such as
// the zero Node's, reads as empty, and making a node for it is an error.
type Document struct{ _ tree.Owner }

// tree returns the storage. That of a nil or reused Document is for reading only.
func (d *Document) tree() *tree.Tree {
	t, _ := d.node(tree.Root).open()
	return t
}

func documentOf(owner *tree.Owner) *Document { return unsafeview.Cast[Document](owner) }

func (d *Document) owner() *tree.Owner { return unsafeview.Cast[tree.Owner](d) }

func (d *Document) node(id tree.ID) Node { return Node{d.owner().Ref(id)} }

// Root returns the document node, or the fragment if d was parsed as one.
func (d *Document) Root() Node {
	_, root := d.node(tree.Root).open()
	return d.node(root)
}

// Doctype returns the doctype node, if there is one.
func (d *Document) Doctype() Node {
	t, root := d.Root().open()
	return d.node(t.Child(root, tree.Doctype))
}

// DocumentElement returns the html element: the first element child of Root.
func (d *Document) DocumentElement() Node { return d.Root().FirstElementChild() }

// Head returns the head element.
func (d *Document) Head() Node { return d.section(name.Head, name.Head) }

// Body returns the body element, or the frameset that takes its place.
func (d *Document) Body() Node { return d.section(name.Body, name.Frameset) }

func (d *Document) section(local, other name.ID) Node {
	t, _ := d.Root().open()
	return d.node(t.Section(local, other))
}

// Mode is the degree to which browsers imitate their predecessors for a page.
// The doctype decides it.
type Mode uint8

// The modes.
const (
	NoQuirks Mode = iota
	LimitedQuirks
	Quirks
)

// String returns "no-quirks", "limited-quirks" or "quirks".
func (m Mode) String() string {
	switch m {
	case LimitedQuirks:
		return "limited-quirks"
	case Quirks:
		return "quirks"
	}
	return "no-quirks"
}

// Mode returns the document's quirks mode.
func (d *Document) Mode() Mode { return Mode(d.tree().Mode) }

// Encoding returns the standard's name for the encoding that the input was
// read in, such as "UTF-8" or "Shift_JIS".
func (d *Document) Encoding() string { return d.tree().Origin.Encoding.String() }

// Doubt is a reason to think that an input was read in the wrong encoding.
type Doubt uint8

// The doubts.
const (
	NoDoubt            Doubt = iota
	UndeclaredEncoding       // the page declares none and is not UTF-8, so it was read as windows-1252
	UnknownEncoding          // likewise, but it gives a label that browsers do not know
	InvalidBytes             // some bytes mean nothing in the encoding, and became U+FFFD
	LooksLikeUTF8            // it was read in the legacy encoding that was declared or asked for
	LooksLikeUTF16           // but there is no byte order mark
	LooksLikeUTF32           // which HTML does not allow
	RefusedEncoding          // the page declares one that browsers refuse, such as ISO-2022-KR
	EncodingChanged          // a stream learned of its encoding after it had given text in another
)

var doubtNames = [...]string{
	"none", "undeclared-encoding", "unknown-encoding", "invalid-bytes",
	"looks-like-utf-8", "looks-like-utf-16", "looks-like-utf-32", "refused-encoding", "encoding-changed",
}

// String returns the doubt in lower case, such as "invalid-bytes".
func (d Doubt) String() string {
	if int(d) >= len(doubtNames) {
		d = NoDoubt
	}
	return doubtNames[d]
}

// Doubt returns a reason to think that the input was read in the wrong encoding, or [NoDoubt].
func (d *Document) Doubt() Doubt { return Doubt(d.tree().Origin.Doubt) }

// EncodingDoubt describes the [Document.Doubt], or returns "" if there is none.
// It continues a sentence that starts with the file's name:
// "declares no encoding and is not UTF-8; read as windows-1252".
func (d *Document) EncodingDoubt() string { return d.tree().Origin.DescribeDoubt() }
