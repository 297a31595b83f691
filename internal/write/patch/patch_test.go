package patch_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/patch"
)

type attr struct {
	name, value string
}

// readTag returns the first tag of some source, or false if there is none.
func readTag(t *testing.T, source string) (tag diag.Range, attrs []attr, places []tree.AttrPosition, ok bool) {
	t.Helper()
	doc, err := namu.ParseFragment(source, namu.Positions())
	if err != nil {
		t.Fatal(err)
	}
	n := doc.Root().FirstElementChild()
	if n.IsZero() {
		return tag, nil, nil, false
	}
	for name, value := range n.Attrs() {
		attrs = append(attrs, attr{name, value})
	}
	stored, id := tree.Open(n)
	for i := range uint32(len(attrs)) {
		places = append(places, stored.AttrPosition(stored.Node(id).Span().Off+i))
	}
	return diag.Range{Start: stored.Position(id).Start, End: stored.Position(id).TagEnd}, attrs, places, true
}

// No parse checks what a stream writes, so a patched tag must be right however garbled it was.
func TestPatchedTagsReadBack(t *testing.T) {
	pieces := []string{" ", " ", " ", "\r", "\r\n", "\n", "/", "=", "=", `"`, "'", "a", "A", "b", "c", "あ", "&amp", "&", ";", "\x00", "<", ` a="1"`, " b='2'", " c=3"}
	values := []string{"", "x", " ", "\n", "amp;", "&", `"'`, "a=b", "/", "あ😀", "\r", ">"}
	encodings := []charset.Encoding{charset.UTF8, charset.ShiftJIS, charset.ISO2022JP, charset.UTF16LE}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(items []string) string { return items[random.IntN(len(items))] }
	rounds := 40_000
	if testing.Short() {
		rounds = 5000
	}
	for range rounds {
		source := "<x "
		for range random.IntN(12) {
			source += pick(pieces)
		}
		const offset = len("text")
		tag, attrs, places, ok := readTag(t, "text"+source+">")
		if !ok {
			continue
		}
		source += ">"
		out := patch.Output{Encoding: encodings[random.IntN(len(encodings))]}
		raw, _ := out.Encoding.AppendEncoded(nil, source)
		out.FromPiece(new(diag.Map), string(raw), source, uint32(offset))

		var want []attr
		edit, changed := out.StartTag(tag, ""), false
		for i, a := range attrs {
			now := a.value
			switch random.IntN(4) {
			case 0:
				edit.Remove(places[i])
				changed = true
				continue
			case 1:
				runes := []rune(now)
				from := random.IntN(len(runes) + 1)
				now = string(runes[:from]) + pick(values) + string(runes[min(from+random.IntN(3), len(runes)):])
			}
			edit.Keep(places[i], a.value, now)
			want, changed = append(want, attr{a.name, now}), changed || now != a.value
		}
		if random.IntN(3) == 0 {
			want, changed = append(want, attr{"new", pick(values)}), true
			edit.Add("new", want[len(want)-1].value)
		}
		dropSlash := random.IntN(4) == 0
		edit.End(dropSlash)
		out.Flush()

		patched := string(out.Encoding.Decode(out.Bytes))
		end, got, _, _ := readTag(t, patched)
		if out.Err != nil || !slices.Equal(got, want) || int(end.End) != len(patched) || !changed && !dropSlash && patched != source {
			t.Fatalf("%q in %v became %q (%v)\n got %q\nwant %q", source, out.Encoding, patched, out.Err, got, want)
		}
	}
}

func TestLists(t *testing.T) {
	long := strings.Repeat("x ", 200)
	for _, c := range []struct{ attr, value, add, remove, want string }{
		{"class", "", "a b a", "", "a b"},
		{"class", "{{if .A}}a{{end}}  b b ", "c b", "", "{{if .A}}a{{end}}  b b c "},
		{"class", "a", "A", "", "a A"},
		{"rel", "NoFollow", "nofollow noopener", "", "NoFollow noopener"},
		{"class", "a  b\n\tc a", "", "a", "b\n\tc"},
		{"class", " a b c ", "", "b", " a c "},
		{"class", " a ", "", "a", ""},
		{"class", " a  a ", "", "b", " a  a "},
		{"REL", "a B", "", "b", "a"},
		{"class", "y", long, "", "y x"},
		{"rel", long + "y", "", "X", "y"},
	} {
		got := patch.ListOf(c.attr, patch.ListOf(c.attr, c.value).Remove(c.remove)).Add(c.add)
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
