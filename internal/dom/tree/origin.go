package tree

import (
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
)

// Origin is what a tree remembers of its input.
type Origin struct {
	charset.Reading
	Settings Settings

	// The rest is kept only with positions.

	Map *diag.Map
	// Positions runs parallel to Nodes but may be shorter.
	Positions []Position
	Gaps      []Gap
	LateTags  []LateTag
	Log       *diag.Log // nil unless errors were asked for
}

// Settings are the options that a tree was parsed with. Markup that is set later
// has the same limits, and lossless writing parses its output the same way.
type Settings struct {
	Given               charset.Encoding // by the caller
	AsDeclared, IsText  bool
	ShadowRoots, Srcdoc bool
	Filtered            bool // a policy dropped a part of the input, so that must never be written
	HasHooks            bool

	// The context element of a fragment, if the caller named one.
	ContextNS Namespace
	Context   name.ID

	MaxInput, MaxNodes, MaxCloneBytes, MaxDepth int // 0 for the default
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
