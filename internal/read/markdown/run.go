package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// run gathers the content of one paragraph, heading or cell.
type run struct {
	line       []byte // escaped, but without the delimiters
	delimiters []delimiter
	finished   []byte
	have       marks // those open in line
	linkOpen   bool
	linkEnd    []byte  // what closes the open link
	span       tree.ID // the element whose code line ends in, or 0
	plainFrom  int     // line has no markup and no escapes from here on
	gap        gap
	wrapped    bool   // a space in the gap stands for a newline
	lead       string // the label of an item, which goes before the next content
	afterTerm  bool   // line ends in a term, and its definition goes on the next line

	// What line has that a later one of its kind could pair up with:
	hasDollar, hasUnderscore bool
}

// gap is what goes before the next content. Of two, the greater wins.
type gap uint8

const (
	noGap gap = iota
	noBreakSpace
	space
	comma // between the cells of a table within a cell
	newLine
)

const nbsp = "\u00a0"

func (r *run) widen(g gap) { r.gap = max(r.gap, g) }

// lineBreak ends the line. An empty line parts paragraphs.
func (c *Converter) lineBreak() {
	if c.gap == newLine && !c.oneLine() {
		c.endParagraph()
	}
	c.widen(newLine)
}

// text adds the text of a node.
func (c *Converter) text(s string, kept style.Space) {
	for {
		if s = c.blank(s, kept); s == "" {
			return
		}
		if c.gap == space && c.wrapped && style.JoinsLines(c.line, s) {
			c.gap = noGap
		}
		c.startContent(c.code)
		n := wordsPrefix(s)
		if c.span != 0 {
			c.line = append(c.line, s[:n]...)
		} else {
			c.escaped(s[:n], n < len(s) && s[n] == ' ')
		}
		s = s[n:]
	}
}

// blank turns the white space that s starts with into a gap, and returns the rest.
func (c *Converter) blank(s string, kept style.Space) string {
	for s != "" {
		n := style.BlankPrefix(s)
		switch {
		case n > 0 && kept != style.Collapse:
			for range min(strings.Count(s[:n], "\n"), 2) {
				c.lineBreak()
			}
			c.widen(space)
		case n > 0:
			if c.gap < space {
				c.gap, c.wrapped = space, c.gap == noGap && s[0] != ' '
			}
		case strings.HasPrefix(s, nbsp):
			c.widen(noBreakSpace)
			n = len(nbsp)
		case s[0] == '\f', s[0] == '\v':
			c.widen(space)
			n = 1
		default:
			return s
		}
		s = s[n:]
	}
	return s
}

// wordsPrefix is style.WordsPrefix, less any trailing white space that only
// Markdown minds. It is not 0 if blank leaves s alone.
func wordsPrefix(s string) int {
	words := s[:style.WordsPrefix(s)]
	for {
		if last := words[len(words)-1]; last == ' ' || last == '\f' || last == '\v' {
			words = words[:len(words)-1]
		} else if last == nbsp[1] && strings.HasSuffix(words, nbsp) {
			words = words[:len(words)-len(nbsp)]
		} else {
			return len(words)
		}
	}
}

// startContent closes the marks that have ended, writes the gap, and opens
// those that have begun.
func (c *Converter) startContent(code tree.ID) {
	changed := c.have != c.marks
	if changed && c.marks.has(link) && c.scopeAt(c.marks.linkScope).uses >= MaxLinkUses && (!c.linkOpen || c.have.link != c.marks.link) {
		c.marks.remove(link)
	}
	// A code span may only end where markup follows, or the next one would touch it.
	changed = changed && (c.have.n != c.marks.n || c.have.shared(c.marks) != c.have.n)
	// Two spans that touch must be one, or their backticks would run together.
	if c.span != 0 && (changed || code == 0 || c.gap > space || code != c.span && c.gap != noGap) {
		c.closeCode()
	}
	if changed {
		c.closeMarks(c.have.shared(c.marks))
	}
	if c.gap != noGap && len(c.line) > 0 {
		switch {
		case c.gap == noBreakSpace:
			c.line = append(c.line, nbsp...)
		case c.gap == comma:
			c.line = append(c.line, ", "...)
		case c.gap < newLine || c.heading > 0:
			c.line = append(c.line, ' ')
		case c.inCell:
			c.markup(" <br>") // the space parts the words where HTML is filtered out
		default:
			c.markup("  \n")
		}
	}
	c.gap, c.wrapped, c.afterTerm = noGap, false, false
	if c.lead != "" {
		c.markup(c.lead)
		c.lead = ""
	}
	if changed {
		c.openMarks()
	}
	if code != 0 && c.span == 0 {
		c.defuse()
	}
	c.span = code
}

// finishRun returns the run with all its markup, and starts the next.
func (c *Converter) finishRun() []byte {
	if c.span != 0 {
		c.closeCode()
	}
	c.closeMarks(0)
	text := c.line
	if len(c.delimiters) > 0 {
		c.finished = appendDelimited(c.finished[:0], c.line, c.delimiters)
		text = c.finished
	}
	c.line, c.delimiters, c.plainFrom, c.gap = c.line[:0], c.delimiters[:0], 0, noGap
	c.afterTerm, c.hasDollar, c.hasUnderscore = false, false, false
	return text
}

func (r *run) markup(s string) {
	r.line = append(r.line, s...)
	r.plainFrom = len(r.line)
}

var specialInText = [256]uint8{
	'\\': 1, '`': 1, '*': 1, '_': 1, '~': 1, '[': 1, ']': 1, '<': 1, '&': 1, '|': 1, '$': 1,
}

// indexSpecial returns the index of the next special byte from i on, or len(s).
func indexSpecial(s string, i int, special *[256]uint8) int {
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		if special[b[0]]|special[b[1]]|special[b[2]]|special[b[3]]|special[b[4]]|special[b[5]]|special[b[6]]|special[b[7]] != 0 {
			break
		}
	}
	for i < len(s) && special[s[i]] == 0 {
		i++
	}
	return i
}

// escaped adds text so that none of it reads as inline markup.
func (c *Converter) escaped(s string, spaceFollows bool) {
	from := 0
	for i := indexSpecial(s, 0, &specialInText); i < len(s); i = indexSpecial(s, i+1, &specialInText) {
		if c.isMarkup(s, i, spaceFollows) {
			c.line = append(c.line, s[from:i]...)
			from = i
			c.defuse()
			c.markup(`\`)
		}
	}
	c.line = append(c.line, s[from:]...)
}

// isMarkup reports whether a special character could be markup, whatever text
// comes before and after s.
func (c *Converter) isMarkup(s string, i int, spaceFollows bool) bool {
	switch s[i] {
	case '_':
		return i == 0 || i+1 == len(s) || !ascii.IsAlphanumeric(s[i-1]) || !ascii.IsAlphanumeric(s[i+1])
	case '&':
		reference, cut := referenceAt(s[i:])
		return reference || cut && !spaceFollows
	case '|':
		return c.inCell
	case '$':
		// It ends a formula if one has begun, no space is before it and no digit after it.
		ends := c.hasDollar && (i == 0 || s[i-1] != ' ') && (i+1 == len(s) || !ascii.IsDigit(s[i+1]))
		c.hasDollar = true
		return ends
	}
	return true
}

// referenceAt reports whether the "&" that s starts with looks like a character
// reference, or whether s ends before that is decided.
func referenceAt(s string) (reference, cut bool) {
	for i := 1; i < len(s); i++ {
		if !ascii.IsAlphanumeric(s[i]) && s[i] != '#' {
			return s[i] == ';', false
		}
	}
	return false, true
}

// defuse comes before markup. GitHub makes links of bare URLs and would take the
// markup for part of one, so a URL that the line ends in gets an escape.
func (r *run) defuse() {
	if !r.linkOpen && len(r.line)-r.plainFrom > len("www") && r.line[len(r.line)-1] != ' ' {
		from := r.plainFrom + bytes.LastIndexByte(r.line[r.plainFrom:], ' ') + 1
		if at := bytes.Index(r.line[from:], []byte("://")); at >= 0 {
			r.line = slices.Insert(r.line, from+at, '\\')
		}
		if at := bytes.Index(r.line[from:], []byte("www.")); at >= 0 {
			r.line = slices.Insert(r.line, from+at+len("www"), '\\')
		}
	}
	r.plainFrom = len(r.line)
}
