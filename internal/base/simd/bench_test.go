package simd

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

const (
	markup = `<li class="item"><a href="/wiki/Tree?a=1&amp;b=2" title='Tree'>A tree</a></li>` + "\n"
	script = "for (var i = 0; i < items.length; i++) { total += items[i].price / 100; }\n"
	prose  = "A tree is a perennial plant with an elongated stem. "
	korean = "<p>나무는 줄기가 단단한 여러해살이 식물이다.</p>\n"
)

// benchmark times a kernel on the pattern, cut to sizes from a name to a page.
func benchmark(b *testing.B, pattern string, sizes []int, kernel func(string)) {
	b.Helper()
	for _, size := range sizes {
		s := strings.ToValidUTF8(strings.Repeat(pattern, size/len(pattern)+1)[:size], "")
		for name := range implementations {
			b.Run(strconv.Itoa(size)+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(s)))
				for b.Loop() {
					kernel(s)
				}
			})
		}
	}
}

var usualSizes = []int{20, 100, 160 << 10}

func BenchmarkClassify(b *testing.B) {
	w := new(Window)
	benchmark(b, markup, usualSizes, func(s string) {
		for ; len(s) > WindowSize; s = s[WindowSize:] {
			w.Classify(s[:WindowSize])
		}
		w.Classify(s)
	})
}

func BenchmarkRawText(b *testing.B) {
	benchmark(b, script, usualSizes, func(s string) { RawText(s) })
}

func BenchmarkASCIIPrefix(b *testing.B) {
	benchmark(b, markup, usualSizes, func(s string) { ASCIIPrefix(s) })
}

func BenchmarkValidUTF8(b *testing.B) {
	valid := func(s string) { ValidUTF8(s) }
	b.Run("accents", func(b *testing.B) {
		random := rand.New(rand.NewPCG(1, 2))
		var page strings.Builder
		for page.Len() < 160<<10 {
			page.WriteString(filler(random.IntN(400)) + "é")
		}
		benchmark(b, page.String(), usualSizes, valid)
	})
	b.Run("korean", func(b *testing.B) { benchmark(b, korean, usualSizes, valid) })
}

func BenchmarkIndexSuspect(b *testing.B) {
	benchmark(b, markup, usualSizes, func(s string) { IndexSuspect(s) })
}

func BenchmarkIndexEscape(b *testing.B) {
	benchmark(b, prose, []int{0, 5, 20, 80, 160 << 10}, func(s string) { IndexEscape(s) })
}

// A serializer's strings differ in length, which a branch predictor cannot learn.
func BenchmarkIndexEscapeMixed(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	text := strings.Repeat(prose, 2)
	lengths := make([]uint8, 1<<17)
	for i := range lengths {
		lengths[i] = uint8(5 + random.IntN(1+random.IntN(76)))
	}
	for name := range implementations {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				IndexEscape(text[:lengths[i%(1<<17)]])
			}
		})
	}
}
