// Package diag names parse errors and collects them.
package diag

import (
	"cmp"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
)

// Error is one parse error.
type Error struct {
	Code    Code
	Late    bool    // the end tag of an unclosed element did come in the end
	Subject name.ID // the tag or attribute that the message names
	At      Range
	Related Place
}

// Place is a second place that explains an error.
type Place struct {
	Kind PlaceKind
	Name name.ID
	At   Range
}

// PlaceKind tells what stands at a Place.
type PlaceKind uint8

// The kinds of place.
const (
	Nowhere PlaceKind = iota
	StartTag
	EndTag
	Text
	EndOfInput
	Opening // the "<" of the token that the input ends in
	OwnTag  // the "<" of the tag that the error is in
)

// Point returns the empty range at an offset.
func Point(offset uint32) Range { return Range{Start: offset, End: offset} }

// Set is a set of codes.
type Set [(Codes + 63) / 64]uint64

// Add puts a code in the set.
func (s *Set) Add(c Code) { s[c/64] |= 1 << (c % 64) }

// Has reports whether a code is in the set.
func (s *Set) Has(c Code) bool { return s[c/64]&(1<<(c%64)) != 0 }

// Log keeps the errors that come first in the input. A nil Log keeps nothing.
type Log struct {
	Max     int
	Ignored Set  // these are neither kept nor counted
	Terse   bool // leave out the tokenizer's errors that only follow from another

	// CutOff is set once a token has run to the end of the input, which explains
	// all end tags that are missing.
	CutOff bool

	// Garbled holds, for each tag whose quotes or brackets do not pair up, its
	// start and its latest error. Tree construction takes them out.
	Garbled []Range

	total  int // kept or not
	errors []Error
	full   bool
	cutoff uint32              // if full, errors after this cannot be among the first Max
	late   map[uint32]struct{} // by where the error starts

	lexical lexicalRun
}

// Add records an error. They may come in any order.
func (l *Log) Add(e Error) {
	if l == nil || l.Ignored.Has(e.Code) {
		return
	}
	l.total++
	if l.full && e.At.Start > l.cutoff {
		return
	}
	l.errors = append(l.errors, e)
	if len(l.errors)/2 > l.Max {
		sortByPlace(l.errors)
		l.errors = l.errors[:l.Max+1]
		l.full, l.cutoff = true, l.errors[l.Max].At.Start
	}
}

func sortByPlace(errors []Error) {
	slices.SortStableFunc(errors, func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.At.Start, b.At.Start), cmp.Compare(a.Code, b.Code))
	})
}

// ClosedLate notes that the end tag has come of the element that starts at an
// offset, in case that was reported as unclosed.
func (l *Log) ClosedLate(start uint32) {
	if l.full && start > l.cutoff {
		return
	}
	if l.late == nil {
		l.late = map[uint32]struct{}{}
	}
	l.late[start] = struct{}{}
}

// Errors returns the first Max errors by position, and how many more there are.
func (l *Log) Errors() (errors []Error, omitted int) {
	if l == nil {
		return nil, 0
	}
	sorted, total := slices.Clone(l.errors), l.total
	sortByPlace(sorted)
	// A tag that comes too early is one mistake, however many elements it ends.
	early := map[uint32]bool{}
	errors = sorted[:0]
	for _, e := range sorted {
		if _, late := l.late[e.At.Start]; late && e.Code == UnclosedElement {
			if early[e.Related.At.Start] {
				total--
				continue
			}
			e.Late, early[e.Related.At.Start] = true, true
		}
		if len(errors) < l.Max && (!l.full || e.At.Start <= l.cutoff) {
			errors = append(errors, e)
		}
	}
	return errors, total - len(errors)
}
