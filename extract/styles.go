package extract

import (
	"slices"

	"github.com/namu-html/namu/internal/css/style"
)

// StyleSheet supplies a linked style sheet, which then helps to decide what is
// hidden in cells, fields and main content. It is render.StyleSheet for this package.
func StyleSheet(name, css string) Option {
	sheet := style.NewSheet(name, css)
	return sheetOption(func(s *style.Sheets) { s.Supplied = append(slices.Clip(s.Supplied), sheet) })
}

// NoStyleSheets leaves out the page's style elements. Its style attributes still apply.
func NoStyleSheets() Option { return sheetOption(func(s *style.Sheets) { s.Off = true }) }

func sheetOption(change func(*style.Sheets)) Option {
	return func(r *reader) error {
		change(&r.sheets)
		if r.main != nil {
			r.main.Sheets = r.sheets
		}
		return nil
	}
}
