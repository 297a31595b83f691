package compare

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/internal/base/charset"
)

// Each input gets a decoder of its own, so it also ends in a cut-off sequence.
const decodeEach = `(label, inputs) => inputs.map(input =>
	new TextDecoder(label, {ignoreBOM: true}).decode(Uint8Array.fromBase64(input)))`

// chromiumDecodingFaults matches the inputs, in hexadecimal, on which Chromium
// departs from the Encoding Standard. Package charset tests the standard's results.
var chromiumDecodingFaults = map[charset.Encoding]*regexp.Regexp{
	// It garbles the four pairs that decode to a letter and a combining mark.
	charset.Big5: regexp.MustCompile(`88 (62|64|A3|A5)`),
	// After a broken three-byte sequence it reads the next pair as JIS X 0212.
	charset.EUCJP: regexp.MustCompile(`8F [A-F]. ([0-9].|A0|FF) `),
	// It drops the error of a bad byte that ends an unknown escape sequence,
	// and reads the rest of a cut-off one as ASCII in every state.
	charset.ISO2022JP: regexp.MustCompile(`1B (24|28)($| [^4].| 4[^029A])`),
}

func TestDecodingMatchesChromium(t *testing.T) {
	page := chromium.Open(t)
	for e := charset.UTF8; e <= charset.Last; e++ {
		if e == charset.Replacement { // TextDecoder refuses it.
			continue
		}
		t.Run(e.String(), func(t *testing.T) {
			inputs := decodingInputs(e)
			wants := chromium.Call[[]string](t, page, decodeEach, e.String(), inputs)
			differences, excused := 0, 0
			for i, input := range inputs {
				got := string(e.NewDecoder().Append(make([]byte, 0, 3*len(input)), input, true))
				if got == wants[i] {
					continue
				}
				if pattern, known := chromiumDecodingFaults[e]; known && pattern.MatchString(fmt.Sprintf("% X", input)) {
					excused++
				} else if differences++; differences <= 10 {
					t.Errorf("% .40X: got %+.40q, Chromium %+.40q", input, got, wants[i])
				}
			}
			t.Logf("%d inputs, %d differences, %d more where Chromium departs from the standard", len(inputs), differences, excused)
		})
	}
}

func decodingInputs(e charset.Encoding) [][]byte {
	anyByte, lead, digit := between(0, 0xFF), between(0x81, 0xFE), between('0', '9')
	inputs := product(anyByte)
	if e != charset.UTF8 && e < charset.GBK || e == charset.UserDefined {
		// Single-byte decoders have no state, so one input holds all pairs.
		return append(inputs, slices.Concat(product(anyByte, anyByte)...))
	}
	inputs = append(inputs, product(anyByte, anyByte)...)
	switch e {
	case charset.UTF8:
		edges := []byte{'<', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC2}
		inputs = append(inputs, product(between(0xE0, 0xF5), edges, edges, edges)...)
	case charset.GB18030:
		inputs = append(inputs, product(between(0x81, 0x84), digit, lead, digit)...) // the whole BMP
		inputs = append(inputs, product([]byte{0x8F, 0x90, 0xE3, 0xE4, 0xFE}, digit, lead, []byte("0569"))...)
	case charset.EUCJP:
		inputs = append(inputs, product([]byte{0x8F}, between(0xA0, 0xFF), anyByte)...)
	case charset.ISO2022JP:
		inputs = append(inputs, product([]byte{0x1B}, []byte("$("), anyByte, []byte("\\~1"))...)
		inputs = append(inputs, product([]byte{0x1B}, []byte("("), []byte("BIJ"), anyByte)...)
		inputs = append(inputs, product([]byte{0x1B}, []byte("$"), []byte("B"), between(0, 0x80), between(0, 0x80))...)
	}
	return append(inputs, randomSequences(5000)...)
}

// randomSequences strings together bytes at which some decoder changes its mind.
func randomSequences(count int) [][]byte {
	pieces := []string{"\x1B$B", "\x1B$@", "\x1B(B", "\x1B(J", "\x1B(I", "<p class=\"a\">"}
	for _, b := range []byte("\x00\n\x0E\x1B\"$(09<@B\\~\x7F\x80\x81\x84\x8E\x8F\x90\xA0\xA1\xA4\xB0\xBF\xC2\xD8\xDC\xE0\xED\xF0\xF4\xFC\xFE\xFF") {
		pieces = append(pieces, string([]byte{b}))
	}
	random := rand.New(rand.NewPCG(1, 2))
	inputs := make([][]byte, count)
	for i := range inputs {
		for range 3 + random.IntN(10) {
			inputs[i] = append(inputs[i], pieces[random.IntN(len(pieces))]...)
		}
	}
	return inputs
}

func between(first, last int) []byte {
	var values []byte
	for b := first; b <= last; b++ {
		values = append(values, byte(b))
	}
	return values
}

// product returns every sequence that takes its nth byte from the nth set.
func product(sets ...[]byte) [][]byte {
	sequences := [][]byte{nil}
	for _, set := range sets {
		var longer [][]byte
		for _, sequence := range sequences {
			for _, b := range set {
				longer = append(longer, append(slices.Clip(sequence), b))
			}
		}
		sequences = longer
	}
	return sequences
}
