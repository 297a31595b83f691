package xpath

import (
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
)

// An index lists all matches of one step, so that those on an axis are found without a
// walk. A step gets one once its walks have cost as much as making it does. This keeps
// //p/following-sibling::h2[1] and //div[.//table] linear, however far the match is.
type index struct {
	*numbering
	t    *tree.Tree
	axis axis

	// matches are in tree order; for the axes of children and siblings, parent by parent.
	matches []tree.ID
	// before and after, by ID, count the matches up to a node, and up to the end of its
	// descendants or its children.
	before, after []uint32

	// For the axes that need to know ancestors, by ID:
	chains []chain
}

// chain tells of the matches among a node and its ancestors.
type chain struct {
	length             uint32
	nearest, outermost tree.ID
	// earlier counts the matches up to and including the last one that precedes the node.
	earlier uint32
}

// indexFor returns the index to use for a step from a node, or nil.
func (e *evaluation) indexFor(s *step, from node) *index {
	state := &e.steps[s.state]
	if state.work <= e.t.NodeCount() {
		return nil
	}
	// The index has no attributes, nor the nodes that node() accepts only as a start.
	if s.axis.hasSelf() && (from.isAttr() || e.acceptsSelf(s, from) != state.test.accepts(e.t, e.nodes.At(from.id()))) {
		return nil
	}
	if state.index == nil {
		state.index = e.newIndex(s)
	}
	return state.index
}

func (e *evaluation) newIndex(s *step) *index {
	count := e.t.NodeCount()
	x := &index{numbering: e.numbered(), t: e.t, axis: s.axis, before: make([]uint32, count), after: make([]uint32, count)}
	add := func(id tree.ID) {
		x.before[id] = uint32(len(x.matches))
		if e.matches(s, id) {
			x.matches = append(x.matches, id)
		}
	}
	ids := x.subtree(e.root())
	if s.axis == childAxis || s.axis == followingSiblingAxis || s.axis == precedingSiblingAxis {
		for _, parent := range ids {
			for id := e.nodes.At(parent).First(); id != 0; id = e.nodes.At(id).Next() {
				add(id)
			}
			x.after[parent] = uint32(len(x.matches))
		}
		return x
	}
	for _, id := range ids {
		add(id)
	}
	for _, id := range ids {
		x.after[id] = uint32(len(x.matches))
		if end := x.end[id]; end < x.end[ids[0]] {
			x.after[id] = x.before[x.ids[end]]
		}
	}
	if s.axis.isReverse() {
		x.linkChains(ids)
	}
	return x
}

func (x *index) linkChains(ids []tree.ID) {
	x.chains = make([]chain, len(x.before))
	for _, id := range ids {
		c := x.chains[x.t.Node(id).Parent()]
		c.earlier = x.before[id]
		if c.nearest != 0 && x.matches[c.earlier-1] == c.nearest {
			c.earlier = x.chains[c.nearest].earlier
		}
		if x.isMatch(id) {
			c.length, c.nearest = c.length+1, id
			if c.outermost == 0 {
				c.outermost = id
			}
		}
		x.chains[id] = c
	}
}

func (x *index) isMatch(id tree.ID) bool {
	return int(x.before[id]) < len(x.matches) && x.matches[x.before[id]] == id
}

// through counts the matches up to and including a node.
func (x *index) through(id tree.ID) uint32 {
	if x.isMatch(id) {
		return x.before[id] + 1
	}
	return x.before[id]
}

// run returns the matches on an axis that has them side by side, in tree order.
func (x *index) run(from node) []tree.ID {
	id := from.id()
	n := x.t.Node(id)
	switch {
	case x.axis == followingAxis && from.isAttr():
		return x.matches[x.through(id):]
	case x.axis == followingAxis:
		return x.matches[x.after[id]:]
	case from.isAttr():
		return nil
	case x.axis == descendantAxis:
		return x.matches[x.through(id):x.after[id]]
	case x.axis == descendantOrSelfAxis:
		return x.matches[x.before[id]:x.after[id]]
	case x.axis == childAxis && n.First() != 0:
		return x.matches[x.before[n.First()]:x.after[id]]
	case x.axis == followingSiblingAxis && n.Parent() != 0:
		return x.matches[x.through(id):x.after[n.Parent()]]
	case x.axis == precedingSiblingAxis && n.Parent() != 0:
		return x.matches[x.before[x.t.Node(n.Parent()).First()]:x.before[id]]
	}
	return nil
}

// ancestors returns the chain of the matches that the ancestor axes have and preceding lacks.
func (x *index) ancestors(from node) chain {
	if x.axis == ancestorOrSelfAxis || x.axis == ancestorAxis && from.isAttr() {
		return x.chains[from.id()]
	}
	return x.chains[x.t.Node(from.id()).Parent()]
}

// count returns the number of matches on the axis.
func (x *index) count(from node) int {
	switch {
	case x.axis.isAncestor():
		return int(x.ancestors(from).length)
	case x.axis == precedingAxis:
		return int(x.before[from.id()] - x.ancestors(from).length)
	}
	return len(x.run(from))
}

// appendWindow appends the matches in a window, in the order of the axis.
func (x *index) appendWindow(e *evaluation, dst []node, from node, w window) []node {
	count := x.count(from)
	start, end := w.bounds(count)
	switch {
	case start == end:
	case x.axis.isAncestor() && start == count-1:
		dst = append(dst, nodeOf(x.ancestors(from).outermost))
	case x.axis.isAncestor():
		e.climb(end)
		id := x.ancestors(from).nearest
		for i := range end {
			if i >= start {
				dst = append(dst, nodeOf(id))
			}
			id = x.chains[x.t.Node(id).Parent()].nearest
		}
	case x.axis == precedingAxis && w.fromEnd && w.take < all:
		dst = x.appendEarliest(e, dst, from.id(), count-end, count-start)
	case x.axis == precedingAxis:
		dst = x.appendPreceding(dst, from.id(), start, end)
	case x.axis == precedingSiblingAxis:
		for run, i := x.run(from), start; i < end; i++ {
			dst = append(dst, nodeOf(run[count-1-i]))
		}
	default:
		for _, id := range x.run(from)[start:end] {
			dst = append(dst, nodeOf(id))
		}
	}
	return dst
}

// appendPreceding appends the matches that precede a node, from start to end of the axis.
func (x *index) appendPreceding(dst []node, from tree.ID, start, end int) []node {
	left := x.before[from]
	for i := range end {
		if id := x.matches[left-1]; x.end[id] > x.rank[from] { // an ancestor
			left = x.chains[id].earlier
		}
		left--
		if i >= start {
			dst = append(dst, nodeOf(x.matches[left]))
		}
	}
	return dst
}

// appendEarliest is appendPreceding, with start and end counted in tree order.
func (x *index) appendEarliest(e *evaluation, dst []node, from tree.ID, start, end int) []node {
	first, found, ancestors := len(dst), 0, 0
	for ; found < end; found++ {
		for x.end[x.matches[found+ancestors]] > x.rank[from] {
			ancestors++
		}
		if found >= start {
			dst = append(dst, nodeOf(x.matches[found+ancestors]))
		}
	}
	e.climb(ancestors)
	slices.Reverse(dst[first:])
	return dst
}
