package compare

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
)

// timeParser runs a sub-benchmark for one way of parsing.
func timeParser[In, Out any](b *testing.B, label string, pages [][]byte, items []In, parse func(In) (Out, error)) {
	b.Run(label, func(b *testing.B) {
		inputs.Time(b, pages, items, func(item In) error {
			_, err := parse(item)
			return err
		})
	})
}

// decoding gives x/net/html the reader that it needs for a legacy encoding.
func decoding(page []byte) io.Reader {
	if encoding, name, _ := charset.DetermineEncoding(page, ""); name == "euc-kr" || name == "shift_jis" {
		return encoding.NewDecoder().Reader(bytes.NewReader(page))
	}
	return bytes.NewReader(page)
}

func BenchmarkParse(b *testing.B) {
	inputs.Each(b, inputs.All, func(b *testing.B, pages [][]byte) {
		timeParser(b, "namu", pages, pages, func(page []byte) (*namu.Document, error) { return namu.ParseBytes(page) })
		timeParser(b, "namu-reader", pages, pages, func(page []byte) (*namu.Document, error) {
			return namu.Parse(struct{ io.Reader }{bytes.NewReader(page)})
		})
		timeParser(b, "namu-chunks", pages, pages, func(page []byte) (*namu.Parser, error) {
			p := namu.NewParser()
			for chunk := range slices.Chunk(page, 4096) {
				_, _ = p.Write(chunk) // Close returns the error again
			}
			return p, p.Close()
		})
		timeParser(b, "namu-errors", pages, pages, func(page []byte) (*namu.Document, error) {
			return namu.ParseBytes(page, namu.Errors())
		})
		timeParser(b, "xnet", pages, pages, func(page []byte) (*html.Node, error) { return html.Parse(decoding(page)) })
	})
}

func BenchmarkParseText(b *testing.B) {
	body := &html.Node{Type: html.ElementNode, Data: "body", DataAtom: atom.Body}
	inputs.Each(b, slices.Concat(inputs.Sizes, inputs.Shapes), func(b *testing.B, pages [][]byte) {
		texts := inputs.Map(b, pages, func(page []byte) (string, error) { return string(page), nil })
		timeParser(b, "namu-string", pages, texts, func(s string) (*namu.Document, error) { return namu.ParseString(s) })
		timeParser(b, "namu-fragment", pages, texts, func(s string) (*namu.Document, error) { return namu.ParseFragment(s) })
		timeParser(b, "xnet-fragment", pages, pages, func(page []byte) ([]*html.Node, error) {
			return html.ParseFragment(bytes.NewReader(page), body)
		})
	})
}
