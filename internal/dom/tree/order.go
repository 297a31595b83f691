package tree

import (
	"slices"
	"sync"
)

// Unsort notes that nodes from id on may no longer be numbered in tree order.
func (t *Tree) Unsort(id ID) {
	t.sorted = 0
	t.version.Links.moves++
	t.noteUnsorted(id)
}

func (t *Tree) noteUnsorted(id ID) {
	if t.unsortedFrom == 0 || id < t.unsortedFrom {
		t.unsortedFrom = id
	}
}

// Settle ends the building of a tree and makes Extent work. Nodes that are out of tree
// order need new IDs for that, and get them only if renumber is true: the caller then
// vouches that nobody holds an ID.
func (t *Tree) Settle(renumber bool) {
	if t.inOrder() {
		t.sorted = ID(len(t.nodes))
	} else if renumber {
		t.renumber()
	}
	t.unsortedFrom, t.unedited.known = 0, renumber && t.Origin.Map != nil
}

func (t *Tree) inOrder() bool {
	if t.unsortedFrom == 0 {
		return true
	}
	if t.contents != nil {
		return false
	}
	last := ID(len(t.nodes) - 1)
	for id := min(max(t.unsortedFrom-1, Root), last); id < last; id++ {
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

// renumber gives the nodes IDs in tree order: first the tree under Root, then each
// template's contents and each shadow tree. Nodes that are in none of these are dropped.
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

	// r.nodes and t.nodes are swapped below. t may be the parser's scratch tree, whose
	// array must not get smaller by that.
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
