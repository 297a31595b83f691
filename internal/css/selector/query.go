package selector

import (
	"math/bits"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Matches reports whether a node is an element that matches, with itself as :scope.
func (s *Selector) Matches(t *tree.Tree, id tree.ID) bool {
	if !s.filter.admits(t.Node(id)) {
		return false
	}
	m := s.matcher(t, id)
	ok := m.matches(id)
	m.release()
	return ok
}

// Closest returns the nearest of a node and its ancestors that matches, or 0.
func (s *Selector) Closest(t *tree.Tree, id tree.ID) tree.ID {
	m := s.matcher(t, id)
	for id != 0 && (!s.filter.admits(t.Node(id)) || !m.matches(id)) {
		id = t.Node(id).Parent()
	}
	m.release()
	return id
}

// First returns the first descendant of root that matches, or 0.
func (s *Selector) First(t *tree.Tree, root tree.ID) tree.ID {
	var room [1]tree.ID
	s.find(room[:0], t, root, true)
	return room[0]
}

// AppendAll appends the descendants of root that match, in tree order.
func (s *Selector) AppendAll(found []tree.ID, t *tree.Tree, root tree.ID) []tree.ID {
	return s.find(found, t, root, false)
}

func (s *Selector) find(found []tree.ID, t *tree.Tree, root tree.ID, onlyFirst bool) []tree.ID {
	m := s.matcher(t, root)
	if t.Sorted(root) {
		found = m.scan(found, onlyFirst)
	} else {
		found = m.follow(found, onlyFirst)
	}
	m.release()
	return found
}

// follow searches a tree that has changed since it was parsed.
func (m *matcher) follow(found []tree.ID, onlyFirst bool) []tree.ID {
	t, root, f := m.Tree, m.scope, &m.selector.filter
	var marks *attrMarks
	untilMarks := m.nodesUntilMarks(onlyFirst)
	for id := t.Node(root).First(); id != 0; id = t.Following(id, root) {
		if untilMarks--; untilMarks == -1 {
			if marks = m.markAttrs(); marks.none() {
				break
			}
		}
		if n := t.Node(id); f.admits(n) && (marks == nil || marks.within(n.Span()) != 0) && m.matches(id) {
			if found = append(found, id); onlyFirst {
				break
			}
		}
	}
	return found
}

// scan searches nodes that lie in tree order, a block at a time. When one match
// is enough, the blocks start small.
func (m *matcher) scan(found []tree.ID, onlyFirst bool) []tree.ID {
	end, _ := m.Extent(tree.Root)
	size := tree.ID(blockSize)
	var holders []uint64
	if onlyFirst {
		size /= 8
	} else {
		holders = m.markHolders()
	}
	var marks *attrMarks
	untilMarks := m.nodesUntilMarks(onlyFirst)
	for start := m.scope + 1; start < end; start, size = start+size, min(2*size, blockSize) {
		if marks == nil && int(start-m.scope) > untilMarks {
			if marks = m.markAttrs(); marks.none() {
				break
			}
		}
		block := m.Nodes().Range(start, min(start+size, end))
		if n := countBelow(block, m.scope); n < len(block) {
			block, end = block[:n], start
		}
		admitted := ^uint64(0)
		if holders != nil {
			admitted = holders[(start-m.scope-1)/blockSize]
		}
		switch {
		case admitted == 0:
		case marks != nil:
			admitted &= marks.sift(block)
		default:
			admitted &= m.selector.filter.sift(block)
		}
		for ; admitted != 0; admitted &= admitted - 1 {
			if id := start + tree.ID(bits.TrailingZeros64(admitted)); m.matches(id) {
				if found = append(found, id); onlyFirst {
					return found
				}
			}
		}
	}
	return found
}

// countBelow finds where root's subtree ends. Extent would walk to its end first.
func countBelow(block []tree.Node, root tree.ID) int {
	if root != tree.Root {
		for i := range block {
			if block[i].Parent() < root {
				return i
			}
		}
	}
	return len(block)
}
