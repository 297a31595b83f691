package treebuilder

import (
	"hash/maphash"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// The Noah's Ark clause keeps at most three formatting elements that are alike.
//
// https://html.spec.whatwg.org/#noah

// digest stands for a set of attributes, in any order, so that a stream need not
// keep them. It has 128 bits and secret seeds, so no page can make two collide.
type digest [2]uint64

var digestSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// likeness is what the members of a family have in common.
type likeness struct {
	name    name.ID
	markers uint32
	digest  digest
}

// family is the entries after one marker that are alike in name and
// attributes, oldest first.
type family [3]Entry

func (e *formattingEntry) likeness() likeness { return likeness{e.name, e.markers, e.digest} }

// takeDigest fills in the digest, unless that was done.
func (e *formattingEntry) takeDigest(s *tree.Store) {
	if e.digest != (digest{}) {
		return
	}
	for _, attr := range s.AttrsIn(e.attrs) {
		pair := [2]string{s.Names.String(attr.Name), s.Text(attr.Value)}
		for i, seed := range digestSeeds {
			e.digest[i] += maphash.Comparable(seed, pair)
		}
	}
}

// digestAll replaces the attributes of every entry by their digest, so that a stream can
// clear the store. The entries that earlier calls did not reach are at the end of the
// list.
func (l *formattingList) digestAll(s *tree.Store) {
	for i := l.tail(); i != 0 && !l.entries[i].isDigested; i = l.entries[i].prev {
		e := &l.entries[i]
		e.takeDigest(s)
		e.attrs, e.isDigested = tree.Span{}, true
	}
}

// keepThreeAlike applies the clause to the entry just pushed. Entries are sorted
// into families only once four share a name, which is rare.
func (l *formattingList) keepThreeAlike(s *tree.Store, newest Entry) {
	oldest, count := newest, 1
	for prev := l.entries[oldest].samePrev; l.afterMarker(prev); prev = l.entries[oldest].samePrev {
		if l.entries[prev].inFamily {
			count = len(family{}) + 1
			break
		}
		oldest, count = prev, count+1
	}
	if count <= len(family{}) {
		return
	}
	for i := oldest; i != newest; i = l.entries[i].sameNext {
		l.joinFamily(s, i)
	}
	l.joinFamily(s, newest)
}

func (l *formattingList) joinFamily(s *tree.Store, i Entry) {
	if l.families == nil {
		l.families = map[likeness]family{}
	}
	e := &l.entries[i]
	e.takeDigest(s)
	alike := l.families[e.likeness()]
	if oldest := alike[0]; alike[2] != 0 {
		l.entries[oldest].inFamily = false
		l.remove(oldest)
		alike = family{alike[1], alike[2]}
	}
	alike[slices.Index(alike[:], 0)] = i
	l.families[e.likeness()], e.inFamily = alike, true
}

func (l *formattingList) leaveFamily(i Entry) {
	key := l.entries[i].likeness()
	alike := l.families[key]
	at := slices.Index(alike[:], i)
	copy(alike[at:], alike[at+1:])
	alike[len(alike)-1] = 0
	if alike[0] == 0 {
		delete(l.families, key)
	} else {
		l.families[key] = alike
	}
}
