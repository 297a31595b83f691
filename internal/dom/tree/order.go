package tree

import (
	"slices"
	"sync"
)

// Unsort notes that nodes from id on may no longer be numbered in tree order.
func (t *Tree) Unsort(id ID) {
	t.sorted = 0
	t.version.Links.moves++
	t.suspect(id)
}

func (t *Tree) suspect(id ID) {
	if t.suspectFrom == 0 || id < t.suspectFrom {
		t.suspectFrom = id
	}
}

// Settle ends the building of a tree and makes Extent work. If the nodes are
// out of order that takes new numbers, which renumber allows: the caller
// vouches that nobody holds an ID.
func (t *Tree) Settle(renumber bool) {
	if t.inOrder() {
		t.sorted = ID(len(t.nodes))
	} else if renumber {
		t.renumber()
	}
	t.suspectFrom, t.unedited.known = 0, renumber && t.Origin.Map != nil
}

func (t *Tree) inOrder() bool {
	if t.suspectFrom == 0 {
		return true
	}
	if t.contents != nil {
		return false
	}
	last := ID(len(t.nodes) - 1)
	for id := min(max(t.suspectFrom-1, Root), last); id < last; id++ {
		if t.Following(id, 0) != id+1 {
			return false
		}
	}
	return t.Following(last, 0) == 0
}

// renumbering is scratch memory for renumber.
type renumbering struct {
	newID, oldID []ID
	nodes        []Node
}

var renumberings = sync.Pool{New: func() any { return new(renumbering) }}

// renumber puts the tree under Root first and each one's contents after it.
// Nodes that belong to neither are dropped.
func (t *Tree) renumber() {
	t.memos, t.journal = memos{}, journal{}
	r := renumberings.Get().(*renumbering)
	newID := append(r.newID[:0], make([]ID, len(t.nodes))...)
	oldID := append(slices.Grow(r.oldID[:0], len(t.nodes)), 0)
	for roots := []ID{Root}; len(roots) > 0; roots = roots[1:] {
		for id := roots[0]; id != 0; id = t.Following(id, 0) {
			newID[id], oldID = ID(len(oldID)), append(oldID, id)
			if t.nodes[id].flags&hasContents != 0 {
				roots = append(roots, t.contents[id])
			}
		}
		if roots[0] == Root {
			t.sorted = ID(len(oldID))
		}
	}

	// The two arrays change places, so scratch memory must not shrink by that.
	if cap(r.nodes) < len(oldID) || cap(r.nodes) < cap(t.nodes) && !tooLarge(t.nodes) {
		r.nodes = make([]Node, len(oldID), max(len(oldID), min(cap(t.nodes), MaxScratch/32)))
	}
	nodes := r.nodes[:len(oldID)]
	for i, id := range oldID {
		from, to := &t.nodes[id], &nodes[i]
		*to = *from
		to.parent, to.first, to.next, to.prev = newID[from.parent], newID[from.first], newID[from.next], newID[from.prev]
	}
	t.nodes, *r = nodes, renumbering{newID, oldID, t.nodes}
	if len(t.Origin.Positions) > 0 {
		positions := make([]Position, len(oldID))
		for i, id := range oldID {
			positions[i] = t.Position(id)
		}
		t.Origin.Positions = append(t.Origin.Positions[:0], positions...)
	}
	contents := t.contents
	t.contents = nil
	for host, id := range contents {
		if newID[host] != 0 {
			t.setContents(newID[host], newID[id])
		}
	}
	if !tooLarge(r.nodes) {
		renumberings.Put(r)
	}
}
