package cli

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// quoted writes s as a JSON string. Unlike encoding/json it streams a long string,
// and escapes every control character. With encoding/json, tokens and tree take
// over half as long again.
func (w *output) quoted(s string) { w.keep(w.appendQuoted(w.borrow(), s)) }

// appendQuoted is quoted for a buffer from [output.borrow].
func (w *output) appendQuoted(b []byte, s string) []byte {
	const longestPiece = chunkSize / 8
	b = append(b, '"')
	for len(s) > longestPiece {
		piece := cutText(s, longestPiece)
		w.keep(appendEscaped(b, piece))
		b, s = w.buf, s[len(piece):]
	}
	b = append(appendEscaped(b, s), '"')
	if len(b) >= chunkSize {
		w.keep(b)
		return w.buf
	}
	return b
}

// escapes has what stands in a JSON string for each character below U+00A0 that
// cannot stand for itself.
var escapes = func() (table [0xa0]string) {
	const hex = "0123456789abcdef"
	for c := range table {
		if c < ' ' || c > '~' {
			table[c] = `\u00` + hex[c>>4:][:1] + hex[c&15:][:1]
		}
	}
	table['"'], table['\\'], table['\n'], table['\t'], table['\r'] = `\"`, `\\`, `\n`, `\t`, `\r`
	return table
}()

func appendEscaped(b []byte, s string) []byte {
	for i := 0; i < len(s); {
		if i+8 <= len(s) {
			// Eight bytes are copied, and then those from the first special one on are taken back.
			word := unsafeview.Word(s, uint(i))
			b = binary.LittleEndian.AppendUint64(b, word)
			special := specialBytes(word)
			if special == 0 {
				i += 8
				continue
			}
			plain := bits.TrailingZeros64(special) / 8
			b, i = b[:len(b)-8+plain], i+plain
		}
		if c := s[i]; c < utf8.RuneSelf {
			switch escape := escapes[c]; len(escape) {
			case 0:
				b = append(b, c)
			case 2:
				b = append(b, '\\', escape[1])
			default:
				b = append(b, escape...)
			}
			i++
			continue
		}
		start := i
		for i < len(s) && s[i] >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(s[i:])
			if size == 1 {
				b, start = append(append(b, s[start:i]...), `\ufffd`...), i+size
			} else if int(r) < len(escapes) {
				b, start = append(append(b, s[start:i]...), escapes[r]...), i+size
			}
			i += size
		}
		b = append(b, s[start:i]...)
	}
	return b
}

// specialBytes sets the high bit of the first byte that is a quote, a backslash,
// or not printable ASCII. A borrow or carry can set those of later bytes too.
func specialBytes(x uint64) uint64 {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	return (x | (x + ones) | (x - ones*' ') | ((x ^ ones*'"') - ones) | ((x ^ ones*'\\') - ones)) & highBits
}

// field writes a string member of a JSON object that has a member already.
func (w *output) field(name, value string) {
	b := append(append(append(w.borrow(), `,"`...), name...), `":`...)
	w.keep(w.appendQuoted(b, value))
}

// numberField is field for a number.
func (w *output) numberField(name string, value int) {
	w.text(`,"`, name, `":`)
	w.number(value)
}

// attrsField is field for an element's attributes: an object, in source order.
func (w *output) attrsField(element namu.Node) {
	t, id := tree.Open(element)
	b := append(w.borrow(), `,"attrs":{`...)
	for i, attr := range t.AttrsOf(id) {
		b = w.appendMember(b, i, t.Names.String(attr.Name), t.Text(attr.Value))
	}
	w.keep(append(b, '}'))
}

// appendMember appends a string as an object's member with this index.
func (w *output) appendMember(b []byte, index int, name, value string) []byte {
	if index > 0 {
		b = append(b, ',')
	}
	return w.appendQuoted(append(w.appendQuoted(b, name), ':'), value)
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
	b := appendNumber(append(w.borrow(), `,"start":`...), span.Start.Offset)
	b = appendNumber(append(b, `,"end":`...), span.End.Offset)
	b = appendNumber(append(b, `,"line":`...), span.Start.Line)
	w.keep(appendNumber(append(b, `,"column":`...), span.Start.Column))
}
