package namu

import (
	"cmp"
	"fmt"

	"github.com/namu-html/namu/internal/css/selector"
)

// Specificity is the weight of a selector in the CSS cascade.
type Specificity struct {
	IDs     int
	Classes int // also attributes and pseudo-classes
	Types   int // also pseudo-elements
}

func specificityOf(s selector.Specificity) Specificity {
	return Specificity{int(s[0]), int(s[1]), int(s[2])}
}

// Compare returns -1 if s loses to other, +1 if it wins, and 0 if they are equal.
func (s Specificity) Compare(other Specificity) int {
	return cmp.Or(cmp.Compare(s.IDs, other.IDs), cmp.Compare(s.Classes, other.Classes), cmp.Compare(s.Types, other.Types))
}

// String returns the three counts, as in "(1,0,2)".
func (s Specificity) String() string { return fmt.Sprintf("(%d,%d,%d)", s.IDs, s.Classes, s.Types) }

// Specificity returns the specificity of s. For a list it is the greatest, as it
// is for :is(), :not() and :has(). :where() counts for nothing.
func (s *Selector) Specificity() Specificity { return specificityOf(s.compiled().Specificity()) }

// SpecificityFor returns the weight with which a rule for s would apply to n:
// the greatest among the selectors of the list that match. It reports whether any does.
func (s *Selector) SpecificityFor(n Node) (Specificity, bool) {
	weight, ok := s.compiled().SpecificityFor(n.open())
	return specificityOf(weight), ok
}
