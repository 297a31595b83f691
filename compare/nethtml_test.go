package compare

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/nethtml"
)

func TestGoqueryRunsOnNethtml(t *testing.T) {
	program := func(doc *goquery.Document, err error) []string {
		if err != nil {
			t.Fatal(err)
		}
		doc.Find("script, noscript").Remove()
		doc.Find("a[href]").SetAttr("data-seen", "1").AppendHtml("<sup>link</sup>").Parent().AddClass("linked")
		return doc.Find("title, h1, li:first-child, .linked > a[data-seen], svg path").Map(func(_ int, s *goquery.Selection) string {
			return goquery.NodeName(s) + " " + s.AttrOr("href", "") + " " + s.Text()
		})
	}
	for i, page := range slices.Concat(inputs.Korean.Pages(t), inputs.Tuning.Pages(t)) {
		text := strings.TrimPrefix(strings.ToValidUTF8(string(page), "é"), "\uFEFF")
		got := program(nethtml.ParseWith(goquery.NewDocumentFromNode, strings.NewReader(text)))
		if want := program(goquery.NewDocumentFromReader(strings.NewReader(text))); !slices.Equal(got, want) {
			t.Errorf("page %d: the %d results differ from goquery's own %d", i, len(got), len(want))
		}
	}
}

func TestFromNodeTakesRealPages(t *testing.T) {
	for i, page := range inputs.Corpus.Pages(t) {
		root, err := html.Parse(bytes.NewReader(page))
		if err == nil {
			_, err = nethtml.FromNode(root)
		}
		if err != nil {
			t.Errorf("page %d: %v", i+1, err)
		}
	}
}

func BenchmarkNethtmlParse(b *testing.B) {
	inputs.Each(b, inputs.UTF8, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				_, err := nethtml.Parse(bytes.NewReader(page))
				return err
			})
		})
		b.Run("xnet", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				_, err := html.Parse(bytes.NewReader(page))
				return err
			})
		})
	})
}
