// Package patch writes changed tags and text between bytes that are copied from
// the input. What did not change keeps its spelling, and what is new is written
// in the input's encoding. It needs no tree, so it serves whole documents and
// streams alike.
//
// All ranges are offsets in the decoded text, as the tokenizer reports them.
package patch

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
)

// Output collects the bytes. Set Encoding, name the input with [Output.From] or
// [Output.FromPiece], write, and call [Output.Flush] before reading Bytes.
type Output struct {
	Encoding charset.Encoding
	// ASCIIOnly writes references for all other characters. It is for an input
	// whose readers would have to guess the encoding.
	ASCIIOnly bool
	// XML writes only references that XML knows too.
	XML bool
	// Newline is how a new line break is written. If it is "", it becomes the
	// one that the input has most of.
	Newline string

	Bytes         []byte
	WroteNonASCII bool
	// Err is the first character that could not be written, worded to follow "holds".
	Err error

	input   *diag.Map
	base    uint32     // the offset of input.Text
	pending diag.Range // yet to be copied
}

// From makes a whole document the input.
func (o *Output) From(m *diag.Map) {
	o.input, o.base, o.pending = m, 0, diag.Range{}
}

// FromPiece makes a token of a stream the input: raw is its bytes, and text is
// what they decode to, which starts at an offset. Piece is scratch memory.
func (o *Output) FromPiece(piece *diag.Map, raw, text string, offset uint32) {
	piece.Raw, piece.Text, piece.Plain = raw, text, len(text)
	if raw != text {
		piece.Plain, piece.Offsets = 0, charset.OffsetMap{}
		decoder := o.Encoding.NewDecoder()
		decoder.Track(&piece.Offsets)
		decoder.Append(nil, unsafeview.Bytes(raw), true)
	}
	o.input, o.base, o.pending = piece, offset, diag.Range{}
}

func (o *Output) source(start, end uint32) string { return o.input.Text[start-o.base : end-o.base] }

// Copy writes a part of the input as it is.
func (o *Output) Copy(start, end uint32) {
	if start == o.pending.End {
		o.pending.End = end
	} else if start < end {
		o.Flush()
		o.pending = diag.Range{Start: start, End: end}
	}
}

// Flush completes Bytes. Until then, copies of adjacent ranges are held back to be made at once.
func (o *Output) Flush() {
	if o.pending.Start == o.pending.End {
		return
	}
	raw := o.input.Raw[o.rawOffset(o.pending.Start):o.rawOffset(o.pending.End)]
	if o.Encoding == charset.ISO2022JP && strings.HasPrefix(raw, "\x1B") {
		// Two escape sequences in a row are an error.
		o.Bytes = bytes.TrimSuffix(bytes.TrimSuffix(o.Bytes, []byte("\x1B(B")), []byte("\x1B(J"))
	}
	o.Bytes, o.pending.Start = append(o.Bytes, raw...), o.pending.End
}

func (o *Output) rawOffset(offset uint32) int {
	switch m, at := o.input, int(offset-o.base); at {
	case 0:
		return m.BOM
	case len(m.Text):
		return len(m.Raw)
	default:
		return m.RawOffset(at)
	}
}

// Put writes markup, or text for a place where character references do not work.
func (o *Output) Put(markup string) { o.Spell(markup, RawText) }

// Spell writes source that reads as text in a place of this syntax.
func (o *Output) Spell(text string, syntax Syntax) {
	start := 0
	for i, r := range text {
		var instead string
		switch {
		case r < utf8.RuneSelf && isPlain[r]:
			continue
		case r == '\n':
			instead = o.lineEnd()
		case r == 0 || r == '\r' || !o.canEncode(r):
			instead = o.reference(r, syntax)
		case syntax == RawText:
			continue
		case r == '&':
			instead = "&amp;"
		case r == '<':
			instead = "&lt;"
		case r == '>':
			instead = "&gt;"
		case r == '\u00A0':
			instead = o.reference(r, syntax)
		case r == '"' && syntax == DoubleQuoted:
			instead = "&quot;"
		case r == '\'' && syntax == SingleQuoted:
			instead = "&#39;"
		default:
			continue
		}
		o.encode(text[start:i])
		o.encode(instead)
		_, size := utf8.DecodeRuneInString(text[i:])
		start = i + size
	}
	o.encode(text[start:])
}

// isPlain is true of the characters that are written as they are everywhere.
var isPlain = func() (plain [utf8.RuneSelf]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		plain[c] = !strings.ContainsRune(`&<>"'`, c)
	}
	return plain
}()

func (o *Output) canEncode(r rune) bool {
	if ' ' <= r && r < utf8.RuneSelf {
		return true
	}
	return (r < ' ' || !o.ASCIIOnly) && o.Encoding.CanEncode(r)
}

// reference returns a character reference for r, or sets Err.
func (o *Output) reference(r rune, syntax Syntax) string {
	switch {
	case syntax != RawText && r == '\u00A0' && !o.XML:
		return "&nbsp;"
	case syntax != RawText && entity.Numbered(r) == r:
		return "&#" + strconv.Itoa(int(r)) + ";"
	case o.Err != nil:
	case r == 0 || r == '\r':
		o.Err = fmt.Errorf("%U, which HTML cannot hold there", r)
	case o.ASCIIOnly:
		o.Err = fmt.Errorf("%#U; no character reference works for it there, and the file is ASCII without a declared encoding that fits", r)
	default:
		o.Err = fmt.Errorf("%#U; no character reference works for it there, and %s lacks it", r, o.Encoding)
	}
	return ""
}

func (o *Output) encode(text string) {
	if text == "" || o.Err != nil {
		return
	}
	o.Flush()
	plain := simd.IsASCII(text)
	o.WroteNonASCII = o.WroteNonASCII || !plain
	if o.Encoding == charset.UTF8 || plain && o.Encoding.KeepsASCII(unsafeview.Bytes(text)) {
		o.Bytes = append(o.Bytes, text...)
	} else {
		o.Bytes, o.Err = o.Encoding.AppendEncoded(o.Bytes, text)
	}
}

func (o *Output) lineEnd() string {
	if o.Newline == "" {
		text := ""
		if o.input != nil {
			text = o.input.Text
		}
		crlf := strings.Count(text, "\r\n")
		cr, lf := strings.Count(text, "\r")-crlf, strings.Count(text, "\n")-crlf
		switch {
		case lf >= max(crlf, cr):
			o.Newline = "\n"
		case crlf >= cr:
			o.Newline = "\r\n"
		default:
			o.Newline = "\r"
		}
	}
	return o.Newline
}
