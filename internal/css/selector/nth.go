package selector

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// nth stands for the positions a×n + b, for any n from 0 on. The first is 1.
type nth struct {
	a, b            int32
	fromEnd, ofType bool
}

func (p *nth) includes(position int64) bool {
	d := position - int64(p.b)
	return d == 0 || p.a != 0 && (d < 0) == (p.a < 0) && d%int64(p.a) == 0
}

// elementType is what :nth-of-type() compares.
type elementType struct {
	local name.ID
	ns    uint32 // as wide as local, which lets a map hash the two as one word
}

func typeOf(n *tree.Node) elementType { return elementType{n.Name(), uint32(n.NS())} }

// https://drafts.csswg.org/selectors/#child-index
func (m *matcher) isNth(t *test, id tree.ID) bool {
	known := m.table(t.slot)
	if v := known.get(id); v != unknown {
		return v == yes
	}
	if !m.counts(t, id) {
		return false
	}
	// Numbering all siblings at once is linear. But a formula such as :first-child's
	// is soon settled, and should stay cheap in a long list that keeps changing.
	const soon = 16
	bounded, parent := t.nth.a <= 0, m.Node(id).Parent()
	position, own := int64(1), typeOf(m.Node(id))
	way := back
	if t.nth.fromEnd {
		way = forward
	}
	for at, steps := m.step(id, way), 0; at != 0; at, steps = m.step(at, way), steps+1 {
		if known != nil && (!bounded || steps == soon) {
			m.numberSiblings(t, parent, known)
			return known.get(id) == yes
		}
		if !m.spend() {
			return false
		}
		if (!t.nth.ofType || typeOf(m.Node(at)) == own) && m.counts(t, at) {
			if position++; bounded && position > int64(t.nth.b) {
				return false
			}
		}
	}
	return t.nth.includes(position)
}

// counts reports whether a sibling has a position.
func (m *matcher) counts(t *test, id tree.ID) bool {
	return m.Node(id).Kind() == tree.Element && (t.argument == nil || m.isAmong(t, id))
}

// isAmong matches the list after "of". The next slot keeps the answers, or
// nested lists would multiply the work.
func (m *matcher) isAmong(t *test, id tree.ID) bool {
	return m.once(t.slot+1, id, func() bool { return m.matchesList(t.list, id) })
}

func (m *matcher) numberSiblings(t *test, parent tree.ID, known *table) {
	at, way := m.Node(parent).First(), forward
	if t.nth.fromEnd {
		at, way = m.Last(parent), back
	}
	position, positions := int64(0), map[elementType]int64{}
	for ; at != 0; at = m.step(at, way) {
		m.allowance--
		if m.Node(at).Kind() != tree.Element || t.argument != nil && !m.isAmong(t, at) {
			continue
		}
		if position++; t.nth.ofType {
			key := typeOf(m.Node(at))
			position = positions[key] + 1
			positions[key] = position
		}
		known.set(at, verdictOf(t.nth.includes(position)))
	}
}
