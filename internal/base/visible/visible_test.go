package visible

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestAppend(t *testing.T) {
	for _, c := range []struct{ text, stream, line string }{
		{"plain 나무\u00a0\ufffd", "plain 나무\u00a0\ufffd", "plain 나무\u00a0\ufffd"},
		{"\x1b[2J\a\x00\x7f", "␛[2J␇␀␡", "␛[2J␇␀␡"},
		{"\u009b\x9b\xeb\x82", "\ufffd\ufffd\ufffd\ufffd", "\ufffd\ufffd\ufffd\ufffd"},
		{"a\tb\r\nc\rd\fe\u2028", "a\tb\r\nc␍d␌e\u2028", "a b  c d e "},
		{"\ufeffso\u00adft \u202eup\u2069", "\ufeffso\u00adft \u202eup\u2069", "soft up"},
	} {
		if got := string(Append([]byte(">"), c.text)); got != ">"+c.stream {
			t.Errorf("Append(%q) = %q, want %q", c.text, got, c.stream)
		}
		if got := string(AppendLine([]byte(">"), c.text)); got != ">"+c.line {
			t.Errorf("AppendLine(%q) = %q, want %q", c.text, got, c.line)
		}
	}
}

func TestNoPairOfBytesLeavesAControl(t *testing.T) {
	for pair := range 1 << 16 {
		text := string([]byte{byte(pair >> 8), byte(pair)})
		if got := string(AppendLine(nil, text)); !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) {
			t.Fatalf("%q becomes %q", text, got)
		}
	}
}
