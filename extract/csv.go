package extract

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CSVWriter writes rows of a page's text as CSV that is safe to open in a
// spreadsheet. A value that would run as a formula gets an apostrophe in front.
// Numbers such as -3.5 or +1,200% stay as they are.
//
// Unlike package csv it also quotes values with a semicolon or a tab, at which
// spreadsheets may split too, and a row's only value if that is empty.
type CSVWriter struct {
	// KeepFormulas leaves out the apostrophes, for a reader that is no spreadsheet.
	KeepFormulas bool

	w   io.Writer
	buf []byte
}

// NewCSVWriter returns a writer to w.
func NewCSVWriter(w io.Writer) *CSVWriter { return &CSVWriter{w: w} }

// Write writes rows, each ending in a newline. There is nothing to flush.
func (c *CSVWriter) Write(rows ...[]string) error {
	const flushSize = 32 << 10
	for y, row := range rows {
		for x, value := range row {
			if x > 0 {
				c.buf = append(c.buf, ',')
			}
			c.appendValue(value, len(row) == 1)
		}
		if c.buf = append(c.buf, '\n'); len(c.buf) >= flushSize || y == len(rows)-1 {
			_, err := c.w.Write(c.buf)
			if c.buf = c.buf[:0]; err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *CSVWriter) appendValue(value string, alone bool) {
	if !c.KeepFormulas && isFormula(value) {
		value = "'" + value
	}
	if needsQuotes(value) || alone && value == "" {
		c.buf = append(append(append(c.buf, '"'), strings.ReplaceAll(value, `"`, `""`)...), '"')
	} else {
		c.buf = append(c.buf, value...)
	}
}

func needsQuotes(value string) bool {
	for i := range len(value) {
		if c := value[i]; c < ' ' || c == ',' || c == ';' || c == '"' {
			return true
		}
	}
	return false
}

func isFormula(value string) bool {
	value = strings.TrimLeftFunc(value, isInvisible)
	switch first, size := utf8.DecodeRuneInString(value); first {
	case '=', '@', '＝', '＠':
		return true
	case '+', '-', '＋', '－':
		return !isAmount(value[size:])
	}
	return false
}

func isInvisible(r rune) bool {
	return r <= ' ' || r > '~' && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

// isAmount reports whether s is a number without a sign. So is "": a lone dash
// is a common way to say "none".
func isAmount(s string) bool {
	s = strings.TrimSuffix(strings.TrimLeft(s, "$€£¥₩"), "%")
	if i := strings.IndexAny(s, "eE"); i > 0 {
		exponent := strings.TrimLeft(s[i+1:], "+-")
		if s = s[:i]; exponent == "" || strings.Trim(exponent, "0123456789") != "" {
			return false
		}
	}
	return strings.Trim(s, "0123456789.,") == ""
}
