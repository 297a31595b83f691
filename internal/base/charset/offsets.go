package charset

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// OffsetMap takes offsets in decoded text back to offsets in the input. The
// zero value is the identity.
//
// It stores only the runs of characters whose size changed, in about three
// bytes each, and an index with an entry for every few runs.
type OffsetMap struct {
	blocks []block
	packed []byte   // the runs before last
	end    position // of the packed runs
	last   run      // can still grow
}

type position struct{ decoded, original int64 }

// block is an entry of the index.
type block struct {
	start  position
	packed int // where its runs start
}

// blockSize is the number of packed bytes after which a new block starts.
const blockSize = 64

// run is some bytes that kept their size, then count characters that each went
// from size in to size out.
type run struct {
	gap, count int64
	in, out    uint8
}

func (r run) appendTo(packed []byte) []byte {
	packed = append(packed, r.in<<4|r.out)
	packed = binary.AppendUvarint(packed, uint64(r.gap))
	return binary.AppendUvarint(packed, uint64(r.count))
}

func unpack(packed []byte) (r run, rest []byte) {
	gap, n := binary.Uvarint(packed[1:])
	count, m := binary.Uvarint(packed[1+n:])
	return run{int64(gap), int64(count), packed[0] >> 4, packed[0] & 0xF}, packed[1+n+m:]
}

func (p position) after(r run) position {
	return position{p.decoded + r.gap + r.count*int64(r.out), p.original + r.gap + r.count*int64(r.in)}
}

// locate maps an offset that lies before the end of r, which starts at p.
func (p position) locate(r run, decoded int64) int64 {
	into := decoded - p.decoded
	if into <= r.gap {
		return max(0, p.original+into)
	}
	return p.original + r.gap + (into-r.gap)/int64(r.out)*int64(r.in)
}

// Original returns the input offset of the character that starts at a decoded
// offset, or that of the end of the text. It changes nothing, so any number of
// goroutines may call it at once.
func (m *OffsetMap) Original(decoded int64) int64 {
	at := m.end
	if decoded < at.decoded && len(m.blocks) > 0 {
		b := m.blocks[m.blockOf(decoded)]
		at = b.start
		for packed := m.packed[b.packed:]; ; {
			var r run
			r, packed = unpack(packed)
			next := at.after(r)
			if decoded < next.decoded {
				return at.locate(r, decoded)
			}
			at = next
		}
	}
	if end := at.after(m.last); decoded >= end.decoded {
		return end.original + decoded - end.decoded
	}
	return at.locate(m.last, decoded)
}

// blockOf returns the last block that starts at or before an offset, or else the first.
func (m *OffsetMap) blockOf(decoded int64) int {
	return max(0, sort.Search(len(m.blocks), func(i int) bool { return m.blocks[i].start.decoded > decoded })-1)
}

// Forget lets m drop what it knows about decoded offsets below before.
func (m *OffsetMap) Forget(before int64) {
	// Waiting until half can go keeps the copying linear.
	if half := (len(m.blocks) + 1) / 2; half >= len(m.blocks) || m.blocks[half].start.decoded > before {
		return
	}
	m.blocks = slices.Delete(m.blocks, 0, m.blockOf(before))
	dropped := m.blocks[0].packed
	m.packed = slices.Delete(m.packed, 0, dropped)
	for i := range m.blocks {
		m.blocks[i].packed -= dropped
	}
}

func (m *OffsetMap) reset(start position) {
	*m = OffsetMap{blocks: m.blocks[:0], packed: m.packed[:0], end: start}
}

// add records count characters that start at a decoded offset and each went
// from size in to size out.
func (m *OffsetMap) add(decoded int64, in, out, count int) {
	if in == out {
		return
	}
	end := m.end.after(m.last)
	if decoded == end.decoded && m.last.in == uint8(in) && m.last.out == uint8(out) {
		m.last.count += int64(count)
		return
	}
	if m.last.count > 0 {
		if len(m.blocks) == 0 || len(m.packed)-m.blocks[len(m.blocks)-1].packed >= blockSize {
			m.blocks = append(m.blocks, block{m.end, len(m.packed)})
		}
		m.packed = m.last.appendTo(m.packed)
	}
	m.end, m.last = end, run{decoded - end.decoded, int64(count), uint8(in), uint8(out)}
}

// addText records text that starts at a decoded offset, given the input size
// of its ASCII characters and of all its others.
func (m *OffsetMap) addText(decoded int64, text []byte, asciiSize, otherSize int) {
	for i := 0; i < len(text); {
		at := decoded + int64(i)
		if text[i] < utf8.RuneSelf {
			count := simd.ASCIIPrefix(unsafeview.String(text[i:]))
			m.add(at, asciiSize, 1, count)
			i += count
			continue
		}
		size, count := bits.LeadingZeros8(^text[i]), 0
		for ; i < len(text) && bits.LeadingZeros8(^text[i]) == size; i += size {
			count++
		}
		m.add(at, otherSize, size, count)
	}
}
