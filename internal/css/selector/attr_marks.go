package selector

import (
	"encoding/binary"
	"math"
	"math/bits"
	"runtime"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// attrMarks has a bit for each attribute of a document, set if it may pass a
// test. One loop over all attributes is several times faster
// than a loop for each element, and if it marks none, no node need be looked at.
type attrMarks struct {
	words       []uint64
	first, last uint32 // of the marked attributes
}

// batch is the number of attributes that are tested at once.
const batch = 1024

// keepMarked takes from a set all but the elements that may pass a test.
func (k *attrMarks) keepMarked(s nodeSet, t *tree.Tree, a *attrTest) {
	k.markAll(t, a)
	if k.first > k.last {
		clear(s)
	}
	nodes := t.Nodes().Range(0, tree.ID(t.NodeCount()))
	for i, word := range s {
		if word != 0 {
			s[i] &= k.sift(nodes[64*i : min(64*i+64, len(nodes))])
		}
	}
}

func (k *attrMarks) markAll(t *tree.Tree, a *attrTest) {
	k.words = tree.Extend(k.words[:0], len(t.Attrs)/64+2) // within reads one word ahead
	for start := 0; start < len(t.Attrs); start += batch {
		k.mark(t, a, start, min(start+batch, len(t.Attrs)))
	}
	k.first, k.last = math.MaxUint32, 0
	for i, word := range k.words {
		if word != 0 {
			k.first, k.last = min(k.first, uint32(i*64+bits.TrailingZeros64(word))), uint32(i*64+bits.Len64(word)-1)
		}
	}
}

// mark tests a batch of attributes: by name and length, then roughly by value,
// and only then in full.
func (k *attrMarks) mark(t *tree.Tree, a *attrTest, start, end int) {
	var room [batch]uint16
	attrs := t.Attrs[start:end]
	candidates := ofLength(attrs, named(attrs, t.Names.Find(a.name.text), &room), len(a.value), a.operator == '=')
	if a.operator != 0 {
		preload(t.Source, attrs, candidates)
	}
	if a.operator == '~' || a.operator == '*' {
		candidates = mayContain(t.Source, attrs, candidates, a.value)
	}
	fold := a.folds(t, tree.HTML)
	for _, i := range candidates {
		if a.operator == 0 || a.accepts(t.Text(attrs[i].Value), fold) {
			at := start + int(i)
			k.words[at/64] |= 1 << (at % 64)
		}
	}
}

// named lists the attributes that have a name.
func named(attrs []tree.Attr, key name.ID, room *[batch]uint16) []uint16 {
	n := uint64(0)
	for i := range attrs {
		room[n%batch] = uint16(i)
		n += bit(attrs[i].Name == key)
	}
	return room[:n]
}

// ofLength drops the candidates whose value is shorter than length, or longer if exact.
func ofLength(attrs []tree.Attr, candidates []uint16, length int, exact bool) []uint16 {
	n, slack := uint64(0), uint32(math.MaxInt32)
	if exact {
		slack = 0
	}
	for _, i := range candidates {
		candidates[n] = i
		n += bit(attrs[i].Value.Len-uint32(length) <= slack)
	}
	return candidates[:n]
}

// preload touches the candidates' values. They lie far apart, and in a loop
// this short their cache misses overlap.
func preload(source string, attrs []tree.Attr, candidates []uint16) {
	var touched byte
	for _, i := range candidates {
		if at := uint(attrs[i].Value.Off); at < uint(len(source)) {
			touched |= source[at]
		}
	}
	runtime.KeepAlive(touched)
}

// mayContain drops candidates whose value nowhere has part's first and last
// byte at the right distance, in any case. Each round tries the next places of
// every value that has more, a word at a time, so no branch depends on a value.
// What it reads past a value's end can only keep a candidate.
func mayContain(source string, attrs []tree.Attr, candidates []uint16, part string) []uint16 {
	const places, ones, highs, caseBits = 24, 0x0101010101010101, 0x8080808080808080, 0x2020202020202020
	text, last := unsafeview.Bytes(source), len(part)-1
	head, tail := uint64(part[0])*ones, uint64(part[last])*ones
	fit := func(heads, tails []byte) uint64 {
		differ := ((binary.LittleEndian.Uint64(heads) ^ head) | (binary.LittleEndian.Uint64(tails) ^ tail)) &^ caseBits
		return (differ - ones) &^ differ
	}
	var room [batch]uint16
	pending, kept := room[:copy(room[:], candidates)], uint64(0)
	for tried := 0; len(pending) > 0; tried += places {
		left := uint64(0)
		for _, i := range pending {
			value, fits := attrs[i].Value, uint64(1)
			if at := int(value.Off) + tried; value.InSource() && at <= len(text)-last-places {
				heads, tails := (*[places]byte)(text[at:]), (*[places]byte)(text[at+last:])
				fits = bit((fit(heads[:], tails[:])|fit(heads[8:], tails[8:])|fit(heads[16:], tails[16:]))&highs != 0)
			}
			candidates[kept], room[left%batch] = i, i
			kept, left = kept+fits, left+bit(int(value.Len)-last-tried > places)&^fits
		}
		pending = room[:left]
	}
	return candidates[:kept]
}

// within returns 1 if a run of attributes may hold a mark, and else 0.
func (k *attrMarks) within(run tree.Span) uint64 {
	i, shift := min(int(run.Off/64), len(k.words)-2), run.Off%64
	own := (k.words[i]>>shift | k.words[i+1]<<(64-shift)) & (1<<run.Len - 1)
	return bit(own != 0) | bit(run.Len > 64)
}

// sift returns a bit for each of up to 64 nodes, set if it is an element that may hold a mark.
func (k *attrMarks) sift(block []tree.Node) (mask uint64) {
	first, spread := k.first, k.last-k.first
	for i := len(block) - 1; i >= 0; i-- {
		n := &block[i]
		mask = mask*2 + bit(n.Kind() == tree.Element)&bit(n.Span().Off+n.Span().Len-1-first < spread+n.Span().Len)
	}
	for rest := mask; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		mask &^= (k.within(block[i].Span()) ^ 1) << i
	}
	return mask
}
