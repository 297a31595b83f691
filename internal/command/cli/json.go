package cli

import (
	"iter"
	"math/bits"
	"unicode/utf8"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// quoted writes s as a JSON string. Unlike encoding/json it leaves markup
// readable, streams a long string, and escapes every control character.
func (w *output) quoted(s string) {
	w.text(`"`)
	start := 0
	for i := skipPlain(s, 0); i < len(s); i = skipPlain(s, i) {
		r, size := utf8.DecodeRuneInString(s[i:])
		if r <= 0x9f || size == 1 {
			w.text(s[start:i])
			w.escape(r)
			start = i + size
		}
		i += size
	}
	w.text(s[start:], `"`)
}

// skipPlain returns the index of the first byte from i on that is a quote, a
// backslash, or not printable ASCII. It tests eight bytes at a time.
func skipPlain(s string, i int) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(s); i += 8 {
		// A borrow or carry can only mark bytes after one that is rightly marked.
		x := unsafeview.Word(s, uint(i))
		if marks := (x | (x + ones) | (x - ones*' ') | ((x ^ ones*'"') - ones) | ((x ^ ones*'\\') - ones)) & highBits; marks != 0 {
			return i + bits.TrailingZeros64(marks)/8
		}
	}
	for i < len(s) && s[i] >= ' ' && s[i] < 0x7f && s[i] != '"' && s[i] != '\\' {
		i++
	}
	return i
}

func (w *output) escape(r rune) {
	const hex = "0123456789abcdef"
	switch r {
	case '"':
		w.text(`\"`)
	case '\\':
		w.text(`\\`)
	case '\n':
		w.text(`\n`)
	case '\t':
		w.text(`\t`)
	case '\r':
		w.text(`\r`)
	case utf8.RuneError:
		w.text(`\ufffd`)
	default:
		w.text(`\u00`, hex[r>>4:][:1], hex[r&15:][:1])
	}
}

// field writes a string member of a JSON object that has a member already.
func (w *output) field(name, value string) {
	w.text(`,"`, name, `":`)
	w.quoted(value)
}

// numberField is field for a number.
func (w *output) numberField(name string, value int) {
	w.text(`,"`, name, `":`)
	w.number(value)
}

// attrsField is field for an element's attributes: an object, in source order.
func (w *output) attrsField(element namu.Node) { w.pairsField("attrs", element.Attrs()) }

// pairsField is field for an object of strings.
func (w *output) pairsField(member string, pairs iter.Seq2[string, string]) {
	w.text(`,"`, member, `":{`)
	comma := ""
	for name, value := range pairs {
		w.text(comma)
		w.quoted(name)
		w.text(":")
		w.quoted(value)
		comma = ","
	}
	w.text("}")
}

// startObject starts a JSON object with the page's name.
func (w *output) startObject(p *page) {
	w.key("{", fileField)
	w.quoted(p.Name)
}

// key writes the name of a JSON member, after a brace or a comma.
func (w *output) key(before, name string) {
	w.text(before)
	w.quoted(name)
	w.text(":")
}

// list writes a JSON array of strings.
func (w *output) list(values []string) { writeArray(w, values, w.quoted) }

func writeArray[T any](w *output, items []T, write func(T)) {
	w.text("[")
	for i, item := range items {
		if i > 0 {
			w.text(",")
		}
		write(item)
	}
	w.text("]")
}

// spanFields writes the members start and end, in bytes, and the start's line and column.
func (w *output) spanFields(span namu.Span) {
	w.numberField("start", span.Start.Offset)
	w.numberField("end", span.End.Offset)
	w.numberField("line", span.Start.Line)
	w.numberField("column", span.Start.Column)
}
