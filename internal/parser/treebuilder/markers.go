package treebuilder

import (
	"math/rand/v2"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// markerName returns the name of a <?marker> or <?start>, or "".
func markerName(t *tree.Tree, id tree.ID) string {
	if n := t.Node(id); n.Kind() != tree.Instruction || n.Name() != name.Marker && n.Name() != name.Start {
		return ""
	}
	return tokenizer.InstructionAttr(t.Data(id), "name")
}

// walkToMarker returns the first marker of a name below scope.
//
// https://html.spec.whatwg.org/#find-markers
func walkToMarker(t *tree.Tree, scope tree.ID, wanted string) tree.ID {
	id := t.Node(scope).First()
	for id != 0 && markerName(t, id) != wanted {
		id = t.Following(id, scope)
	}
	return id
}

// markerIndex gives the answer of walkToMarker in logarithmic time. It lists the start and
// end edges of the nodes in tree order, one searched tree after another, and keeps the
// markers of each name sorted by their edges. It finds new nodes by itself, but must be
// told of those that are moved or removed.
type markerIndex struct {
	edges  order
	byName map[string]*markerSet
	unseen tree.ID // nodes from here on may still have to be listed
}

func (x *markerIndex) find(t *tree.Tree, scope tree.ID, wanted string) tree.ID {
	x.catchUp(t)
	if !x.lists(scope) {
		root := scope
		for t.Node(root).Parent() != 0 {
			root = t.Node(root).Parent()
		}
		x.add(t, root, x.edges[0].prev)
	}
	if id := x.byName[wanted].firstAfter(x.edges, startOf(scope)); id != 0 && x.edges.before(startOf(id), endOf(scope)) {
		return id
	}
	return 0
}

func (x *markerIndex) lists(id tree.ID) bool { return id != 0 && x.edges.has(startOf(id)) }

// catchUp lists the nodes that were added to listed trees since the last call.
func (x *markerIndex) catchUp(t *tree.Tree) {
	x.edges.makeRoom(t.NodeCount())
	for id := x.unseen; int(id) < t.NodeCount(); id++ {
		if x.lists(id) || !x.lists(t.Node(id).Parent()) {
			continue
		}
		// Newer nodes may have been put before this one.
		first := id
		for t.Prev(first) != 0 && !x.lists(t.Prev(first)) {
			first = t.Prev(first)
		}
		for ; !x.lists(id); first = t.Node(first).Next() {
			x.add(t, first, edgeBefore(t, first))
		}
	}
	// The newest may be a template that is yet to be inserted.
	x.unseen = tree.ID(t.NodeCount() - 1)
}

func edgeBefore(t *tree.Tree, id tree.ID) edge {
	if prev := t.Prev(id); prev != 0 {
		return endOf(prev)
	}
	return startOf(t.Node(id).Parent())
}

// add lists a node and its descendants after an edge.
func (x *markerIndex) add(t *tree.Tree, root tree.ID, after edge) {
	for id := root; id != 0; id = t.Following(id, root) {
		if id != root {
			after = edgeBefore(t, id)
		}
		x.edges.putAfter(startOf(id), after)
		x.edges.putAfter(endOf(id), startOf(id))
		if marker := markerName(t, id); marker != "" {
			earlier, later := x.byName[marker].split(x.edges, startOf(id))
			x.byName[marker] = earlier.join(&markerSet{marker: id, rank: rand.Uint32()}).join(later) //nolint:gosec // The rank is no secret.
		}
	}
}

// drop forgets a node and its descendants.
func (x *markerIndex) drop(t *tree.Tree, root tree.ID) {
	for id := root; id != 0; id = t.Following(id, root) {
		if int(endOf(id)) >= len(x.edges) || !x.lists(id) {
			continue
		}
		if marker := markerName(t, id); marker != "" {
			earlier, rest := x.byName[marker].split(x.edges, startOf(id))
			_, later := rest.split(x.edges, endOf(id))
			x.byName[marker] = earlier.join(later)
		}
		x.edges.remove(startOf(id))
		x.edges.remove(endOf(id))
	}
}

// adopted updates x after a round of the adoption agency; catchUp must have run before
// that round. The furthest block has left the parent "from", and top is the block or the
// outermost clone around it. Only edges of elements move, so the markers stay sorted.
func (x *markerIndex) adopted(t *tree.Tree, block, from, top tree.ID) {
	x.edges.makeRoom(t.NodeCount())
	parent := t.Node(top).Parent()
	if x.lists(block) && x.lists(parent) {
		for ; from != parent && from != 0; from = t.Node(from).Parent() {
			if last := t.Last(from); last != 0 {
				x.edges.putAfter(endOf(from), endOf(last))
			} else {
				x.edges.putAfter(endOf(from), startOf(from))
			}
		}
		x.wrap(t.Node(block).First(), startOf(block), x.edges[endOf(block)].prev)
		for id := block; id != top; id = t.Node(id).Parent() {
			x.wrap(t.Node(id).Parent(), x.edges[startOf(id)].prev, endOf(id))
		}
		if x.edges[startOf(top)].prev == edgeBefore(t, top) {
			return
		}
	}
	// A nested patch has sent the block elsewhere.
	if x.lists(block) {
		x.drop(t, top)
	}
	if x.lists(parent) {
		x.add(t, top, edgeBefore(t, top))
	}
}

// wrap lists a clone that encloses the edges behind "after", up to and including
// "through".
func (x *markerIndex) wrap(clone tree.ID, after, through edge) {
	x.edges.putAfter(endOf(clone), through)
	x.edges.putAfter(startOf(clone), after)
}

// markerSet is a treap of markers in tree order. Its random ranks keep it, and
// so the recursion, about as shallow as a balanced tree. Nil is the empty set.
type markerSet struct {
	earlier, later *markerSet
	marker         tree.ID
	rank           uint32
}

func (s *markerSet) firstAfter(edges order, e edge) (marker tree.ID) {
	for s != nil {
		if edges.before(e, startOf(s.marker)) {
			marker, s = s.marker, s.earlier
		} else {
			s = s.later
		}
	}
	return marker
}

// split parts the markers that start before an edge from the rest.
func (s *markerSet) split(edges order, e edge) (before, rest *markerSet) {
	switch {
	case s == nil:
		return nil, nil
	case edges.before(startOf(s.marker), e):
		s.later, rest = s.later.split(edges, e)
		return s, rest
	}
	before, s.earlier = s.earlier.split(edges, e)
	return before, s
}

// join adds markers that all come after those of s.
func (s *markerSet) join(later *markerSet) *markerSet {
	switch {
	case s == nil:
		return later
	case later == nil:
		return s
	case s.rank > later.rank:
		s.later = s.later.join(later)
		return s
	}
	later.earlier = s.join(later.earlier)
	return later
}
