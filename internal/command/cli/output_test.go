package cli

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// written returns what write sends through w.
func written(w *output, write func()) string {
	var all strings.Builder
	w.send = func(chunk []byte) ([]byte, error) {
		all.Write(chunk)
		return chunk[:0], nil
	}
	write()
	_ = w.Flush()
	return all.String()
}

func TestControlCharactersBecomeVisible(t *testing.T) {
	const page = "a\x1b[2J\x07\x00\x7f\u009b\x9b나\r\n\tb\rc\xeb\x82"
	const want = "a␛[2J␇␀␡\ufffd\ufffd나\r\n\tb␍c\ufffd\ufffd"
	for cut := range len(page) + 1 {
		w := &output{guarded: true}
		if got := written(w, func() { w.text(page[:cut], page[cut:]) }); got != want {
			t.Errorf("cut at %d: got %q, want %q", cut, got, want)
		}
	}
	w := &output{}
	if got := written(w, func() { w.text(page) }); got != page {
		t.Errorf("a pipe got %q", got)
	}
}

func TestOnlyTheCommandsOwnSequencesPass(t *testing.T) {
	w := &output{guarded: true, color: true}
	got := written(w, func() {
		w.styled(styleBold, "\x1b\xc2")
		_, _ = w.trusted().Write([]byte("\x1b]8;;\x07"))
	})
	if want := "\x1b[1m␛\ufffd\x1b[0m\x1b]8;;\x07"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongWritesArriveWhole(t *testing.T) {
	long := strings.Repeat("나무\r\n", chunkSize)
	for _, w := range []*output{{}, {guarded: true}} {
		if written(w, func() { w.text("a", long, long) }) != "a"+long+long {
			t.Errorf("changed with guarded=%v", w.guarded)
		}
	}
}

func TestQuotedIsJSONWithoutControlCharacters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := "나\ufffd"
		for range random.IntN(6) {
			text += string(rune(random.IntN(0x100))) + string([]byte{byte(random.IntN(0x100))}) + "plain text"[random.IntN(11):]
		}
		w := &output{}
		quoted := written(w, func() { w.quoted(text) })
		var back string
		err := json.Unmarshal([]byte(quoted), &back)
		if err != nil || back != string([]rune(text)) || !utf8.ValidString(quoted) || strings.ContainsFunc(quoted, unicode.IsControl) {
			t.Fatalf("%q is written %s, which reads as %q (%v)", text, quoted, back, err)
		}
	}
}
