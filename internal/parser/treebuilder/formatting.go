package treebuilder

import (
	"cmp"
	"maps"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Entry is a place in the array of active formatting elements. Zero is none.
type Entry uint32

type formattingEntry struct {
	node  tree.ID // 0 once it is removed
	slot  Slot    // may be stale: see isOpen
	name  name.ID
	attrs tree.Span // the start tag's, even if a script changes the element's

	prev, next         Entry
	samePrev, sameNext Entry // among the entries with this name

	markers uint32 // the number of markers before it

	// These are filled in once the Noah's Ark clause needs them.
	digest     digest
	inFamily   bool
	isDigested bool // see digestAll
}

// formattingList is the list of active formatting elements. It is a ring
// through entry 0, and its markers are only a count.
//
// https://html.spec.whatwg.org/#list-of-active-formatting-elements
type formattingList struct {
	entries []formattingEntry
	free    Entry // a chain through next
	markers uint32
	newest  [name.U + 1]Entry // by name; no formatting element has a higher ID than u

	families map[likeness]family
}

func (l *formattingList) reset() {
	if l.entries == nil || len(l.entries) > maxKeptEntries {
		*l = formattingList{entries: make([]formattingEntry, 1, 16)}
	}
	for l.tail() != 0 {
		l.remove(l.tail())
	}
	l.markers, l.families = 0, nil
}

// copyFrom makes l a copy of another list.
func (l *formattingList) copyFrom(other *formattingList) {
	entries := append(l.entries[:0], other.entries...)
	*l = *other
	l.entries, l.families = entries, maps.Clone(other.families)
}

func (l *formattingList) tail() Entry { return l.entries[0].prev }

// endsWith reports whether the list is empty or its last entry is this element's.
func (l *formattingList) endsWith(node tree.ID) bool {
	return l.tail() == 0 || l.entries[l.tail()].node == node
}

// afterMarker reports whether i is an entry after the last marker.
func (l *formattingList) afterMarker(i Entry) bool {
	return i != 0 && l.entries[i].markers == l.markers
}

// last returns the last entry of this name after the last marker.
func (l *formattingList) last(local name.ID) Entry {
	if i := l.newest[local]; l.afterMarker(i) {
		return i
	}
	return 0
}

// entryOf returns the entry of an open element, if it has one.
func (l *formattingList) entryOf(e *openElement) Entry {
	if int(e.formatting) < len(l.entries) && l.entries[e.formatting].node == e.node {
		return e.formatting
	}
	return 0
}

func (l *formattingList) pushMarker() { l.markers++ }

// https://html.spec.whatwg.org/#clear-the-list-of-active-formatting-elements-up-to-the-last-marker
func (l *formattingList) clearToMarker() {
	for l.afterMarker(l.tail()) {
		l.remove(l.tail())
	}
	l.markers = max(l.markers, 1) - 1
}

// https://html.spec.whatwg.org/#push-onto-the-list-of-active-formatting-elements
func (l *formattingList) push(s *tree.Store, node tree.ID, at Slot, local name.ID, attrs tree.Span) Entry {
	i := l.nextFree()
	if l.free == 0 {
		l.entries = append(tree.Grow(l.entries, 1), formattingEntry{})
	}
	e, same := &l.entries[i], l.newest[local]
	l.free = e.next
	e.node, e.slot, e.name, e.attrs, e.samePrev, e.markers = node, at, local, attrs, same, l.markers
	e.digest, e.inFamily, e.isDigested = digest{}, false, false
	l.entries[same].sameNext, l.newest[local] = i, i
	l.linkAfter(i, l.tail())
	if same != 0 {
		l.keepThreeAlike(s, i)
	}
	return i
}

func (l *formattingList) nextFree() Entry { return cmp.Or(l.free, Entry(len(l.entries))) }

func (l *formattingList) linkAfter(i, prev Entry) {
	e, before := &l.entries[i], &l.entries[prev]
	e.prev, e.next = prev, before.next
	l.entries[e.next].prev, before.next = i, i
}

// moveAfter puts an entry right after a later one.
func (l *formattingList) moveAfter(i, later Entry) {
	l.unlink(i)
	l.linkAfter(i, later)
	l.entries[i].isDigested = l.entries[later].isDigested
}

func (l *formattingList) unlink(i Entry) {
	e := &l.entries[i]
	l.entries[e.prev].next, l.entries[e.next].prev = e.next, e.prev
}

func (l *formattingList) remove(i Entry) {
	e := &l.entries[i]
	l.unlink(i)
	if l.newest[e.name] == i {
		l.newest[e.name] = e.samePrev
	} else {
		l.entries[e.sameNext].samePrev, l.entries[e.samePrev].sameNext = e.samePrev, e.sameNext
	}
	if e.inFamily {
		l.leaveFamily(i)
	}
	e.node, e.next, l.free = 0, l.free, i
}
