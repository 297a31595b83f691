package charset

import "testing"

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
	{EUCKR, "\xB3\xAA\xB9\xAB\x8C\x63", "나무똠", -1},
	{EUCKR, "\xB3<", "�<", 0},
	{GBK, "\xD6\xD0\x80\x94\x39\xFC\x36", "中€\U0001F600", -1},
	{GB18030, "\x84\x31\xA4\x37", "\uFFFD", -1},
	{GB18030, "\x81<\x81\x30\x81<\x81\x30", "�<�0�<�", 0},
	{Big5, "\xA4\xA4\x88\x62\x87\x45", "中\u00CA\u0304\U00027267", -1},
	{Big5, "\x81\x40", "�@", 0},
	{ISO2022JP, "<\x1B$BF|K\\\x1B(I1\x1B(J\\\x1B(B\\", "<日本ｱ¥\\", -1},
	{ISO2022JP, "a\x1B$B\x1B(Bb\x0E\x1B$", "a�b��$", 4},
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
