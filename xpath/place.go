package xpath

import (
	"cmp"
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
)

// A place is a node, or one of its attributes.
type place struct {
	id   tree.ID
	attr uint32 // counts from 1
}

// Identity spares the engine from hashing a node's path.
func (p place) Identity() uint64 { return uint64(p.id)<<32 | uint64(p.attr) }

// inTreeOrder sorts places and drops repeats. The engine yields them as it finds them.
func inTreeOrder(t *tree.Tree, context tree.ID, places []place) []place {
	slices.SortFunc(places, func(a, b place) int { return cmp.Compare(a.Identity(), b.Identity()) })
	if places = slices.Compact(places); len(places) < 2 || t.Sorted(context) {
		return places
	}
	// In a changed tree only a walk tells the order. Most results lie near the context.
	ordered := appendBelow(make([]place, 0, len(places)), t, context, places)
	if parent := t.Node(context).Parent(); len(ordered) < len(places) && parent != 0 {
		ordered = appendBelow(ordered[:0], t, parent, places)
	}
	if len(ordered) < len(places) {
		ordered = appendBelow(ordered[:0], t, t.Top(context), places)
	}
	return ordered
}

// appendBelow appends, in tree order, those of the places that lie in root's
// subtree. They are sorted by ID.
func appendBelow(ordered []place, t *tree.Tree, root tree.ID, places []place) []place {
	for id := root; id != 0 && len(ordered) < len(places); id = t.Following(id, root) {
		i, _ := slices.BinarySearchFunc(places, id, func(p place, id tree.ID) int { return cmp.Compare(p.id, id) })
		for ; i < len(places) && places[i].id == id; i++ {
			ordered = append(ordered, places[i])
		}
	}
	return ordered
}
