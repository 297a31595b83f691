package treebuilder

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
)

func rounds(n int) uint64 {
	if testing.Short() {
		n /= 10
	}
	return uint64(n)
}

// eachPiece builds a page, and calls check after each of its pieces.
func eachPiece(t *testing.T, pieces []string, check func(b *Builder) error) {
	t.Helper()
	var b Builder
	nodes := tree.New(tree.Document)
	b.Reset(nodes, &Options{})
	for _, piece := range pieces {
		nodes.Source += piece
		b.Extend(false, false)
		if pause := b.Run(); pause.Err != nil {
			t.Fatal(pause.Err)
		}
		if err := check(&b); err != nil {
			t.Fatalf("after %q: %v", nodes.Source, err)
		}
	}
}

// plainStack lists the open elements from the current node down.
func plainStack(s *stack) (slots []Slot) {
	for at := s.top; at != 0; at = s.entries[at].below {
		slots = append(slots, at)
	}
	return slots
}

// checkStack asks the stack each of its questions, and walks it for the answer.
func checkStack(s *stack) error {
	slots := plainStack(s)
	if len(slots) != s.depth || s.node != s.current().node {
		return fmt.Errorf("depth %d and node %d for %v", s.depth, s.node, slots)
	}
	for i, at := range slots {
		e := &s.entries[at]
		if i > 0 && (e.above != slots[i-1] || !s.isAbove(slots[i-1], at) || s.isAbove(at, slots[i-1])) {
			return fmt.Errorf("slot %d is out of order in %v", at, slots)
		}
		sameKey := func(other Slot) bool { return s.entries[other].key == e.key }
		if s.find(e.key) != firstSlot(slots, sameKey) || e.sameBelow != firstSlot(slots[i+1:], sameKey) {
			return fmt.Errorf("the chain of slot %d is wrong in %v", at, slots)
		}
		lowest := at
		for s.entries[s.entries[lowest].below].class&foreign != 0 {
			lowest = s.entries[lowest].below
		}
		if e.class&foreign != 0 && e.foreignBase != lowest {
			return fmt.Errorf("the foreign run of slot %d starts at %d, want %d", at, e.foreignBase, lowest)
		}
	}
	for bit := range searchable {
		boundary := class(1) << bit
		if want := firstSlot(slots, func(at Slot) bool { return s.entries[at].class&boundary != 0 }); s.nearest(boundary) != want {
			return fmt.Errorf("the nearest of class %b is %d, want %d", boundary, s.nearest(boundary), want)
		}
		for _, local := range []name.ID{name.P, name.B, name.A, name.Li, name.Form, name.Table, name.Td, name.Select, name.Div} {
			want := firstSlot(slots, func(at Slot) bool { return s.entries[at].is(local) || s.entries[at].class&boundary != 0 })
			if !s.entries[want].is(local) {
				want = 0
			}
			if got := s.inScope(local, boundary); got != want {
				return fmt.Errorf("name %d in scope %b is %d, want %d", local, boundary, got, want)
			}
		}
	}
	return nil
}

func firstSlot(slots []Slot, matches func(Slot) bool) Slot {
	if i := slices.IndexFunc(slots, matches); i >= 0 {
		return slots[i]
	}
	return 0
}

// checkListAndStack compares the pointers between the two with searches.
func checkListAndStack(b *Builder) error {
	slots, list := plainStack(&b.open), &b.formatting
	listed := map[tree.ID]Entry{}
	for i := list.entries[0].next; i != 0; i = list.entries[i].next {
		node := list.entries[i].node
		listed[node] = i
		if open := firstSlot(slots, func(at Slot) bool { return b.open.entries[at].node == node }) != 0; b.isOpen(i) != open {
			return fmt.Errorf("node %d is open: %v, but the list says otherwise", node, open)
		}
		last := i
		for next := i; next != 0; next = list.entries[next].next {
			if list.entries[next].name == list.entries[i].name {
				last = next
			}
		}
		if got := list.last(list.entries[i].name); list.afterMarker(i) && got != last {
			return fmt.Errorf("the last entry like %d is %d, want %d", i, got, last)
		}
	}
	for _, at := range slots {
		if e := &b.open.entries[at]; list.entryOf(e) != listed[e.node] {
			return fmt.Errorf("node %d has the entry %d, want %d", e.node, list.entryOf(e), listed[e.node])
		}
	}
	return checkStack(&b.open)
}

func TestStackAgainstPlainWalks(t *testing.T) {
	for seed := range rounds(500) {
		eachPiece(t, shapes.Soup(seed), checkListAndStack)
		random := rand.New(rand.NewPCG(seed, 1))
		eachPiece(t, shapes.Tangle(random, 60, "<b>", "<b>", "<b x>", "</b>", "<i>", "</i>", "<a>", "</a>", "<nobr>", "<div>", "<div>", "<p>",
			"</div>", "<span>", "<form>", "</form>", "<svg><g>", "<svg><desc>", "x", "<table>", "</table>"), checkListAndStack)
	}
}

// plainEntry is an entry of the list as the standard has it. The zero value is a marker.
type plainEntry struct {
	node  tree.ID
	local name.ID
	attrs int // entries are alike if this is
}

type plainList []plainEntry

func (l plainList) start() int {
	i := len(l)
	for i > 0 && l[i-1].node != 0 {
		i--
	}
	return i
}

func (l plainList) push(e plainEntry) plainList {
	var alike []int
	for i := l.start(); i < len(l); i++ {
		if l[i].local == e.local && l[i].attrs == e.attrs {
			alike = append(alike, i)
		}
	}
	if len(alike) == 3 {
		l = slices.Delete(l, alike[0], alike[0]+1)
	}
	return append(l, e)
}

func TestFormattingListAgainstPlainList(t *testing.T) {
	var s tree.Store
	id, title := tree.Attr{Name: name.Class, Value: s.Add("1")}, tree.Attr{Name: name.Title, Value: s.Add("1")}
	s.Attrs = []tree.Attr{id, title, id, {Name: name.Class, Value: s.Add("2")}, {Name: name.Class, Value: s.Add("1")}}
	// Each pair of runs is alike.
	runs := []tree.Span{{}, {}, {Len: 1}, {Off: 4, Len: 1}, {Len: 2}, {Off: 1, Len: 2}, {Off: 3, Len: 1}, {Off: 3, Len: 1}}

	var list formattingList
	for seed := range rounds(500) {
		list.reset()
		random, plain, indexOf := rand.New(rand.NewPCG(seed, 2)), plainList{}, map[tree.ID]Entry{}
		for node := tree.ID(1); node < 200; node++ {
			switch roll := random.IntN(40); {
			case roll == 0:
				list.pushMarker()
				plain = append(plain, plainEntry{})
			case roll == 1:
				list.clearToMarker()
				plain = plain[:max(plain.start()-1, 0)]
			case roll < 14 && plain.start() < len(plain):
				i := plain.start() + random.IntN(len(plain)-plain.start())
				list.remove(indexOf[plain[i].node])
				plain = slices.Delete(plain, i, i+1)
			default:
				local, run := []name.ID{name.B, name.U}[random.IntN(2)], random.IntN(len(runs))
				indexOf[node] = list.push(&s, node, 0, local, runs[run])
				plain = plain.push(plainEntry{node, local, run / 2})
			}
			i := list.entries[0].next
			for at, want := range plain {
				if want.node == 0 {
					continue
				}
				if list.entries[i].node != want.node || list.afterMarker(i) != (at >= plain.start()) {
					t.Fatalf("seed %d, step %d: entry %d is %+v, want %+v", seed, node, at, list.entries[i], want)
				}
				i = list.entries[i].next
			}
			if i != 0 {
				t.Fatalf("seed %d, step %d: node %d is left over", seed, node, list.entries[i].node)
			}
		}
	}
}

func TestOrderAgainstSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var ring order
	ring.makeRoom(1500)
	plain, at := []edge{0}, 0
	for e := edge(1); int(e) < len(ring); e++ {
		// Long runs at one place use up its labels.
		if random.IntN(200) == 0 {
			at = random.IntN(len(plain))
		}
		ring.putAfter(e, plain[at])
		plain, at = slices.Insert(plain, at+1, e), at+random.IntN(2)
		for i := range len(plain) - 1 {
			if ring[plain[i]].next != plain[i+1] || !ring.before(plain[i], plain[i+1]) {
				t.Fatalf("after %d edges, number %d is out of order", e, i)
			}
		}
	}
}

func TestMarkerIndexAgainstWalk(t *testing.T) {
	pieces := strings.Split(`<?marker name="a">|<?marker name="b">|<?start name="a">|<?start name="b">|<?end>|<template for=a>|`+
		`<template for=b>|<template for=c>|</template>|</template>|<template>|<b>|<i>|</b>|</i>|<div>|<div>|</div>|<table>|<td>|`+
		`</table>|<form>|</form>|<a>|x|</head>|<select><selectedcontent>|</selectedcontent><option selected>|</select>`, "|")
	for seed := range rounds(2000) {
		random := rand.New(rand.NewPCG(seed, 5))
		eachPiece(t, shapes.Tangle(random, 80, pieces...), func(b *Builder) error {
			// Asking makes the index catch up, so it must not happen each time.
			if random.IntN(8) > 0 {
				return nil
			}
			for id := tree.Root; int(id) < b.tree.NodeCount(); id++ {
				for _, wanted := range []string{"a", "b"} {
					if got, want := b.findMarker(id, wanted), walkToMarker(b.tree, id, wanted); got != want {
						return fmt.Errorf("the first %s below %d is %d, want %d", wanted, id, got, want)
					}
				}
			}
			return nil
		})
	}
}
