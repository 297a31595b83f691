package style

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// computed is a box while declared values are applied to it.
type computed struct {
	Box
	skipsContents bool
}

// apply overrides a box with the values that won the cascade. The element's box
// by the default style sheet alone is byDefault.
func (c *computed) apply(declared *values, byDefault, parent Box) {
	for p, v := range declared {
		switch p := property(p); v {
		case undeclared:
		case initial:
			c.copy(p, Box{Display: Inline})
		case inherit:
			c.copy(p, parent)
		case unset:
			c.copy(p, parent.inherit())
		case revert, revertLayer:
			c.copy(p, byDefault)
		default:
			c.setValue(p, v)
		}
	}
}

// flagsOf has the flags in which each property is kept.
var flagsOf = [propertyCount]flags{
	display: blockifies, visibility: invisible, wrapMode: noWrap, float: floating, position: positioned,
	fontWeight: bold, fontStyle: italic, verticalAlign: raised | lowered, decorationLine: struck, listStyleType: markerMask,
}

// copy takes a property's value from another box.
func (c *computed) copy(p property, from Box) {
	switch p {
	case display:
		c.Display = from.Display
	case spaceCollapse:
		c.Space = from.Space
	case textTransform:
		c.Case = from.Case
	case contentVisibility:
		c.skipsContents = false
	}
	c.flags = c.flags&^flagsOf[p] | from.flags&flagsOf[p]
}

func (c *computed) setValue(p property, v value) {
	switch p {
	case display:
		c.Display = Display(v&^withItems - enumerated)
		c.set(blockifies, v&withItems != 0)
	case spaceCollapse:
		c.Space = Space(v - enumerated)
	case textTransform:
		c.Case = Case(v - enumerated)
	case contentVisibility:
		c.skipsContents = v == on
	case verticalAlign:
		c.set(raised, v == superscript)
		c.set(lowered, v == subscript)
	case listStyleType:
		c.flags = c.flags&^markerMask | flags(v-enumerated)<<markerShift
	default:
		c.set(flagsOf[p], v == on)
	}
}

// finish returns the box, less what the kind of element does not let a style
// change. By the default style sheet its display was the given one.
func (c *computed) finish(n *tree.Node, was Display) Box {
	b := c.Box
	switch {
	case b.Display == None:
	case was == LineBreak && b.Display == Contents:
		b.Display = None
	case was == None && n.Is(name.Audio):
		b.Display = Contents // without controls there is nothing to draw
	case was == Table && b.Display == Inline:
		b.Display = InlineTable // its rows get one made for them
	case was == LineBreak, n.NS() == tree.SVG && was != InlineBlock:
		b.Display = was
		b.flags &^= outOfFlow | blockifies
	case was == InlineBlock && b.children() != allChildren, n.Is(name.Button):
		b.Display = asOnePiece(b.Display, n.Is(name.Button))
	}
	if c.skipsContents && (b.Display > Inline || b.OutOfFlow()) {
		b.show(noChildren)
	}
	return b
}

// asOnePiece returns the display of an image or a control, which has no use for an inner type.
func asOnePiece(d Display, hasContents bool) Display {
	switch {
	case d == Block || d == Table:
		return Block
	case d != Contents:
		return InlineBlock
	case hasContents:
		return Contents
	}
	return None
}
