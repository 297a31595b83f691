package xpath

import "github.com/namu-html/namu/internal/dom/tree"

type axis uint8

// From ancestorAxis on, an axis runs against tree order.
const (
	childAxis axis = iota
	attributeAxis
	selfAxis
	parentAxis
	descendantAxis
	descendantOrSelfAxis
	followingSiblingAxis
	followingAxis
	ancestorAxis
	ancestorOrSelfAxis
	precedingSiblingAxis
	precedingAxis
)

var axisNames = [...]string{
	"child", "attribute", "self", "parent", "descendant", "descendant-or-self", "following-sibling", "following",
	"ancestor", "ancestor-or-self", "preceding-sibling", "preceding",
}

func (a axis) isReverse() bool { return a >= ancestorAxis }

func (a axis) hasSelf() bool {
	return a == selfAxis || a == descendantOrSelfAxis || a == ancestorOrSelfAxis
}

func (a axis) isDescendant() bool { return a == descendantAxis || a == descendantOrSelfAxis }

func (a axis) isAncestor() bool { return a == ancestorAxis || a == ancestorOrSelfAxis }

// cursor goes along an axis by the tree's links. It knows neither attributes nor the
// node that it starts from, so to it an axis with "self" is the one without.
type cursor struct {
	t        *tree.Tree
	axis     axis
	id       tree.ID // 0 at the end
	boundary tree.ID // the root of the descendants, or the next ancestor that preceding passes over
	work     int     // links followed
}

func newCursor(t *tree.Tree, a axis, from node) cursor {
	c := cursor{t: t, axis: a, id: from.id()}
	n := t.Node(c.id)
	switch {
	case a == precedingAxis:
		c.boundary = n.Parent()
		c.advance()
	case from.isAttr() && (a == parentAxis || a.isAncestor()):
	case from.isAttr() && a != followingAxis:
		c.id = 0
	case a == childAxis:
		c.id = n.First()
	case a == parentAxis:
		c.id = n.Parent()
	case a == followingAxis && !from.isAttr():
		c.leave()
	default:
		if a.isDescendant() {
			c.boundary = c.id
		}
		c.advance()
	}
	return c
}

func (c *cursor) advance() {
	c.work++
	switch n := c.t.Node(c.id); c.axis {
	case childAxis, followingSiblingAxis:
		c.id = n.Next()
	case precedingSiblingAxis:
		c.id = c.t.Prev(c.id)
	case ancestorAxis, ancestorOrSelfAxis:
		c.id = n.Parent()
	case descendantAxis, descendantOrSelfAxis, followingAxis:
		if n.First() != 0 {
			c.id = n.First()
		} else {
			c.leave()
		}
	case precedingAxis:
		c.retreat()
	default:
		c.id = 0
	}
}

// leave moves to the next node in tree order that is not a descendant.
func (c *cursor) leave() {
	for ; c.id != c.boundary; c.work++ {
		n := c.t.Node(c.id)
		if n.Next() != 0 {
			c.id = n.Next()
			return
		}
		c.id = n.Parent()
	}
	c.id = 0
}

// retreat moves to the previous node in tree order that is not an ancestor of the start.
func (c *cursor) retreat() {
	for ; c.t.Prev(c.id) == 0; c.work++ {
		c.id = c.t.Node(c.id).Parent()
		if c.id == 0 || c.id != c.boundary {
			return
		}
		c.boundary = c.t.Node(c.id).Parent()
	}
	for c.id = c.t.Prev(c.id); c.t.Node(c.id).First() != 0; c.work++ {
		c.id = c.t.Last(c.id)
	}
}
