package build

import (
	"github.com/namu-html/namu/internal/lex"
	"github.com/namu-html/namu/internal/store"
	"github.com/namu-html/namu/internal/tree"
)

func (b *Builder) setPosition(node tree.ID, at tree.Position) {
	positions := &b.tree.Origin.Positions
	// Template contents and nodes that scripts made have none.
	for len(*positions) < int(node) {
		*positions = append(*positions, tree.Position{})
	}
	at.Flags |= tree.Parsed
	*positions = append(store.Grow(*positions, 1), at)
}

// markToken gives a node the place of its token. For an element that is the
// start tag, which is empty if it was implied.
func (b *Builder) markToken(node tree.ID, t *lex.Token) {
	b.setPosition(node, tree.Position{Start: t.Raw.Start, TagEnd: t.Raw.End, End: t.Raw.End})
}

func (b *Builder) markCopy(node tree.ID) {
	if b.Positions {
		b.tree.Origin.Positions[node].Flags |= tree.Copied
	}
}

func (b *Builder) markMoreText(node tree.ID, t *lex.Token) {
	if b.tree.Position(node).Flags == 0 {
		return
	}
	at := &b.tree.Origin.Positions[node]
	if at.End != t.Raw.Start {
		at.Flags |= tree.Scattered
		gap := tree.Gap{Text: at.Start, Before: b.tree.Nodes[node].Span.Len - t.Data.Len, Range: store.Range{Start: at.End, End: t.Raw.Start}}
		b.tree.Origin.Gaps = append(store.Grow(b.tree.Origin.Gaps, 1), gap)
	}
	at.End = t.Raw.End
}

// markEndTag is for </body> and </html>, after which their elements stay open.
func (b *Builder) markEndTag(node tree.ID, t *lex.Token) {
	if b.Positions {
		b.tree.Origin.Positions[node].EndTag = t.Raw
	}
}

// markEnd ends an element with the current token if that is its end tag, and
// otherwise before it.
func (b *Builder) markEnd(e *openElement) {
	t, at := &b.lexer.Token, &b.tree.Origin.Positions[e.node]
	ended := b.mode == afterBody || b.mode == afterAfterBody || b.mode == afterAfterFrameset
	switch {
	case t.Kind == lex.EndTag && (t.Name == e.name() || e.class&htmlKey(t.Name).class()&heading != 0):
		at.EndTag, at.End = t.Raw, t.Raw.End
	case ended && at.EndTag.End != 0:
		at.End = at.EndTag.End
	case ended && b.open.top != bottom:
		at.End = max(b.bodyEnd, at.TagEnd)
	default:
		at.End = max(t.Raw.Start, at.TagEnd)
	}
}
