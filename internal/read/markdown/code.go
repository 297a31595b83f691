package markdown

import (
	"bytes"
	"slices"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

// codeBlock writes the text of the current element between fences, and reads on to its end.
func (c *Converter) codeBlock() {
	id, language, code := c.ID, c.Language(), c.scratch[:0]
	for c.Next() && (c.Event != walk.Leave || c.ID != id) {
		if c.Event == walk.Text {
			code = append(tree.Grow(code, len(c.Data)), c.Data...)
		} else if c.Event == walk.Enter && c.Role == walk.Formula {
			code = append(code, c.Formula.Line()...)
		}
	}
	c.scratch, code = code, bytes.TrimRight(bytes.TrimLeft(code, "\n"), ascii.Spaces)
	switch {
	case len(bytes.TrimSpace(code)) == 0:
		c.endBlock()
	case c.oneLine():
		c.codeLines(code, id)
	default:
		c.endForBlock()
		c.fenced(code, language)
	}
}

// codeLines writes a code span for each line, where a block cannot stand.
func (c *Converter) codeLines(code []byte, element tree.ID) {
	for line := range bytes.FieldsFuncSeq(code, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = bytes.TrimRight(line, ascii.Spaces); len(line) > 0 {
			c.widen(newLine)
			c.startContent(element)
			c.line = append(c.line, line...)
		}
	}
	c.widen(newLine)
}

func (c *Converter) fenced(code []byte, language string) {
	fence := bytes.Repeat([]byte("`"), max(longestBackticks(code)+1, 3))
	c.startBlock()
	c.out = append(append(append(c.out, fence...), language...), '\n')
	for len(code) > 0 {
		// Markdown ends a line at CR too, and what follows must stay in its container.
		end := bytes.IndexAny(code, "\r\n")
		if end < 0 {
			end = len(code)
		}
		if end == 0 {
			c.blankLine(len(c.open))
		} else {
			c.startLine()
			c.endLine(code[:end])
		}
		code = bytes.TrimPrefix(bytes.TrimPrefix(code[end:], []byte("\r")), []byte("\n"))
	}
	c.startLine()
	c.endLine(fence)
}

func longestBackticks(code []byte) (longest int) {
	for {
		at := bytes.IndexByte(code, '`')
		if at < 0 {
			return longest
		}
		rest := bytes.TrimLeft(code[at:], "`")
		longest, code = max(longest, len(code)-at-len(rest)), rest
	}
}

// closeCode puts backticks around the code that the run ends in.
func (c *Converter) closeCode() {
	c.span = 0
	code := c.line[c.plainFrom:]
	// At the start of a paragraph, this would make the link a definition.
	if c.linkOpen && bytes.Contains(code, []byte("]:")) {
		text := string(code)
		c.line = c.line[:c.plainFrom]
		c.escaped(text, false)
		return
	}
	if c.inCell && bytes.IndexByte(code, '|') >= 0 {
		c.line = append(c.line[:c.plainFrom], bytes.ReplaceAll(code, []byte("|"), []byte(`\|`))...)
	}
	fence := []byte("`")
	if longest := longestBackticks(c.line[c.plainFrom:]); longest > 0 {
		fence = append(bytes.Repeat(fence, longest+1), ' ')
	}
	c.line = slices.Insert(c.line, c.plainFrom, fence...)
	slices.Reverse(fence)
	c.markup(string(fence))
}
