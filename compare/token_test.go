package compare

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"golang.org/x/net/html"

	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/token"
)

// benchmarkTokens gives both tokenizers a reader, which is all that x/net/html takes.
func benchmarkTokens(b *testing.B, ours func(*token.Token), theirs func(*html.Tokenizer, html.TokenType)) {
	b.Helper()
	drain := func(z *token.Tokenizer) error {
		for t, err := range z.All() {
			if err != nil {
				return err
			}
			if ours != nil {
				ours(t)
			}
		}
		return nil
	}
	inputs.Each(b, append(inputs.Sizes, inputs.Shapes...), func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error { return drain(token.New(bytes.NewReader(page))) })
		})
		b.Run("namu-bytes", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error { return drain(token.FromBytes(page)) })
		})
		b.Run("namu-string", func(b *testing.B) {
			texts := inputs.Map(b, pages, func(page []byte) (string, error) { return string(page), nil })
			inputs.Time(b, pages, texts, func(text string) error { return drain(token.FromString(text)) })
		})
		b.Run("x-net", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				z := html.NewTokenizer(bytes.NewReader(page))
				for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
					if theirs != nil {
						theirs(z, kind)
					}
				}
				if errors.Is(z.Err(), io.EOF) {
					return nil
				}
				return z.Err()
			})
		})
	})
}

func BenchmarkTokenize(b *testing.B) { benchmarkTokens(b, nil, nil) }

// BenchmarkTokenizeAndRead also takes every name, text and attribute. Only then
// does x/net/html decode them.
func BenchmarkTokenizeAndRead(b *testing.B) {
	size := 0
	benchmarkTokens(b, func(t *token.Token) {
		size += len(t.Name()) + len(t.Data())
		for name, value := range t.Attrs() {
			size += len(name) + len(value)
		}
	}, func(z *html.Tokenizer, kind html.TokenType) {
		if kind == html.TextToken || kind == html.CommentToken {
			size += len(z.Text())
			return
		}
		name, more := z.TagName()
		for size += len(name); more; {
			var value []byte
			name, value, more = z.TagAttr()
			size += len(name) + len(value)
		}
	})
}
