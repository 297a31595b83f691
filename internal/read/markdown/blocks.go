package markdown

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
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
	c.endForBlock()
	c.push()
	c.keep, c.inList = int32(len(c.open)), 0
	c.nest(container{marker: '>', width: 2})
}

// endForBlock comes before a block that is no paragraph, and so has no place
// for the label of an item.
func (c *Converter) endForBlock() {
	if c.lead != "" {
		c.markup(strings.TrimSuffix(c.lead, " "))
		c.lead = ""
	}
	c.endParagraph()
}

func (c *Converter) enterList() {
	c.endForBlock()
	c.push()
	c.keep, c.inList, c.defines = int32(len(c.open)), int32(len(c.scopes)), true
}

// startItem opens an item. It stays open up to the next one of its list, and so
// takes in a sublist that the page put beside it.
func (c *Converter) startItem(item container) {
	c.endParagraph()
	item.list = c.root
	keep := int32(len(c.open))
	if c.inList != 0 {
		owner := c.scopeAt(c.inList)
		c.open, item.list, keep = c.open[:owner.keep], owner.element, -1
	}
	c.push()
	c.keep, c.inList = keep, 0
	c.nest(item)
}

var bullet = container{number: -1, marker: '-', width: 2}

// enterItem gives a bullet and a label to an item whose number Markdown cannot spell.
func (c *Converter) enterItem() {
	m := c.Marker()
	if m.Numbering != '1' || m.Number < 0 || m.Number > maxItemNumber {
		if c.startItem(bullet); m.Numbering != 0 {
			c.lead = m.String() + ". "
		}
		return
	}
	item := container{number: int32(m.Number), marker: '.', width: uint8(len("1. "))}
	for n := m.Number; n >= 10; n /= 10 {
		item.width++
	}
	c.startItem(item)
}

// enterTerm makes one item of some terms and their definitions, with the terms in bold.
func (c *Converter) enterTerm() {
	if owner := c.scopeAt(c.inList); c.inList != 0 && owner.defines {
		owner.defines = false
		c.startItem(bullet)
	} else {
		c.edge()
		c.push()
	}
	c.marks.add(strong)
}

// checkbox makes a task of an item that starts with one.
func (c *Converter) checkbox() {
	if len(c.open) == 0 || len(c.line) > 0 || c.inCell {
		return
	}
	if item := &c.open[len(c.open)-1]; item.list != 0 && !item.started && ascii.EqualFold(c.Attr(name.Type), "checkbox") {
		item.task = c.Value() + " "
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
	if before.list == item.list && (item.number < 0 && before.number < 0 || before.number >= 0 && item.number == before.number+1) {
		item.marker = before.marker
		return true
	}
	// With the same marker two lists would be one, and Markdown would count on from the first.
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
	// Editors keep an empty paragraph open with a character of no width.
	if text := c.finishRun(); string(text) != "\u200b" && string(text) != "\ufeff" {
		c.writeParagraph(text)
	}
}

func (c *Converter) writeParagraph(text []byte) {
	task := c.takeTask()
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
	c.endForBlock()
	// Hyphens would join a bullet, and at the top they start front matter.
	line := "---\n"
	if len(c.open) > 0 || len(c.out) == c.start {
		line = "___\n"
	}
	c.startBlock()
	c.out = append(c.out, line...)
}
