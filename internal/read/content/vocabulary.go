package content

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// vocabulary finds many patterns in a text at once. A pattern is in lower case,
// and "_" stands for the edge of a word: "_nav_" is that word alone, "_share" any
// word that starts so, and "sidebar" is found anywhere. It has at least four bytes.
type vocabulary struct {
	buckets  [1 << bucketBits]uint16      // by a hash of four bytes: the first pattern that may start so
	used     [1 << bucketBits / 64]uint64 // a bit for each bucket that has one, which stays in the cache
	patterns []pattern
}

const bucketBits = 15

type pattern struct {
	start, mask uint64 // its first eight bytes, for a quick comparison
	text        string
	hints       hints
	next        uint16 // in the same bucket
}

func bucketOf(start uint32) uint32 { return start * 0x9E3779B1 >> (32 - bucketBits) }

func newVocabulary(byBit []signalID, words func(*signal) string) *vocabulary {
	v := &vocabulary{patterns: make([]pattern, 1, 1024)}
	for bit, id := range byBit {
		for text := range strings.FieldsSeq(words(&signals[id])) {
			at := bucketOf(binary.LittleEndian.Uint32([]byte(text)))
			bucket := &v.buckets[at]
			v.used[at/64] |= 1 << (at % 64)
			var start [8]byte
			n := copy(start[:], text)
			v.patterns = append(v.patterns, pattern{binary.LittleEndian.Uint64(start[:]), math.MaxUint64 >> (64 - 8*n), text, 1 << bit, *bucket})
			*bucket = uint16(len(v.patterns) - 1)
		}
	}
	return v
}

// find returns the hints of the patterns in a text. It works in scratch.
func (v *vocabulary) find(text string, scratch *[]byte) (found hints) {
	const padding = "_\x00\x00\x00\x00"
	*scratch = append(appendWords(append((*scratch)[:0], '_'), text), padding...)
	words := unsafeview.String(*scratch)
	for at := range uint(max(len(words)-7, 0)) {
		start := unsafeview.Word(words, at)
		bucket := bucketOf(uint32(start))
		if v.used[bucket/64]>>(bucket%64)&1 == 0 {
			continue
		}
		for i := v.buckets[bucket]; i != 0; i = v.patterns[i].next {
			if p := &v.patterns[i]; start&p.mask == p.start && (len(p.text) <= 8 || strings.HasPrefix(words[at:], p.text)) {
				found |= p.hints
			}
		}
	}
	return found
}

// folded has the lower case of each letter, and "_" for the rest of ASCII.
var folded = func() (table [256]byte) {
	for c := range table {
		table[c] = '_'
		if c >= 0x80 || ascii.IsAlpha(byte(c)) {
			table[c] = ascii.ToLower(byte(c))
		}
	}
	return table
}()

// appendWords appends text in lower case, with one "_" between words, also
// between those of camelCase. words must not be empty.
func appendWords(words []byte, text string) []byte {
	last, afterLower := words[len(words)-1], false
	for i := range len(text) {
		c := folded[text[i]]
		if c == '_' && last == '_' {
			continue
		}
		if afterLower && ascii.IsUpper(text[i]) {
			words = append(words, '_')
		}
		words, last, afterLower = append(words, c), c, text[i]-'a' < 26
	}
	return words
}
