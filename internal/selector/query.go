package selector

import (
	"math/bits"

	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/tree"
)

// Matches reports whether a node is an element that matches, with itself as :scope.
func (s *Selector) Matches(t *tree.Tree, id tree.ID) bool {
	if s.filter.admits(&t.Nodes[id]) == 0 {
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
	for id != 0 && (s.filter.admits(&t.Nodes[id]) == 0 || !m.matches(id)) {
		id = t.Nodes[id].Parent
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
	for id := t.Nodes[root].First; id != 0; id = t.Following(id, root) {
		if f.admits(&t.Nodes[id]) != 0 && m.matches(id) {
			if found = append(found, id); onlyFirst {
				break
			}
		}
	}
	return found
}

// scan searches nodes that lie in tree order, a block at a time.
func (m *matcher) scan(found []tree.ID, onlyFirst bool) []tree.ID {
	end, _ := m.Extent(tree.Root)
	size := tree.ID(blockSize)
	if onlyFirst {
		size /= 8
	}
	for start := m.scope + 1; start < end; start, size = start+size, min(2*size, blockSize) {
		admitted, more := m.selector.filter.sift(m.Nodes[start:min(start+size, end)], m.scope)
		for ; admitted != 0; admitted &= admitted - 1 {
			if id := start + tree.ID(bits.TrailingZeros64(admitted)); m.matches(id) {
				if found = append(found, id); onlyFirst {
					return found
				}
			}
		}
		if !more {
			break
		}
	}
	return found
}

const blockSize = 64

// A filter rules out most nodes by their name alone. The last entry stands for
// all names that are not fixed.
type filter [name.Known + 1]uint8

func (f *filter) admit(l list) {
	for _, c := range l {
		element := &c[len(c)-1].element
		if element.html.text == "" {
			for i := range f[1:] {
				f[1+i] = 1
			}
			return
		}
		for _, id := range [...]name.ID{element.html.id, element.foreign.id} {
			if id == 0 {
				id = name.Known
			}
			f[id] = 1
		}
	}
}

// admits returns 1 if n may match, and else 0.
func (f *filter) admits(n *tree.Node) uint8 { return f[min(n.Name, name.Known)] }

// sift returns one bit for each node of a block that may match. No branch
// depends on a node, since none could be predicted. It stops at the first node
// that is not below root.
func (f *filter) sift(block []tree.Node, root tree.ID) (admitted uint64, more bool) {
	for i := range block {
		n := &block[i]
		if n.Parent < root {
			return admitted, false
		}
		admitted |= uint64(f.admits(n)) << (i % blockSize)
	}
	return admitted, true
}
