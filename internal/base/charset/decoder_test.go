package charset

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var decodingCases = []struct {
	encoding    Encoding
	input, want string
	invalidAt   int64 // -1 for valid input
}{
	{UTF8, "a\u00e9\u65e5\U0001F600\uFFFD", "a\u00e9\u65e5\U0001F600\uFFFD", -1},
	{UTF8, "\xEF\xBB\xBFa", "\uFEFFa", -1},
	{UTF8, "a\xF0\x9F\x98<\xE0\x80\xED\xA0\x80", "a�<�����", 1},
	{UTF8, "ab\xE6\x97", "ab�", 2},
	{Windows1252, "caf\xE9 \x80\x81\x9D", "café €\u0081\u009D", -1},
	{Windows1253, "a\xAA", "a�", 1},
	{ISO8859_2, "\x85\xB1", "\u0085ą", -1},
	{KOI8R, "\xCD\xC9\xD2", "мир", -1},
	{UserDefined, "a\x80\xFF", "a\uF780\uF7FF", -1},
	{ShiftJIS, "\x93\xFA\x96\x7B\\\xB1\x95\x5C", "日本\\ｱ表", -1},
	{ShiftJIS, "\xF0\x40\xF9\xFC", "\uE000\uE757", -1},
	{ShiftJIS, "a\x93\"\x82\x40\x93", "a�\"�@�", 1},
	{EUCJP, "\xC6\xFC\x8E\xB1\x8F\xB0\xA1", "日ｱ丂", -1},
	{EUCJP, "\x8F\xB0<\xC6\x80", "�<�", 0},
	{EUCJP, "\x8F\xA1<\xA4\xA2", "�<あ", 0},
	{EUCKR, "\xB3\xAA\xB9\xAB\x8C\x63", "나무똠", -1},
	{EUCKR, "\xB3<", "�<", 0},
	{GBK, "\xD6\xD0\x80\x94\x39\xFC\x36", "中€\U0001F600", -1},
	{GB18030, "\x84\x31\xA4\x37", "\uFFFD", -1},
	{GB18030, "\xAA\xA1\xA3\xA0\xA6\xD9\xA8\xBC\x81\x35\xF4\x37", "\uE000\u3000\uFE10\u1E3F\uE7C7", -1},
	{GB18030, "\x81<\x81\x30\x81<\x81\x30", "�<�0�<�", 0},
	{Big5, "\xA4\xA4\x88\x62\x87\x45", "中\u00CA\u0304\U00027267", -1},
	{Big5, "\x81\x40", "�@", 0},
	{ISO2022JP, "<\x1B$BF|K\\\x1B(I1\x1B(J\\\x1B(B\\", "<日本ｱ¥\\", -1},
	{ISO2022JP, "a\x1B$B\x1B(Bb\x0E\x1B$", "a�b��$", 4},
	{ISO2022JP, "\x1B$\x80", "�$�", 0},
	{UTF16LE, "a\x00\x3D\xD8\x00\xDE\xFD\xFF", "a\U0001F600\uFFFD", -1},
	{UTF16BE, "\x00a\xD8\x3D\x00<\xDE\x00\xD8\x3D\x00", "a�<��", 2},
	{Replacement, "<script>", "�", 0},
	{Replacement, "", "", -1},
}

func TestDecodeSplitAtEveryByte(t *testing.T) {
	for _, c := range decodingCases {
		for cut := range len(c.input) + 1 {
			d := c.encoding.NewDecoder()
			got := d.Append(d.Append(nil, []byte(c.input[:cut]), false), []byte(c.input[cut:]), true)
			at, found := d.Invalid()
			if !found {
				at = -1
			}
			if string(got) != c.want || at != c.invalidAt {
				t.Errorf("%v %q cut at %d: %+q, invalid at %d; want %+q, %d", c.encoding, c.input, cut, got, at, c.want, c.invalidAt)
			}
		}
	}
}

func TestKeepsASCII(t *testing.T) {
	for e := UTF8; e <= Last; e++ {
		for b := range byte(utf8.RuneSelf) {
			input := []byte(`<p>` + string(rune(b)) + `some text`)
			if want := decode(e, input) == string(input); e.KeepsASCII(input) != want {
				t.Errorf("%v.KeepsASCII(%q) is not %t", e, input, want)
			}
		}
	}
}

func TestValidUTF8StoresAndAllocatesNothing(t *testing.T) {
	input, out := []byte(strings.Repeat(japaneseProse, 100)), make([]byte, 0, 2048)
	var offsets OffsetMap
	d := UTF8.NewDecoder()
	d.Track(&offsets)
	allocations := testing.AllocsPerRun(1, func() {
		for chunk := range slices.Chunk(input, 1000) {
			d.Append(out, chunk, false)
		}
	})
	if allocations != 0 || offsets.last.count != 0 {
		t.Errorf("%v allocations, offsets %+v", allocations, offsets)
	}
}

// outcome is all that a caller can learn from a decoder.
type outcome struct {
	text      string
	invalidAt int64
	invalid   bool
	offsets   []int64 // of each character, and of the end
}

func decodeInChunks(t *testing.T, e Encoding, input []byte, size int) outcome {
	t.Helper()
	var offsets OffsetMap
	var text []byte
	d := e.NewDecoder()
	d.Track(&offsets)
	for chunk := range slices.Chunk(input, size) {
		before := len(text)
		if text = d.Append(text, chunk, false); !utf8.Valid(text[before:]) {
			t.Fatalf("%v %q: a chunk gave %q", e, input, text[before:])
		}
	}
	result := outcome{text: string(d.Append(text, nil, true))}
	result.invalidAt, result.invalid = d.Invalid()
	for i := range result.text + "." {
		result.offsets = append(result.offsets, offsets.Original(int64(i)))
	}
	return result
}

// checkChunking compares the bulk loops with decoding byte by byte, which never enters them.
func checkChunking(t *testing.T, e Encoding, input []byte, size int) {
	t.Helper()
	want := decodeInChunks(t, e, input, 1)
	if !slices.IsSorted(want.offsets) || want.offsets[len(want.offsets)-1] != int64(len(input)) {
		t.Fatalf("%v %q: offsets %v", e, input, want.offsets)
	}
	if got := decode(e, input); got != want.text {
		t.Fatalf("%v %q: whole %+q, byte by byte %+q", e, input, got, want.text)
	}
	if got := decodeInChunks(t, e, input, size); !reflect.DeepEqual(got, want) {
		t.Fatalf("%v %q in chunks of %d:\n got %+v\nwant %+v", e, input, size, got, want)
	}
}

func TestChunksChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for e := UTF8; e <= Last; e++ {
		pieces := []string{"\x00", " ", strings.Repeat("<p class=a>", 9)}
		for _, sample := range prose {
			if encoded, err := e.AppendEncoded(nil, sample.text); err == nil {
				pieces = append(pieces, string(encoded), string(encoded))
			}
		}
		for _, c := range decodingCases {
			if c.encoding == e {
				pieces = append(pieces, c.input)
			}
		}
		for range 100 {
			var input []byte
			for range random.IntN(20) {
				piece := pieces[random.IntN(len(pieces))]
				if input = append(input, piece...); random.IntN(4) == 0 {
					input = append(input[:len(input)-random.IntN(len(piece)+1)], byte(random.Uint32()))
				}
			}
			checkChunking(t, e, input, 2+random.IntN(500))
		}
	}
}

func FuzzChunks(f *testing.F) {
	for _, c := range decodingCases {
		f.Add(uint8(c.encoding), []byte(strings.Repeat(c.input, 9)), uint8(70))
	}
	f.Fuzz(func(t *testing.T, e uint8, input []byte, size uint8) {
		checkChunking(t, Encoding(e)%(Last+1), input, int(size)+2)
	})
}

func TestNoErrorHidesMarkup(t *testing.T) {
	for e := GBK; e <= EUCKR; e++ {
		if e == ISO2022JP { // Its pairs are made of ASCII bytes.
			continue
		}
		for pair := 0x8000; pair <= 0xFFFF; pair++ {
			input := []byte{byte(pair >> 8), byte(pair), '<', '"'}
			if got := decode(e, input); !strings.HasSuffix(got, `<"`) {
				t.Fatalf("%v %q: got %q", e, input, got)
			}
		}
	}
}

func TestToValidUTF8FindsAStrayAtEveryPlace(t *testing.T) {
	for size := range 40 {
		for at := range size {
			before, after := strings.Repeat("a", at), strings.Repeat("b", size-at-1)
			if got := ToValidUTF8(before + "\xff" + after); got != before+"\uFFFD"+after {
				t.Errorf("at %d of %d: got %q", at, size, got)
			}
		}
	}
}
