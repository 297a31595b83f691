package namu

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Document owns a tree and every node made for it. Any number of goroutines
// may read it at once, as long as none changes it. The nodes of a nil Document,
// such as the zero Node's, are zero.
type Document tree.Owner

func (d *Document) tree() *tree.Tree { return (*tree.Owner)(d).Tree() }

func (d *Document) node(id tree.ID) Node { return Node((*tree.Owner)(d).Ref(id)) }

// Root returns the document node, or the fragment if d was parsed as one.
func (d *Document) Root() Node {
	if d == nil {
		return Node{}
	}
	return d.node(tree.Root)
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
	NoQuirks      = Mode(tree.NoQuirks)
	LimitedQuirks = Mode(tree.LimitedQuirks)
	Quirks        = Mode(tree.Quirks)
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

// EncodingDoubt returns a reason to think that the input was read in the wrong
// encoding, or "". It continues a sentence that starts with the file's name:
// "declares no encoding and is not UTF-8; read as windows-1252".
func (d *Document) EncodingDoubt() string { return d.tree().Origin.DescribeDoubt() }
