package diag

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/charset"
)

// Range is a run of the parsed text, from Start up to End.
type Range struct{ Start, End uint32 }

// Map relates the text that was parsed to the input. Its methods may be called
// from many goroutines, while nothing is being parsed.
type Map struct {
	Raw  string // the input as it came
	Text string // the input decoded, without a byte order mark
	BOM  int    // the size of that mark

	// Up to Plain, Text is the bytes of Raw; Offsets maps the rest.
	Plain   int
	Offsets charset.OffsetMap

	written []insertion

	original      *Map // see StandIn
	substitutions []Substitution

	mutex       sync.Mutex
	checkpoints []Cursor // checkpoints[i] is at the first character from i*checkpointSpacing on
}

const checkpointSpacing = 1024

// insertion is text that scripts wrote: it was parsed, but is not in the input.
type insertion struct {
	end    int // in the parsed text
	size   int
	before int // the size of all earlier insertions
}

// Insert notes that the parsed text has size bytes from start on that scripts wrote.
func (m *Map) Insert(start, size int) {
	before := 0
	if n := len(m.written); n > 0 {
		before = m.written[n-1].before + m.written[n-1].size
	}
	m.written = append(m.written, insertion{start + size, size, before})
}

// Rewritten reports whether scripts wrote any of the parsed text.
func (m *Map) Rewritten() bool { return len(m.written) > 0 }

// TextOffset turns an offset of the parsed text into one of Text. What scripts
// wrote takes no room.
func (m *Map) TextOffset(parsed uint32) int {
	offset := int(parsed)
	if len(m.written) == 0 {
		return offset
	}
	i := sort.Search(len(m.written)-1, func(i int) bool { return m.written[i].end >= offset })
	w := m.written[i]
	return offset - w.before - min(max(offset-(w.end-w.size), 0), w.size)
}

// RawOffset turns an offset of Text into one of Raw.
func (m *Map) RawOffset(offset int) int {
	// An escape sequence right after the plain text may count as part of it.
	if offset < max(m.Plain, 1) {
		return m.BOM + offset
	}
	return m.BOM + m.Plain + int(m.Offsets.Original(int64(offset-m.Plain)))
}

// Around returns the text before and after an offset of Raw, up to the ends of
// its line, and at most about reach bytes of each.
func (m *Map) Around(raw, reach int) (before, after string) {
	offset := sort.Search(len(m.Text), func(i int) bool { return m.RawOffset(i) >= raw })
	before = m.Text[m.characterFrom(max(offset-reach, 0)):offset]
	after = m.Text[offset:m.characterFrom(min(offset+reach, len(m.Text)))]
	if end := strings.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	}
	return before[strings.LastIndexAny(before, "\r\n")+1:], after
}

// Cursor returns the line and column of an offset of Text.
func (m *Map) Cursor(offset int) Cursor {
	m, offset = m.Original(offset)
	i := offset / checkpointSpacing
	m.mutex.Lock()
	if len(m.checkpoints) == 0 {
		m.checkpoints = slices.Grow(m.checkpoints, len(m.Text)/checkpointSpacing+1)[:1]
	}
	for next := len(m.checkpoints); next <= i; next++ {
		cursor := m.checkpoints[next-1]
		cursor.Advance(m.Text[m.checkpointOffset(next-1):m.checkpointOffset(next)])
		m.checkpoints = append(m.checkpoints, cursor)
	}
	cursor := m.checkpoints[i]
	m.mutex.Unlock()
	cursor.Advance(m.Text[min(m.checkpointOffset(i), offset):offset])
	return cursor
}

func (m *Map) checkpointOffset(i int) int { return m.characterFrom(i * checkpointSpacing) }

// characterFrom returns where the first character from an offset on starts.
func (m *Map) characterFrom(offset int) int {
	for offset < len(m.Text) && !utf8.RuneStart(m.Text[offset]) {
		offset++
	}
	return offset
}

// Substitution says that a run of a map's Text stands for a run of its original's.
type Substitution struct{ New, Old Range }

// StandIn notes that m's input is that of another map with some substitutions,
// which are in order. From then on, lines and columns are the original's.
func (m *Map) StandIn(original *Map, substitutions []Substitution) {
	m.original, m.substitutions = original, substitutions
}

// Original returns the map that m stands in for, or m, and what an offset of Text is there.
func (m *Map) Original(offset int) (*Map, int) {
	for ; m.original != nil; m = m.original {
		subs := m.substitutions
		i := sort.Search(len(subs), func(i int) bool { return int(subs[i].New.Start) > offset }) - 1
		if i < 0 {
			continue
		}
		if past := offset - int(subs[i].New.End); past >= 0 {
			offset = int(subs[i].Old.End) + past
		} else {
			offset = int(subs[i].Old.Start)
		}
	}
	return m, offset
}
