package diag

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func randomText(random *rand.Rand) string {
	pieces := []string{"\n", "\r", "\r\n", "é", "한글", "😀", "\t", "ab", strings.Repeat("x", 300)}
	pieces = pieces[random.IntN(4):]
	var text strings.Builder
	for range random.IntN(80) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func plainCursor(text string) (line, column int) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	return len(lines) - 1, utf8.RuneCountInString(lines[len(lines)-1])
}

func TestLinesAndColumns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		m := &Map{Text: randomText(random)}
		var stepped Cursor
		for from, to := 0, 0; to < len(m.Text); from = to {
			to = m.characterFrom(min(from+random.IntN(1<<random.IntN(12)), len(m.Text)))
			stepped.Advance(m.Text[from:to])
			line, column := plainCursor(m.Text[:to])
			for _, got := range []Cursor{stepped, m.Cursor(to)} {
				if got.Line != line || got.Column != column {
					t.Fatalf("%q: got %v, want %d:%d", m.Text[:to], got, line, column)
				}
			}
		}
	}
}

func TestWrittenTextTakesNoRoom(t *testing.T) {
	var m Map // "ab", 3 written, "c", 2 written, "d"
	m.Insert(2, 3)
	m.Insert(6, 2)
	for parsed, want := range []int{0, 1, 2, 2, 2, 2, 3, 3, 3, 4} {
		if got := m.TextOffset(uint32(parsed)); got != want {
			t.Errorf("offset %d: got %d, want %d", parsed, got, want)
		}
	}
}

func TestAround(t *testing.T) {
	m := &Map{Text: "a\rb한c한d\ne", BOM: 3, Plain: 13}
	for reach, want := range map[int]string{99: "b한|c한d", 2: "|c한"} {
		if before, after := m.Around(3+len("a\rb한"), reach); before+"|"+after != want {
			t.Errorf("within %d bytes: got %q and %q", reach, before, after)
		}
	}
}
