package compare

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/compare/internal/inputs"
)

const serializeEach = `(cases) => cases.map(markup => {
	const div = document.createElement("div");
	div.setHTMLUnsafe(markup);
	return [div.innerHTML, div.getHTML({serializableShadowRoots: true})];
})`

func TestSerializingMatchesChromium(t *testing.T) {
	cases := []string{
		`<p a="<>&amp;&quot;'&nbsp;&#13;" b>"'&lt;&gt;&amp;&nbsp;&#13;©<pre>&#10;&#10;</pre>`,
		`<noscript><b>&amp;</noscript><template><noscript><b>&amp;</noscript><style>a>b</style></template>`,
		`<svg xmlns:xlink=a xlink:href=b xml:lang=c viewbox=d><script>a>b</script><br/></svg><math definitionurl=e><link/>`,
		`<?a?><?b c?d><!--<&>--><keygen><basefont><bgsound><iframe><&></iframe><plaintext><&>`,
		`<p>a<template shadowrootmode=closed shadowrootclonable shadowrootserializable shadowrootdelegatesfocus shadowrootslotassignment=manual>` +
			`<span><template shadowrootmode=open>b</template>c</span></template>`,
	}
	for i, want := range chromium.Call[[][2]string](t, chromium.Open(t), serializeEach, cases) {
		doc, err := namu.ParseFragment(cases[i], namu.Context("div"), namu.Scripting(), namu.ShadowRoots())
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]string{doc.Root().InnerHTML(), doc.Root().InnerHTMLWithShadowRoots()}; got != want {
			t.Errorf("%s:\n     got %q\nChromium %q", cases[i], got, want)
		}
	}
}

func BenchmarkSerialize(b *testing.B) {
	inputs.Each(b, inputs.UTF8, func(b *testing.B, pages [][]byte) {
		var out bytes.Buffer
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, inputs.Documents(b, pages), func(doc *namu.Document) error {
				out.Reset()
				return doc.Root().WriteHTML(&out)
			})
		})
		b.Run("namu-document", func(b *testing.B) {
			inputs.Time(b, pages, inputs.Documents(b, pages), func(doc *namu.Document) error {
				out.Reset()
				_, err := doc.WriteTo(&out)
				return err
			})
		})
		b.Run("xnet", func(b *testing.B) {
			inputs.Time(b, pages, inputs.NetNodes(b, pages), func(root *html.Node) error {
				out.Reset()
				return html.Render(&out, root)
			})
		})
	})
}

func BenchmarkSerializeToString(b *testing.B) {
	inputs.Each(b, inputs.Sizes, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, inputs.Documents(b, pages), func(doc *namu.Document) error {
				_ = doc.Root().OuterHTML()
				return nil
			})
		})
		b.Run("xnet", func(b *testing.B) {
			inputs.Time(b, pages, inputs.NetNodes(b, pages), func(root *html.Node) error {
				return html.Render(new(strings.Builder), root)
			})
		})
	})
}
