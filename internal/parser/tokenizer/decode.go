package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/entity"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

const replacement = "\uFFFD"

// decoding says how a run's source becomes its text. Line ends always become LF.
type decoding uint8

const (
	hasReferences decoding = 1 << iota
	inAttribute            // a reference without ";" stays as written before "=", a letter or a digit
	keepsNUL               // a NUL does not become U+FFFD
	allowsNUL              // a NUL is no parse error

	rawDecoding    decoding = 0
	dataDecoding            = hasReferences | keepsNUL
	rcdataDecoding          = hasReferences
	valueDecoding           = hasReferences | inAttribute
	cdataDecoding           = keepsNUL | allowsNUL
)

// decode returns the text of the source from start up to end. It copies only
// if something changes.
func (l *Lexer) decode(start, end int, how decoding) tree.Span {
	s := l.store
	source, extraStart, copied := s.Source[:end], len(s.Extra), start
	var buffer [2 * utf8.UTFMax]byte
	for from := start; from < end; {
		// Most runs lie within the window that has just been classified.
		base, stops := l.base, &l.window
		if from < base || end > base+len(l.view) {
			base, stops = from, &l.decodeWindow
			stops.Classify(source[base:min(end, base+simd.WindowSize)])
		}
		view := source[base:min(end, base+simd.WindowSize)]
		first := uint(from - base)
		from = base + len(view)
		for i := stops.Text.Next(first); i < uint(len(view)); i = stops.Text.Next(i + 1) {
			pos, text, size := base+int(i), buffer[:0], 0
			switch c := view[i]; {
			case c == '\r':
				size = 1
				if pos+1 == end || source[pos+1] != '\n' {
					text = append(text, '\n')
				} else if pos == start {
					// A leading CRLF loses its CR without a copy. Most text between tags
					// has no other line end.
					start, copied, size = pos+1, pos+1, 0
				}
			case c == '&' && how&hasReferences != 0:
				text, size = l.reference(text, source, pos, how)
			case c == 0:
				if how&allowsNUL == 0 {
					l.report(diag.UnexpectedNullCharacter, pos)
				}
				if how&keepsNUL == 0 {
					text, size = append(text, replacement...), 1
				}
			}
			if size > 0 && s.Reserve(pos-copied+len(text)) {
				s.Extra = append(s.Extra, source[copied:pos]...)
				for _, c := range text { //nolint:staticcheck // a call of memmove costs more than these few bytes
					s.Extra = append(s.Extra, c)
				}
				copied = pos + size
			}
		}
	}
	if copied == start {
		return span(start, end)
	}
	s.Add(source[copied:])
	return s.Since(extraStart)
}

// indexFrom returns the offset of the first c from start on, or len(s).
func indexFrom(s string, start int, c byte) int {
	if n := strings.IndexByte(s[start:], c); n >= 0 {
		return start + n
	}
	return len(s)
}

// reference appends to buffer the text of the character reference whose ampersand is at
// pos. size is the length of the reference in source. If that is 0, the ampersand stands
// for itself and text is to be ignored.
func (l *progress) reference(buffer []byte, source string, pos int, how decoding) (text []byte, size int) {
	if strings.HasPrefix(source[pos:], "&#") {
		r, size := l.numericReference(source, pos)
		return utf8.AppendRune(buffer, r), size
	}
	named, size := l.namedReference(source, pos, how)
	return append(buffer, named...), size
}

// https://html.spec.whatwg.org/#named-character-reference-state
func (l *progress) namedReference(source string, pos int, how decoding) (text string, size int) {
	text, size = entity.Match(source[pos+1:])
	end := pos + 1 + size
	switch {
	case size == 0:
		for l.log != nil && end < len(source) && ascii.IsAlphanumeric(source[end]) {
			end++
		}
		if end > pos+1 && end < len(source) && source[end] == ';' {
			l.report(diag.UnknownNamedCharacterReference, end)
		}
		return "", 0
	case source[end-1] == ';':
	case how&inAttribute != 0 && end < len(source) && (source[end] == '=' || ascii.IsAlphanumeric(source[end])):
		return "", 0
	default:
		l.report(diag.MissingSemicolonAfterCharacterReference, end)
	}
	return text, end - pos
}

// https://html.spec.whatwg.org/#numeric-character-reference-state
func (l *progress) numericReference(source string, pos int) (r rune, size int) {
	digits, base := pos+len("&#"), rune(10)
	if digits < len(source) && ascii.ToLower(source[digits]) == 'x' {
		digits, base = digits+1, 16
	}
	end, number := digits, rune(0)
	for ; end < len(source) && digitValue(source[end]) < base; end++ {
		number = min(number*base+digitValue(source[end]), unicode.MaxRune+1)
	}
	switch {
	case end == digits:
		l.report(diag.AbsenceOfDigitsInNumericCharacterReference, end)
		return 0, 0
	case end < len(source) && source[end] == ';':
		end++
	default:
		l.report(diag.MissingSemicolonAfterCharacterReference, end)
	}
	switch {
	case number == 0:
		l.report(diag.NullCharacterReference, end)
	case number > unicode.MaxRune:
		l.report(diag.CharacterReferenceOutsideUnicodeRange, end)
	case utf16.IsSurrogate(number):
		l.report(diag.SurrogateCharacterReference, end)
	case isNoncharacter(number):
		l.report(diag.NoncharacterCharacterReference, end)
	case number == '\r' || isControl(number):
		l.report(diag.ControlCharacterReference, end)
	}
	return entity.Numbered(number), end - pos
}

// digitValue returns 10 for "a" and so on, and 16 or more for what is no hex digit.
func digitValue(c byte) rune {
	switch {
	case ascii.IsDigit(c):
		return rune(c - '0')
	case ascii.IsAlpha(c):
		return rune(ascii.ToLower(c)-'a') + 10
	}
	return 16
}

// SourceSize returns how much of raw, the source of a text token, decodes to
// the first n bytes of its text.
func SourceSize(raw string, n int) int {
	var silent progress
	pos := 0
	for n > 0 && pos < len(raw) {
		made, size := 1, 1
		if strings.HasPrefix(raw[pos:], "\r\n") {
			size = 2
		} else if raw[pos] == '&' {
			var buffer [2 * utf8.UTFMax]byte
			if text, taken := silent.reference(buffer[:0], raw, pos, dataDecoding); taken > 0 {
				made, size = len(text), taken
			}
		}
		n, pos = n-made, pos+size
	}
	return pos
}
