package walk

import (
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Marker is what stands before an item of a list.
type Marker struct {
	Numbering byte // 1, a, A, i or I; 0 for a bullet
	Number    int
}

// Marker returns that of the item just entered. For a list it is that of its first item.
func (w *Walker) Marker() Marker { return w.item }

// LastMarker returns that of the last item of the list just entered, unless an item sets its own number.
func (w *Walker) LastMarker() Marker {
	l := w.lists[len(w.lists)-1]
	return Marker{l.next.Numbering, l.next.Number + l.step*(w.countItems(w.ID)-1)}
}

// list is an open list element.
type list struct {
	next Marker
	step int
}

// https://html.spec.whatwg.org/#concept-ol-start
func (w *Walker) enterList(id tree.ID, box style.Box) {
	l := list{Marker{Number: 1}, 1}
	if w.tree.Node(id).Is(name.Ol) {
		l.next.Numbering = '1'
		if w.tree.HasAttr(id, name.Reversed) {
			l.next.Number, l.step = w.countItems(id), -1
		}
		if start, ok := ascii.Integer(w.attr(id, name.Start)); ok {
			l.next.Number = start
		}
		l.next.Numbering = w.numbering(id, box, '1')
	}
	w.lists, w.item = append(tree.Grow(w.lists, 1), l), l.next
}

func (w *Walker) countItems(list tree.ID) (count int) {
	for id := w.tree.Node(list).First(); id != 0; id = w.tree.Node(id).Next() {
		if w.tree.Node(id).Is(name.Li) && !w.styles.Hides(id) {
			count++
		}
	}
	return count
}

// numbering returns what an element's style or type attribute asks for. A list
// whose markers are turned off most often draws the same ones with a counter.
func (w *Walker) numbering(id tree.ID, box style.Box, otherwise byte) byte {
	const numberings = "1aAiI"
	if marker := box.Marker(); marker != 0 && strings.IndexByte(numberings, marker) >= 0 {
		return marker
	}
	if kind := w.attr(id, name.Type); len(kind) == 1 && strings.Contains(numberings, kind) {
		return kind[0]
	}
	return otherwise
}

func (w *Walker) enterItem(id tree.ID, box style.Box) {
	if len(w.lists) == 0 {
		w.item = Marker{}
		return
	}
	l := &w.lists[len(w.lists)-1]
	w.item = l.next
	if l.next.Numbering != 0 {
		if value, ok := ascii.Integer(w.attr(id, name.Value)); ok {
			w.item.Number = value
		}
		w.item.Numbering = w.numbering(id, box, l.next.Numbering)
	}
	l.next.Number = w.item.Number + l.step
}

// String spells the number.
func (m Marker) String() string {
	const highestRoman = 3999
	s, n := "", m.Number
	switch kind := ascii.ToLower(m.Numbering); {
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
	if ascii.IsUpper(m.Numbering) {
		return strings.ToUpper(s)
	}
	return s
}
