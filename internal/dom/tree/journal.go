package tree

import "sync/atomic"

// A Change is an edit of one node. Nodes that are added and appended while a
// tree is built make none: they are those from an earlier NodeCount on.
type Change struct {
	Node ID
	// If the node moved, Parent is the one that it came into or left, and Next
	// was its next sibling there.
	Parent, Next ID
	Moved        bool
	Renamed      bool // if neither, its text or attributes changed
}

// A journal holds a tree's latest changes, so that what a reader has learned
// can outlast the changes that do not bear on it. It is kept only once a reader
// has asked for a Mark.
type journal struct {
	ring atomic.Value // a *changeRing
}

type changeRing struct {
	count   uint64
	changes [256]Change
}

// Mark is a moment in the history of a tree.
type Mark struct {
	ring  *changeRing
	count uint64
}

// Mark returns the present moment. Concurrent readers may call it.
func (t *Tree) Mark() Mark {
	if t.journal.ring.Load() == nil {
		t.journal.ring.CompareAndSwap(nil, new(changeRing))
	}
	ring := t.changeRing()
	return Mark{ring, ring.count}
}

func (t *Tree) changeRing() *changeRing {
	ring, _ := t.journal.ring.Load().(*changeRing)
	return ring
}

// ChangedSince reports whether a change after mark matters. It is true too if
// there were more changes than the tree remembers, or if mark is not of this tree.
func (t *Tree) ChangedSince(mark Mark, matters func(Change) bool) bool {
	ring := t.changeRing()
	if ring == nil || ring != mark.ring || ring.count-mark.count > uint64(len(ring.changes)) {
		return true
	}
	for i := mark.count; i < ring.count; i++ {
		if matters(ring.changes[i%uint64(len(ring.changes))]) {
			return true
		}
	}
	return false
}

func (t *Tree) record(c Change) {
	if ring := t.changeRing(); ring != nil {
		ring.changes[ring.count%uint64(len(ring.changes))] = c
		ring.count++
	}
}
