package selector

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
)

// StreamSet is some selectors, arranged to be matched as start tags arrive. Any
// number of matchers can share it.
//
// A stream has no ancestors or siblings to look back at. So each compound on the
// left of a combinator has a bit, which an element that matches it passes on to
// the elements that the combinator leads to. See StreamMatcher.
type StreamSet struct {
	// For each name, the compounds that an element of that name must be tried
	// against, as an index in lists. The last stands for all names that are not fixed.
	byName  [name.Known + 1]uint16
	lists   [][]*streamCompound
	ignored nameSet // the HTML elements that Enter has a short way for

	tried     []*streamCompound
	bits      int
	masks     []combinatorMasks // one for each 64 bits
	positions []*streamTest     // each :nth-child(... of S)
	languages []*streamTest     // each :lang()
	typed     nameSet           // the names whose siblings of the same type are counted

	usesSiblings, usesChildren, usesTypes bool
	stateless                             bool // nothing but its own tag bears on an element
}

// A nameSet has a 1 for each member. The last entry stands for all names that are not fixed.
type nameSet [name.Known + 1]uint8

// combinatorMasks tell which bits stand on the left of each combinator.
type combinatorMasks struct{ descendant, child, adjacent, sibling uint64 }

// A streamCompound is a compound, with its place in its chain.
type streamCompound struct {
	element    *spelling
	local      []*test       // those that the start tag alone settles
	contextual []*streamTest // the others
	needs      int           // the bit of the compound on its left, or absent
	gives      int           // its own bit, or absent if it is the last
	selector   int           // the number of the selector that it ends, or absent
}

const absent = -1

func (c *streamCompound) isLocal() bool { return c.needs == absent && len(c.contextual) == 0 }

// A streamTest is a test that depends on an element's place.
type streamTest struct {
	*test
	subjects []*streamCompound // the last compounds of its list
	counter  int               // its number among the set's positions or languages
}

// StreamError tells why a selector cannot be matched in a stream.
type StreamError struct {
	Selector string
	Reason   string
}

func (e *StreamError) Error() string {
	return fmt.Sprintf("selector %.80q cannot be matched in a stream: %s", e.Selector, e.Reason)
}

// NewStreamSet prepares selectors. The error is a [*StreamError].
func NewStreamSet(selectors []*Selector) (*StreamSet, error) {
	set := &StreamSet{masks: make([]combinatorMasks, 1)}
	for i, s := range selectors {
		if reason := whyNotInStream(s.list); reason != "" {
			return nil, &StreamError{s.source, reason}
		}
		for _, subject := range set.addList(s.list) {
			subject.selector = i
			set.tried = append(set.tried, subject)
		}
	}
	set.stateless = set.bits == 0 && !set.usesSiblings && len(set.languages) == 0
	set.indexNames()
	if len(set.masks) == 1 && len(set.positions) == 0 && len(set.languages) == 0 && !set.usesTypes {
		for id, list := range set.byName {
			set.ignored[id] = uint8(bit(len(set.lists[list]) == 0 && !hasPlaceBefore(name.ID(id))))
		}
	}
	return set, nil
}

// UsesSiblings reports whether an element's earlier siblings can bear on a match.
func (set *StreamSet) UsesSiblings() bool { return set.usesSiblings }

// UsesChildren reports whether any selector has the child combinator.
func (set *StreamSet) UsesChildren() bool { return set.usesChildren }

// whyNotInStream returns "" if the start tags so far settle whether a list matches.
func whyNotInStream(l list) string {
	for _, c := range l {
		for i := range c {
			for j := range c[i].tests {
				if reason := c[i].tests[j].whyNotInStream(); reason != "" {
					return reason
				}
			}
		}
	}
	return ""
}

func (t *test) whyNotInStream() string {
	const later = ", which a stream has not read at the start tag"
	switch t.op {
	case opNth:
		if t.nth.fromEnd {
			return ":last-child, :only-child and their like depend on the siblings that follow" + later
		}
	case opHas:
		return ":has() depends on what is in or after an element" + later
	case opEmpty, opText, opPlaceholderShown:
		return ":empty, :contains(), :matches() and :placeholder-shown depend on an element's content" + later
	case opLeftToRight, opRightToLeft:
		return ":dir() can depend on an element's text" + later + "; use [dir]"
	case opChecked, opDefault, opIndeterminate:
		return ":checked, :default and :indeterminate depend on the rest of a form" + later + "; use [checked] or [selected]"
	case opEnabled, opDisabled, opReadOnly, opReadWrite:
		return "a stream does not keep the state of controls; use [disabled], [readonly] or [contenteditable]"
	case opTarget:
		return ":target depends on the ids of the whole page; use #id"
	}
	if t.argument == nil {
		return ""
	}
	return whyNotInStream(t.list)
}

// addList returns the last compound of each chain. The others are tried for every element.
func (set *StreamSet) addList(l list) (subjects []*streamCompound) {
	for _, c := range l {
		needs := absent
		for i := range c {
			added := set.addCompound(&c[i], needs)
			if i == len(c)-1 {
				subjects = append(subjects, added)
				break
			}
			added.gives = set.addBit(c[i+1].combinator)
			set.tried, needs = append(set.tried, added), added.gives
		}
	}
	return subjects
}

func (set *StreamSet) addBit(next combinator) int {
	if set.bits == 64*len(set.masks) {
		set.masks = append(set.masks, combinatorMasks{})
	}
	masks, flag := &set.masks[set.bits/64], uint64(1)<<(set.bits%64)
	switch next {
	case descendant:
		masks.descendant |= flag
	case child:
		masks.child, set.usesChildren = masks.child|flag, true
	case adjacent:
		masks.adjacent, set.usesSiblings = masks.adjacent|flag, true
	case sibling:
		masks.sibling, set.usesSiblings = masks.sibling|flag, true
	}
	set.bits++
	return set.bits - 1
}

func (set *StreamSet) addCompound(c *compound, needs int) *streamCompound {
	added := &streamCompound{element: &c.element, needs: needs, gives: absent, selector: absent}
	if c.noNamespace { // the parser gives every element one
		added.local = append(added.local, &test{op: opNever})
	}
	for i := range c.tests {
		if t := &c.tests[i]; t.isLocal() {
			added.local = append(added.local, t)
		} else {
			added.contextual = append(added.contextual, set.addTest(t, c))
		}
	}
	return added
}

// isLocal reports whether the start tag alone settles a test that a stream can run.
func (t *test) isLocal() bool {
	switch t.op {
	case opNth, opLang, opRoot, opScope:
		return false
	case opIs, opNot:
		return !slices.ContainsFunc(t.list, func(c chain) bool {
			return len(c) > 1 || slices.ContainsFunc(c[0].tests, func(t test) bool { return !t.isLocal() })
		})
	}
	return true
}

func (set *StreamSet) addTest(t *test, in *compound) *streamTest {
	added := &streamTest{test: t}
	if t.argument != nil {
		added.subjects = set.addList(t.list)
	}
	switch {
	case t.op == opLang:
		added.counter, set.languages = len(set.languages), append(set.languages, added)
	case t.op != opNth:
		return added
	case t.argument != nil:
		added.counter, set.positions = len(set.positions), append(set.positions, added)
	case t.nth.ofType:
		set.usesTypes = true
		for id := range set.typed {
			set.typed[id] |= uint8(bit(in.element.mayName(name.ID(id))))
		}
	}
	set.usesSiblings = set.usesSiblings || t.op == opNth
	return added
}

// mayName reports whether s may stand for a fixed name or, given name.Known, for any other.
func (s *spelling) mayName(id name.ID) bool {
	return s.isAny() || id == name.ID(cmp.Or(s.html, name.Known)) || id == name.ID(cmp.Or(s.foreign, name.Known))
}

func (set *StreamSet) indexNames() {
	unnamed := slices.DeleteFunc(slices.Clone(set.tried), func(c *streamCompound) bool { return !c.element.isAny() })
	set.lists = [][]*streamCompound{unnamed}
	for _, c := range set.tried {
		for _, id := range [...]uint16{cmp.Or(c.element.html, name.Known), cmp.Or(c.element.foreign, name.Known)} {
			if !c.element.isAny() && set.byName[id] == 0 {
				set.byName[id] = uint16(len(set.lists))
				set.lists = append(set.lists, slices.DeleteFunc(slices.Clone(set.tried), func(c *streamCompound) bool {
					return !c.element.mayName(name.ID(id))
				}))
			}
		}
	}
}
