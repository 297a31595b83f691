package render

import (
	"slices"

	"github.com/namu-html/namu/internal/css/style"
)

// ErrStyleLimit tells that a page's style sheets are nested more than 32 deep,
// or take far more work than any real page's do. The text is all there, but
// some rules were not applied to it. The functions that write return it; the
// ones that return a string cannot. [NoStyleSheets] reads such a page exactly.
var ErrStyleLimit = style.ErrLimit

// StyleSheet supplies a linked style sheet, since namu fetches nothing. The
// name is its URL or file name. The sheet takes the place of the page's link to
// a file of that name. If there is none, it comes before the page's own sheets.
//
// The sheet is parsed here, once. Keep the option, and use it for any number of
// pages and goroutines.
func StyleSheet(name, css string) Option {
	sheet := style.NewSheet(name, css)
	return func(s *settings) { s.sheets.Supplied = append(slices.Clip(s.sheets.Supplied), sheet) }
}

// NoStyleSheets leaves out the page's style elements. Its style attributes
// still apply, and so do the sheets given with [StyleSheet].
func NoStyleSheets() Option { return func(s *settings) { s.sheets.Off = true } }
