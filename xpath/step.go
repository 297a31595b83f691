package xpath

import (
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
)

// step is a compiled step. A node matches it by passing its test and its conditions,
// wherever the step starts from; the window and the filters then choose among the matches.
type step struct {
	axis       axis
	state      int // in evaluation.steps
	conditions []booleanFunc
	window     window
	filters    []filter
}

// filter is a predicate that is applied to a whole list: a test, or else a window.
type filter struct {
	test   booleanFunc
	window window
}

// stepState is what one evaluation knows of a step.
type stepState struct {
	test  nodeTest // bound to the tree
	work  int      // nodes that walks have passed
	index *index

	// Siblings ask about their parent one after the other.
	parent        tree.ID
	parentMatches bool
}

func (s *step) isPositional() bool { return s.window != wholeWindow || s.filters != nil }

// holds reports whether a node passes the step's conditions.
func (e *evaluation) holds(s *step, n node) bool {
	for _, condition := range s.conditions {
		if !condition(e, context{node: n}) {
			return false
		}
	}
	return true
}

func (e *evaluation) matches(s *step, id tree.ID) bool {
	return e.steps[s.state].test.accepts(e.t, e.nodes.At(id)) && e.holds(s, nodeOf(id))
}

// appendStep appends what a step selects from a list of nodes. Both are in tree order.
// It may stop once it has the first most nodes.
func (e *evaluation) appendStep(dst []node, s *step, from []node, most int) []node {
	start := len(dst)
	if len(from) < 2 || e.keepsOrder(s.axis, from) {
		for i := 0; i < len(from) && len(dst)-start < most; i++ {
			dst = e.appendSelected(dst, s, from[i], most)
		}
		return dst
	}
	if s.axis >= parentAxis && !s.isPositional() {
		return e.inTreeOrder(e.appendMerged(dst, s, from), start)
	}
	tidyAt := start + 2*e.t.NodeCount()
	for _, n := range from {
		dst = e.appendSelected(dst, s, n, most)
		if len(dst) > tidyAt { // the lists overlap
			dst = e.inTreeOrder(dst, start)
			tidyAt = max(tidyAt, 2*len(dst))
		}
	}
	return e.inTreeOrder(dst, start)
}

// keepsOrder reports whether all that an axis has from one of the nodes comes before
// all that it has from the next. So it is for the insides of siblings.
func (e *evaluation) keepsOrder(a axis, from []node) bool {
	if a == attributeAxis || a == selfAxis {
		return true
	}
	parent := e.nodes.At(from[0].id()).Parent()
	return (a == childAxis || a.isDescendant()) &&
		!slices.ContainsFunc(from, func(n node) bool { return n.isAttr() || e.nodes.At(n.id()).Parent() != parent })
}

// appendSelected is appendStep for one node.
func (e *evaluation) appendSelected(dst []node, s *step, from node, most int) []node {
	start, w := len(dst), s.window
	if most < all && !s.isPositional() {
		w = window{fromEnd: s.axis.isReverse(), take: most}
	}
	dst = e.appendWindow(dst, s, from, w)
	if s.filters != nil {
		dst = e.filter(dst, start, s.filters)
	}
	if s.axis.isReverse() {
		slices.Reverse(dst[start:])
	}
	return dst
}

// filter leaves of nodes[from:] those that pass each filter in turn.
func (e *evaluation) filter(nodes []node, from int, filters []filter) []node {
	for _, f := range filters {
		if f.test == nil {
			nodes = f.window.cut(nodes, from)
			continue
		}
		part := nodes[from:]
		nodes = nodes[:from]
		for i, n := range part {
			if f.test(e, context{n, uint32(i + 1), uint32(len(part))}) {
				nodes = append(nodes, n)
			}
		}
	}
	return nodes
}

// appendWindow appends the matches in a window, in the order of the axis.
func (e *evaluation) appendWindow(dst []node, s *step, from node, w window) []node {
	if e.err != nil || w.take == 0 {
		return dst
	}
	if x := e.indexFor(s, from); x != nil {
		return x.appendWindow(e, dst, from, w)
	}
	return w.cut(e.appendMatches(dst, s, from, w.reach()), len(dst))
}

// countSelected returns how many nodes a step selects from one.
func (e *evaluation) countSelected(s *step, from node) int {
	if x := e.indexFor(s, from); x != nil && s.filters == nil {
		start, end := s.window.bounds(x.count(from))
		return end - start
	}
	nodes := e.appendSelected(e.buffer(), s, from, all)
	e.free(nodes)
	return len(nodes)
}

// appendMatches walks along the axis until it has found most matches.
func (e *evaluation) appendMatches(dst []node, s *step, from node, most int) []node {
	state, start := &e.steps[s.state], len(dst)
	if s.axis.hasSelf() && e.acceptsSelf(s, from) && e.holds(s, from) {
		dst = append(dst, from)
	}
	switch {
	case s.axis == selfAxis:
		return dst
	case s.axis == attributeAxis:
		return e.appendAttributes(dst, s, from)
	case s.axis == parentAxis:
		return e.appendParent(dst, s, from)
	case s.axis == childAxis && !from.isAttr():
		for id := e.nodes.At(from.id()).First(); id != 0 && len(dst)-start < most; id = e.nodes.At(id).Next() {
			state.work++
			if state.test.accepts(e.t, e.nodes.At(id)) && e.holds(s, nodeOf(id)) {
				dst = append(dst, nodeOf(id))
			}
		}
		return dst
	case s.axis.isDescendant() && e.sorted && !from.isAttr() && (most == all || e.endIsNear(from.id())):
		return e.appendRange(dst, s, from.id()+1, e.end(state, from.id()), most-(len(dst)-start))
	case s.axis == followingAxis && e.sorted && !from.isAttr():
		return e.appendRange(dst, s, e.end(state, from.id()), e.end(state, tree.Root), most)
	}
	c := newCursor(e.t, s.axis, from)
	for ; c.id != 0 && len(dst)-start < most; c.advance() {
		if e.matches(s, c.id) {
			dst = append(dst, nodeOf(c.id))
		}
	}
	state.work += c.work
	return dst
}

// acceptsSelf is the test for the node that a step starts from, which can be of any kind.
func (e *evaluation) acceptsSelf(s *step, n node) bool {
	test := &e.steps[s.state].test
	return test.kind == anyTest || !n.isAttr() && test.accepts(e.t, e.nodes.At(n.id()))
}

func (e *evaluation) appendAttributes(dst []node, s *step, from node) []node {
	if from.isAttr() {
		return dst
	}
	test, element := &e.steps[s.state].test, e.nodes.At(from.id())
	for i, attr := range e.t.AttrsOf(from.id()) {
		if n := from + node(i+1); test.acceptsAttr(e.t, element, attr) && e.holds(s, n) {
			dst = append(dst, n)
		}
	}
	return dst
}

func (e *evaluation) appendParent(dst []node, s *step, from node) []node {
	state, parent := &e.steps[s.state], newCursor(e.t, parentAxis, from).id
	if parent != state.parent {
		matches := parent != 0 && e.matches(s, parent)
		state.parent, state.parentMatches = parent, matches
	}
	if state.parentMatches {
		dst = append(dst, nodeOf(parent))
	}
	return dst
}

// end returns the ID after the last descendant of a node, in a sorted tree.
func (e *evaluation) end(state *stepState, id tree.ID) tree.ID {
	if next := e.nodes.At(id).Next(); next != 0 {
		return next
	}
	if id == tree.Root {
		end, _ := e.t.Extent(id)
		return end
	}
	for ; e.nodes.At(id).First() != 0; state.work++ {
		id = e.t.Last(id)
	}
	return id + 1
}

// endIsNear reports whether end is quick. If not, a search that may stop early is
// better off following links.
func (e *evaluation) endIsNear(id tree.ID) bool {
	const near = 16
	for range near {
		if n := e.nodes.At(id); id == tree.Root || n.Next() != 0 || n.First() == 0 {
			return true
		}
		id = e.t.Last(id)
	}
	return false
}

// appendRange appends up to most matches from a range of IDs. Most of a typical
// query's time is spent here.
func (e *evaluation) appendRange(dst []node, s *step, start, end tree.ID, most int) []node {
	state := &e.steps[s.state]
	test, nodes := &state.test, e.nodes.Range(start, end)
	i := 0
	for ; most > 0; i++ {
		i += test.skip(nodes[i:])
		if i == len(nodes) {
			break
		}
		if n := nodeOf(start + tree.ID(i)); test.accepts(e.t, &nodes[i]) && e.holds(s, n) {
			dst = append(dst, n)
			most--
		}
	}
	state.work += i
	return dst
}

// appendMerged appends the matches from any of several nodes, in no particular order.
// The walks overlap, so each ends where it meets an earlier one.
func (e *evaluation) appendMerged(dst []node, s *step, from []node) []node {
	switch {
	case s.axis == precedingAxis: // what precedes one node precedes all later ones
		return e.appendWindow(dst, s, from[len(from)-1], wholeWindow)
	case s.axis.isDescendant() && e.sorted:
		var end tree.ID
		for _, n := range from {
			if n.isAttr() || n.id() >= end {
				dst = e.appendWindow(dst, s, n, wholeWindow)
			}
			if !n.isAttr() && n.id() >= end {
				end = e.end(&e.steps[s.state], n.id())
			}
		}
		return dst
	}
	start, test := len(dst), &e.steps[s.state].test
	e.clearMarks()
	for _, n := range from {
		if s.axis.hasSelf() && e.acceptsSelf(s, n) {
			dst = append(dst, n)
		}
		if s.axis == followingAxis && e.marks[n.id()] == e.mark { // it follows an earlier one
			continue
		}
		for c := newCursor(e.t, s.axis, n); c.id != 0 && e.marks[c.id] != e.mark; c.advance() {
			e.marks[c.id] = e.mark
			if test.accepts(e.t, e.nodes.At(c.id)) {
				dst = append(dst, nodeOf(c.id))
			}
		}
	}
	// Conditions have walks of their own, so they wait until the marks have served.
	kept := slices.DeleteFunc(dst[start:], func(n node) bool { return !e.holds(s, n) })
	return dst[:start+len(kept)]
}
