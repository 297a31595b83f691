package simd

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

// results holds what the kernels say about one input. Of each bitmap it has the
// bits up to the one at the input's length.
type results struct {
	text, value, name string
	rawText           int
	dirty             bool
	ascii, escape     int
	suspect           int
	valid             bool
}

// plain works the results out from their definitions, a byte at a time.
func plain(s string) results {
	window := s[:min(len(s), WindowSize)]
	marks := func(set string) string {
		var b Bitmap
		for i := range len(window) + 1 {
			if i == len(window) || strings.IndexByte(set, window[i]) >= 0 {
				b[i/8] |= 1 << (i % 8)
			}
		}
		return upTo(&b, len(window))
	}
	first := func(stops func(i int) bool) (i int) {
		for i < len(s) && !stops(i) {
			i++
		}
		return i
	}
	raw := first(func(i int) bool { return s[i] == '<' && (i+1 == len(s) || s[i+1] == '/' || s[i+1] == '!') })
	return results{
		text:    marks("<&\r\x00"),
		value:   marks("\"'&\r\x00"),
		name:    marks("\t\n\f\r />=\"'<\x00"),
		rawText: raw,
		dirty:   strings.ContainsAny(s[:raw], "\r\x00"),
		ascii:   first(func(i int) bool { return s[i] >= utf8.RuneSelf }),
		escape:  first(func(i int) bool { return strings.IndexByte("&<>\"\r\xC2", s[i]) >= 0 }),
		suspect: first(func(i int) bool {
			return s[i] < ' ' && strings.IndexByte("\t\n\r", s[i]) < 0 || s[i] == 0x7F || s[i] == 0xC2 || s[i] >= 0xEF
		}),
		valid: utf8.ValidString(s),
	}
}

// upTo returns the bits of b from 0 to last.
func upTo(b *Bitmap, last int) string {
	return string(append(b[:last/8:last/8], b[last/8]&(0xFF>>(7-last%8))))
}

// used starts out full of marks, as a window that was used before may be.
var used = func() (w Window) {
	for i := range w.Text {
		w.Text[i], w.Value[i], w.Name[i] = 0x5A, 0x5A, 0x5A
	}
	return w
}()

// actual gets the results from the kernels in use.
func actual(s string) results {
	w, n := used, min(len(s), WindowSize)
	w.Classify(s[:n])
	r := results{text: upTo(&w.Text, n), value: upTo(&w.Value, n), name: upTo(&w.Name, n)}
	r.rawText, r.dirty = RawText(s)
	r.ascii, r.escape, r.suspect, r.valid = ASCIIPrefix(s), IndexEscape(s), IndexSuspect(s), ValidUTF8(s)
	return r
}

func check(t *testing.T, s string) {
	want := plain(s)
	for name := range implementations {
		if got := PlainTagEnd(s); got != plainTagEndPortable(s[:min(len(s), maxRun)&^(tagBlock-1)]) {
			t.Fatalf("%s: the tag in %d bytes ends at %d", name, len(s), got)
		}
		if got := actual(s); got != want {
			t.Helper()
			t.Fatalf("%s on %d bytes ending in %q:\n got %#v\nwant %#v", name, len(s), s[max(0, len(s)-600):], got, want)
		}
	}
}

func filler(n int) string { return strings.Repeat("x", n) }

// pieces are the byte sequences that some kernel treats specially, and near misses.
var pieces = []string{
	"<", "</", "<!", "<<", "<a", "/", "!", "&", "\r", "\x00", "\r</", "</\r", "\x00<", "\"", "'", " ", ">", "=",
	"\u00A0", "é", "한", "😀", "\U0010FFFF", "\x80", "\xC3", "\xE2\x82", "\xF0\x9F\x98", "\xED\xA0\x80", "😀\x80", "\xFF",
}

func TestEveryByteInEveryLane(t *testing.T) {
	for c := range 256 {
		for at := range 65 {
			check(t, filler(at)+string([]byte{byte(c)})+filler(64-at))
		}
		check(t, string([]byte{'<', byte(c)}))
		check(t, string([]byte{byte(c), '/'}))
	}
}

func TestPiecesAtEveryPosition(t *testing.T) {
	for _, piece := range pieces {
		for before := range 530 {
			check(t, filler(before)+piece)
			check(t, filler(before)+piece+filler(before%37))
			check(t, filler(before)+piece+filler(530))
		}
	}
}

// Skipping ASCII must not join the halves of a character on either side of it.
func TestCharacterSplitByASCII(t *testing.T) {
	const character = "😀"
	for cut := 1; cut < len(character); cut++ {
		for gap := 0; gap <= 512; gap += 16 {
			check(t, filler(256-cut)+character[:cut]+filler(gap)+character[cut:])
		}
	}
}

func TestRandomMixtures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		// Two kinds at a time keep many inputs valid and many runs long.
		kinds := [2]string{pieces[random.IntN(len(pieces))], pieces[random.IntN(len(pieces))]}
		gap := 1 << random.IntN(9)
		var s strings.Builder
		for size := random.IntN(700); s.Len() < size; {
			s.WriteString(filler(random.IntN(gap)) + kinds[random.IntN(2)])
		}
		check(t, s.String())
	}
}

func TestFullWindow(t *testing.T) {
	for n := WindowSize - 65; n <= WindowSize; n++ {
		check(t, filler(n))
		check(t, strings.Repeat(`<a b="&">`, WindowSize)[:n])
	}
}

func TestClassifyRefusesMoreThanAWindow(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("Classify took more than WindowSize bytes")
		}
	}()
	new(Window).Classify(filler(WindowSize + 1))
}

func TestPiecesAcrossKernelCalls(t *testing.T) {
	for _, piece := range []string{"</", "<a", "<", "\r", "😀", "😀\x80", "\xF0\x9F\x98", "\x80\x80\x80\x80\x80"} {
		for before := maxRun - 5; before <= maxRun+1; before++ {
			check(t, filler(before)+piece)
			check(t, filler(before)+piece+"xx")
		}
	}
	check(t, "\r"+filler(2*maxRun)+"</é")
	check(t, filler(2*maxRun))
	check(t, strings.Repeat("한", maxRun))
}

// Validity depends only on the ranges that bytes fall in, so the ends of those
// ranges stand for all four-byte sequences. Pairs are tried in full.
func TestUTF8Sequences(t *testing.T) {
	const ends = "\x00\x7F\x80\x8F\x90\x9F\xA0\xBF\xC0\xC1\xC2\xDF\xE0\xE1\xEC\xED\xEE\xEF\xF0\xF1\xF3\xF4\xF5\xFF"
	for name := range implementations {
		buffer := []byte(filler(70))
		try := func(sequence ...byte) {
			copy(buffer[62:], sequence) // across the end of a block
			if s := unsafeview.String(buffer); ValidUTF8(s) != utf8.ValidString(s) {
				t.Fatalf("%s: ValidUTF8(%q) = %v", name, s, ValidUTF8(s))
			}
		}
		for pair := range 1 << 16 {
			a, b := byte(pair>>8), byte(pair)
			try(a, b, 'x', 'x')
			try(a, b, 0x80, 'x')
			try(a, b, 0x80, 0x80)
		}
		const n = len(ends)
		for i := range n * n * n * n {
			try(ends[i%n], ends[i/n%n], ends[i/n/n%n], ends[i/n/n/n])
		}
	}
}

// FuzzKernels holds the vector kernels and their portable twins to the same
// definitions. The padding moves the input across the boundaries of blocks.
func FuzzKernels(f *testing.F) {
	for i, piece := range pieces {
		f.Add(piece, uint8(9*i), uint8(i))
	}
	f.Add(strings.Repeat("<p title='é'>나무 &amp; 木\r\n", 20)+"</p>", uint8(0), uint8(0))
	f.Fuzz(func(t *testing.T, s string, before, after uint8) {
		check(t, filler(int(before))+s+filler(int(after)))
	})
}
