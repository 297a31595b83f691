package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/visible"
	"github.com/namu-html/namu/internal/dom/tree"
)

// writeExcerpts shows the line of a finding and, if that is another, the line of its cause.
func writeExcerpts(w *output, f *finding, width int) {
	const assumedWidth, leastRoom = 80, 20
	digits := len(strconv.Itoa(max(f.Span.Start.Line, f.Related.Start.Line)))
	room := max(cmp.Or(width, assumedWidth)-digits-len("   | ")-1, leastRoom)
	t, _ := tree.Open(f.doc.Root())
	show := func(span namu.Span, first, rest string, s style) {
		// Few characters take more bytes than this for a column.
		before, after := t.Origin.Map.Around(span.Start.Offset, 8*room)
		marked := span.End.Column - span.Start.Column
		if span.End.Line != span.Start.Line {
			marked = len(after)
		}
		if e := excerptOf(before, after, marked, room); e.text != "" {
			w.styled(styleFaint, fmt.Sprintf("  %*d | ", digits, span.Start.Line))
			w.line(e.text)
			w.styled(styleFaint, fmt.Sprintf("  %*s | ", digits, ""))
			w.text(strings.Repeat(" ", e.indent))
			w.styled(s, first, strings.Repeat(rest, e.marked-1))
			w.line()
		}
	}
	show(f.Span, "^", "~", styleProblem)
	if !f.Related.IsZero() && f.Related.Start.Line != f.Span.Start.Line {
		show(f.Related, "-", "-", styleAttr)
	}
}

// excerpt is the part of a line that fits the terminal.
type excerpt struct {
	text           string
	indent, marked int // in the terminal's columns
}

// excerptOf fits into room columns the text around a place, after which some characters are marked.
func excerptOf(before, after string, marked, room int) excerpt {
	markedPart := after
	for i := range after {
		marked--
		if marked < 0 {
			markedPart = after[:i]
			break
		}
	}
	before, after = printable(strings.TrimLeft(before, " \t")), printable(strings.TrimRight(after, " \t"))

	// What comes before gets half of the room, or all that the rest leaves.
	indent := uniseg.StringWidth(before)
	if allowed := max(room/2, room-uniseg.StringWidth(after)-1); indent > allowed {
		for state := -1; indent >= allowed && before != ""; {
			var width int
			_, before, width, state = uniseg.FirstGraphemeClusterInString(before, state)
			indent -= width
		}
		before, indent = "…"+before, indent+1
	}
	after = cutToWidth(after, room-indent)
	return excerpt{before + after, indent, max(min(uniseg.StringWidth(printable(markedPart)), uniseg.StringWidth(after)), 1)}
}

func cutToWidth(s string, room int) string {
	if uniseg.StringWidth(s) <= room {
		return s
	}
	for rest, state := s, -1; ; {
		_, next, width, nextState := uniseg.FirstGraphemeClusterInString(rest, state)
		room -= width
		if room < 1 {
			return s[:len(s)-len(rest)] + "…"
		}
		rest, state = next, nextState
	}
}

// printable returns s with characters that all have a known width and stay in order.
func printable(s string) string { return string(visible.AppendLine(nil, s)) }
