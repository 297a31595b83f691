package charset

import (
	"encoding/binary"
	"math/bits"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// char is what one input sequence decodes to: up to four bytes of UTF-8, the
// first one lowest, so that one store writes it.
type char uint32

const (
	replacementChar char = 0xBDBFEF

	// No UTF-8 looks like these.
	malformed char = 0xFFFFFFFF
	noOutput  char = 0xFFFFFFFE
)

func charOf(r rune) char {
	var b [utf8.UTFMax]byte
	utf8.EncodeRune(b[:], r)
	return char(binary.LittleEndian.Uint32(b[:]))
}

func (c char) size() int { return (bits.Len32(uint32(c|1)) + 7) >> 3 }

func (c char) hasThreeBytes() bool { return c&0xF0 == 0xE0 }

func (c char) appendTo(dst []byte) []byte {
	return binary.LittleEndian.AppendUint32(dst, uint32(c))[:len(dst)+c.size()]
}

// table holds the one- and two-byte sequences of a legacy encoding. Zero marks
// a sequence that is no character.
type table struct {
	singles [256]char
	sizes   [256]uint8      // of singles, or unmapped
	pairs   *[128][256]char // by first byte less 0x80, then second byte
}

// unmapped is more than the sizes of a word of characters can add up to.
const unmapped = 64

var tables [Last + 1]struct {
	once  sync.Once
	table *table
}

// table returns the table of a legacy encoding, which is built on first use.
func (e Encoding) table() *table {
	switch e {
	case GBK:
		e = GB18030
	case ISO2022JP:
		e = EUCJP
	}
	slot := &tables[e]
	slot.once.Do(func() { slot.table = newTable(e) })
	return slot.table
}

func newTable(e Encoding) *table {
	t, source := new(table), newCharSource(e)
	if e.isDoubleByte() {
		t.pairs = new([128][256]char)
	}
	for b := range 256 {
		first := byte(b)
		if !e.isLead(first) {
			t.singles[first] = source.char(first)
			continue
		}
		for second := byte(0x40); second < 0xFF; second++ {
			t.pairs[first&0x7F][second] = source.char(first, second)
		}
	}
	t.amend(e)
	for b, c := range t.singles {
		if t.sizes[b] = uint8(c.size()); c == 0 && b != 0 {
			t.sizes[b] = unmapped
		}
	}
	return t
}

// isLead reports whether b starts a sequence of several bytes in a legacy encoding.
func (e Encoding) isLead(b byte) bool {
	switch e {
	case ShiftJIS:
		return 0x81 <= b && b <= 0x9F || 0xE0 <= b && b <= 0xFC
	case EUCJP:
		return b == 0x8E || b == 0x8F || 0xA1 <= b && b <= 0xFE
	}
	return e.isDoubleByte() && 0x81 <= b && b <= 0xFE
}

// charSource asks x/text about one sequence at a time.
type charSource struct {
	decoder transform.Transformer
	in      [4]byte
	out     [16]byte
}

func newCharSource(e Encoding) *charSource {
	if e == GBK {
		e = GB18030
	}
	return &charSource{decoder: e.codec().NewDecoder().Transformer}
}

// char returns what a sequence decodes to, or 0 if x/text rejects it.
func (s *charSource) char(sequence ...byte) char {
	clear(s.out[:])
	_, _, err := s.decoder.Transform(s.out[:], s.in[:copy(s.in[:], sequence)], true)
	c := char(binary.LittleEndian.Uint32(s.out[:]))
	if err != nil || c&0xFFFFFF == replacementChar {
		return 0
	}
	return c
}
