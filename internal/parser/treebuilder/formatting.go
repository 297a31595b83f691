package treebuilder

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// listIndex is an entry's place in the list's array. Zero is none.
type listIndex uint32

type formattingEntry struct {
	node  tree.ID // 0 once it is removed
	slot  slot    // may be stale: see isOpen
	name  name.ID
	attrs tree.Span // the tag's, whatever a script does to the element

	prev, next         listIndex
	samePrev, sameNext listIndex // among the entries with this name

	markers uint32 // the number of markers before it
	family  uint32 // 0 until the Noah's Ark clause needs it
}

// family is the entries after one marker that are alike in name and
// attributes, oldest first.
type family [3]listIndex

// formattingList is the list of active formatting elements. It is a ring
// through entry 0, and its markers are only a count.
//
// https://html.spec.whatwg.org/#list-of-active-formatting-elements
type formattingList struct {
	entries []formattingEntry
	free    listIndex // a chain through next
	markers uint32
	newest  [name.U + 1]listIndex // by name; u is the last of the formatting elements

	families  []family
	familyOf  map[string]uint32
	signature []byte
	sorted    []tree.Attr
}

func (l *formattingList) reset() {
	if l.entries == nil || len(l.entries) > maxKeptEntries {
		*l = formattingList{entries: make([]formattingEntry, 1, 16)}
	}
	for l.tail() != 0 {
		l.remove(l.tail())
	}
	l.markers, l.families, l.familyOf = 0, l.families[:0], nil
}

func (l *formattingList) tail() listIndex { return l.entries[0].prev }

// endsWith reports whether the list is empty or its last entry is this element's.
func (l *formattingList) endsWith(node tree.ID) bool {
	return l.tail() == 0 || l.entries[l.tail()].node == node
}

// afterMarker reports whether i is an entry after the last marker.
func (l *formattingList) afterMarker(i listIndex) bool {
	return i != 0 && l.entries[i].markers == l.markers
}

// last returns the last entry of this name after the last marker.
func (l *formattingList) last(local name.ID) listIndex {
	if i := l.newest[local]; l.afterMarker(i) {
		return i
	}
	return 0
}

// entryOf returns the entry of an open element, if it has one.
func (l *formattingList) entryOf(e *openElement) listIndex {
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
func (l *formattingList) push(s *tree.Store, node tree.ID, at slot, local name.ID, attrs tree.Span) listIndex {
	i := l.free
	if i == 0 {
		i = listIndex(len(l.entries))
		l.entries = append(tree.Grow(l.entries, 1), formattingEntry{})
	}
	e, same := &l.entries[i], l.newest[local]
	l.free = e.next
	e.node, e.slot, e.name, e.attrs, e.samePrev, e.markers, e.family = node, at, local, attrs, same, l.markers, 0
	l.entries[same].sameNext, l.newest[local] = i, i
	l.linkAfter(i, l.tail())
	if same != 0 {
		l.keepThreeAlike(s, i)
	}
	return i
}

func (l *formattingList) linkAfter(i, prev listIndex) {
	e, before := &l.entries[i], &l.entries[prev]
	e.prev, e.next = prev, before.next
	l.entries[e.next].prev, before.next = i, i
}

func (l *formattingList) unlink(i listIndex) {
	e := &l.entries[i]
	l.entries[e.prev].next, l.entries[e.next].prev = e.next, e.prev
}

func (l *formattingList) remove(i listIndex) {
	e := &l.entries[i]
	l.unlink(i)
	if l.newest[e.name] == i {
		l.newest[e.name] = e.samePrev
	} else {
		l.entries[e.sameNext].samePrev, l.entries[e.samePrev].sameNext = e.samePrev, e.sameNext
	}
	if e.family != 0 {
		alike := l.families[e.family-1][:]
		at := slices.Index(alike, i)
		copy(alike[at:], alike[at+1:])
		alike[len(alike)-1] = 0
	}
	e.node, e.next, l.free = 0, l.free, i
}

// keepThreeAlike is the Noah's Ark clause for the entry just pushed. Entries
// are sorted into families only once four share a name, which is rare.
func (l *formattingList) keepThreeAlike(s *tree.Store, newest listIndex) {
	oldest, count := newest, 1
	for prev := l.entries[oldest].samePrev; l.afterMarker(prev); prev = l.entries[oldest].samePrev {
		if l.entries[prev].family != 0 {
			count = len(family{}) + 1
			break
		}
		oldest, count = prev, count+1
	}
	if count <= len(family{}) {
		return
	}
	for i := oldest; i != newest; i = l.entries[i].sameNext {
		l.join(s, i)
	}
	l.join(s, newest)
}

func (l *formattingList) join(s *tree.Store, i listIndex) {
	e := &l.entries[i]
	l.sorted = append(l.sorted[:0], s.AttrsIn(e.attrs)...)
	slices.SortFunc(l.sorted, func(a, b tree.Attr) int { return cmp.Compare(a.Name, b.Name) })
	l.signature = binary.AppendUvarint(append(l.signature[:0], byte(e.name)), uint64(e.markers))
	for _, attr := range l.sorted {
		l.signature = binary.AppendUvarint(l.signature, uint64(attr.Name))
		l.signature = binary.AppendUvarint(l.signature, uint64(attr.Value.Len))
		l.signature = append(l.signature, s.Text(attr.Value)...)
	}
	if e.family = l.familyOf[string(l.signature)]; e.family == 0 {
		if l.familyOf == nil {
			l.familyOf = map[string]uint32{}
		}
		l.families = append(tree.Grow(l.families, 1), family{})
		e.family = uint32(len(l.families))
		l.familyOf[string(l.signature)] = e.family
	}
	alike := l.families[e.family-1][:]
	if alike[len(alike)-1] != 0 {
		l.remove(alike[0])
	}
	alike[slices.Index(alike, 0)] = i
}
