package selector

import "github.com/namu-html/namu/internal/dom/tree"

// A direction leads from a node to at most one other.
type direction uint8

const (
	up direction = iota
	back
	forward
	outward // up, and from a shadow root to its host
)

func (m *matcher) step(id tree.ID, way direction) tree.ID {
	n := m.Node(id)
	switch {
	case way == back:
		return m.Prev(id)
	case way == forward:
		return n.Next()
	case way == outward && n.Kind() == tree.ShadowRoot:
		return tree.ID(n.Span().Off) // Host, which would not inline
	}
	return n.Parent()
}

// search goes one way from a node, which counts too, until judge gives a
// verdict. That then holds for every node on the way. Without one the answer is no.
func (m *matcher) search(s slot, from tree.ID, way direction, judge func(tree.ID) verdict) bool {
	known, answer, at := m.table(s), no, from
	for ; at != 0; at = m.step(at, way) {
		if v := known.get(at); v != unknown {
			answer = v
			break
		}
		if !m.spend() {
			return false
		}
		if v := judge(at); v != unknown {
			answer = v
			known.set(at, v)
			break
		}
	}
	for ; known != nil && from != at; from = m.step(from, way) {
		known.set(from, answer)
	}
	return answer == yes
}

// once remembers the answer to a question about one node.
func (m *matcher) once(s slot, id tree.ID, ask func() bool) bool {
	return m.search(s, id, up, func(tree.ID) verdict { return verdictOf(ask()) })
}

// searchBelow reports whether any descendant of root is wanted.
func (m *matcher) searchBelow(s slot, root tree.ID, wanted func(tree.ID) bool) bool {
	known := m.table(s)
	if v := known.get(root); v != unknown {
		return v == yes
	}
	for at := m.Node(root).First(); at != 0 && m.spend(); {
		v := known.get(at)
		if v == yes || wanted(at) {
			for known != nil && at != root {
				at = m.Node(at).Parent()
				known.set(at, yes)
			}
			return true
		}
		if first := m.Node(at).First(); first != 0 && v == unknown {
			at = first
			continue
		}
		for m.Node(at).Next() == 0 {
			at = m.Node(at).Parent()
			if known.set(at, no); at == root {
				return false
			}
		}
		at = m.Node(at).Next()
	}
	return false
}

// searchChildren reports whether a child is wanted, of those that c may match.
func (m *matcher) searchChildren(c *compound, parent tree.ID, wanted func(tree.ID) bool) bool {
	known, nodes := m.table(c.slot), m.Nodes()
	if v := known.get(parent); v != unknown {
		return v == yes
	}
	at := nodes.At(parent).First()
	for ; at != 0 && m.spend(); at = nodes.At(at).Next() {
		if c.element.mayBe(nodes.At(at).Name()) && wanted(at) {
			break
		}
	}
	known.set(parent, verdictOf(at != 0))
	return at != 0
}

// has matches relative selectors that start from id.
func (m *matcher) has(l list, id tree.ID) bool {
	for _, c := range l {
		if m.leadsTo(c, id) {
			return true
		}
	}
	return false
}

func (m *matcher) leadsTo(c chain, id tree.ID) bool {
	first, right := &c[0], c[1:]
	fits := func(at tree.ID) bool {
		return m.Node(at).Kind() == tree.Element && m.matchesCompound(first, at) && (len(right) == 0 || m.leadsTo(right, at))
	}
	switch first.combinator {
	case descendant:
		return m.searchBelow(first.slot, id, fits)
	case child:
		return m.searchChildren(first, id, fits)
	}
	return m.search(first.slot, m.Node(id).Next(), forward, func(at tree.ID) verdict {
		switch {
		case fits(at):
			return yes
		case first.combinator == adjacent && m.Node(at).Kind() == tree.Element:
			return no
		}
		return unknown
	})
}

// isEmpty reports whether an element has neither elements nor text in it.
func (m *matcher) isEmpty(id tree.ID) bool {
	return !m.search(slotEmpty, m.Node(id).First(), forward, func(at tree.ID) verdict {
		if n := m.Node(at); n.Kind() == tree.Element || n.Kind() == tree.Text && n.Span().Len > 0 {
			return yes
		}
		return unknown
	})
}

// visit calls enter for root and its descendants in tree order, and leave after
// each one's descendants. It passes over those if enter returns false.
func visit(t *tree.Tree, root tree.ID, enter func(tree.ID) bool, leave func(tree.ID)) {
	for at := root; ; at = t.Node(at).Next() {
		for enter(at) && t.Node(at).First() != 0 {
			at = t.Node(at).First()
		}
		for leave(at); at != root && t.Node(at).Next() == 0; leave(at) {
			at = t.Node(at).Parent()
		}
		if at == root {
			return
		}
	}
}
