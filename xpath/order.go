package xpath

import (
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
)

// numbering gives each node of a document its rank in tree order. Trees that are not
// attached come after the document's own.
type numbering struct {
	version tree.LinksVersion
	ids     []tree.ID // by rank
	rank    []uint32  // by ID
	end     []uint32  // by ID: the rank after the last descendant
}

func newNumbering(t *tree.Tree) *numbering {
	count := t.NodeCount()
	n := &numbering{t.Version().Links, make([]tree.ID, 1, count), make([]uint32, count), make([]uint32, count)}
	for top := tree.Root; int(top) < count; top++ {
		if t.Node(top).Parent() != 0 {
			continue
		}
		for id := top; id != 0; id = t.Following(id, top) {
			n.rank[id], n.ids = uint32(len(n.ids)), append(n.ids, id)
		}
		n.end[top] = uint32(len(n.ids))
	}
	for _, id := range n.ids {
		if node := t.Node(id); node.Next() != 0 {
			n.end[id] = n.rank[node.Next()]
		} else if node.Parent() != 0 {
			n.end[id] = n.end[node.Parent()]
		}
	}
	return n
}

// subtree returns root and its descendants in tree order.
func (n *numbering) subtree(root tree.ID) []tree.ID { return n.ids[n.rank[root]:n.end[root]] }

// numbered returns the tree's numbering. A changed tree needs it for most queries,
// and so keeps it until it changes again.
func (e *evaluation) numbered() *numbering {
	if e.numbering != nil {
		return e.numbering
	}
	if e.sorted {
		e.numbering = newNumbering(e.t)
		return e.numbering
	}
	memo := e.t.Memo(tree.OrderMemo)
	e.numbering, _ = memo.Load().(*numbering)
	if e.numbering == nil || e.numbering.version != e.t.Version().Links {
		e.numbering = newNumbering(e.t)
		memo.Store(e.numbering)
	}
	return e.numbering
}

// inTreeOrder sorts nodes[from:] and drops repeats from that part.
func (e *evaluation) inTreeOrder(nodes []node, from int) []node {
	part := nodes[from:]
	switch {
	case len(part) < 2:
		return nodes
	case e.sorted:
		sortNodes(part)
	case !e.sortNearby(part):
		numbers := e.numbered()
		for i, n := range part {
			part[i] = node(numbers.rank[n.id()])<<32 | node(uint32(n))
		}
		sortNodes(part)
		for i, n := range part {
			part[i] = nodeOf(numbers.ids[n>>32]) | node(uint32(n))
		}
	}
	return nodes[:from+len(slices.Compact(part))]
}

func sortNodes(nodes []node) {
	if !slices.IsSorted(nodes) {
		slices.Sort(nodes)
	}
}

// sortNearby sorts nodes of a changed tree if they lie near the start. A loop that
// queries and edits each row of a table thus never has the whole tree numbered.
func (e *evaluation) sortNearby(nodes []node) bool {
	if e.numbering != nil {
		return false
	}
	if e.nearby == nil {
		e.rankNearby()
	}
	if slices.ContainsFunc(nodes, func(n node) bool { return e.nearby[n.id()] == 0 }) {
		return false
	}
	slices.SortFunc(nodes, func(a, b node) int {
		if a.id() == b.id() {
			return int(uint32(a)) - int(uint32(b))
		}
		return int(e.nearby[a.id()]) - int(e.nearby[b.id()])
	})
	return true
}

// rankNearby ranks a run of nodes in tree order, from a few siblings before the start on,
// and their parent.
func (e *evaluation) rankNearby() {
	const siblings, most = 8, 256
	id, top := e.start, e.nodes.At(e.start).Parent()
	for i := 0; i < siblings && e.t.Prev(id) != 0; i++ {
		id = e.t.Prev(id)
	}
	e.nearby = map[tree.ID]uint32{top: 1}
	for ; id != 0 && len(e.nearby) < most; id = e.t.Following(id, top) {
		rank := uint32(len(e.nearby)) + 1
		e.nearby[id] = rank
	}
}
