package charset

import (
	"slices"
	"unicode/utf8"
)

// WebEncoder is the Encoding Standard's encoder for a legacy encoding, with which a
// browser writes a URL's query. Unlike AppendEncoded it writes some characters as
// others, such as ¥ as \ in Shift_JIS, and refuses some that the decoder knows.
//
// https://encoding.spec.whatwg.org/#encode-or-fail
type WebEncoder struct {
	Encoding Encoding
	set      characterSet // of ISO-2022-JP
}

// Append appends the bytes for r. If there are none, lacking is the character to report,
// and else 0. Even then, ISO-2022-JP may have appended an escape sequence.
func (w *WebEncoder) Append(dst []byte, r rune) (out []byte, lacking rune) {
	e := w.Encoding
	if e == ISO2022JP {
		return w.appendShifted(dst, r)
	}
	if e == GBK && r == '€' {
		return append(dst, 0x80), 0
	}
	out, _, ok := e.appendRune(dst, e.substitute(r))
	switch {
	case e == GB18030 && r == 0xE7C7: // the one exception to the order of the four-byte codes
		return append(dst, 0x81, 0x35, 0xF4, 0x37), 0
	case !ok,
		e == ShiftJIS && 0xE000 <= r && r <= 0xF8FF,             // user-defined
		e == Big5 && r >= utf8.RuneSelf && out[len(dst)] < 0xA1: // Hong Kong's additions
		return dst, r
	}
	return out, 0
}

// End appends what ends the text.
func (w *WebEncoder) End(dst []byte) []byte { return w.shift(dst, setASCII) }

func (w *WebEncoder) shift(dst []byte, set characterSet) []byte {
	if set == w.set {
		return dst
	}
	w.set = set
	return append(dst, escapes[set]...)
}

func (w *WebEncoder) appendShifted(dst []byte, r rune) (out []byte, lacking rune) {
	var buffer [longestSequence]byte
	sequence, set, ok := ISO2022JP.appendRune(buffer[:0], ISO2022JP.substitute(r))
	if !ok {
		if w.set != setRoman {
			dst = w.shift(dst, setASCII)
		}
		if r < utf8.RuneSelf { // it would be read as a shift
			return dst, utf8.RuneError
		}
		return dst, r
	}
	if set == setASCII && w.set == setRoman && r != '\\' && r != '~' {
		set = setRoman
	}
	return append(w.shift(dst, set), sequence...), 0
}

// substitute returns the character whose bytes are written for r.
func (e Encoding) substitute(r rune) rune {
	const firstHalfWidth, lastHalfWidth = 0xFF61, 0xFF9F
	switch japanese := e == ShiftJIS || e == EUCJP; {
	case (japanese || e == ISO2022JP) && r == '−':
		return '－'
	case japanese && r == '¥':
		return '\\'
	case japanese && r == '‾':
		return '~'
	case e == ISO2022JP && firstHalfWidth <= r && r <= lastHalfWidth:
		return fullWidthKatakana[r-firstHalfWidth]
	case e == GBK || e == GB18030:
		if i, ok := slices.BinarySearch(formerlyPrivate[:], r); ok {
			return nowAssigned[i]
		}
	}
	return r
}

var fullWidthKatakana = []rune("。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜")

// GB18030-2022 gave the codes of these private-use characters to others.
var (
	formerlyPrivate = [...]rune{
		0xE78D, 0xE78E, 0xE78F, 0xE790, 0xE791, 0xE792, 0xE793, 0xE794, 0xE795, 0xE796,
		0xE81E, 0xE826, 0xE82B, 0xE82C, 0xE832, 0xE843, 0xE854, 0xE864,
	}
	nowAssigned = [...]rune{
		0xFE10, 0xFE12, 0xFE11, 0xFE13, 0xFE14, 0xFE15, 0xFE16, 0xFE17, 0xFE18, 0xFE19,
		0x9FB4, 0x9FB5, 0x9FB6, 0x9FB7, 0x9FB8, 0x9FB9, 0x9FBA, 0x9FBB,
	}
)
