package terminal

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/base/visible"
	"github.com/namu-html/namu/internal/css/style"
)

// line is the state of the block that text is being added to.
type line struct {
	open   bool   // the last block takes more text
	space  byte   // the white space that is owed before the next character: ' ', '\n' or 0
	prefix string // goes before the next character, if one comes
	blanks int    // the empty lines of preformatted text that are owed
	tabEnd int    // where the text was last at a tab stop
}

const tabSize = 8

// write adds text in which a run of white space counts as one space.
func (r *reader) write(s string) {
	for s != "" {
		if style.IsCollapsible(s[0]) {
			if r.space != '\n' {
				r.space = ' '
			}
			if s[0] == '\n' {
				r.space = '\n'
			}
			s = s[1:]
			continue
		}
		end := 1
		for end < len(s) && (s[end] > ' ' || s[end] == ' ' && end+1 < len(s) && s[end+1] > ' ') {
			end++
		}
		run := s[:end]
		if s = s[end:]; !r.open { // a paragraph of nothing but &nbsp; is a spacer
			run = strings.TrimLeftFunc(run, func(c rune) bool { return unicode.IsSpace(c) || visible.IsDropped(c) || c == zeroWidthSpace })
		}
		r.put(run, paragraph)
	}
}

// writeLines adds text whose newlines end lines.
func (r *reader) writeLines(s string, space style.Space, noWrap bool) {
	kind := paragraph
	if noWrap {
		kind = preformatted
	}
	for text := range strings.Lines(s) {
		text, ended := strings.CutSuffix(text, "\n")
		if ended {
			text = strings.TrimRight(text, ascii.Spaces)
		}
		if space == style.Preserve {
			r.writeSpaced(text, kind)
		} else {
			r.write(text)
		}
		if ended {
			if !r.open {
				r.blanks++
			}
			r.endLine()
		}
	}
}

func (r *reader) writeSpaced(s string, kind blockKind) {
	for {
		text, rest, tab := strings.Cut(s, "\t")
		if r.put(text, kind); !tab {
			return
		}
		r.put(" ", kind)
		used := columns(unsafeview.String(r.text[r.tabEnd:]))
		r.put("       "[:(tabSize-used%tabSize)%tabSize], kind)
		r.tabEnd, s = len(r.text), rest
	}
}

// put adds characters to the open block, or to a new one of this kind.
func (r *reader) put(s string, kind blockKind) {
	if s == "" {
		return
	}
	if !r.open {
		for ; r.blanks > 0 && kind == preformatted && !r.gap; r.blanks-- {
			r.addBlock(kind)
		}
		r.gap = r.gap || r.blanks > 0
		r.addBlock(kind)
		r.open, r.blanks, r.tabEnd = true, 0, len(r.text)
	} else if r.space == ' ' || r.space == '\n' && !joinsIdeographs(r.text, s) {
		r.usePen(r.lastPen.common(r.pen))
		r.text = append(r.text, ' ')
	}
	r.usePen(r.pen)
	r.text = appendMeasurable(append(r.text, r.prefix...), s)
	r.space, r.prefix = 0, ""
	r.lastText = len(r.blocks) - 1
	r.blocks[r.lastText].end = len(r.text)
}

// attach adds s right after the last character, even if its block has ended.
func (r *reader) attach(s string, f face) {
	r.usePen(pen{face: f})
	r.text = append(r.text, s...)
	r.blocks[r.lastText].end = len(r.text)
}

func (r *reader) usePen(p pen) {
	if !r.Color {
		p.face = 0
	}
	if p != r.lastPen {
		r.marks, r.lastPen = append(r.marks, mark{len(r.text), p}), p
	}
}

func (r *reader) endLine() { r.open, r.space = false, 0 }

// joinsIdeographs reports whether a newline in the source lies within Chinese or
// Japanese text, which has no spaces between words.
func joinsIdeographs(before []byte, after string) bool {
	last, _ := utf8.DecodeLastRune(before)
	first, _ := utf8.DecodeRuneInString(after)
	return isIdeographic(last) && isIdeographic(first)
}

// appendMeasurable appends s with nothing in it that a terminal would obey.
func appendMeasurable(dst []byte, s string) []byte {
	for {
		text, rest, found := strings.Cut(s, "\u00a0")
		if dst = visible.AppendLine(dst, text); !found {
			return dst
		}
		dst, s = append(dst, hardSpace), rest
	}
}
