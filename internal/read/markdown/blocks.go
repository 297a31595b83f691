package markdown

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// MaxIndent is the column from which lists and quotes nest no further. Every
// line repeats the indentation, so without it the output could be quadratic.
const MaxIndent = 40

const maxItemNumber = 999_999_999 // CommonMark allows nine digits

// blocks writes lines inside their quotes and list items.
type blocks struct {
	out   []byte
	start int // of this call's output in out
	open  []container
	above []container // those of the last line
}

// container is a quote or a list item.
type container struct {
	list    tree.ID // the item's list, or 0 for a quote
	number  int32   // -1 for a bullet
	marker  byte    // the bullet, or what follows the number
	width   uint8   // of the marker and its space
	end     uint8   // the column of the content
	started bool
	task    string // the checkbox that is yet to be written
}

// list is the state of a ul or ol element.
type list struct {
	next, step int32 // step is 0 for bullets
}

func (b *blocks) indent() int {
	if len(b.open) == 0 {
		return 0
	}
	return int(b.open[len(b.open)-1].end)
}

func (b *blocks) nest(inner container) {
	if b.indent() < MaxIndent {
		inner.end = uint8(b.indent()) + inner.width
		b.open = append(b.open, inner)
	} else if last := &b.open[len(b.open)-1]; inner.list != 0 && last.list != 0 {
		last.started = false // a deeper item becomes a sibling
	}
}

func (c *Converter) enterQuote() {
	c.push()
	c.keep, c.inList = int32(len(c.open)), 0
	c.nest(container{marker: '>', width: 2})
}

func (c *Converter) enterList(ordered bool) {
	c.push()
	c.keep, c.inList, c.list = int32(len(c.open)), int32(len(c.scopes)), list{}
	if ordered {
		first, step, _ := style.Numbering(c.tree, c.walk.ID)
		c.list = list{int32(first), int32(step)}
	}
}

// renumber applies the current item's value attribute, within what Markdown allows.
func (c *Converter) renumber(l *list) {
	value, _ := c.tree.Attr(c.walk.ID, name.Value)
	if n, ok := ascii.Integer(value); ok {
		l.next = int32(n)
	}
	l.next = min(max(l.next, 0), maxItemNumber)
}

// enterItem opens an item. It stays open up to the next one of its list, and so
// takes in a sublist that the page put beside it.
func (c *Converter) enterItem() {
	item := container{list: c.root, number: -1, marker: '-', width: 2}
	keep := int32(len(c.open))
	if c.inList != 0 {
		owner := c.scopeAt(c.inList)
		c.open, item.list, keep = c.open[:owner.keep], owner.element, -1
		if l := &owner.list; l.step != 0 {
			c.renumber(l)
			item.number, item.marker = l.next, '.'
			for item.width++; l.next >= 10; l.next /= 10 {
				item.width++
			}
			l.next = item.number + l.step
		}
	}
	c.push()
	c.keep, c.inList = keep, 0
	c.nest(item)
}

// checkbox makes a task of an item that starts with one.
func (c *Converter) checkbox() {
	if len(c.open) == 0 || len(c.line) > 0 {
		return
	}
	item := &c.open[len(c.open)-1]
	if kind, _ := c.tree.Attr(c.walk.ID, name.Type); item.list != 0 && !item.started && ascii.EqualFold(kind, "checkbox") {
		if item.task = "[ ] "; c.tree.HasAttr(c.walk.ID, name.Checked) {
			item.task = "[x] "
		}
	}
}

// startBlock parts a block from the one before, and starts its first line.
func (b *blocks) startBlock() {
	shared := 0
	for shared < len(b.open) && b.open[shared].started {
		shared++
	}
	if tight := b.joinList(shared); !tight && len(b.out) > b.start {
		b.blankLine(shared)
	}
	b.startLine()
	b.above = append(b.above[:0], b.open...)
}

// joinList settles the marker of an item that starts at this depth, and reports
// whether the item can do without a blank line.
func (b *blocks) joinList(depth int) (tight bool) {
	if depth == len(b.open) || b.open[depth].list == 0 {
		return false
	}
	item := &b.open[depth]
	if depth == len(b.above) {
		// Only a bullet or a 1 can interrupt a paragraph.
		return depth > 0 && b.open[depth-1].list != 0 && (item.number < 0 || item.number == 1)
	}
	before := b.above[depth]
	if before.list == item.list {
		item.marker = before.marker
		return true
	}
	// With the same marker two lists would be one.
	if before.marker == item.marker {
		if item.marker = ')'; item.number < 0 {
			item.marker = '*'
		}
	}
	return false
}

func (b *blocks) startLine() { b.prefix(len(b.open)) }

func (b *blocks) prefix(depth int) {
	for i := range depth {
		in := &b.open[i]
		if in.started && in.list != 0 {
			b.out = append(b.out, "           "[:in.width]...)
			continue
		}
		if in.list != 0 && in.number >= 0 {
			b.out = strconv.AppendInt(b.out, int64(in.number), 10)
		}
		b.out = append(b.out, in.marker, ' ')
		in.started = true
	}
}

func (b *blocks) blankLine(depth int) {
	b.prefix(depth)
	b.out = append(bytes.TrimRight(b.out, " "), '\n')
}

func (b *blocks) endLine(text []byte) {
	if len(text) >= cap(b.out)-len(b.out) {
		b.out = tree.Grow(b.out, len(text)+1)
	}
	b.out = append(b.out, text...)
	b.out = append(b.out, '\n')
}

// takeTask returns the checkbox for a paragraph that is about to start, if any.
func (b *blocks) takeTask() string {
	if last := len(b.open) - 1; last >= 0 && !b.open[last].started {
		return b.open[last].task
	}
	return ""
}

// endParagraph writes the content gathered so far as a paragraph or a heading.
func (c *Converter) endParagraph() {
	if len(c.line) == 0 {
		c.gap = noGap
		return
	}
	text, task := c.finishRun(), c.takeTask()
	c.startBlock()
	if c.heading > 0 {
		c.out = append(c.out, "###### "[6-c.heading:]...)
		// Closing number signs would be taken for markup.
		if bare := bytes.TrimRight(text, "#"); len(bare) < len(text) && (len(bare) == 0 || bare[len(bare)-1] == ' ') {
			c.out, text = append(append(c.out, bare...), '\\'), text[len(bare):]
		}
		c.endLine(text)
		return
	}
	c.out = append(c.out, task...)
	// Some parsers take a link whose text is an x for a checkbox.
	if len(c.open) > 0 && len(text) > 3 && ascii.EqualFold(string(text[:3]), "[x]") {
		c.out, text = fmt.Appendf(c.out, "[&#%d;", text[1]), text[2:]
	}
	for more := true; more; {
		var line []byte
		line, text, more = bytes.Cut(text, []byte("\n"))
		if at := blockMarkup(line); at >= 0 {
			c.out, line = append(append(c.out, line[:at]...), '\\'), line[at:]
		}
		if c.endLine(line); more {
			c.startLine()
		}
	}
}

// blockMarkup returns the index of a character that would make the line
// something other than a paragraph's, or -1.
func blockMarkup(line []byte) int {
	endsAt := func(i int) bool { return i == len(line) || line[i] == ' ' }
	switch line[0] {
	case '>', '=', '|':
		return 0
	case '+', '-', ':':
		if endsAt(1) || line[1] == '-' || line[1] == ':' || line[1] == '|' {
			return 0
		}
	case '#':
		if endsAt(1) || line[1] == '#' {
			return 0
		}
	}
	digits := 0
	for digits < len(line) && ascii.IsDigit(line[digits]) {
		digits++
	}
	if digits > 0 && digits < len(line) && (line[digits] == '.' || line[digits] == ')') && endsAt(digits+1) {
		return digits
	}
	return -1
}

func (c *Converter) rule() {
	// Hyphens would join a bullet, and at the top they start front matter.
	line := "---\n"
	if len(c.open) > 0 || len(c.out) == c.start {
		line = "___\n"
	}
	c.startBlock()
	c.out = append(c.out, line...)
}
