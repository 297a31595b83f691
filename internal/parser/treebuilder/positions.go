package treebuilder

import (
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// newPosition returns the place for the position of the newest node.
func (b *Builder) newPosition(node tree.ID) *tree.Position {
	origin := &b.tree.Origin
	if len(origin.Positions) != int(node) || cap(origin.Positions) == int(node) {
		// Template contents and nodes that scripts made have none.
		origin.Positions = tree.Extend(origin.Positions, int(node)+1)
	}
	origin.Positions = origin.Positions[:node+1]
	return &origin.Positions[node]
}

func (b *Builder) setPosition(node tree.ID, at tree.Position) {
	at.Flags |= tree.Parsed
	*b.newPosition(node) = at
}

// recordToken gives a node the place of its token. For an element that is the
// start tag, which is empty if it was implied.
func (b *Builder) recordToken(node tree.ID, t *tokenizer.Token) {
	at := b.newPosition(node)
	at.Start, at.End, at.TagEnd, at.EndTag, at.Flags = t.Raw.Start, t.Raw.End, t.Raw.End, diag.Range{}, tree.Parsed
	if t.Flags&tokenizer.SelfClosing != 0 {
		b.errors.checkSelfClosing(node, t)
	}
}

func (b *Builder) recordCopy(node tree.ID) {
	if b.Positions {
		b.tree.Origin.Positions[node].Flags |= tree.Copied
	}
}

func (b *Builder) recordMoreText(node tree.ID, t *tokenizer.Token) {
	if b.tree.Position(node).Flags == 0 {
		return
	}
	at := &b.tree.Origin.Positions[node]
	if at.End != t.Raw.Start {
		at.Flags |= tree.Scattered
		gap := tree.Gap{Text: at.Start, Before: b.tree.Node(node).Span().Len - t.Data.Len, Range: diag.Range{Start: at.End, End: t.Raw.Start}}
		b.tree.Origin.Gaps = append(tree.Grow(b.tree.Origin.Gaps, 1), gap)
	}
	at.End = t.Raw.End
}

func (b *Builder) recordLateTag(t *tokenizer.Token) {
	origin := &b.tree.Origin
	origin.LateTags = append(tree.Grow(origin.LateTags, 1), tree.LateTag{Range: t.Raw, Name: t.Name, Attrs: t.Data})
}

// recordEnd ends an element with the current token if that is its end tag, and
// otherwise before it.
func (b *Builder) recordEnd(e *openElement) {
	t, at := &b.lexer.Token, &b.tree.Origin.Positions[e.node]
	if t.Kind == tokenizer.EndTag && (t.Name == e.name() || e.class&htmlKey(t.Name).class()&heading != 0) {
		at.EndTag, at.End = t.Raw, t.Raw.End
		if e.class&(reported|holdsErrors) != 0 {
			b.errors.reviewClosed(e, t, true)
		}
		return
	}
	ended := b.mode == afterBody || b.mode == afterAfterBody || b.mode == afterAfterFrameset
	switch {
	case e.node == b.head && at.EndTag.End != 0: // it was reopened for one more element
	case ended && at.EndTag.End != 0:
		// Content may have followed the first end tag, up to a later one: </body>x</body>.
		at.End = max(at.EndTag.End, b.bodyEnd, b.tree.Position(b.tree.Last(e.node)).EndTag.End)
	case ended && b.open.top != bottom:
		at.End = max(b.bodyEnd, at.TagEnd)
	default:
		at.End = max(t.Raw.Start, at.TagEnd)
	}
	b.errors.reviewClosed(e, t, false)
}
