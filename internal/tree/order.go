package tree

// Doubt notes that nodes from id on may no longer be numbered in tree order.
func (t *Tree) Doubt(id ID) {
	t.sorted = 0
	t.version.Links.moves++
	t.doubt(id)
}

func (t *Tree) doubt(id ID) {
	if t.doubtFrom == 0 || id < t.doubtFrom {
		t.doubtFrom = id
	}
}

// Settle ends the building of a tree and makes Extent work. If the nodes are
// out of order that takes new numbers, which renumber allows: the caller
// vouches that nobody holds an ID.
func (t *Tree) Settle(renumber bool) {
	if t.inOrder() {
		t.sorted = ID(len(t.Nodes))
	} else if renumber {
		t.renumber()
	}
	t.doubtFrom = 0
}

func (t *Tree) inOrder() bool {
	if t.doubtFrom == 0 {
		return true
	}
	if t.contents != nil {
		return false
	}
	last := ID(len(t.Nodes) - 1)
	for id := min(max(t.doubtFrom-1, Root), last); id < last; id++ {
		if t.Following(id, 0) != id+1 {
			return false
		}
	}
	return t.Following(last, 0) == 0
}

// renumber puts the tree under Root first and each one's contents after it.
// Nodes that belong to neither are dropped.
func (t *Tree) renumber() {
	t.version.Links.moves++
	newID := make([]ID, len(t.Nodes))
	count := Root
	for roots := []ID{Root}; len(roots) > 0; roots = roots[1:] {
		for id := roots[0]; id != 0; id = t.Following(id, 0) {
			newID[id] = count
			count++
			if contents := t.Contents(id); contents != 0 {
				roots = append(roots, contents)
			}
		}
		if roots[0] == Root {
			t.sorted = count
		}
	}

	for i := range t.Nodes {
		n := &t.Nodes[i]
		n.Parent, n.First, n.Next, n.prev = newID[n.Parent], newID[n.First], newID[n.Next], newID[n.prev]
	}
	t.Nodes = permute(t.Nodes, newID, count)
	if len(t.Origin.Positions) > 0 {
		t.Origin.Positions = permute(t.Origin.Positions, newID, count)
	}
	contents := t.contents
	t.contents = nil
	for host, id := range contents {
		if newID[host] != 0 {
			t.setContents(newID[host], newID[id])
		}
	}
}

func permute[T any](old []T, newID []ID, count ID) []T {
	moved := make([]T, count)
	for i, item := range old {
		if newID[i] != 0 {
			moved[newID[i]] = item
		}
	}
	return moved
}
