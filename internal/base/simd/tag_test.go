package simd

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestPlainTagEnd(t *testing.T) {
	padding := strings.Repeat(" ", tagBlock)
	for name := range implementations {
		for tag, want := range map[string]int{
			" a>": 2, ` a="b>" c/>`: 10, ` a=b>`: -1, ` a='b'>`: -1, ` a ="b">`: -1, ` a="b"="c>">`: -1, ` "a>`: -1, ` a="`: -1,
		} {
			if got := PlainTagEnd(tag + padding); got != want {
				t.Errorf("%s: %s: got %d, want %d", name, tag, got, want)
			}
		}
		random := rand.New(rand.NewPCG(1, 7))
		pieces := []string{` a="`, `x" b="`, `" c1="y`, `" é`, ` long-name="0123456789 0123456789 > 0123456789"`, ` d="="`, ` e=""`, " f", ">", `"`, "=", "'"}
		for range 50_000 {
			var tag strings.Builder
			for range random.IntN(40) {
				tag.WriteString(pieces[[]int{4, 5, 6, 7, random.IntN(len(pieces))}[random.IntN(5)]])
			}
			s := tag.String()
			if got, want := PlainTagEnd(s), plainTagEndPortable(s[:len(s)&^(tagBlock-1)]); got != want {
				t.Fatalf("%s: %q: got %d, want %d", name, s, got, want)
			}
		}
	}
}
