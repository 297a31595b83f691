package selector

import (
	"math"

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
	m := s.matcher(t, root)
	m.oneByOne(room[:0], true)
	m.release()
	return room[0]
}

// AppendAll appends the descendants of root that match, in tree order.
func (s *Selector) AppendAll(found []tree.ID, t *tree.Tree, root tree.ID) []tree.ID {
	m := s.matcher(t, root)
	if end, ok := m.bulkEnd(); ok {
		found = m.inBulk(found, end)
	} else {
		found = m.oneByOne(found, false)
	}
	m.release()
	return found
}

// worthIndex returns how many nodes a query must have to look at for the index to
// pay. That keeps its cost in proportion to a small subtree.
func (m *matcher) worthIndex() int { return 128 + m.NodeCount()/8 }

// bulkEnd returns the end of the scope's descendants, if they are to be searched in bulk.
func (m *matcher) bulkEnd() (end tree.ID, ok bool) {
	// A set holds only elements, but a fragment can be :scope.
	if m.NodeCount()-int(m.scope) < m.worthIndex() || m.selector.scoped && m.Node(m.scope).Kind() == tree.Fragment {
		return 0, false
	}
	end, ok = m.Extent(m.scope)
	return end, ok && int(end-m.scope) >= m.worthIndex()
}

func (m *matcher) inBulk(found []tree.ID, end tree.ID) []tree.ID {
	sorted, _ := m.Extent(tree.Root)
	b := m.bulk(sorted)
	matches := b.matching(m.selector.list, m.scope+1, end)
	found = matches.appendTo(found)
	b.free(matches)
	b.close()
	return found
}

// oneByOne goes through the scope's descendants.
func (m *matcher) oneByOne(found []tree.ID, onlyFirst bool) []tree.ID {
	f, nodes, root := m.selector.filter, m.Nodes(), m.scope
	untilIndex := math.MaxInt
	if m.selector.byAttrs {
		untilIndex = 64 + m.NodeCount()/32 // attributes take long to test one by one
	}
	id := nodes.At(root).First()
	if end, sorted := m.Extent(tree.Root); sorted && m.Sorted(root) {
		// Scanning is several times faster than following links.
		run := nodes.Range(root+1, end)
		run, id = run[:min(len(run), untilIndex)], root+1
		for i := range run {
			if run[i].Parent() < root {
				return found
			}
			if f.admits(&run[i]) && m.matches(id+tree.ID(i)) {
				found = append(found, id+tree.ID(i))
				if onlyFirst {
					return found
				}
			}
		}
		id += tree.ID(len(run))
		if id == end || nodes.At(id).Parent() < root {
			return found
		}
		return m.amongCandidates(found, id, onlyFirst)
	}
	for ; id != 0 && untilIndex > 0; id, untilIndex = m.Following(id, root), untilIndex-1 {
		if f.admits(nodes.At(id)) && m.matches(id) {
			found = append(found, id)
			if onlyFirst {
				return found
			}
		}
	}
	if id == 0 {
		return found
	}
	return m.amongCandidates(found, id, onlyFirst)
}

// amongCandidates goes on with oneByOne from a node, but tries only what the index lets through.
func (m *matcher) amongCandidates(found []tree.ID, id tree.ID, onlyFirst bool) []tree.ID {
	start := id
	end, sorted := m.Extent(m.scope)
	if !sorted {
		start, end = tree.Root, tree.ID(m.NodeCount())
	}
	b := m.bulk(end)
	candidates := b.candidates(m.selector.list, start, end)
	for left := candidates.count(); id != 0 && left > 0; {
		if candidates.has(id) {
			left--
			if b.matches(id) {
				found = append(found, id)
				if onlyFirst {
					break
				}
			}
		}
		if sorted {
			id = candidates.next(id + 1)
		} else {
			id = m.Following(id, m.scope)
		}
	}
	b.free(candidates)
	b.close()
	return found
}
