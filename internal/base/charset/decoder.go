package charset

import (
	"slices"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

const longestSequence = 4

// Decoder converts a stream in one encoding to UTF-8. It gives a byte order
// mark no special meaning. Its offsets count from the first byte it was given
// and the first byte it gave.
type Decoder struct {
	encoding Encoding
	table    *table      // set when first needed
	source   *charSource // likewise, for sequences longer than the table's
	offsets  *OffsetMap

	read, written int64
	invalidAt     int64
	invalid       bool

	held     [2 * longestSequence]byte // a cut-off sequence, and room to complete it
	heldSize int

	shift shiftState // of ISO-2022-JP
}

// NewDecoder returns a decoder for e. None decodes as UTF-8.
func (e Encoding) NewDecoder() *Decoder { return &Decoder{encoding: max(e, UTF8)} }

// Switch goes on in another encoding. Offsets keep counting, and earlier errors are forgotten.
func (d *Decoder) Switch(e Encoding) {
	d.claimEscape()
	d.encoding, d.table, d.source, d.shift, d.invalid = e, nil, nil, shiftState{}, false
}

// Decode returns a whole input as UTF-8, with U+FFFD for each error.
func (e Encoding) Decode(src []byte) []byte { return e.NewDecoder().Append(nil, src, true) }

// ToValidUTF8 returns text as a parser reads it. Unlike strings.ToValidUTF8 it
// gives one U+FFFD for each error, not for each run of them.
func ToValidUTF8(text string) string {
	if isShortASCII(text) || simd.ValidUTF8(text) {
		return text
	}
	return unsafeview.String(UTF8.Decode(unsafeview.Bytes(text)))
}

// isShortASCII looks at text for which a call of a kernel would cost more than it saves.
func isShortASCII(text string) bool {
	n := uint(len(text))
	if n < wordSize {
		var all byte
		for i := range n {
			all |= text[i]
		}
		return all < utf8.RuneSelf
	}
	// The words overlap, which spares a loop.
	return n <= 3*wordSize && (unsafeview.Word(text, 0)|unsafeview.Word(text, n/2-wordSize/2)|unsafeview.Word(text, n-wordSize))&highBits == 0
}

// Invalid returns the offset of the first input that was not valid in the encoding.
func (d *Decoder) Invalid() (offset int64, found bool) { return d.invalidAt, d.invalid }

// Track empties m and records in it how offsets move from now on.
func (d *Decoder) Track(m *OffsetMap) {
	m.reset(position{decoded: d.written, original: d.read - int64(d.shift.unclaimed)})
	d.offsets = m
}

// Append decodes src and appends the text to dst, with U+FFFD for each error.
// A sequence that src cuts off waits for the next call, or is an error if
// atEOF is set. The spare capacity of dst may be overwritten.
func (d *Decoder) Append(dst, src []byte, atEOF bool) []byte {
	dst, src = d.appendHeld(dst, src, atEOF)
	if d.encoding == UTF8 {
		if whole := src[:UncutSize(src)]; simd.ValidUTF8(unsafeview.String(whole)) {
			dst, src = append(dst, whole...), src[len(whole):]
			d.read += int64(len(whole))
			d.written += int64(len(whole))
		}
	}
	dst = d.makeRoom(dst, len(src))
	for len(src) > 0 {
		var n int
		dst, n = d.appendRun(dst, src)
		if src = src[n:]; len(src) == 0 {
			break
		}
		if dst, n = d.appendOne(dst, src, atEOF); n == 0 {
			d.heldSize = copy(d.held[:], src)
			break
		}
		src = src[n:]
	}
	if atEOF {
		d.claimEscape()
	}
	return dst
}

// makeRoom grows dst once, to what a page of that size usually needs.
func (d *Decoder) makeRoom(dst []byte, inputSize int) []byte {
	switch d.encoding {
	case Replacement:
		return dst
	case UTF16BE, UTF16LE:
		inputSize /= 2
	}
	if cap(dst)-len(dst) >= inputSize {
		return dst
	}
	return slices.Grow(dst, inputSize+inputSize/8)
}

// appendHeld decodes what the last call left, and returns the rest of src.
func (d *Decoder) appendHeld(dst, src []byte, atEOF bool) (text, rest []byte) {
	for d.heldSize > 0 {
		joined := d.held[:d.heldSize+copy(d.held[d.heldSize:], src)]
		var n int
		switch dst, n = d.appendOne(dst, joined, atEOF); {
		case n == 0:
			d.heldSize = len(joined)
			return dst, nil
		case n < d.heldSize:
			d.heldSize = copy(d.held[:], d.held[n:d.heldSize])
		default:
			src, d.heldSize = src[n-d.heldSize:], 0
		}
	}
	return dst, src
}

// appendOne decodes the first sequence of src and returns its size, which is 0
// if more input is needed.
func (d *Decoder) appendOne(dst, src []byte, atEOF bool) (text []byte, n int) {
	c, n := d.next(src, atEOF)
	switch {
	case n == 0:
		return dst, 0
	case c == noOutput:
		d.passEscape(n)
		return dst, n
	case c == malformed:
		c = replacementChar
		if !d.invalid {
			d.invalid, d.invalidAt = true, d.read
		}
	}
	if d.offsets != nil {
		d.offsets.add(d.written, d.shift.unclaimed+n, c.size(), 1)
	}
	d.shift.unclaimed = 0
	d.read += int64(n)
	d.written += int64(c.size())
	return c.appendTo(dst), n
}

// appendRun decodes the ordinary characters that src starts with, in bulk, and
// returns their size. It may stop anywhere: appendOne can decode everything.
func (d *Decoder) appendRun(dst, src []byte) (text []byte, n int) {
	asciiSize, otherSize := 1, 2
	switch e := d.encoding; {
	case e == UTF8:
		n = validPrefix(src)
		text = append(dst, src[:n]...)
	case e == Replacement:
		if text = dst; d.invalid {
			n = len(src)
			d.skip(n)
		}
		return text, n
	case e == UTF16BE, e == UTF16LE:
		text, n = appendUTF16(dst, src, e == UTF16BE)
		asciiSize = 2
	case e == ISO2022JP:
		text, n = d.appendISO2022JP(dst, src)
	case d.table == nil: // An ASCII page never needs one.
		n = simd.ASCIIPrefix(unsafeview.String(src))
		text = append(dst, src[:n]...)
	case e.isDoubleByte():
		text, n = d.table.appendPairs(dst, src)
	default:
		text, n = d.table.appendSingles(dst, src)
		otherSize = 1
	}
	if d.offsets != nil && d.encoding != UTF8 {
		d.offsets.addText(d.written, text[len(dst):], asciiSize, otherSize)
	}
	d.read += int64(n)
	d.written += int64(len(text) - len(dst))
	return text, n
}

// skip passes over input that counts as part of the last character.
func (d *Decoder) skip(n int) {
	d.read += int64(n)
	if d.offsets != nil {
		d.offsets.add(d.written, 1, 0, n)
	}
}

// UncutSize returns the size of src without a UTF-8 sequence that its end cuts off.
func UncutSize(src []byte) int {
	for i := len(src) - 1; i >= max(0, len(src)-3) && src[i] >= utf8.RuneSelf; i-- {
		if utf8.RuneStart(src[i]) && !utf8.FullRune(src[i:]) {
			return i
		}
	}
	return len(src)
}
