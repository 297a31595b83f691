package charset

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/namu-html/namu/internal/testing/suite"
)

func BenchmarkPrescan(b *testing.B) {
	groups := map[bool][][]byte{}
	for _, page := range suite.Pages(b) {
		declared := Prescan(page.Data) != None
		groups[declared] = append(groups[declared], page.Data)
	}
	run := func(name string, inputs ...[]byte) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				Prescan(inputs[i%len(inputs)])
			}
		})
	}
	run("declared", groups[true]...)
	run("undeclared", groups[false]...)
	run("fragment", []byte(`<ul class="menu"><li><a href="/">Home</a></li><li><a href="/about">About <b>us</b></a></li></ul>`))
}

func BenchmarkDecode(b *testing.B) {
	const markup = `</a></li>` + "\n" + `<li class="menu-item menu-item-type-post"><a href="https://example.com/news/2024/index.html" rel="bookmark" title="">`
	for _, sample := range prose {
		for _, shape := range []struct{ name, unit string }{{"page", markup + markup + sample.text}, {"prose", sample.text}} {
			input := mustEncode(b, sample.encoding, strings.Repeat(shape.unit, 160_000/len(shape.unit)))
			out := make([]byte, 3*len(input))
			run := func(name string, decode func()) {
				b.Run(sample.encoding.String()+"/"+shape.name+"/"+name, func(b *testing.B) {
					b.SetBytes(int64(len(input)))
					for b.Loop() {
						decode()
					}
				})
			}
			run("namu", func() { sample.encoding.NewDecoder().Append(out[:0], input, true) })
			var offsets OffsetMap
			run("tracked", func() {
				d := sample.encoding.NewDecoder()
				d.Track(&offsets)
				d.Append(out[:0], input, true)
			})
			peer, err := htmlindex.Get(sample.encoding.String())
			if err != nil {
				b.Fatal(err)
			}
			run("xtext", func() {
				if _, _, err := peer.NewDecoder().Transform(out, input, true); err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}

// Real pages change between markup and text where a processor cannot foresee it.
func BenchmarkDecodeCorpus(b *testing.B) {
	pages := suite.Pages(b)
	for _, e := range []Encoding{UTF8, Windows1252, GB18030} {
		var inputs [][]byte
		size := 0
		for _, page := range pages {
			if text := string(page.Data); !strings.ContainsFunc(text, func(r rune) bool { return !e.CanEncode(r) }) {
				inputs = append(inputs, mustEncode(b, e, text))
				size += len(inputs[len(inputs)-1])
			}
		}
		b.Run(e.String(), func(b *testing.B) {
			b.SetBytes(int64(size))
			var out []byte
			for b.Loop() {
				for _, input := range inputs {
					d := e.NewDecoder()
					for chunk := range slices.Chunk(input, 4096) {
						out = d.Append(out[:0], chunk, false)
					}
				}
			}
		})
	}
}

func BenchmarkFirstUseOfTable(b *testing.B) {
	for _, e := range []Encoding{Windows1252, ShiftJIS, GB18030} {
		b.Run(e.String(), func(b *testing.B) {
			for b.Loop() {
				newTable(e)
			}
		})
	}
}
