package style

import "slices"

// Options tell a Walker which rules to apply.
type Options struct {
	Sheets Sheets
	// Plain saves the time that the sheets' rules for bold, italic, struck and
	// raised text and for list markers take, and leaves those in a Box unreliable.
	Plain bool
}

// Sheets chooses the style sheets. The zero value stands for the page's own.
type Sheets struct {
	Off      bool     // leave out the page's style elements
	Supplied []*Sheet // the linked ones that the caller has
}

func (o Options) equal(other Options) bool {
	return o.Plain == other.Plain && o.Sheets.Off == other.Sheets.Off && slices.Equal(o.Sheets.Supplied, other.Sheets.Supplied)
}

// Sheet is a parsed style sheet.
type Sheet struct{ name string }

// A block holds what some declarations say.
type block struct{ normal, important values }

func (b *block) level(important bool) *values {
	if important {
		return &b.important
	}
	return &b.normal
}
