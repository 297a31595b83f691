package terminal

import (
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/read/walk"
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
	width int // of the widest number expected
}

func (r *reader) enterList() {
	w := r.walker
	var l list
	if w.Role == walk.List && w.Marker().Numbering != 0 {
		l.width = max(len(w.Marker().String()), len(w.LastMarker().String()))
	}
	// A list right inside a list is a common way to write a sublist.
	if parent := r.tree.Node(r.tree.Node(w.ID).Parent()).HTMLName(); len(r.lists) > 0 && (parent == name.Ul || parent == name.Ol) {
		r.indent("  ")
	}
	r.lists = append(r.lists, l)
}

func (r *reader) enterItem() {
	depth, marker := max(len(r.lists)-1, 0), r.walker.Marker()
	if len(r.lists) == 0 || marker.Numbering == 0 {
		r.indent(bullets[depth%len(bullets):][:1])
		r.indent(" ")
		return
	}
	number := marker.String()
	r.indent(strings.Repeat(" ", max(r.lists[depth].width-len(number), 0)) + number + ". ")
}
