package simd

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNormalizeLineEnds(t *testing.T) {
	plain := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	for name := range implementations {
		random := rand.New(rand.NewPCG(1, 8))
		for round := range 2000 {
			text := make([]byte, random.IntN(400))
			if round == 0 {
				text = make([]byte, 2*maxRun+70)
			}
			for i := range text {
				text[i] = "\r\n\r\nabcdefghijklmnop"[random.IntN(2+round%19)]
			}
			want, room := plain.Replace(string(text)), append(text, '!')
			if got := string(NormalizeLineEnds(room[:len(text)])); got != want || room[len(text)] != '!' {
				t.Fatalf("%s: got %.200q, want %.200q", name, got, want)
			}
		}
	}
}
