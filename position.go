package namu

import (
	"fmt"
	"strings"

	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Position is a place in the input.
type Position struct {
	Offset int // in bytes of the input as it came, whatever its encoding
	Line   int // from 1; LF, CR and CRLF each end a line
	Column int // from 1, in characters
}

// String returns "line:column", or "(no position)" for the zero Position.
func (p Position) String() string {
	if p == (Position{}) {
		return "(no position)"
	}
	return fmt.Sprintf("%d:%d", p.Line, p.Column)
}

// Span is the input from Start up to End. The zero Span means that there is
// none: the option [Positions] was not given, or the thing is not in the input.
type Span struct{ Start, End Position }

// IsZero reports whether there is no span.
func (s Span) IsZero() bool { return s == Span{} }

// String returns "line:column-line:column", or says that there is no span.
func (s Span) String() string {
	if s.IsZero() {
		return "(no span: not in the input, or parsed without Positions)"
	}
	return s.Start.String() + "-" + s.End.String()
}

func spanOf(t *tree.Tree, r diag.Range) Span {
	return Span{positionOf(t, r.Start), positionOf(t, r.End)}
}

func positionOf(t *tree.Tree, parsed uint32) Position {
	m := t.Origin.Map
	offset := m.TextOffset(parsed)
	cursor := m.Cursor(offset)
	return Position{m.RawOffset(offset), cursor.Line + 1, cursor.Column + 1}
}

// Span returns the input that n was parsed from. Changing the tree changes no span.
//
// An element whose start tag is implied starts at the token that implied it,
// and one whose end tag is implied ends before the token that closed it. Text
// that was put together from pieces, such as that moved out of a table, spans
// from its first piece to its last. A clone that repairs misnested tags spans
// the content that it wraps.
func (n Node) Span() Span {
	t, id := n.open()
	if id == tree.Root && t.Origin.Map != nil {
		return spanOf(t, diag.Range{End: uint32(len(t.Source))})
	}
	at := t.Position(id)
	if at.Flags&tree.Parsed == 0 {
		return Span{}
	}
	return spanOf(t, diag.Range{Start: at.Start, End: at.End})
}

// StartTagSpan returns where an element's start tag stands. It is zero if the
// tag was implied, and for a clone.
func (n Node) StartTagSpan() Span {
	t, id := n.open()
	at := t.Position(id)
	if n.Kind() != ElementNode || at.Start == at.TagEnd || isEndTagOnly(t, id) {
		return Span{}
	}
	return spanOf(t, diag.Range{Start: at.Start, End: at.TagEnd})
}

// EndTagSpan returns where an element's end tag stands. It is zero if there is none.
func (n Node) EndTagSpan() Span {
	t, id := n.open()
	at := t.Position(id)
	if isEndTagOnly(t, id) {
		return n.Span()
	}
	if at.EndTag.End == 0 {
		return Span{}
	}
	return spanOf(t, at.EndTag)
}

// isEndTagOnly reports whether an element is a "</br>", which the parser takes for a start tag.
func isEndTagOnly(t *tree.Tree, id tree.ID) bool {
	at := t.Position(id)
	return t.Node(id).Kind() == tree.Element && strings.HasPrefix(t.Source[at.Start:at.TagEnd], "</")
}

// AttrSpans returns where an attribute's name and value stand, the latter
// without its quotes. An attribute written without a value has an empty one at
// the end of its name. A clone's attributes are where the original's are.
func (n Node) AttrSpans(attr string) (name, value Span) {
	t, id := n.open()
	i := n.attrIndex(attr)
	if i < 0 {
		return Span{}, Span{}
	}
	at := t.AttrPosition(t.Node(id).Span().Off + uint32(i))
	if at.End == 0 {
		return Span{}, Span{}
	}
	return spanOf(t, at.Name), spanOf(t, at.Value)
}
