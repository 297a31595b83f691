package treebuilder

import (
	"math"
	"math/bits"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Slot is an open element's place in the stack's array. It stays the same while
// the element is open. Zero is none.
type Slot uint32

// Document stands for the document where a Slot names a parent.
const Document Slot = 0

// bottom is the slot of the html element.
const bottom Slot = 1

// openElement is an entry of the stack. Here the stack grows upwards: the
// current node is on top, which the standard calls the bottom.
type openElement struct {
	node  tree.ID // 0 once it is closed
	key   key
	class class

	below, above         Slot // above is stale for the current node
	sameBelow, sameAbove Slot // likewise, among the elements with this key

	// height orders the entries: a greater one is nearer the top. Its upper 32 bits are
	// the highest slot in use at or below this entry. The lower 32 are 0, but for an entry
	// that the adoption agency has raised above a furthest block.
	height uint64

	formatting  Entry // may be stale: see formattingList.entryOf
	foreignBase Slot  // for a foreign element, the lowest of the unbroken run of foreign elements that it is in
}

func (e *openElement) name() name.ID { return name.ID(e.key >> 2) }

func (e *openElement) ns() tree.Namespace { return tree.Namespace(e.key & 3) }

func (e *openElement) is(local name.ID) bool { return e.key == htmlKey(local) }

// stack is the stack of open elements. Every query takes constant time, and since the
// entries are linked, a change in the middle shifts nothing.
//
// https://html.spec.whatwg.org/#stack-of-open-elements
type stack struct {
	entries []openElement
	top     Slot
	node    tree.ID // node and class are the current node's, copied here since nearly every token needs them
	class   class
	depth   int
	topmost []Slot // by key
	moves   uint32 // calls of raise
}

const maxKeptEntries = 1 << 14

func (s *stack) reset() {
	for s.depth > 0 {
		s.pop()
	}
	if s.entries == nil || len(s.entries) > maxKeptEntries || len(s.topmost) > maxKeptEntries {
		s.entries, s.topmost = make([]openElement, 64), make([]Slot, 2*len(classes))
	}
	s.moves = 0
}

// copyFrom makes an empty stack a copy of another.
func (s *stack) copyFrom(other *stack) {
	entries, topmost := s.entries, s.topmost
	*s = *other
	used := min(int(other.current().height>>32)+2, len(other.entries))
	s.entries = tree.Extend(entries, len(other.entries))
	copy(s.entries, other.entries[:used])
	s.topmost = append(topmost[:0], other.topmost...)
}

func (s *stack) current() *openElement { return &s.entries[s.top] }

func (s *stack) push(node tree.ID, k key, c class) {
	entries, topmost, below := s.entries, s.topmost, s.top
	parent := &entries[below]
	at := Slot(parent.height>>32) + 1
	if uint(at) >= uint(len(entries)) || uint(k) >= uint(len(topmost)) {
		s.grow(at, k)
		s.push(node, k, c)
		return
	}
	e, same := &entries[at], topmost[k]
	e.node, e.key, e.class, e.below, e.sameBelow, e.height = node, k, c, below, same, uint64(at)<<32
	parent.above, entries[same].sameAbove, topmost[k] = at, at, at
	s.top, s.node, s.class = at, node, c
	s.depth++
}

func (s *stack) grow(at Slot, k key) {
	if int(at) >= len(s.entries) {
		s.entries = tree.Grow(s.entries, 1+cap(s.entries)-len(s.entries))
		s.entries = s.entries[:cap(s.entries)]
	}
	if int(k) >= len(s.topmost) {
		s.topmost = append(s.topmost, make([]Slot, k)...)
	}
}

// pushForeign is push for an SVG or MathML element.
func (s *stack) pushForeign(node tree.ID, k key, c class) {
	s.push(node, k, c|foreign)
	e := s.current()
	e.foreignBase = s.top
	if s.entries[e.below].class&foreign != 0 {
		e.foreignBase = s.entries[e.below].foreignBase
	}
}

func (s *stack) pop() {
	e := s.current()
	below := &s.entries[e.below]
	s.top, s.node, s.class = e.below, below.node, below.class
	s.topmost[e.key], e.node = e.sameBelow, 0
	s.depth--
}

// remove takes out any entry.
func (s *stack) remove(at Slot) {
	if at == s.top {
		s.pop()
		return
	}
	e := &s.entries[at]
	s.unlink(at)
	if s.topmost[e.key] == at {
		s.topmost[e.key] = e.sameBelow
	} else {
		s.entries[e.sameAbove].sameBelow, s.entries[e.sameBelow].sameAbove = e.sameBelow, e.sameAbove
	}
	e.node = 0
	s.depth--

	// Two runs of foreign elements may have become one.
	if below := &s.entries[e.below]; below.class&foreign != 0 {
		for next := e.above; s.entries[next].class&foreign != 0 && s.entries[next].foreignBase != below.foreignBase; next = s.entries[next].above {
			s.entries[next].foreignBase = below.foreignBase
			if next == s.top {
				break
			}
		}
	}
}

func (s *stack) unlink(at Slot) {
	e := &s.entries[at]
	s.entries[e.above].below, s.entries[e.below].above = e.below, e.above
}

// raise moves an entry up to right above block, a special element. No entry
// between the two has its key.
func (s *stack) raise(at, block Slot) {
	s.unlink(at)
	e, b := &s.entries[at], &s.entries[block]
	e.below, e.above, b.above = block, b.above, at
	if block == s.top {
		s.top, s.node, s.class = at, e.node, e.class
	} else {
		s.entries[e.above].below = at
	}
	// It goes below all that were raised to this block before.
	s.moves++
	e.height = b.height | uint64(math.MaxUint32-s.moves)
}

// rename gives new IDs to the names of the open elements, except for known names.
func (s *stack) rename(change func(name.ID) name.ID) {
	s.topmost = s.topmost[:len(classes)]
	for at := s.top; at != 0; at = s.entries[at].below {
		e := &s.entries[at]
		if e.name() < name.Known {
			continue
		}
		e.key = keyOf(e.ns(), change(e.name()))
		s.topmost = tree.Extend(s.topmost, int(e.key)+1)
		if s.topmost[e.key] == 0 {
			s.topmost[e.key] = at
		}
	}
}

// isAbove reports whether a was opened inside b. Everything is above slot 0.
func (s *stack) isAbove(a, b Slot) bool { return s.entries[a].height > s.entries[b].height }

// find returns the topmost element with this key.
func (s *stack) find(k key) Slot {
	if int(k) < len(s.topmost) {
		return s.topmost[k]
	}
	return 0
}

// has reports whether an HTML element of this name is open.
func (s *stack) has(local name.ID) bool { return s.topmost[htmlKey(local)] != 0 }

// nearest returns the topmost element of a searchable class.
func (s *stack) nearest(c class) Slot {
	// It is nearly always close to the top.
	at := s.top
	for range 4 {
		if at == 0 || s.entries[at].class&c != 0 {
			return at
		}
		at = s.entries[at].below
	}
	at = 0
	for _, k := range members[bits.TrailingZeros32(uint32(c))] {
		if candidate := s.topmost[k]; candidate != 0 && s.isAbove(candidate, at) {
			at = candidate
		}
	}
	return at
}

// reaches reports whether at is in scope: it is not 0, and no element of the boundary
// class is above it.
func (s *stack) reaches(at Slot, boundary class) bool {
	return at != 0 && (at == s.top || !s.isAbove(s.nearest(boundary), at))
}

// inScope returns the topmost HTML element of this name, if no boundary is above it.
//
// https://html.spec.whatwg.org/#has-an-element-in-the-specific-scope
func (s *stack) inScope(local name.ID, boundary class) Slot {
	if at := s.find(htmlKey(local)); s.reaches(at, boundary) {
		return at
	}
	return 0
}
