package charset

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
)

// next decodes the first sequence of src, which is not empty. The size is 0 if
// more input is needed.
func (d *Decoder) next(src []byte, atEOF bool) (c char, size int) {
	switch d.encoding {
	case UTF8:
		c, size = nextUTF8(src)
	case UTF16BE, UTF16LE:
		c, size = nextUTF16(src, d.encoding == UTF16BE)
	case Replacement:
		return malformed, 1
	case ISO2022JP:
		return d.nextISO2022JP(src, atEOF)
	default:
		c, size = d.nextLegacy(src)
	}
	if size == 0 && atEOF {
		return malformed, len(src)
	}
	return c, size
}

// https://encoding.spec.whatwg.org/#utf-8-decoder
func nextUTF8(src []byte) (c char, size int) {
	if !utf8.FullRune(src) {
		return 0, 0
	}
	r, size := utf8.DecodeRune(src)
	if r != utf8.RuneError || size > 1 {
		return charOf(r), size
	}
	// One error covers as many bytes as could have begun a character.
	for size < len(src) && !utf8.FullRune(src[:size+1]) {
		size++
	}
	return malformed, size
}

// https://encoding.spec.whatwg.org/#shared-utf-16-decoder
func nextUTF16(src []byte, bigEndian bool) (c char, size int) {
	if len(src) < 2 {
		return 0, 0
	}
	first := codeUnit(src, bigEndian)
	switch {
	case !utf16.IsSurrogate(first):
		return charOf(first), 2
	case first >= 0xDC00:
		return malformed, 2
	case len(src) < 4:
		return 0, 0
	}
	if r := utf16.DecodeRune(first, codeUnit(src[2:], bigEndian)); r != utf8.RuneError {
		return charOf(r), 4
	}
	return malformed, 2
}

func codeUnit(src []byte, bigEndian bool) rune {
	if bigEndian {
		return rune(src[0])<<8 | rune(src[1])
	}
	return rune(src[1])<<8 | rune(src[0])
}

// nextLegacy is the standard's single-byte, gb18030, Big5, EUC-JP, Shift_JIS
// and EUC-KR decoders, which differ in little but their tables.
func (d *Decoder) nextLegacy(src []byte) (c char, size int) {
	switch e, first := d.encoding, src[0]; {
	case first < utf8.RuneSelf:
		return char(first), 1
	case !e.isLead(first):
		return orMalformed(d.loadTable().singles[first], src[:1])
	case len(src) < 2:
		return 0, 0
	case (e == GBK || e == GB18030) && ascii.IsDigit(src[1]):
		return d.nextFourByte(src)
	case e == EUCJP && first == 0x8F && 0xA1 <= src[1] && src[1] <= 0xFE:
		if len(src) < 3 {
			return 0, 0
		}
		return orMalformed(d.longChar(src[:3]), src[:3])
	default:
		return orMalformed(d.loadTable().pairs[first&0x7F][src[1]], src[:2])
	}
}

// orMalformed turns a failed look-up into an error. An ASCII byte is never
// part of the error, or a stray byte could hide the "<" or quote after it.
func orMalformed(found char, sequence []byte) (c char, size int) {
	switch size = len(sequence); {
	case found != 0:
		return found, size
	case sequence[size-1] < utf8.RuneSelf:
		return malformed, size - 1
	}
	return malformed, size
}

// https://encoding.spec.whatwg.org/#gb18030-decoder
func (d *Decoder) nextFourByte(src []byte) (c char, size int) {
	switch {
	case len(src) > 2 && !GB18030.isLead(src[2]), len(src) > 3 && !ascii.IsDigit(src[3]):
		return malformed, 1
	case len(src) < 4:
		return 0, 0
	}
	switch string(src[:4]) {
	case "\x81\x35\xF4\x37": // It changed places with A8 BC in GB18030-2005.
		return charOf(0xE7C7), 4
	case "\x84\x31\xA4\x37": // No error, though it looks like one to longChar.
		return replacementChar, 4
	}
	if c = d.longChar(src[:4]); c == 0 {
		c = malformed
	}
	return c, 4
}

func (d *Decoder) loadTable() *table {
	if d.table == nil {
		d.table = d.encoding.table()
	}
	return d.table
}

// longChar looks up a sequence of three or four bytes, or returns 0.
func (d *Decoder) longChar(sequence []byte) char {
	if d.source == nil {
		d.source = newCharSource(d.encoding)
	}
	return d.source.char(sequence...)
}
