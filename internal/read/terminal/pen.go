package terminal

import (
	"bytes"
	"sort"
)

// pen is the look of a run of text.
type pen struct {
	face face
	link int32 // one more than an index into page.links, or 0
}

type face uint8

const (
	bold face = 1 << iota
	faint
	italic
	struck
	underlined
	code
	title
	linked
)

// sgr has the parameter for each face, lowest bit first.
var sgr = [...]string{"1", "2", "3", "9", "4", "36", "1;35", "4;34"}

// mark is where the text changes its pen.
type mark struct {
	at int
	pen
}

// common returns what two pens share, which suits a space between them.
func (p pen) common(q pen) pen {
	if p.face &= q.face; p.link != q.link {
		p.link = 0
	}
	return p
}

// appendText appends a part of the text. It leaves no style or link open, so
// lines can be cut apart and put side by side.
func (p *page) appendText(dst []byte, start, end int) []byte {
	from := len(dst)
	var current pen
	next := sort.Search(len(p.marks), func(i int) bool { return p.marks[i].at > start })
	if next > 0 {
		current = p.marks[next-1].pen
		dst = p.appendSwitch(dst, pen{}, current)
	}
	for ; next < len(p.marks) && p.marks[next].at < end; next++ {
		m := p.marks[next]
		dst = p.appendSwitch(append(dst, p.text[start:m.at]...), current, m.pen)
		start, current = m.at, m.pen
	}
	dst = p.appendSwitch(append(dst, p.text[start:end]...), current, pen{})
	for rest := dst[from:]; ; {
		i := bytes.IndexByte(rest, hardSpace)
		if i < 0 {
			return dst
		}
		rest[i], rest = ' ', rest[i+1:]
	}
}

func (p *page) appendSwitch(dst []byte, from, to pen) []byte {
	if from.link != to.link {
		dst = append(dst, "\x1b]8;;"...)
		if to.link != 0 {
			dst = append(dst, p.links[to.link-1]...)
		}
		dst = append(dst, "\x1b\\"...)
	}
	if from.face != to.face {
		dst = append(dst, "\x1b[0"...)
		for bit, parameter := range sgr {
			if to.face>>bit&1 != 0 {
				dst = append(append(dst, ';'), parameter...)
			}
		}
		dst = append(dst, 'm')
	}
	return dst
}
