package serialize

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/tree"
)

// escapeSet says which characters become references, besides & < > and U+00A0.
type escapeSet uint8

const (
	quote escapeSet = 1 << iota
	carriageReturn

	inText  escapeSet = 0
	inValue           = quote
)

// Text writes text as it must stand in parent.
func (p *Printer) Text(text string, parent tree.ID) {
	if p.writesRaw(parent) {
		p.Raw(text)
	} else {
		p.escape(text, p.text)
	}
}

// Value writes an attribute's value as it must stand between double quotes.
func (p *Printer) Value(value string) { p.escape(value, p.value) }

func (p *Printer) writesRaw(parent tree.ID) bool {
	if !p.t.IsRawText(parent) || p.standsIn(parent) {
		return false
	}
	// Scripting is never enabled in a template's contents, though it was for their parser.
	return p.t.Node(parent).Name() != name.Noscript || p.options&Faithful != 0 || !p.inTemplate(parent)
}

// inTemplate reports whether a node lies in a template's contents. It keeps the
// answer for each ancestor, so that all calls together take linear time.
func (p *Printer) inTemplate(id tree.ID) bool {
	t := p.t
	top := id
	inside, known := p.templated[top]
	for ; !known && top != 0; top = t.Above(top) {
		if inside, known = p.templated[top]; !known && t.Node(top).Kind() == tree.Fragment && t.Host(top) != 0 {
			inside, known = true, true
		}
	}
	if p.templated == nil {
		p.templated = map[tree.ID]bool{}
	}
	for ; id != top; id = t.Above(id) {
		p.templated[id] = inside
	}
	return inside
}

// https://html.spec.whatwg.org/#escapingString
func (p *Printer) escape(s string, set escapeSet) {
	for {
		i := simd.IndexEscape(s)
		if p.asciiOnly {
			p.numeric(s[:i])
		} else {
			p.Raw(s[:i])
		}
		if s = s[i:]; s == "" {
			return
		}
		written, size := s[:1], 1
		switch c := s[0]; {
		case c == '&':
			written = "&amp;"
		case c == '<':
			written = "&lt;"
		case c == '>':
			written = "&gt;"
		case c == '"' && set&quote != 0:
			written = "&quot;"
		case c == '\r' && set&carriageReturn != 0:
			written = "&#13;"
		case strings.HasPrefix(s, "\u00A0"):
			written, size = "&nbsp;", 2
		case c >= utf8.RuneSelf:
			written, size = s[:2], 2
		}
		if p.asciiOnly {
			p.numeric(written)
		} else {
			p.Raw(written)
		}
		s = s[size:]
	}
}

// numeric writes s with a reference for each character outside ASCII.
func (p *Printer) numeric(s string) {
	for {
		i := simd.ASCIIPrefix(s)
		if p.Raw(s[:i]); i == len(s) {
			return
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		p.Raw("&#" + strconv.Itoa(int(r)) + ";")
		s = s[i+size:]
	}
}
