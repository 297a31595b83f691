package charset

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestOriginalOffsets(t *testing.T) {
	for _, c := range []struct {
		encoding Encoding
		input    string
		want     []int64 // of each character, and of the end
	}{
		{UTF8, "a\xF0\x9Fé\xFF<", []int64{0, 1, 3, 5, 6, 7}},
		{Windows1252, "a\xE9\x80b", []int64{0, 1, 2, 3, 4}},
		{ShiftJIS, "\x93\xFA\xB1<\x93", []int64{0, 2, 3, 4, 5}},
		{UTF16BE, "\x00a\xD8\x3D\xDE\x00\x00b", []int64{0, 2, 6, 8}},
		{ISO2022JP, ">\x1B$BF|K\\\x1B(B<\x1B$B", []int64{0, 1, 6, 11, 15}},
		{Replacement, "abc", []int64{0, 3}},
	} {
		if got := decodeInChunks(t, c.encoding, []byte(c.input), 100).offsets; !slices.Equal(got, c.want) {
			t.Errorf("%v %q: got %v, want %v", c.encoding, c.input, got, c.want)
		}
	}
}

func TestZeroMapIsTheIdentity(t *testing.T) {
	var m OffsetMap
	m.Forget(5)
	if m.Original(0) != 0 || m.Original(1<<40) != 1<<40 {
		t.Error("an offset moved")
	}
}

func TestTrackingCanStartLate(t *testing.T) {
	var m OffsetMap
	d := Windows1252.NewDecoder()
	text := d.Append(nil, []byte("\xE9\xE9"), false)
	d.Track(&m)
	text = d.Append(text, []byte("a\x80<"), true)
	if got := m.Original(int64(slices.Index(text, '<'))); got != 4 {
		t.Errorf("got %d, want 4", got)
	}
}

func TestForgettingKeepsTheMapSmallAndRight(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(3, 4)), []rune("ab é日本\U0001F600")
	for _, e := range []Encoding{GB18030, UTF16LE} {
		var m OffsetMap
		d := e.NewDecoder()
		d.Track(&m)
		starts := []position{{}} // of the characters not yet forgotten, and the end
		for range 200 {
			var chunk []byte
			for range 100 {
				character, at := string(alphabet[random.IntN(len(alphabet))]), starts[len(starts)-1]
				encoded := mustEncode(t, e, character)
				chunk = append(chunk, encoded...)
				starts = append(starts, position{at.decoded + int64(len(character)), at.original + int64(len(encoded))})
			}
			d.Append(nil, chunk, false)
			starts = starts[max(0, len(starts)-300):]
			m.Forget(starts[0].decoded)
			for _, want := range starts {
				if got := m.Original(want.decoded); got != want.original {
					t.Fatalf("%v: Original(%d) = %d, want %d", e, want.decoded, got, want.original)
				}
			}
		}
		if len(m.packed) > 2000 {
			t.Errorf("%v: %d bytes kept", e, len(m.packed))
		}
	}
}

func TestMapIsSmallerThanTheText(t *testing.T) {
	for _, sample := range prose {
		var m OffsetMap
		d := sample.encoding.NewDecoder()
		d.Track(&m)
		text := d.Append(nil, mustEncode(t, sample.encoding, strings.Repeat(sample.text, 100)), true)
		if size := len(m.packed) + 24*len(m.blocks); size > len(text)/2 {
			t.Errorf("%v: %d bytes for a text of %d", sample.encoding, size, len(text))
		}
	}
}
