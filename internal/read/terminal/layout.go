package terminal

import (
	"bytes"
	"io"
	"strconv"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

// canvas takes lines. With a writer it passes them on; without, it keeps them
// to be put beside others.
type canvas struct {
	*page
	out io.Writer
	err error

	sheet
	boxed bool // no line may be too wide
	drawn bool // the last line is not blank
	gap   bool // a blank line is owed
}

// sheet is lines that have been drawn.
type sheet struct {
	buf   []byte
	lines []drawnLine // unless they go to a writer
}

type drawnLine struct{ end, width int }

const flushSize = 32 << 10

func (c *canvas) endLine(width int) {
	c.drawn = true
	if c.out == nil {
		c.lines = append(c.lines, drawnLine{len(c.buf), width})
		return
	}
	if c.buf = append(bytes.TrimRight(c.buf, " "), '\n'); len(c.buf) >= flushSize {
		_ = c.flush() // the error is kept
	}
}

func (c *canvas) flush() error {
	if c.err == nil && len(c.buf) > 0 {
		_, c.err = c.out.Write(c.buf)
	}
	c.buf = c.buf[:0]
	return c.err
}

// line returns a kept line and its width. Past the last, lines are empty.
func (s *sheet) line(i int) (text []byte, width int) {
	if i >= len(s.lines) {
		return nil, 0
	}
	start := 0
	if i > 0 {
		start = s.lines[i-1].end
	}
	return s.buf[start:s.lines[i].end], s.lines[i].width
}

func (c *canvas) repeat(s string, n int) {
	for range n {
		c.buf = append(c.buf, s...)
	}
}

// decorate draws s, n times, in the faint face of borders and rules.
func (c *canvas) decorate(s string, n int) {
	c.setFaint(true)
	c.repeat(s, n)
	c.setFaint(false)
}

func (c *canvas) setFaint(on bool) {
	if from, to := (pen{}), (pen{face: faint}); c.Color && on {
		c.buf = c.appendSwitch(c.buf, from, to)
	} else if c.Color {
		c.buf = c.appendSwitch(c.buf, to, from)
	}
}

// drawMargin starts a line. Only a block's first line has its list markers.
func (c *canvas) drawMargin(margin string, first bool) {
	for i := range len(margin) {
		switch b := margin[i]; {
		case b == bar[0]:
			c.decorate(glyphs[b], 1)
		case !first:
			c.buf = append(c.buf, ' ')
		case b < ' ':
			c.buf = append(c.buf, glyphs[b]...)
		default:
			c.buf = append(c.buf, b)
		}
	}
}

// payGap draws the blank line that is owed, if any.
func (c *canvas) payGap(margin string) {
	if c.gap && c.drawn {
		c.drawMargin(margin, false)
		c.endLine(len(margin))
		c.drawn = false
	}
	c.gap = false
}

// drawBlocks draws the blocks from one index up to another.
func (c *canvas) drawBlocks(from, to, width int) {
	for i := from; i < to && c.err == nil; i++ {
		b := &c.blocks[i]
		cut := max(len(b.margin)-width/2, 0)
		margin := b.margin[cut:]
		c.gap = c.gap || b.gap
		if b.table != nil {
			i = b.table.end - 1
			if margin == "" {
				c.drawTable(b.table, width)
				continue
			}
		}
		c.payGap(margin[:max(int(b.gapMargin)-cut, 0)])
		switch room := width - len(margin); {
		case b.table != nil:
			inner := canvas{page: c.page, boxed: c.boxed}
			inner.drawTable(b.table, room)
			for y := range inner.lines {
				text, used := inner.line(y)
				c.drawMargin(margin, y == 0)
				c.buf = append(c.buf, text...)
				c.endLine(len(margin) + used)
			}
			c.gap = inner.gap
		case b.kind == rule:
			c.drawMargin(margin, true)
			c.decorate("─", room)
			c.endLine(width)
		default:
			c.drawText(b, margin, room)
		}
	}
}

func (p *page) textOf(b *block) string { return unsafeview.String(p.text[b.start:b.end]) }

func (c *canvas) drawText(b *block, margin string, room int) {
	first, widest := true, 0
	emit := func(start, end, width int) {
		c.drawMargin(margin, first)
		c.buf = c.appendText(c.buf, b.start+start, b.start+end)
		c.endLine(len(margin) + width)
		first, widest = false, max(widest, width)
	}
	if text := c.textOf(b); b.kind == preformatted && !c.boxed {
		emit(0, len(text), 0) // left whole, so that code can be copied; nothing stands beside it
	} else {
		wrap(text, room, emit)
	}
	if b.heading > 0 && !c.boxed && (b.heading <= 2 || !c.Color) {
		c.drawMargin(margin, false)
		c.decorate([...]string{"═", "─", "┄"}[min(b.heading, 3)-1], widest)
		c.endLine(len(margin) + widest)
	}
}

func (c *canvas) drawNotes() {
	c.gap = true
	digits := len(strconv.Itoa(len(c.notes)))
	for i, url := range c.notes {
		c.payGap("")
		number := strconv.Itoa(i + 1)
		c.repeat(" ", digits-len(number))
		c.decorate("["+number+"]", 1)
		c.buf = append(append(c.buf, ' '), url...)
		c.endLine(0)
	}
}

// measure returns the room that the blocks from one index up to another need.
func (p *page) measure(from, to int) (e extent) {
	for i := from; i < to; i++ {
		b := &p.blocks[i]
		own := measureText(p.textOf(b))
		if b.table != nil {
			own, i = p.measureTable(b.table), b.table.end-1
		}
		// A margin never gets more than half of a line.
		indent := func(n int) int { return max(n+len(b.margin), 2*len(b.margin)) }
		e = e.union(extent{indent(own.least), indent(own.most)})
	}
	return e
}
