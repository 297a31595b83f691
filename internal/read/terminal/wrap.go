package terminal

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/namu-html/namu/internal/base/simd"
)

const zeroWidthSpace = '\u200b'

// columns returns the width of s on a terminal.
func columns(s string) int {
	n := 0
	for _, c := range s {
		switch {
		case c < 0x300, c >= 0x370 && c <= 0x482, c >= 0x2016 && c <= 0x2027: // Latin, Greek, Cyrillic, quotes
			n++
		case c >= 0x4e00 && c <= 0x9fff, c >= 0xac00 && c <= 0xd7a3, c >= 0x30a1 && c <= 0x30ff, c >= 0x3041 && c <= 0x3096:
			n += 2
		default:
			return uniseg.StringWidth(s) + strings.Count(s, string(rune(hardSpace)))
		}
	}
	return n
}

// isIdeographic reports whether c is Chinese or Japanese, or their punctuation.
// Korean has spaces, and reads best when lines end only there.
func isIdeographic(c rune) bool {
	return c >= 0x2e80 && c < 0x3130 || c >= 0x3190 && c <= 0x9fff || c >= 0xf900 && c <= 0xfaff ||
		c >= 0xff00 && c <= 0xff9f || c >= 0x20000 && c <= 0x3ffff
}

// words splits text at the places where a line may end.
type words struct {
	text    string
	at      int
	wordEnd int // the next space, while at is in a run that has ideographs
	state   int // of uniseg
}

// next returns the following word's place and width. Only spaces lie between words.
func (w *words) next() (start, end, width int, ok bool) {
	if w.at >= w.wordEnd {
		for w.at < len(w.text) && w.text[w.at] == ' ' {
			w.at++
		}
		start = w.at
		var seen byte
		for end = start; end < len(w.text) && w.text[end] != ' '; end++ {
			seen |= w.text[end]
		}
		if word := w.text[start:end]; seen < utf8.RuneSelf {
			w.at = end
			return start, end, len(word), word != ""
		} else if !strings.ContainsFunc(word, breaksWord) {
			w.at = end
			return start, end, columns(word), true
		}
		w.wordEnd, w.state = end, -1
	}
	for start = w.at; w.at < w.wordEnd; {
		var segment, rest string
		segment, rest, _, w.state = uniseg.FirstLineSegmentInString(w.text[w.at:w.wordEnd], w.state)
		w.at += len(segment)
		last, _ := utf8.DecodeLastRuneInString(segment)
		first, _ := utf8.DecodeRuneInString(rest)
		// A note's number and a ruby's reading stay with their word.
		if (breaksWord(last) || isIdeographic(first)) && first != '[' && first != '(' {
			break
		}
	}
	return start, w.at, columns(w.text[start:w.at]), true
}

func breaksWord(c rune) bool { return c == zeroWidthSpace || isIdeographic(c) }

// wrap calls emit with each line of text. It cuts a word only if that is wider than a line.
func wrap(text string, limit int, emit func(start, end, width int)) {
	if len(text) <= limit && simd.IsASCII(text) {
		emit(0, len(text), len(text))
		return
	}
	lineStart, lineEnd, used := 0, 0, 0
	add := func(start, end, width int) {
		if used+start-lineEnd+width > limit {
			if lineEnd > lineStart {
				emit(lineStart, lineEnd, used)
			}
			lineStart, lineEnd, used = start, start, 0
		}
		lineEnd, used = end, used+start-lineEnd+width
	}
	for w := (words{text: text}); ; {
		start, end, width, ok := w.next()
		if !ok {
			break
		}
		if width <= limit {
			add(start, end, width)
			continue
		}
		for state := -1; start < end; {
			var cluster string
			cluster, _, width, state = uniseg.FirstGraphemeClusterInString(text[start:end], state)
			if cluster[0] == hardSpace {
				width = 1
			}
			add(start, start+len(cluster), width)
			start += len(cluster)
		}
	}
	emit(lineStart, lineEnd, used)
}

// extent is the room that content needs.
type extent struct {
	least int // to keep every word whole
	most  int // to wrap no line
}

func (e extent) union(f extent) extent { return extent{max(e.least, f.least), max(e.most, f.most)} }

func measureText(text string) (e extent) {
	for w, last := (words{text: text}), 0; ; {
		start, end, width, ok := w.next()
		if !ok {
			return e
		}
		e.least, e.most, last = max(e.least, width), e.most+start-last+width, end
	}
}
