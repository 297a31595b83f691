package lossless

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/entity"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// output joins bytes of the input with new text in the input's encoding and
// with its line ends. It keeps the first error.
type output struct {
	m        *diag.Map
	encoding charset.Encoding
	newline  string // "" until it is needed
	// asciiOnly is for a file in which other bytes would be a guess for its readers.
	asciiOnly     bool
	wroteNonASCII bool

	bytes   []byte
	pending diag.Range // source that is yet to be copied
	err     error
}

func newOutput(origin *tree.Origin) *output {
	raw := origin.Map.Raw
	return &output{
		m: origin.Map, encoding: origin.Encoding, asciiOnly: !origin.Declared && simd.IsASCII(raw),
		bytes: make([]byte, 0, len(raw)+len(raw)/8+64),
	}
}

func (o *output) start() {
	o.bytes, o.pending = append(o.bytes[:0], o.m.Raw[:o.m.BOM]...), diag.Range{}
}

// readsAlikeIn reports whether the output is the same text in another encoding.
func (o *output) readsAlikeIn(other charset.Encoding) bool {
	return simd.IsASCII(unsafeview.String(o.bytes)) && o.encoding.KeepsASCII(o.bytes) && other.KeepsASCII(o.bytes)
}

func (o *output) copy(source diag.Range) {
	if source.Start == o.pending.End {
		o.pending.End = source.End
	} else if source.Start < source.End {
		o.flush()
		o.pending = source
	}
}

// flush writes what is pending.
func (o *output) flush() {
	if o.pending.Start == o.pending.End {
		return
	}
	raw := o.m.Raw[o.rawOffset(o.pending.Start):o.rawOffset(o.pending.End)]
	if o.encoding == charset.ISO2022JP && strings.HasPrefix(raw, "\x1B") {
		// Two escape sequences in a row are an error.
		o.bytes = bytes.TrimSuffix(bytes.TrimSuffix(o.bytes, []byte("\x1B(B")), []byte("\x1B(J"))
	}
	o.bytes, o.pending.Start = append(o.bytes, raw...), o.pending.End
}

func (o *output) rawOffset(offset uint32) int {
	switch int(offset) {
	case 0:
		return o.m.BOM
	case len(o.m.Text):
		return len(o.m.Raw)
	}
	return o.m.RawOffset(int(offset))
}

// put writes text in a place where character references do not work.
func (o *output) put(text string) { o.spell(text, rawText) }

// spell writes source that reads as text.
func (o *output) spell(text string, how syntax) {
	start := 0
	for i, r := range text {
		var instead string
		switch {
		case r == '\n':
			instead = o.lineEnd()
		case r == 0 || r == '\r' || !o.canEncode(r):
			instead = o.reference(r, how)
		case how == rawText:
			continue
		case r == '&':
			instead = "&amp;"
		case r == '<':
			instead = "&lt;"
		case r == '>':
			instead = "&gt;"
		case r == '\u00A0':
			instead = "&nbsp;"
		case r == '"' && how == doubleQuoted:
			instead = "&quot;"
		case r == '\'' && how == singleQuoted:
			instead = "&#39;"
		default:
			continue
		}
		o.encode(text[start:i])
		o.encode(instead)
		start = i + utf8.RuneLen(r)
	}
	o.encode(text[start:])
}

func (o *output) canEncode(r rune) bool {
	if ' ' <= r && r < utf8.RuneSelf {
		return true
	}
	return (r < ' ' || !o.asciiOnly) && o.encoding.CanEncode(r)
}

func (o *output) reference(r rune, how syntax) string {
	switch {
	case how != rawText && r == '\u00A0':
		return "&nbsp;"
	case how != rawText && entity.Numbered(r) == r:
		return "&#" + strconv.Itoa(int(r)) + ";"
	case o.err != nil:
	case r == 0 || r == '\r':
		o.err = fmt.Errorf("%U, which HTML cannot hold there", r)
	case o.asciiOnly:
		o.err = fmt.Errorf("%#U; no character reference works for it there, and the file is ASCII without a declared encoding that fits", r)
	default:
		o.err = fmt.Errorf("%#U; no character reference works for it there, and %s lacks it", r, o.encoding)
	}
	return ""
}

func (o *output) encode(text string) {
	if text == "" || o.err != nil {
		return
	}
	o.flush()
	plain := simd.IsASCII(text)
	o.wroteNonASCII = o.wroteNonASCII || !plain
	if o.encoding == charset.UTF8 || plain && o.encoding.KeepsASCII(unsafeview.Bytes(text)) {
		o.bytes = append(o.bytes, text...)
	} else {
		o.bytes, o.err = o.encoding.AppendEncoded(o.bytes, text)
	}
}

// lineEnd returns the one that the input has most of.
func (o *output) lineEnd() string {
	if o.newline == "" {
		crlf := strings.Count(o.m.Text, "\r\n")
		cr, lf := strings.Count(o.m.Text, "\r")-crlf, strings.Count(o.m.Text, "\n")-crlf
		switch {
		case lf >= max(crlf, cr):
			o.newline = "\n"
		case crlf >= cr:
			o.newline = "\r\n"
		default:
			o.newline = "\r"
		}
	}
	return o.newline
}
