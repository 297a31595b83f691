package selector

import (
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// StreamElement is a start tag. It need not outlive the call that it is given to.
type StreamElement struct {
	NS    tree.Namespace
	Name  name.ID   // in lower case, also in SVG
	Attrs tree.Span // in the matcher's tree
}

// StreamMatcher matches a set's selectors against elements as they are opened.
//
// The caller gives each open element a slot: a small number that is free again
// once the element is closed. Slot 0 is the document. A slot holds a place: all
// that bears on the element's next child.
type StreamMatcher struct {
	set   *StreamSet
	tests matcher // for its tree's store and mode
	slots []streamSlot
	// A place is a run of words: the bits that compounds have passed on to it, and
	// then, for the set's positions and languages, a count and a verdict each.
	// Slot i has place 2i, and place 2i+1 for what is put before its element.
	words  []uint64
	stride int
	types  [][]typeCount // for each place, if the set counts types

	element  StreamElement // the one being matched, with its name as the DOM has it
	at       int           // its place
	own      []uint64      // the bits of the compounds that it matches
	ofType   uint64        // its position among the siblings of its type
	matches  []int
	isRoot   bool
	alone    matcher // its tree holds only the element, for the tests that take a node
	language string  // the page's default
	entered  uint64
	counted  int // the types in all places
	err      error
}

type streamSlot struct {
	involved, inContext bool
	// These are kept only for the elements that have a place before them.
	parent       uint32
	parentSerial uint64
	matched      []int

	serial uint64 // tells the element from the others that have had the slot
}

type typeCount struct{ key, count uint64 }

// The limits on the element names that :nth-of-type() without a type counts.
const (
	MaxSiblingTypes = 1024    // among the children of one element
	MaxOpenTypes    = 1 << 16 // among those of all open elements
)

// ErrTooManyTypes is the error past those limits.
var ErrTooManyTypes = fmt.Errorf("to match :nth-of-type() a stream counts %d names among siblings, and %d in all",
	MaxSiblingTypes, MaxOpenTypes)

// NewMatcher returns a matcher for elements whose names and attributes are in
// t. Of t it reads only the store and the mode.
func (set *StreamSet) NewMatcher(t *tree.Tree) *StreamMatcher {
	m := &StreamMatcher{set: set, own: make([]uint64, len(set.masks)), stride: set.firstLanguage() + len(set.languages)}
	m.Reset(t)
	return m
}

// These tell where the parts of a place are, after its bits.
func (set *StreamSet) childCount() int    { return len(set.masks) }
func (set *StreamSet) firstPosition() int { return len(set.masks) + 1 }
func (set *StreamSet) firstLanguage() int { return len(set.masks) + 1 + len(set.positions) }

// Reset starts a new document.
func (m *StreamMatcher) Reset(t *tree.Tree) {
	m.tests = matcher{Tree: t, allowance: math.MaxInt}
	m.slots, m.words, m.types = m.slots[:0], m.words[:0], nil
	m.language, m.counted, m.err = "", 0, nil
	m.grow(0)
}

// Err returns ErrTooManyTypes if matches may have been wrong since the last Reset.
func (m *StreamMatcher) Err() error { return m.err }

func (m *StreamMatcher) grow(slot uint32) {
	if int(slot) >= len(m.slots) {
		m.addSlots(slot)
	}
}

func (m *StreamMatcher) addSlots(slot uint32) {
	m.slots = tree.Extend(m.slots, int(slot)+1)
	m.words = tree.Extend(m.words, 2*len(m.slots)*m.stride)
	if m.set.usesTypes {
		m.types = tree.Extend(m.types, 2*len(m.slots))
	}
}

func inside(slot uint32) int { return 2 * int(slot) }
func before(slot uint32) int { return 2*int(slot) + 1 }

func (m *StreamMatcher) place(i int) []uint64 { return m.words[i*m.stride:][:m.stride] }

// Enter opens an element as the last child of parent. It returns the numbers of
// the selectors that match it, in order. The next call overwrites them.
func (m *StreamMatcher) Enter(slot, parent uint32, e *StreamElement) []int {
	set := m.set
	if set.ignored[min(e.Name, name.Known)] == 0 || e.NS != tree.HTML || int(slot) >= len(m.slots) {
		return m.enterLast(slot, parent, e)
	}
	// This is enter for an element that matches nothing, with places of two words.
	m.entered++
	s := &m.slots[slot]
	s.involved, s.inContext, s.serial = false, false, m.entered
	outer, inner := (*[2]uint64)(m.words[2*inside(parent):]), (*[2]uint64)(m.words[2*inside(slot):])
	masks := &set.masks[0]
	inner[0], inner[1] = outer[0]&masks.descendant, 0
	outer[0], outer[1] = outer[0]&^masks.adjacent, outer[1]+1
	return nil
}

// hasPlaceBefore is true of the elements that EnterBefore and Reenter go back to.
func hasPlaceBefore(id name.ID) bool { return id == name.Table || id == name.HTML || id == name.Body }

func (m *StreamMatcher) enterLast(slot, parent uint32, e *StreamElement) []int {
	m.grow(slot)
	if !hasPlaceBefore(e.Name) {
		return m.enter(slot, inside(parent), e)
	}
	m.copyPlace(before(slot), inside(parent))
	s := &m.slots[slot]
	s.parent, s.parentSerial = parent, m.slots[parent].serial
	s.matched = append(s.matched[:0], m.enter(slot, inside(parent), e)...)
	return m.matches
}

// EnterBefore is Enter for an element that is put right before an open table.
func (m *StreamMatcher) EnterBefore(slot, table uint32, e *StreamElement) []int {
	m.grow(slot)
	set, t := m.set, &m.slots[table]
	var room [4]uint64
	earlier := append(room[:0], m.place(before(table))[set.childCount():set.firstLanguage()]...)
	matches := m.enter(slot, before(table), e)
	if !set.usesSiblings || m.slots[t.parent].serial != t.parentSerial {
		return matches
	}
	// The element is an earlier sibling of what follows the table too.
	last := m.place(inside(t.parent))
	for i := range set.masks {
		last[i] |= m.own[i] & set.masks[i].sibling
	}
	for i, count := range earlier {
		last[set.childCount()+i] += m.place(before(table))[set.childCount()+i] - count
	}
	m.countType(inside(t.parent))
	return matches
}

// EnterContents makes the children of the template just entered start a tree of their own.
func (m *StreamMatcher) EnterContents(slot uint32) {
	place := m.place(inside(slot))
	clear(place)
	for i, t := range m.set.languages {
		place[m.set.firstLanguage()+i] = uint64(verdictOf(t.acceptsLanguage("")))
	}
}

// Reenter matches the html or the body element again, after it got more
// attributes. It reports whether that changed the element's matches or what it
// hands down.
func (m *StreamMatcher) Reenter(slot uint32, e *StreamElement) (matches []int, changed bool) {
	set, s := m.set, &m.slots[slot]
	place, outer := m.place(inside(slot)), m.place(before(slot))
	old := slices.Clone(place)
	m.setElement(e, before(slot))
	m.ofType = 1 // there is only one of either
	m.match(s, s.parent == 0)
	for i, masks := range set.masks {
		down := masks.descendant | masks.child
		place[i] = place[i]&^down | outer[i]&masks.descendant | m.own[i]&down
	}
	m.handDownLanguages(place)
	changed = !slices.Equal(old, place) || !slices.Equal(s.matched, m.matches)
	s.matched = append(s.matched[:0], m.matches...)
	return m.matches, changed
}

// Copy gives one slot the state of another.
func (m *StreamMatcher) Copy(to, from uint32) {
	m.grow(to)
	m.slots[to] = m.slots[from]
	m.slots[to].matched = slices.Clone(m.slots[from].matched)
	m.copyPlace(inside(to), inside(from))
	m.copyPlace(before(to), before(from))
}

// Involved reports whether an element's own tag fits a compound on the left of a
// combinator, so that the matches of others may depend on it.
func (m *StreamMatcher) Involved(slot uint32) bool { return m.slots[slot].involved }

// MatchedInContext reports whether an element's own tag fits the last compound of
// a selector whose match also depends on where the element is.
func (m *StreamMatcher) MatchedInContext(slot uint32) bool { return m.slots[slot].inContext }

func (m *StreamMatcher) copyPlace(to, from int) {
	copy(m.place(to), m.place(from))
	if m.set.usesTypes {
		m.forgetTypes(to)
		m.types[to] = append(m.types[to], m.types[from]...)
		m.addTypes(len(m.types[to]))
	}
}

func (m *StreamMatcher) setElement(e *StreamElement, at int) {
	m.element, m.at = *e, at
	if e.NS == tree.SVG {
		m.element.Name = name.SVGElement(e.Name)
	}
}

// enter matches an element at a place, moves that place on, and fills the element's own.
func (m *StreamMatcher) enter(slot uint32, at int, e *StreamElement) []int {
	set, s := m.set, &m.slots[slot]
	m.setElement(e, at)
	m.ofType = m.countType(at)
	if len(set.languages) > 0 && e.NS == tree.HTML && e.Name == name.Meta {
		if language, ok := m.asNode().declaredLanguage(aloneID); ok {
			m.language = strings.Clone(language) // the store's text does not last
		}
	}
	m.match(s, at == inside(0))
	if set.stateless {
		return m.matches
	}

	outer, inner := m.place(at), m.place(inside(slot))
	clear(inner)
	m.handDownLanguages(inner)
	// A position may depend on others, so none moves on before all are judged.
	counts := inner[set.firstPosition():set.firstLanguage()]
	for i, t := range set.positions {
		counts[i] = bit(m.matchesAny(t.subjects))
	}
	for i := range counts {
		outer[set.firstPosition()+i] += counts[i]
		counts[i] = 0
	}
	outer[set.childCount()]++
	for i, masks := range set.masks {
		inner[i] = outer[i]&masks.descendant | m.own[i]&(masks.descendant|masks.child)
		outer[i] = outer[i]&^masks.adjacent | m.own[i]&(masks.adjacent|masks.sibling)
	}
	m.entered++
	s.serial = m.entered
	if set.usesTypes {
		m.forgetTypes(inside(slot))
	}
	return m.matches
}

// match tries the compounds for the element's name.
func (m *StreamMatcher) match(s *streamSlot, isRoot bool) {
	s.involved, s.inContext, m.matches, m.isRoot = false, false, m.matches[:0], isRoot
	for i := range m.own {
		m.own[i] = 0
	}
	for _, c := range m.set.lists[m.set.byName[min(m.element.Name, name.Known)]] {
		if !m.fitsTag(c) {
			continue
		}
		if c.gives != absent {
			s.involved = true
			m.own[c.gives/64] |= bit(m.fitsPlace(c)) << (c.gives % 64)
			continue
		}
		s.inContext = s.inContext || !c.isLocal()
		if last := len(m.matches) - 1; (last < 0 || m.matches[last] != c.selector) && m.fitsPlace(c) {
			m.matches = append(m.matches, c.selector)
		}
	}
}

func (m *StreamMatcher) fitsTag(c *streamCompound) bool {
	e := &m.element
	if !c.element.names(e.Name, e.NS, &m.tests.Names) {
		return false
	}
	for _, t := range c.local {
		if t.op == opAttr {
			if !m.tests.hasAttr(&t.attr, e.NS, e.Attrs) {
				return false
			}
		} else if !m.asNode().passes(t, aloneID) {
			return false
		}
	}
	return true
}

const aloneID = tree.Root + 1

// asNode returns a matcher for a tree whose only element is the one being matched.
func (m *StreamMatcher) asNode() *matcher {
	e := &m.element
	if m.alone.Tree == nil {
		m.alone = matcher{Tree: tree.New(tree.Fragment), allowance: math.MaxInt}
	}
	m.alone.ViewElement(m.tests.Tree, e.NS, e.Name, e.Attrs)
	return &m.alone
}

func (m *StreamMatcher) fitsPlace(c *streamCompound) bool {
	if c.needs != absent && m.place(m.at)[c.needs/64]>>(c.needs%64)&1 == 0 {
		return false
	}
	for _, t := range c.contextual {
		if !m.passes(t) {
			return false
		}
	}
	return true
}

func (m *StreamMatcher) matchesAny(subjects []*streamCompound) bool {
	return slices.ContainsFunc(subjects, func(c *streamCompound) bool { return m.fitsTag(c) && m.fitsPlace(c) })
}

func (m *StreamMatcher) passes(t *streamTest) bool {
	switch {
	case t.op == opRoot, t.op == opScope:
		return m.isRoot
	case t.op == opIs, t.op == opNot:
		return m.matchesAny(t.subjects) == (t.op == opIs)
	case t.op == opLang:
		v := m.languageVerdict(t)
		return v == yes || v == unknown && t.acceptsLanguage(m.language)
	case t.nth.ofType:
		return t.nth.includes(int64(m.ofType))
	case t.argument != nil:
		return m.matchesAny(t.subjects) && t.nth.includes(int64(m.place(m.at)[m.set.firstPosition()+t.counter])+1)
	}
	return t.nth.includes(int64(m.place(m.at)[m.set.childCount()]) + 1)
}

// languageVerdict is unknown if neither the element nor an ancestor has a language.
func (m *StreamMatcher) languageVerdict(t *streamTest) verdict {
	if language, ok := m.asNode().ownLanguage(aloneID); ok {
		return verdictOf(t.acceptsLanguage(language))
	}
	return verdict(m.place(m.at)[m.set.firstLanguage()+t.counter])
}

func (m *StreamMatcher) handDownLanguages(to []uint64) {
	for i, t := range m.set.languages {
		to[m.set.firstLanguage()+i] = uint64(m.languageVerdict(t))
	}
}

var typeSeed = maphash.MakeSeed()

// countType counts the element at a place, and returns its position among those of its type.
func (m *StreamMatcher) countType(at int) uint64 {
	e := &m.element
	if m.set.typed[min(e.Name, name.Known)] == 0 {
		return 0
	}
	key := uint64(e.Name)
	if e.Name >= name.Known { // such IDs do not last from one chunk to the next
		key = maphash.String(typeSeed, m.tests.Names.String(e.Name))
	}
	key = key<<2 ^ uint64(e.NS)
	types := m.types[at]
	for i := range types {
		if types[i].key == key {
			types[i].count++
			return types[i].count
		}
	}
	if len(types) == MaxSiblingTypes {
		m.err = ErrTooManyTypes
		return 1
	}
	m.types[at] = append(types, typeCount{key, 1})
	m.addTypes(1)
	return 1
}

func (m *StreamMatcher) addTypes(n int) {
	m.counted += n
	if m.counted > MaxOpenTypes {
		m.err = ErrTooManyTypes
	}
}

func (m *StreamMatcher) forgetTypes(at int) {
	const mostKept = 16
	types := m.types[at]
	m.types[at], m.counted = types[:0], m.counted-len(types)
	if cap(types) > mostKept {
		m.types[at] = nil
	}
}
