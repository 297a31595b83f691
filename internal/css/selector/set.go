package selector

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
)

// A nodeSet has a bit for each node of a tree.
type nodeSet []uint64

func wordsFor(nodes int) int { return (nodes + 63) / 64 }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (s nodeSet) has(id tree.ID) bool { return s[id/64]>>(id%64)&1 != 0 }

func (s nodeSet) add(id tree.ID) { s[id/64] |= 1 << (id % 64) }

// addRange adds the nodes from start up to end.
func (s nodeSet) addRange(start, end tree.ID) {
	if start >= end {
		return
	}
	first, last := start/64, (end-1)/64
	head, tail := ^uint64(0)<<(start%64), ^uint64(0)>>(63-(end-1)%64)
	if first == last {
		s[first] |= head & tail
		return
	}
	s[first], s[last] = s[first]|head, s[last]|tail
	for i := first + 1; i < last; i++ {
		s[i] = ^uint64(0)
	}
}

func (s nodeSet) addAll(other nodeSet) {
	for i, word := range other[:len(s)] {
		s[i] |= word
	}
}

// keepCommon keeps only what is in both a and b.
func (s nodeSet) keepCommon(a, b nodeSet) {
	a, b = a[:len(s)], b[:len(s)]
	for i := range s {
		s[i] &= a[i] & b[i]
	}
}

// dropCommon takes out what is in both a and b.
func (s nodeSet) dropCommon(a, b nodeSet) {
	a, b = a[:len(s)], b[:len(s)]
	for i := range s {
		s[i] &^= a[i] & b[i]
	}
}

// keep keeps only the nodes that are wanted.
func (s nodeSet) keep(wanted func(tree.ID) bool) {
	for i, word := range s {
		for rest := word; rest != 0; rest &= rest - 1 {
			place := bits.TrailingZeros64(rest)
			word &^= bit(!wanted(tree.ID(64*i+place))) << (place & 63)
		}
		s[i] = word
	}
}

func (s nodeSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// next returns the first member from id on, or 0.
func (s nodeSet) next(id tree.ID) tree.ID {
	mask := ^uint64(0) << (id % 64)
	for i := int(id / 64); i < len(s); i, mask = i+1, ^uint64(0) {
		if word := s[i] & mask; word != 0 {
			return tree.ID(64*i + bits.TrailingZeros64(word))
		}
	}
	return 0
}

func (s nodeSet) all() iter.Seq[tree.ID] {
	return func(yield func(tree.ID) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(tree.ID(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s nodeSet) appendTo(ids []tree.ID) []tree.ID {
	ids = slices.Grow(ids, s.count())
	for id := range s.all() {
		ids = append(ids, id)
	}
	return ids
}
