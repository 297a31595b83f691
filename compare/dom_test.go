package compare

import (
	"bytes"
	"errors"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
)

// benchmarkTrees times the same work on parsed pages of both kinds.
func benchmarkTrees(b *testing.B, peer string, ours func(*namu.Document) error, theirs func(*html.Node) error) {
	inputs.Each(b, inputs.Sizes, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) { inputs.Time(b, pages, inputs.Documents(b, pages), ours) })
		b.Run(peer, func(b *testing.B) { inputs.Time(b, pages, inputs.NetNodes(b, pages), theirs) })
	})
}

// bytesSeen keeps the compiler from dropping what a benchmark reads.
var bytesSeen int

func BenchmarkWalk(b *testing.B) {
	benchmarkTrees(b, "xnet", func(doc *namu.Document) error {
		size := 0
		for n := range doc.Root().Descendants() {
			size += len(n.Name()) + len(n.Data())
			for key, value := range n.Attrs() {
				size += len(key) + len(value)
			}
		}
		bytesSeen += size
		return nil
	}, func(root *html.Node) error {
		size := 0
		for n := range root.Descendants() {
			size += len(n.Data)
			for _, attr := range n.Attr {
				size += len(attr.Key) + len(attr.Val)
			}
		}
		bytesSeen += size
		return nil
	})
}

func BenchmarkTextContent(b *testing.B) {
	benchmarkTrees(b, "goquery", func(doc *namu.Document) error {
		bytesSeen += len(doc.Root().TextContent())
		return nil
	}, func(root *html.Node) error {
		bytesSeen += len(goquery.NewDocumentFromNode(root).Text())
		return nil
	})
}

func BenchmarkCloneDocument(b *testing.B) {
	benchmarkTrees(b, "goquery", func(doc *namu.Document) error {
		doc.Clone()
		return nil
	}, func(root *html.Node) error {
		goquery.CloneDocument(goquery.NewDocumentFromNode(root))
		return nil
	})
}

// BenchmarkMutate goes from bytes to bytes, as a migration script does.
func BenchmarkMutate(b *testing.B) {
	const note = `<sup class="note">link</sup>`
	var out bytes.Buffer
	ours := func(page []byte) error {
		doc, err := namu.ParseBytes(page)
		if err != nil {
			return err
		}
		for script := range doc.Root().ElementsByTagName("script") {
			script.Remove()
		}
		for a := range doc.Root().ElementsByTagName("a") {
			err = errors.Join(err, a.SetAttr("rel", "nofollow"), a.AddClass("seen"), a.InsertAdjacentHTML(namu.AfterEnd, note))
		}
		out.Reset()
		return errors.Join(err, doc.Root().WriteHTML(&out))
	}
	theirs := func(page []byte) error {
		doc, err := goquery.NewDocumentFromReader(bytes.NewReader(page))
		if err != nil {
			return err
		}
		doc.Find("script").Remove()
		doc.Find("a").SetAttr("rel", "nofollow").AddClass("seen").AfterHtml(note)
		out.Reset()
		return html.Render(&out, doc.Get(0))
	}
	inputs.Each(b, inputs.Sizes, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) { inputs.Time(b, pages, pages, ours) })
		b.Run("goquery", func(b *testing.B) { inputs.Time(b, pages, pages, theirs) })
	})
}

// BenchmarkBuild makes a list of links node by node.
func BenchmarkBuild(b *testing.B) {
	const items, item = 1000, `<a href="/page">text</a>`
	b.Run("list/namu", func(b *testing.B) {
		b.SetBytes(int64(items * len(item)))
		for b.Loop() {
			doc, err := namu.ParseFragment("")
			for i := 0; i < items && err == nil; i++ {
				var a namu.Node
				a, err = doc.CreateElement("a")
				err = errors.Join(err, a.SetAttr("href", "/page"), a.AppendChild(doc.CreateTextNode("text")), doc.Root().AppendChild(a))
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("list/xnet", func(b *testing.B) {
		b.SetBytes(int64(items * len(item)))
		for b.Loop() {
			root := &html.Node{Type: html.DocumentNode}
			for range items {
				a := &html.Node{Type: html.ElementNode, Data: "a", Attr: []html.Attribute{{Key: "href", Val: "/page"}}}
				a.AppendChild(&html.Node{Type: html.TextNode, Data: "text"})
				root.AppendChild(a)
			}
		}
	})
}
