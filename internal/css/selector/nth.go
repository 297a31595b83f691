package selector

import (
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

// ways returns the direction to the side that positions are counted from, and the opposite one.
func (p *nth) ways() (toStart, onward direction) {
	if p.fromEnd {
		return forward, back
	}
	return back, forward
}

// elementType is what :nth-of-type() compares: a name and a namespace.
type elementType uint64

func typeOf(n *tree.Node) elementType { return elementType(n.Name())<<8 | elementType(n.NS()) }

// https://drafts.csswg.org/selectors/#child-index
func (m *matcher) isNth(t *test, id tree.ID) bool {
	if !m.counts(t, id) {
		return false
	}
	// Numbering siblings is linear. But a formula such as :first-child's is soon
	// settled, and should stay cheap in a long list that keeps changing.
	const soon = 16
	bounded := t.nth.a <= 0
	position, own := int64(1), typeOf(m.Node(id))
	way, _ := t.nth.ways()
	for at, steps := m.step(id, way), 0; at != 0; at, steps = m.step(at, way), steps+1 {
		if m.memo != nil && (!bounded || steps == soon) {
			return t.nth.includes(m.position(t, id))
		}
		if !m.spend() {
			return false
		}
		if (!t.nth.ofType || typeOf(m.Node(at)) == own) && m.counts(t, at) {
			position++
			if bounded && position > int64(t.nth.b) {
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

// A numbering holds the positions of siblings, from one side up to the furthest
// that was asked about. It can go on from there when the list has grown.
type numbering struct {
	of    []uint32 // for each node, one more than the count up to it; 0 if unknown
	used  []tree.ID
	types map[siblingType]uint32 // the counts so far, for :nth-of-type()
}

type siblingType struct {
	parent uint64 // as wide as the type, which lets a map hash the two at once
	elementType
}

// position returns that of an element which counts, and which has a parent.
func (m *matcher) position(t *test, id tree.ID) int64 {
	table := &m.memo.tables[t.slot]
	if table.numbering == nil {
		table.numbering = new(numbering)
	}
	p := table.numbering
	if len(p.of) < m.NodeCount() {
		m.allowance -= 4 * (m.NodeCount() - len(p.of))
		p.of = tree.Extend(p.of, m.NodeCount())
	}
	toStart, onward := t.nth.ways()
	at, known := tree.ID(0), id
	for known != 0 && p.of[known] == 0 {
		at, known = known, m.step(known, toStart)
	}
	for count := max(p.of[known], 1) - 1; p.of[id] == 0; at = m.step(at, onward) {
		m.allowance--
		switch {
		case !m.counts(t, at):
		case t.nth.ofType:
			count = p.countType(m.Node(at))
		default:
			count++
		}
		p.of[at], p.used = count+1, append(p.used, at)
	}
	return int64(p.of[id] - 1)
}

func (p *numbering) countType(n *tree.Node) uint32 {
	if p.types == nil {
		p.types = map[siblingType]uint32{}
	}
	key := siblingType{uint64(n.Parent()), typeOf(n)}
	p.types[key]++
	return p.types[key]
}

// forgetMoved takes out the nodes that have moved, and the siblings that came
// after them. A parser and its hooks work near the end of a list, where that is
// little. A nil numbering has nothing to forget.
func (p *numbering) forgetMoved(t *tree.Tree, moves []tree.Change) {
	if p == nil {
		return
	}
	for _, c := range moves {
		p.forget(t, c.Node, c.Parent)
	}
	// Whatever is still numbered has the parent that it was numbered in.
	for _, c := range moves {
		for id := c.Next; p.forget(t, id, t.Node(id).Parent()); {
			id = t.Node(id).Next()
		}
	}
}

// forget reports whether the node was numbered.
func (p *numbering) forget(t *tree.Tree, id, parent tree.ID) bool {
	if int(id) >= len(p.of) || p.of[id] == 0 {
		return false
	}
	p.of[id] = 0
	if n := t.Node(id); p.types != nil && n.Kind() == tree.Element {
		p.types[siblingType{uint64(parent), typeOf(n)}]--
	}
	return true
}

func (p *numbering) clear() {
	if p == nil {
		return
	}
	for _, id := range p.used {
		p.of[id] = 0
	}
	p.used, p.types = p.used[:0], nil
}
