package charset

import (
	"bytes"
	"fmt"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// UnencodableError reports a character that an encoding lacks.
type UnencodableError struct {
	Encoding Encoding
	Rune     rune
}

func (e *UnencodableError) Error() string {
	return fmt.Sprintf("%s has no character %#U", e.Encoding, e.Rune)
}

// CanEncode reports whether e has bytes that decode to r.
func (e Encoding) CanEncode(r rune) bool {
	var buffer [longestSequence]byte
	_, _, ok := e.appendRune(buffer[:0], r)
	return ok
}

// AppendEncoded appends text in encoding e, without a byte order mark. Invalid
// UTF-8 counts as U+FFFD. If e lacks a character, it returns dst as it was and
// an *UnencodableError.
//
// ISO-2022-JP starts and ends in the ASCII state. Two escape sequences in a
// row are an error there, so one that ends dst gives way to one that starts text.
func (e Encoding) AppendEncoded(dst []byte, text string) ([]byte, error) {
	out, current := dst, setASCII
	for _, r := range text {
		var buffer [longestSequence]byte
		sequence, set, ok := e.appendRune(buffer[:0], r)
		if !ok {
			return dst, &UnencodableError{e, r}
		}
		if set != current {
			out, current = append(out, escapes[set]...), set
		}
		out = append(out, sequence...)
	}
	if current != setASCII {
		out = append(out, escapes[setASCII]...)
	}
	if added := out[len(dst):]; e == ISO2022JP && len(added) > 0 && added[0] == escape {
		out = append(bytes.TrimSuffix(out[:len(dst)], []byte(escapes[setASCII])), added...)
	}
	return out, nil
}

// appendRune appends the bytes for r. In ISO-2022-JP they need a character set.
func (e Encoding) appendRune(dst []byte, r rune) (out []byte, set characterSet, ok bool) {
	switch {
	case e == Replacement || !utf8.ValidRune(r):
		return dst, setASCII, false
	case e <= UTF8:
		return utf8.AppendRune(dst, r), setASCII, true
	case e == UTF16BE, e == UTF16LE:
		var units [2]uint16
		for _, unit := range utf16.AppendRune(units[:0], r) {
			if e == UTF16LE {
				unit = unit<<8 | unit>>8
			}
			dst = append(dst, byte(unit>>8), byte(unit))
		}
		return dst, setASCII, true
	case r < utf8.RuneSelf:
		return append(dst, byte(r)), setASCII, e != ISO2022JP || isUnshifted(byte(r))
	case e == ISO2022JP:
		return appendJIS(dst, r)
	}
	switch code := e.codes()[charOf(r)]; {
	case code > 0xFF:
		return append(dst, byte(code>>8), byte(code)), setASCII, true
	case code > 0:
		return append(dst, byte(code)), setASCII, true
	case e == GB18030:
		sequence, err := e.codec().NewEncoder().Bytes(utf8.AppendRune(nil, r))
		ok = err == nil && string(e.Decode(sequence)) == string(r)
		return append(dst, sequence...), setASCII, ok
	}
	return dst, setASCII, false
}

func appendJIS(dst []byte, r rune) (out []byte, set characterSet, ok bool) {
	switch code := EUCJP.codes()[charOf(r)]; {
	case r == '¥':
		return append(dst, '\\'), setRoman, true
	case r == '‾':
		return append(dst, '~'), setRoman, true
	case code>>8 == 0x8E:
		return append(dst, byte(code)&0x7F), setKatakana, true
	default:
		return append(dst, byte(code>>8)&0x7F, byte(code)&0x7F), setJIS0208, code != 0
	}
}

var inverses [Last + 1]struct {
	once  sync.Once
	codes map[char]uint16
}

// codes returns the inverse of a legacy encoding's table, which is built on
// first use. Being that, it cannot write what would read back differently.
func (e Encoding) codes() map[char]uint16 {
	slot := &inverses[e]
	slot.once.Do(func() { slot.codes = e.invertTable() })
	return slot.codes
}

func (e Encoding) invertTable() map[char]uint16 {
	t, codes := e.table(), map[char]uint16{}
	enter := func(c char, code uint16) {
		if earlier := codes[c]; c != 0 && (earlier == 0 || e.isPassedOver(earlier)) {
			codes[c] = code
		}
	}
	for first := uint16(0x80); first <= 0xFF; first++ {
		enter(t.singles[first], first)
		if e.isLead(byte(first)) {
			for second, c := range t.pairs[first&0x7F] {
				enter(c, first<<8|uint16(second))
			}
		}
	}
	return codes
}

// isPassedOver reports whether the standard's encoder prefers a later code for
// the same character. Otherwise it takes the first.
func (e Encoding) isPassedOver(code uint16) bool {
	switch e {
	case GB18030:
		return code == 0x80
	case ShiftJIS: // NEC's copies of IBM's additions
		return 0xED00 <= code && code < 0xF000
	case Big5: // Hong Kong's additions, four box-drawing characters and two numerals
		return code < 0xA100 || 0xA2A4 <= code && code <= 0xA2A7 || code == 0xA2CC || code == 0xA2CE
	}
	return false
}
