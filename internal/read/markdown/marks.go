package markdown

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

// mark is a kind of inline markup that wraps content.
type mark uint8

const (
	link mark = iota + 1
	strong
	emphasis
	strikethrough
	subscript
	superscript
)

// spellings has each mark's delimiter, if Markdown has one, and its HTML element.
var spellings = [...]struct{ delimiter, element string }{
	strong:        {"**", "strong"},
	emphasis:      {"*", "em"},
	strikethrough: {"~~", "del"},
	subscript:     {"", "sub"},
	superscript:   {"", "sup"},
}

// marks is a stack in which no mark comes twice.
type marks struct {
	stack     [superscript]mark
	n         uint16
	link      tree.ID
	linkScope int32 // index in scopes
}

func (m *marks) has(kind mark) bool { return slices.Contains(m.stack[:m.n], kind) }

func (m *marks) add(kind mark) {
	if !m.has(kind) {
		m.stack[m.n] = kind
		m.n++
	}
}

// shared returns the number of outer marks that m and other have in common.
func (m *marks) shared(other marks) (n uint16) {
	for n < m.n && m.stack[n] == other.stack[n] && (m.stack[n] != link || m.link == other.link) {
		n++
	}
	return n
}

func (m *marks) remove(kind mark) {
	m.n = uint16(len(slices.DeleteFunc(m.stack[:m.n], func(other mark) bool { return other == kind })))
}

var faces = [...]walk.Face{
	strong: walk.Bold, emphasis: walk.Italic, strikethrough: walk.Struck, subscript: walk.Lowered, superscript: walk.Raised,
}

// changeFace gives the content of the current element the marks of its face.
func (c *Converter) changeFace() {
	c.push()
	gained, lost := c.Face&^c.face, c.face&^c.Face
	if c.code != 0 { // a highlighter's bold would cut the span into pieces
		gained &^= walk.Bold | walk.Italic
	}
	for kind := strong; kind <= superscript; kind++ {
		if gained&faces[kind] != 0 {
			c.marks.add(kind)
		} else if lost&faces[kind] != 0 {
			c.marks.remove(kind)
		}
	}
	if c.face = c.Face; gained&walk.Literal != 0 {
		c.code = c.ID
	}
}

// delimiter is one end of a mark other than a link.
type delimiter struct {
	at    int // in the line
	kind  mark
	opens bool
}

func (c *Converter) openMarks() {
	c.defuse()
	for _, kind := range c.marks.stack[c.have.n:c.marks.n] {
		if kind == link {
			c.openLink()
		} else {
			c.delimiters = append(c.delimiters, delimiter{len(c.line), kind, true})
		}
	}
	c.have = c.marks
}

// closeMarks leaves n marks open.
func (c *Converter) closeMarks(n uint16) {
	for c.have.n > n {
		c.defuse()
		c.have.n--
		if kind := c.have.stack[c.have.n]; kind != link {
			c.delimiters = append(c.delimiters, delimiter{len(c.line), kind, false})
		} else {
			c.line = append(c.line, c.linkEnd...)
			c.plainFrom, c.linkOpen = len(c.line), false
		}
		c.have.stack[c.have.n] = 0
	}
	if n == 0 {
		c.have = marks{}
	}
}

// appendDelimited appends the line with its delimiters put in. Whether Markdown
// honours one depends on the characters beside it, so each group of marks that
// touch is written as HTML unless all of it is sure to work.
func appendDelimited(dst, line []byte, all []delimiter) []byte {
	done := 0
	for len(all) > 0 {
		size := 1
		for depth := 1; depth > 0 || size < len(all) && all[size].at == all[size-1].at; size++ {
			if all[size].opens {
				depth++
			} else {
				depth--
			}
		}
		group := all[:size]
		plain := worksAsMarkdown(line, group)
		for _, d := range group {
			dst, done = append(dst, line[done:d.at]...), d.at
			switch spelling := spellings[d.kind]; {
			case plain && spelling.delimiter != "":
				dst = append(dst, spelling.delimiter...)
			case d.opens:
				dst = append(append(append(dst, '<'), spelling.element...), '>')
			default:
				dst = append(append(append(dst, "</"...), spelling.element...), '>')
			}
		}
		all = all[size:]
	}
	return append(dst, line[done:]...)
}

// worksAsMarkdown reports whether each delimiter would pair up as it is meant to.
//
// https://spec.commonmark.org/0.31.2/#emphasis-and-strong-emphasis
func worksAsMarkdown(line []byte, group []delimiter) bool {
	isStar := func(d delimiter) bool { return d.kind == strong || d.kind == emphasis }
	stars := 0 // open marks that are written with them
	for i := 0; i < len(group); {
		d, end := group[i], i+1
		for isStar(d) && end < len(group) && group[end].at == d.at && isStar(group[end]) {
			if group[end].opens != d.opens {
				return false
			}
			end++
		}
		before, after := sideOf(utf8.DecodeLastRune(line[:d.at])), sideOf(utf8.DecodeRune(line[d.at:]))
		if i > 0 && group[i-1].at == d.at {
			before = punctuation
		}
		if end < len(group) && group[end].at == d.at {
			after = punctuation
		}
		switch {
		case spellings[d.kind].delimiter == "":
		case d.kind == strikethrough && d.at > 0 && line[d.at-1] == '~':
			return false // some parsers count an escaped tilde with the delimiter
		case !d.opens:
			if !flanks(before, after) {
				return false
			}
		case !flanks(after, before), isStar(d) && stars > 0 && mayFlank(before, after):
			return false
		}
		if isStar(d) && d.opens {
			stars += end - i
		} else if isStar(d) {
			stars -= end - i
		}
		i = end
	}
	return true
}

// side is the class of the character on one side of a delimiter.
type side uint8

const (
	whiteSpace side = iota
	punctuation
	symbol   // punctuation only since CommonMark 0.31
	oddSpace // white space only to some parsers
	letter
)

func sideOf(r rune, size int) side {
	switch {
	case r < utf8.RuneSelf && ascii.IsAlphanumeric(byte(r)):
		return letter
	case size == 0, r == ' ', r == '\n', unicode.Is(unicode.Zs, r):
		return whiteSpace
	case unicode.IsPunct(r), r < utf8.RuneSelf && unicode.IsSymbol(r):
		return punctuation
	case unicode.IsSymbol(r):
		return symbol
	case unicode.IsSpace(r):
		return oddSpace
	}
	return letter
}

// flanks reports whether a delimiter surely belongs to the content on its inner side.
func flanks(inner, outer side) bool {
	return inner == letter || inner != whiteSpace && inner != oddSpace && outer <= punctuation
}

// mayFlank reports whether it does so in any version of CommonMark.
func mayFlank(inner, outer side) bool {
	return inner != whiteSpace && (inner != punctuation || outer != letter)
}
