package tokenizer

import (
	"math/bits"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
)

// leadingLetters takes eight bytes of source and returns the letters that they start with,
// in lower case, and their number. Nine in ten names are such a short run of letters. Any
// byte with bit 6 set passes for a letter, which is harmless: no known name has one that
// is not.
func leadingLetters(word uint64) (kept uint64, size uint) {
	stops := ^word >> 6 & 0x0101010101010101
	return (word | 0x2020202020202020) & (stops - 1) &^ stops, uint(bits.TrailingZeros64(stops)) / 8
}

// recentName is an entry of a cache in front of the document's name pool.
type recentName struct {
	words [2]uint64
	epoch uint64
	id    name.ID
	size  uint32
}

const recentBits = 8

// intern returns the ID of the name from runStart up to end, in lower case.
func (l *Lexer) intern(end int) name.ID {
	size := end - l.runStart
	source := l.store.Source
	if size > 16 || l.runStart+8 > len(source) {
		return l.internSlowly(end)
	}
	first := unsafeview.Word(source, uint(l.runStart)) << (8 * (8 - min(size, 8)) & 63)
	last := uint64(0)
	if size > 8 {
		last = unsafeview.Word(source, uint(end-8))
	}
	epoch := l.resets<<32 | uint64(l.store.Names.Resets())
	recent := &l.recent[(first^bits.RotateLeft64(last, 17))*0x9E3779B97F4A7C15>>(64-recentBits)]
	if recent.words == [2]uint64{first, last} && recent.size == uint32(size) && (recent.id < name.Known || recent.epoch == epoch) {
		return recent.id
	}
	id := l.internSlowly(end)
	// A NUL makes the name longer, and must be reported each time.
	if len(l.store.Names.String(id)) == size {
		*recent = recentName{[2]uint64{first, last}, epoch, id, uint32(size)}
	}
	return id
}

func (l *Lexer) internSlowly(end int) name.ID {
	s := l.store.Source[l.runStart:end]
	for i := range len(s) {
		if ascii.IsUpper(s[i]) || s[i] == 0 {
			s = l.lower(s)
			break
		}
	}
	id := l.store.Names.Intern(s)
	if int(id) >= len(l.seen) {
		l.seen = append(l.seen, make([]uint64, id)...)
	}
	return id
}

func (l *Lexer) lower(s string) string {
	l.lowered = l.lowered[:0]
	for i := range len(s) {
		if s[i] == 0 {
			l.report(diag.UnexpectedNullCharacter, l.runStart+i)
			l.lowered = append(l.lowered, replacement...)
		} else {
			l.lowered = append(l.lowered, ascii.ToLower(s[i]))
		}
	}
	return unsafeview.String(l.lowered)
}
