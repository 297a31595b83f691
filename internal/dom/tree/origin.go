package tree

import (
	"fmt"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
)

// Origin is what a tree remembers of its input.
type Origin struct {
	Encoding charset.Encoding
	Declared bool // by a byte order mark, the caller or the page; else it is a guess
	Doubt    Doubt
	// InvalidAt is the offset of the first invalid byte, if that is the doubt.
	InvalidAt int

	// The rest is kept only with positions.

	Map *diag.Map
	// Positions runs parallel to Nodes but may be shorter.
	Positions []Position
	Gaps      []Gap
	LateTags  []LateTag
	Log       *diag.Log // nil unless errors were asked for
	// Reparse parses bytes with this tree's options, hooks and errors aside, and
	// lends the tree to use. For Map.Raw it makes the same IDs, unless this tree
	// was looked at while it was being parsed.
	Reparse func(raw []byte, use func(*Tree) error) error
}

// Doubt is a reason to think that the encoding is wrong.
type Doubt uint8

// The doubts.
const (
	NoDoubt           Doubt = iota
	Undeclared              // and not UTF-8
	InvalidBytes            // for the encoding
	LegacyButUTF8Like       // a legacy encoding is declared, but the bytes are non-ASCII valid UTF-8
	UTF16Like               // without a byte order mark
	UTF32Like               // by its byte order mark
)

// DescribeDoubt continues a sentence that starts with the file's name, or returns "".
func (o *Origin) DescribeDoubt() string {
	switch o.Doubt {
	case Undeclared:
		return fmt.Sprintf("declares no encoding and is not UTF-8; read as %v", o.Encoding)
	case InvalidBytes:
		return fmt.Sprintf("is not valid %v at byte %d; such bytes are read as U+FFFD", o.Encoding, o.InvalidAt)
	case LegacyButUTF8Like:
		return fmt.Sprintf("is declared as %v but looks like UTF-8; read as %[1]v", o.Encoding)
	case UTF16Like:
		return fmt.Sprintf("looks like UTF-16 but has no byte order mark; read as %v", o.Encoding)
	case UTF32Like:
		return fmt.Sprintf("is in UTF-32 and must be converted first; read as %v", o.Encoding)
	}
	return ""
}

// Position tells where a node lies in Source.
type Position struct {
	Start, End uint32
	TagEnd     uint32     // of an element's start tag; Start if that was implied
	EndTag     diag.Range // zero if it was implied
	Flags      PositionFlags
}

// PositionFlags qualify a Position.
type PositionFlags uint8

// The flags.
const (
	Parsed    PositionFlags = 1 << iota // without it there is no position
	Copied                              // the parser cloned it from another node
	Scattered                           // text with other source between its pieces
)

// Gap is the source between two pieces of a Scattered text node.
type Gap struct {
	diag.Range
	Text   uint32 // the node's Start, which unlike its ID never changes
	Before uint32 // the size of the node's data up to the gap
}

// LateTag is an html or body start tag that came when its element was already there.
type LateTag struct {
	diag.Range
	Name  name.ID
	Attrs Span
}

// Position returns where a node lies in Source, or the zero Position.
func (t *Tree) Position(id ID) Position {
	if int(id) < len(t.Origin.Positions) {
		return t.Origin.Positions[id]
	}
	return Position{}
}
