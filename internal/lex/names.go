package lex

import (
	"encoding/binary"
	"math/bits"

	"github.com/namu-html/namu/internal/ascii"
	"github.com/namu-html/namu/internal/diag"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/scan"
)

// wordRoom is a word and the byte after it.
const wordRoom = 9

// letters returns the run of up to eight letters that s starts with, in lower
// case, as a word. Nine in ten names are such a run. It takes every byte from
// 0x40 to 0x7F for a letter, and some beyond; no known name has those others.
func letters(s string) (word uint64, size uint) {
	const ones = 0x0101010101010101
	word = binary.LittleEndian.Uint64(scan.Bytes(s))
	stops := ^word >> 6 & ones
	return (word | 0x20*ones) & (stops - 1) &^ stops, uint(bits.TrailingZeros64(stops)) / 8
}

// recentName is an entry of a cache in front of the document's name pool.
type recentName struct {
	words [2]uint64
	epoch uint64
	id    name.ID
	size  uint32
}

const recentBits = 8

// intern returns the ID of the name from mark up to end, in lower case.
func (l *Lexer) intern(end int) name.ID {
	size := end - l.mark
	rest := scan.Bytes(l.store.Source[l.mark:])
	if size > 16 || len(rest) < 8 {
		return l.internSlowly(end)
	}
	first := binary.LittleEndian.Uint64(rest) << (8 * (8 - min(size, 8)) & 63)
	last := uint64(0)
	if size > 8 {
		last = binary.LittleEndian.Uint64(rest[size-8:])
	}
	epoch := l.resets<<32 | uint64(l.store.Names.Resets())
	recent := &l.recent[(first^bits.RotateLeft64(last, 17))*0x9E3779B97F4A7C15>>(64-recentBits)]
	if recent.words == [2]uint64{first, last} && recent.size == uint32(size) && recent.epoch == epoch {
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
	s := l.store.Source[l.mark:end]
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
			l.report(diag.UnexpectedNullCharacter, l.mark+i)
			l.lowered = append(l.lowered, replacement...)
		} else {
			l.lowered = append(l.lowered, ascii.ToLower(s[i]))
		}
	}
	return scan.String(l.lowered)
}
