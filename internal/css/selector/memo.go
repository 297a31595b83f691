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
	scope   tree.ID
	tables  []table
	texts   [2]texts // as they stand, and in lower case

	// Only the memory of these outlives a call.
	marks   attrMarks
	holders []uint64
}

// A slot is the number of a table.
type slot uint32

// These tables mean the same to every selector.
const (
	slotEmpty slot = iota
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
	onLinks   dependency = iota // only moving a node does
	onContent                   // so does a new text or attribute
	onScope                     // so does another :scope

)

// adapt forgets what does not hold for this tree and scope.
func (m *memo) adapt(t *tree.Tree, scope tree.ID, slots []dependency) {
	version := t.Version()
	var spoiled dependency
	switch {
	case version.Links != m.version.Links:
		spoiled = onLinks
	case version.Content != m.version.Content:
		spoiled = onContent
	case scope != m.scope:
		spoiled = onScope
	default:
		return
	}
	m.version, m.scope = version, scope
	for i, depends := range slots {
		if depends >= spoiled {
			m.tables[int(sharedSlots)+i].clear()
		}
	}
	if spoiled <= onContent {
		for i := range sharedSlots {
			m.tables[i].clear()
		}
		for i := range m.texts {
			m.texts[i].reset()
		}
	}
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
