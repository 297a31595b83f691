package charset

import (
	"errors"
	"testing"
	"unicode/utf8"
)

const japaneseProse = "吾輩は猫である。名前はまだ無い。どこで生れたか、1905年のことは見当がつかぬ。"

var prose = []struct {
	encoding Encoding
	text     string
}{
	{UTF8, japaneseProse},
	{Windows1252, "Über den Wolken, près de l’été, liegt ein schöner Garten mit alten Bäumen. "},
	{Windows1251, "Все счастливые семьи похожи друг на друга, каждая несчастлива по-своему. "},
	{ShiftJIS, japaneseProse},
	{EUCJP, japaneseProse},
	{ISO2022JP, japaneseProse},
	{EUCKR, "뿌리 깊은 나무는 바람에 흔들리지 않아, 꽃이 좋고 열매가 많다. "},
	{GBK, "千里之行，始于足下。学而时习之，不亦说乎？2024年"},
	{Big5, "千里之行，始於足下。學而時習之，不亦說乎？2024年"},
	{UTF16LE, japaneseProse},
}

func mustEncode(tb testing.TB, e Encoding, text string) []byte {
	tb.Helper()
	encoded, err := e.AppendEncoded(nil, text)
	if err != nil {
		tb.Fatal(err)
	}
	return encoded
}

func decode(e Encoding, input []byte) string { return string(e.Decode(input)) }

func TestAppendEncoded(t *testing.T) {
	for _, c := range []struct {
		encoding   Encoding
		text, want string
	}{
		{UTF8, "é\xFF", "é\uFFFD"},
		{UTF16LE, "a\U0001F600", "a\x00\x3D\xD8\x00\xDE"},
		{UTF16BE, "a\U0001F600", "\x00a\xD8\x3D\xDE\x00"},
		{Windows1252, "é€\u0081\x00", "\xE9\x80\x81\x00"},
		{ShiftJIS, "日ｱ\\", "\x93\xFA\xB1\\"},
		{ShiftJIS, "≒ⅰ", "\x81\xE0\xFA\x40"}, // Each has two codes.
		{GBK, "€\u3000", "\x80\xA1\xA1"},
		{GB18030, "€\U0001F600", "\xA2\xE3\x94\x39\xFC\x36"},
		{Big5, "十晴═", "\xA4\x51\xB4\xB8\xF9\xF9"},
		{ISO2022JP, "a日本¥ｱ", "a\x1B$BF|K\\\x1B(J\\\x1B(I1\x1B(B"},
	} {
		got, err := c.encoding.AppendEncoded([]byte("<"), c.text)
		if err != nil || string(got) != "<"+c.want {
			t.Errorf("%v %q: got %q, %v; want %q", c.encoding, c.text, got[1:], err, c.want)
		}
	}
}

func TestMissingCharacterIsAnError(t *testing.T) {
	for _, want := range []UnencodableError{
		{Windows1252, '日'}, {Windows1253, utf8.RuneError}, {ShiftJIS, '¥'}, {GBK, '\U0001F600'},
		{GB18030, 0xE5E5}, {ISO2022JP, escape}, {ISO2022JP, 'é'}, {Replacement, 'a'},
	} {
		got, err := want.Encoding.AppendEncoded([]byte("<"), "a"+string(want.Rune))
		if failure, ok := errors.AsType[*UnencodableError](err); !ok || *failure != want || string(got) != "<" {
			t.Errorf("got %q, %v; want %v", got, err, &want)
		}
		if want.Encoding.CanEncode(want.Rune) {
			t.Errorf("%v can encode %#U", want.Encoding, want.Rune)
		}
	}
	if UTF8.CanEncode(0xD800) {
		t.Error("UTF-8 can encode a surrogate")
	}
}

func TestWhatCanBeEncodedReadsBack(t *testing.T) {
	step := rune(1)
	if testing.Short() {
		step = 7
	}
	for e := UTF8; e <= Last; e++ {
		var text []byte
		for r := rune(0); r < 0x30000; r += step {
			if e.CanEncode(r) {
				text = utf8.AppendRune(text, r)
			}
		}
		if (len(text) == 0) != (e == Replacement) || decode(e, mustEncode(t, e, string(text))) != string(text) {
			t.Errorf("%v: %d bytes of text do not read back", e, len(text))
		}
	}
}

func TestISO2022JPPiecesJoin(t *testing.T) {
	joined, err := ISO2022JP.AppendEncoded(mustEncode(t, ISO2022JP, "日"), "本")
	if got := decode(ISO2022JP, joined); err != nil || got != "日本" {
		t.Errorf("got %q, %v", got, err)
	}
}
