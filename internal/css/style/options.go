package style

import (
	"errors"
	"slices"
)

// Options tell a Walker which rules to apply.
type Options struct {
	Sheets Sheets
	// Plain is for callers that need lines as a browser has them, and not their
	// look. The sheets' rules then apply to Box.Before and Box.After, but not to
	// bold, italic, struck and raised text or to list markers.
	Plain bool
}

// Sheets chooses the style sheets. The zero value stands for the page's own.
type Sheets struct {
	Off      bool     // leave out the page's style elements
	Supplied []*Sheet // the linked ones that the caller has
}

func (o *Options) equal(other *Options) bool {
	return o.Plain == other.Plain && o.Sheets.Off == other.Sheets.Off && slices.Equal(o.Sheets.Supplied, other.Sheets.Supplied)
}

// The limits keep the time and the memory that sheets take linear in the page.
// Work is counted in steps of a few nanoseconds.
const (
	MaxNesting  = 32 // of rules, layers, conditions and var() references
	BaseWork    = 1 << 25
	WorkPerNode = 1 << 10
)

// ErrLimit tells that some rules were not applied because of a limit.
var ErrLimit = errors.New("the style sheets are nested too deeply or take too much work to apply")
