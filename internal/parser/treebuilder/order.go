package treebuilder

import (
	"math"

	"github.com/namu-html/namu/internal/dom/tree"
)

// edge is where a node starts or ends.
type edge uint32

func startOf(id tree.ID) edge { return edge(2 * id) }

func endOf(id tree.ID) edge { return edge(2*id + 1) }

// order is a ring of edges, through edge 0, that tells in constant time which of
// two comes first. It is the simple list of Dietz and Sleator: labels grow
// around the ring, and an insertion that finds no gap spreads out a few of them.
type order []struct {
	prev, next edge
	label      uint64
}

func (o *order) makeRoom(nodes int) { *o = tree.Grow(*o, 2*nodes-len(*o))[:2*nodes] }

func (o order) has(e edge) bool { return o[e].next != 0 || o[0].prev == e }

func (o order) before(a, b edge) bool { return o[a].label-o[0].label < o[b].label-o[0].label }

// distance is how far it is around the ring from one edge to another, or back to itself.
func (o order) distance(from, to edge) uint64 {
	if from == to {
		return math.MaxUint64
	}
	return o[to].label - o[from].label
}

// putAfter adds an edge, or moves it.
func (o order) putAfter(e, prev edge) {
	o.remove(e)
	count, last := uint64(1), o[prev].next
	for ; o.distance(prev, last) <= count*count; count++ {
		last = o[last].next
	}
	gap := o.distance(prev, last) / count
	for at := prev; o[at].next != last; at = o[at].next {
		o[o[at].next].label = o[at].label + gap
	}
	// Edges mostly come in order, so most of the gap is left for the next.
	next := o[prev].next
	o[e].prev, o[e].next, o[e].label = prev, next, o[prev].label+min(gap/2, 1<<32)
	o[prev].next, o[next].prev = e, e
}

func (o order) remove(e edge) {
	if o.has(e) {
		prev, next := o[e].prev, o[e].next
		o[prev].next, o[next].prev, o[e].next = next, prev, 0
	}
}
