package selector

import "github.com/namu-html/namu/internal/dom/tree"

// A memo holds the answers that took a walk, in one table for each combinator
// and each pseudo-class that walks. With it, a node is asked each question once.
//
// Most calls walk a few steps and never need one; see matcher.spend. A memo
// outlives the call in its selector's pool, and serves the next call if the tree
// has not changed. So a loop of Matches over a whole tree is linear too.
type memo struct {
	version tree.Version
	mark    tree.Mark // the version's, once the tree has been seen to change
	scope   tree.ID
	depends dependency // of the tables that are not shared
	tables  []table
	texts   [2]texts // as they stand, and in lower case
}

// A slot is the number of a table.
type slot uint32

// These tables mean the same to every selector.
const (
	slotPosition slot = iota
	slotPositionOfType
	slotPositionFromEnd
	slotPositionOfTypeFromEnd
	slotEmpty
	slotTarget
	slotRightToLeft
	slotEditable
	slotDisabledFieldset
	slotInDisabledFieldset
	slotInDisabledGroup
	slotInDisabledSelect
	_ // see nearestSelect
	slotInSingleSelect
	_
	slotSingleSelect
	slotChecked
	slotDefault
	slotIndeterminate
	sharedSlots
)

// A dependency is the least change that spoils a table.
type dependency uint8

const (
	onEdits   dependency = iota // only moving a node or changing an attribute does
	onContent                   // so does a new text, or a node that the parser appends
	onScope                     // so does another :scope
	unchanged
)

// dependency returns that of the selector's own tables. If it only looks back,
// they outlast the parser's appending, which a hook may ask in between.
func (s *Selector) dependency() dependency {
	switch {
	case s.scoped:
		return onScope
	case s.looksAround:
		return onContent
	}
	return onEdits
}

// adapt forgets what does not hold for this tree and scope.
func (m *memo) adapt(t *tree.Tree, scope tree.ID) {
	spoiled := unchanged
	if version := t.Version(); version != m.version {
		spoiled = m.catchUp(t, version)
	} else if scope != m.scope {
		spoiled = onScope
	}
	m.scope = scope
	for i := int(sharedSlots); i < len(m.tables) && m.depends >= spoiled; i++ {
		m.tables[i].clear()
	}
}

// catchUp brings the shared tables to a new version, and returns what has changed.
func (m *memo) catchUp(t *tree.Tree, version tree.Version) (spoiled dependency) {
	sameLinks, lost, edited := version.Links == m.version.Links, true, false
	if version.SameTree(m.version) {
		var moves []tree.Change
		lost = t.ChangedSince(m.mark, func(c tree.Change) bool {
			edited = edited || c.Moved || t.Node(c.Node).Kind() == tree.Element
			if c.Moved {
				moves = append(moves, c)
			}
			return c.Renamed
		})
		m.tables[slotPosition].numbering.forgetMoved(t, moves)
		m.tables[slotPositionOfType].numbering.forgetMoved(t, moves)
		m.mark = t.Mark()
	}
	m.version = version
	for i := range sharedSlots {
		if i >= slotEmpty || !sameLinks && (lost || i >= slotPositionFromEnd) {
			m.tables[i].clear()
		}
	}
	for i := range m.texts {
		m.texts[i].reset()
	}
	if lost || edited {
		return onEdits
	}
	return onContent
}

// A verdict is an answer, or none yet.
type verdict uint8

const (
	unknown verdict = iota
	no
	yes
)

func verdictOf(b bool) verdict {
	if b {
		return yes
	}
	return no
}

// A table holds a verdict for each node, in two bits. A nil table keeps nothing.
type table struct {
	words []uint64
	used  []uint32 // the words that are not zero, so that clearing costs no more than filling

	numbering *numbering // in place of verdicts, if the slot is for positions
}

const verdictsPerWord = 32

func (t *table) get(id tree.ID) verdict {
	if t == nil {
		return unknown
	}
	return verdict(t.words[id/verdictsPerWord] >> (id % verdictsPerWord * 2) & 3)
}

// set records a verdict for a node that has none, or has the same one.
func (t *table) set(id tree.ID, v verdict) {
	if t == nil {
		return
	}
	word := &t.words[id/verdictsPerWord]
	if *word == 0 {
		t.used = append(t.used, uint32(id/verdictsPerWord))
	}
	*word |= uint64(v) << (id % verdictsPerWord * 2)
}

func (t *table) clear() {
	for _, i := range t.used {
		t.words[i] = 0
	}
	t.used = t.used[:0]
	t.numbering.clear()
}

// fit makes room for a tree, and returns the bytes that this took.
func (t *table) fit(nodes int) (bytes int) {
	size := nodes/verdictsPerWord + 1
	if size <= len(t.words) {
		return 0
	}
	t.words = append(t.words, make([]uint64, max(size-len(t.words), len(t.words)))...)
	return 8 * len(t.words)
}
