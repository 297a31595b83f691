package cli

import (
	"unicode/utf8"

	"github.com/namu-html/namu"
)

// quoted writes s as a JSON string. Unlike encoding/json it leaves markup
// readable, streams a long string, and escapes every control character.
func (w *output) quoted(s string) {
	w.text(`"`)
	start := 0
	for i := 0; i < len(s); {
		if c := s[i]; c >= ' ' && c < 0x7f && c != '"' && c != '\\' {
			i++
			continue
		}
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
func (w *output) attrsField(element namu.Node) {
	w.text(`,"attrs":{`)
	comma := ""
	for name, value := range element.Attrs() {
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
