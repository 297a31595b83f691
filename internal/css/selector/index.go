package selector

import (
	"math/bits"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A treeIndex tells which elements have a name, an attribute, a class or an id,
// without a look at the nodes, which are large, or at the values, which lie far
// apart. Its parts are kept with the tree until that changes.
//
// Making a part takes as long as a few searches without it. So it is made once
// that many have been done: a page that is queried once or twice never pays for
// it, and no page pays more than about twice what it must.
type treeIndex struct {
	names atomic.Pointer[nameColumn]
	parts [partCount]atomic.Pointer[planes]
}

func indexOf(t *tree.Tree) *treeIndex {
	memo := t.Memo(tree.SelectorMemo)
	if memo.Load() == nil {
		memo.CompareAndSwap(nil, new(treeIndex))
	}
	x, _ := memo.Load().(*treeIndex)
	return x
}

// An indexPart is a kind of thing that elements are looked up by, besides names.
type indexPart uint8

const (
	byAttr indexPart = iota
	byClass
	byID
	partCount
)

const searchesPerPart = 3

// planes are sets of nodes. An element is put into one or two of them for each
// thing that it has, so a lookup is the intersection of two at most.
type planes struct {
	version  tree.Version
	size     int      // of each plane, in words
	words    []uint64 // nil until the planes are made
	searches atomic.Int32
}

func (p *planes) plane(i uint32) nodeSet { return p.words[int(i)*p.size:][:p.size] }

func (p *planes) add(i uint32, id int) { p.words[int(i)*p.size+id>>6] |= 1 << (id & 63) }

// lookUp returns a part of a tree's index, or nil if the caller is to search without it.
func lookUp(t *tree.Tree, part indexPart) *planes {
	place := &indexOf(t).parts[part]
	p := place.Load()
	if p == nil || p.version != t.Version() {
		p = &planes{version: t.Version()}
		place.Store(p)
	}
	if p.words == nil && p.searches.Add(1) <= searchesPerPart {
		return nil
	}
	return planesOf(t, part)
}

// planesOf makes a part if it is not there. Concurrent readers may each make
// one; they come out the same.
func planesOf(t *tree.Tree, part indexPart) *planes {
	place := &indexOf(t).parts[part]
	if p := place.Load(); p != nil && p.words != nil && p.version == t.Version() {
		return p
	}
	counts := [partCount]int{byAttr: attrPlanes, byClass: classPlanes, byID: idPlanes}
	p := &planes{version: t.Version(), size: wordsFor(t.NodeCount())}
	p.words = make([]uint64, counts[part]*p.size)
	switch part {
	case byAttr:
		p.addAttrs(t)
	case byClass:
		p.addWords(t, name.Class, classPlanes)
	default:
		p.addWords(t, name.IDAttr, idPlanes)
	}
	place.Store(p)
	return p
}

// commonAttrs each have a plane to themselves. The others share the rest.
var commonAttrs = [...]name.ID{
	name.Class, name.IDAttr, name.Href, name.Src, name.Style, name.Type, name.Name, name.Alt, name.Title,
	name.Rel, name.Content, name.Value, name.Target, name.Width, name.Role, name.Lang,
}

const attrPlanes = 2 * len(commonAttrs)

var commonAttrPlanes = func() (planes [name.Known + 1]uint8) {
	for i, id := range commonAttrs {
		planes[id] = uint8(len(commonAttrs) + i)
	}
	return planes
}()

// planeOfAttr also reports whether no other attribute has that plane.
func planeOfAttr(id name.ID) (plane uint32, own bool) {
	plane = uint32(commonAttrPlanes[min(id, name.Known)])
	return max(plane, uint32(id)%uint32(len(commonAttrs))), plane != 0
}

func (p *planes) addAttrs(t *tree.Tree) {
	blocks := namesOf(t).blocks
	for i := range blocks {
		for elements := blocks[i].differFrom(0); elements != 0; elements &= elements - 1 {
			id := 64*i + bits.TrailingZeros64(elements)
			for _, attr := range t.AttrsIn(t.Node(tree.ID(id)).Span()) {
				if attr.NS == tree.NoNamespace {
					plane, _ := planeOfAttr(attr.Name)
					p.add(plane, id)
				}
			}
		}
	}
}

// The planes of a class or an id come from its hash, so they hold a few elements too many.
const classPlanes, idPlanes = 64, 16

func planesOfHash(hash, planes uint32) (a, b uint32) {
	return hash & (planes - 1), hash >> 8 & (planes - 1)
}

// addWords adds the words in the values of an attribute.
func (p *planes) addWords(t *tree.Tree, key name.ID, planes uint32) {
	plane, _ := planeOfAttr(key)
	var room [16]uint32
	planesOf(t, byAttr).plane(plane).eachValue(t, key, func(id tree.ID, value tree.Span, _ bool) {
		for _, hash := range tree.AppendFieldHashes(room[:0], &t.Store, value) {
			a, b := planesOfHash(hash, planes)
			p.add(a, int(id))
			p.add(b, int(id))
		}
	})
}

// eachValue calls visit for each element of a set, with the value of one of its
// attributes if it has that. The call may take that element from the set.
//
// Values lie far apart. Touching those of a batch first, in a loop this short,
// lets the waits for their memory overlap.
func (s nodeSet) eachValue(t *tree.Tree, key name.ID, visit func(id tree.ID, value tree.Span, found bool)) {
	var ids [128]tree.ID
	var values [len(ids)]tree.Span
	var found [len(ids)]bool
	for i := 0; i < len(s); {
		n := 0
		for ; i < len(s) && n <= len(ids)-64; i++ {
			for word := s[i]; word != 0; word, n = word&(word-1), n+1 {
				ids[n] = tree.ID(64*i + bits.TrailingZeros64(word))
				values[n] = t.Node(ids[n]).Span()
			}
		}
		for j, run := range values[:n] {
			values[j], found[j] = valueIn(t.AttrsIn(run), key)
		}
		var touched byte
		for _, value := range values[:n] {
			if last := uint(value.Off + value.Len - 1); last < uint(len(t.Source)) && uint(value.Off) <= last {
				touched |= t.Source[value.Off] | t.Source[last]
			}
		}
		runtime.KeepAlive(touched)
		for j, id := range ids[:n] {
			visit(id, values[j], found[j])
		}
	}
}

func valueIn(attrs []tree.Attr, key name.ID) (tree.Span, bool) {
	for i := range attrs {
		if attr := &attrs[i]; attr.Name == key && attr.NS == tree.NoNamespace {
			return attr.Value, true
		}
	}
	return tree.Span{}, false
}

// keepIndexed takes from a set what the index rules out for an attribute
// selector with one name, which leaves only elements. It reports whether it had
// the index, and whether all that is left passes.
func (s nodeSet) keepIndexed(t *tree.Tree, a *attrTest) (done, exact bool) {
	id := a.name.in(true).idIn(&t.Names)
	if id == 0 {
		clear(s)
		return true, true
	}
	isWord := (a.operator == '~' || a.operator == '=') && a.value != "" && !strings.ContainsAny(a.value, ascii.Spaces)
	var first, second uint32
	part := byAttr
	switch {
	case isWord && id == name.Class:
		part = byClass
		first, second = planesOfHash(ascii.HashFold(a.value), classPlanes)
	case isWord && id == name.IDAttr:
		part = byID
		first, second = planesOfHash(ascii.HashFold(a.value), idPlanes)
	default:
		first, exact = planeOfAttr(id)
		second, exact = first, exact && a.operator == 0
	}
	p := lookUp(t, part)
	if p == nil {
		return false, false
	}
	s.keepCommon(p.plane(first), p.plane(second))
	return true, exact
}
