package terminal

import (
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A margin has one byte for each column. Those below a space index glyphs.
const (
	bar     = "\x00"
	bullets = "\x01\x02\x03"
)

var glyphs = [...]string{"│", "•", "◦", "▪"}

// margins is what stands left of the text: indents, quote bars and list markers.
type margins struct {
	margin []byte
	shared int // the start of margin that the last block had too
}

func (m *margins) indent(columns string) { m.margin = append(m.margin, columns...) }

func (m *margins) outdent(width int) {
	m.margin, m.shared = m.margin[:width], min(m.shared, width)
}

// markerWaits reports whether the next block will be the first of an item or a quote.
func (m *margins) markerWaits() bool { return len(m.margin) > m.shared }

// takeMargin returns the margin for a new block, cut to its last columns, and
// uses up the list markers in it.
func (m *margins) takeMargin(limit int) (margin string, shared uint16) {
	cut := max(len(m.margin)-limit, 0)
	margin, shared = string(m.margin[cut:]), uint16(max(m.shared-cut, 0))
	for ; m.shared < len(m.margin); m.shared++ {
		if m.margin[m.shared] != bar[0] {
			m.margin[m.shared] = ' '
		}
	}
	return margin, shared
}

// list is an open list element.
type list struct {
	numbering  byte // 1, a, A, i or I; 0 for bullets
	next, step int
	width      int // of the widest number expected
}

func (r *reader) enterList(id tree.ID, local name.ID) {
	var l list
	if local == name.Ol {
		first, step, items := style.Numbering(r.tree, id)
		l = list{numbering: '1', next: first, step: step}
		switch kind := r.attr(id, name.Type); kind {
		case "a", "A", "i", "I":
			l.numbering = kind[0]
		}
		l.width = max(len(l.number(l.next)), len(l.number(l.next+l.step*(items-1))))
	}
	// A list right inside a list is a common way to write a sublist.
	if parent := r.tree.Node(r.tree.Node(id).Parent()).HTMLName(); len(r.lists) > 0 && (parent == name.Ul || parent == name.Ol) {
		r.indent("  ")
	}
	r.lists = append(r.lists, l)
}

func (r *reader) enterItem(id tree.ID) {
	depth := max(len(r.lists)-1, 0)
	if len(r.lists) == 0 || r.lists[depth].numbering == 0 {
		r.indent(bullets[depth%len(bullets):][:1])
		r.indent(" ")
		return
	}
	l := &r.lists[depth]
	if value, ok := ascii.Integer(r.attr(id, name.Value)); ok {
		l.next = value
	}
	number := l.number(l.next)
	r.indent(strings.Repeat(" ", max(l.width-len(number), 0)) + number + ". ")
	l.next += l.step
}

func (l *list) number(n int) string {
	const highestRoman = 3999
	s := ""
	switch kind := ascii.ToLower(l.numbering); {
	case kind == 'a' && n > 0:
		for ; n > 0; n = (n - 1) / 26 {
			s = string(rune('a'+(n-1)%26)) + s
		}
	case kind == 'i' && n > 0 && n <= highestRoman:
		// Each digit is spelled with its place's letters for one, five and ten.
		spellings := [10]string{"", "0", "00", "000", "01", "1", "10", "100", "1000", "02"}
		for letters := "ivxlcdm  "; n > 0; n, letters = n/10, letters[2:] {
			s = strings.Map(func(i rune) rune { return rune(letters[i-'0']) }, spellings[n%10]) + s
		}
	default:
		return strconv.Itoa(n)
	}
	if ascii.IsUpper(l.numbering) {
		return strings.ToUpper(s)
	}
	return s
}
