package xpath

import "math"

// all is a count that no list reaches.
const all = math.MaxInt32

// A window is a run of positions, as [2], [last()] or [position() <= 3] select. Knowing
// it, a step can stop early, or cut it out of an index.
type window struct {
	fromEnd    bool
	skip, take int
}

var (
	wholeWindow = window{take: all}
	firstWindow = window{take: 1}
)

// bounds returns the part of a list of this size that is in the window.
func (w window) bounds(size int) (start, end int) {
	start = min(w.skip, size)
	end = start + min(w.take, size-start)
	if w.fromEnd {
		return size - end, size - start
	}
	return start, end
}

// reach returns how many nodes from the start of a list decide what is in the window.
func (w window) reach() int {
	if w.fromEnd || w.take > all-w.skip {
		return all
	}
	return w.skip + w.take
}

// cut leaves of nodes[from:] only what is in the window.
func (w window) cut(nodes []node, from int) []node {
	start, end := w.bounds(len(nodes) - from)
	if start == 0 {
		return nodes[:from+end]
	}
	return append(nodes[:from], nodes[from+start:from+end]...)
}

// windowOf returns the window that a predicate selects, if it does nothing else.
func windowOf(t *term) (w window, ok bool) {
	switch {
	case t.typ == numberType:
		return windowWhere(opEqual, t)
	case t.isComparison() && t.args[0].isCall("position"):
		return windowWhere(t.op, t.args[1])
	case t.isComparison() && t.args[1].isCall("position"):
		return windowWhere(t.op.mirrored(), t.args[0])
	case t.op == opAnd && t.args[0].typ == booleanType && t.args[1].typ == booleanType:
		a, ok := windowOf(t.args[0])
		if !ok {
			return w, false
		}
		b, ok := windowOf(t.args[1])
		if !ok || a.fromEnd || b.fromEnd {
			return w, false
		}
		skip := max(a.skip, b.skip)
		return window{skip: skip, take: max(min(a.reach(), b.reach())-skip, 0)}, true
	}
	return w, false
}

// windowWhere returns the window for "position() op bound".
func windowWhere(op operator, bound *term) (w window, ok bool) {
	place := bound.number // counted from 1, at the start or at the end
	switch {
	case bound.op == opNumber:
	case bound.isCall("last"):
		w.fromEnd, op, place = true, op.mirrored(), 1
	case bound.op == opSubtract && bound.args[0].isCall("last") && bound.args[1].op == opNumber:
		w.fromEnd, op, place = true, op.mirrored(), bound.args[1].number+1
	default:
		return w, false
	}
	if place < 1 || place >= all || place != math.Trunc(place) {
		return w, false
	}
	switch k := int(place); op {
	case opEqual:
		w.skip, w.take = k-1, 1
	case opLess:
		w.take = k - 1
	case opAtMost:
		w.take = k
	case opGreater:
		w.skip, w.take = k, all
	case opAtLeast:
		w.skip, w.take = k-1, all
	default:
		return w, false
	}
	return w, true
}
