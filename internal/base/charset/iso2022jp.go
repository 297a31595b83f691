package charset

import "unicode/utf8"

const (
	escape   = 0x1B
	shiftOut = 0x0E
	shiftIn  = 0x0F
)

// characterSet is what an escape sequence of ISO-2022-JP selects.
type characterSet uint8

const (
	setASCII characterSet = iota
	setRoman
	setKatakana
	setJIS0208
)

const escapeSize = 3

var escapes = [...]string{setASCII: "\x1B(B", setRoman: "\x1B(J", setKatakana: "\x1B(I", setJIS0208: "\x1B$B"}

type shiftState struct {
	set         characterSet
	afterEscape bool // two escape sequences in a row are an error
	unclaimed   int  // size of an escape sequence that counts as part of the next character
}

// https://encoding.spec.whatwg.org/#iso-2022-jp-decoder
func (d *Decoder) nextISO2022JP(src []byte, atEOF bool) (c char, size int) {
	if src[0] == escape {
		return d.shift.nextEscape(src, atEOF)
	}
	d.shift.afterEscape = false
	switch set, b := d.shift.set, src[0]; {
	case set == setKatakana && 0x21 <= b && b <= 0x5F:
		return charOf(0xFF61 - 0x21 + rune(b)), 1
	case set == setRoman && b == '\\':
		return charOf('¥'), 1
	case set == setRoman && b == '~':
		return charOf('‾'), 1
	case set <= setRoman && isUnshifted(b):
		return char(b), 1
	case set != setJIS0208 || !isGraphic(b):
		return malformed, 1
	case len(src) < 2 && !atEOF:
		return 0, 0
	case len(src) < 2 || src[1] == escape:
		return malformed, 1
	}
	if c = d.loadTable().jis0208(src[0], src[1]); c == 0 {
		c = malformed
	}
	return c, 2
}

func (s *shiftState) nextEscape(src []byte, atEOF bool) (c char, size int) {
	if !atEOF && (len(src) == 1 || len(src) == 2 && (src[1] == '$' || src[1] == '(')) {
		return 0, 0
	}
	switch string(src[:min(len(src), escapeSize)]) {
	case escapes[setASCII]:
		s.set = setASCII
	case escapes[setRoman]:
		s.set = setRoman
	case escapes[setKatakana]:
		s.set = setKatakana
	case escapes[setJIS0208], "\x1B$@":
		s.set = setJIS0208
	default:
		s.afterEscape = false
		return malformed, 1
	}
	if s.afterEscape {
		return malformed, escapeSize
	}
	s.afterEscape = true
	return noOutput, escapeSize
}

// passEscape accounts for an escape sequence. One that opens Japanese text
// counts as part of its first character and one that closes it as part of its
// last, so the span of a text holds both and that of a tag neither.
func (d *Decoder) passEscape(size int) {
	if d.shift.set <= setRoman {
		d.skip(size)
		return
	}
	d.read += int64(size)
	d.shift.unclaimed = size
}

// claimEscape accounts for an escape sequence that no character follows.
func (d *Decoder) claimEscape() {
	if size := d.shift.unclaimed; size > 0 {
		d.read -= int64(size)
		d.shift.unclaimed = 0
		d.skip(size)
	}
}

func (d *Decoder) appendISO2022JP(dst, src []byte) (text []byte, n int) {
	switch {
	case d.shift.afterEscape:
	case d.shift.set == setASCII:
		n = unshiftedPrefix(src)
		dst = append(dst, src[:n]...)
	case d.shift.set == setJIS0208:
		for t := d.loadTable(); n+1 < len(src); n += 2 {
			c := t.jis0208(src[n], src[n+1])
			if c == 0 {
				break
			}
			dst = c.appendTo(dst)
		}
	}
	return dst, n
}

// jis0208 looks up a pair in the table of EUC-JP, which has the high bits set.
func (t *table) jis0208(first, second byte) char {
	if !isGraphic(first) || !isGraphic(second) {
		return 0
	}
	return t.pairs[first&0x7F][second|0x80]
}

func isGraphic(b byte) bool { return 0x21 <= b && b <= 0x7E }

// isUnshifted reports whether b stands for itself in the ASCII state.
func isUnshifted(b byte) bool {
	return b < utf8.RuneSelf && b != escape && b != shiftOut && b != shiftIn
}

func unshiftedPrefix(src []byte) (n int) {
	for ; n+wordSize <= len(src); n += wordSize {
		word := loadWord(src[n : n+wordSize])
		if word&highBits|zeroBytes(word^escape*ones)|zeroBytes((word|ones)^shiftIn*ones) != 0 {
			break
		}
	}
	for n < len(src) && isUnshifted(src[n]) {
		n++
	}
	return n
}
