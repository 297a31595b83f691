package tokenizer

import (
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/diag"
)

// checkCharacters reports the control characters and noncharacters in the part of the
// source that is new since the last call.
//
// https://html.spec.whatwg.org/#preprocessing-the-input-stream
func (l *Lexer) checkCharacters() {
	source := l.store.Source
	l.checked += simd.IndexSuspect(source[l.checked:])
	for l.checked < len(source) {
		r, size := utf8.DecodeRuneInString(source[l.checked:])
		if isControl(r) {
			l.report(diag.ControlCharacterInInputStream, l.checked)
		} else if isNoncharacter(r) {
			l.report(diag.NoncharacterInInputStream, l.checked)
		}
		l.checked += size + simd.IndexSuspect(source[l.checked+size:])
	}
}

// isControl reports whether r is a control character other than NUL and whitespace.
func isControl(r rune) bool {
	return 0 < r && r < ' ' && !ascii.IsSpace(byte(r)) || 0x7F <= r && r <= 0x9F
}

func isNoncharacter(r rune) bool { return 0xFDD0 <= r && r <= 0xFDEF || r&0xFFFE == 0xFFFE }
