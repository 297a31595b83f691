// Package diag names parse errors and collects them.
package diag

import (
	"cmp"
	"slices"

	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/store"
)

// Error is one parse error.
type Error struct {
	Code    Code
	Subject name.ID // the tag or attribute that the message names
	At      store.Range
	Related Place
}

// Place is a second place that explains an error.
type Place struct {
	Kind PlaceKind
	Name name.ID
	At   store.Range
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
)

// Log keeps the errors that come first in the input. A nil Log keeps nothing.
type Log struct {
	Max   int
	Total int // kept or not

	errors []Error
	full   bool
	cutoff uint32 // if full, errors from here on cannot be among the first Max
}

// Add records an error. They may come in any order.
func (l *Log) Add(e Error) {
	if l == nil {
		return
	}
	l.Total++
	if l.full && e.At.Start >= l.cutoff {
		return
	}
	l.errors = append(l.errors, e)
	if len(l.errors)/2 > l.Max {
		l.cutoff, l.full = 0, true
		if l.errors = l.Errors(); l.Max > 0 {
			l.cutoff = l.errors[l.Max-1].At.Start
		}
	}
}

// Errors returns the first Max errors by position.
func (l *Log) Errors() []Error {
	if l == nil {
		return nil
	}
	sorted := slices.Clone(l.errors)
	slices.SortStableFunc(sorted, func(a, b Error) int { return cmp.Compare(a.At.Start, b.At.Start) })
	return sorted[:min(len(sorted), l.Max)]
}
