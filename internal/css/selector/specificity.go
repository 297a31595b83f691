package selector

import (
	"cmp"
	"math"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Specificity counts a selector's ids; its classes, attributes and
// pseudo-classes; and its types and pseudo-elements. Each count stops at 65,535.
//
// https://drafts.csswg.org/selectors/#specificity-rules
type Specificity [3]uint16

const (
	ids = iota
	classes
	types
)

// Compare orders two specificities as [cmp.Compare] does.
func (s Specificity) Compare(other Specificity) int { return cmp.Compare(s.Rank(), other.Rank()) }

// Rank returns a number of 48 bits that is higher for a greater specificity.
func (s Specificity) Rank() uint64 {
	return uint64(s[ids])<<32 | uint64(s[classes])<<16 | uint64(s[types])
}

func (s *Specificity) count(kind int) {
	if s[kind] < math.MaxUint16 {
		s[kind]++
	}
}

func (s Specificity) plus(other Specificity) Specificity {
	for i := range s {
		s[i] += min(other[i], math.MaxUint16-s[i])
	}
	return s
}

func (l list) specificity() (greatest Specificity) {
	for _, c := range l {
		if weight := c.subject().weight; weight.Compare(greatest) > 0 {
			greatest = weight
		}
	}
	return greatest
}

// Specificity returns the greatest among the selectors of the list.
func (s *Selector) Specificity() Specificity { return s.list.specificity() }

// SpecificityFor returns the greatest among those that match a node, if any does.
func (s *Selector) SpecificityFor(t *tree.Tree, id tree.ID) (greatest Specificity, ok bool) {
	m := s.matcher(t, id)
	for i, c := range s.list {
		if weight := c.subject().weight; (!ok || weight.Compare(greatest) > 0) && m.matchesAny(s.list[i:i+1], id) {
			greatest, ok = weight, true
		}
	}
	m.release()
	return greatest, ok
}
