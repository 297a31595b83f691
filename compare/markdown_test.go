package compare

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"

	htmltomarkdown "github.com/JohannesKaufmann/html-to-markdown/v2"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/render"
)

// Both readers let HTML and every URL through, so that nothing hides a leak.
var (
	commonMark = goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe()),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList))
	gitHub = goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe()), goldmark.WithExtensions(extension.GFM))
)

// readBack converts a node to Markdown, and that to a tree.
func readBack(t *testing.T, reader goldmark.Markdown, n namu.Node, opts ...render.Option) (markdown string, body namu.Node) {
	t.Helper()
	markdown, err := render.Markdown(n, opts...)
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := reader.Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	doc, err := namu.ParseString("<!DOCTYPE html><body>" + page.String())
	if err != nil {
		t.Fatal(err)
	}
	return markdown, doc.Body()
}

func wordsOf(n namu.Node) string { return strings.Join(strings.Fields(render.InnerText(n)), " ") }

// lostLetter returns a letter that the Markdown has less often than the text.
// The Markdown has more: alt texts, and headers that it repeats. It keeps the
// author's case where the text follows text-transform.
func lostLetter(text, markdown string) (rune, bool) {
	fold := strings.NewReplacer("ß", "ss", "ı", "i")
	text, markdown = fold.Replace(strings.ToLower(text)), fold.Replace(strings.ToLower(markdown))
	counts := map[rune]int{}
	for _, r := range markdown {
		counts[r]++
	}
	for _, r := range text {
		if counts[r]--; counts[r] < 0 && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r, true
		}
	}
	return 0, false
}

func TestMarkdownOfCorpusKeepsTheWords(t *testing.T) {
	pages := suite.Pages(t)
	if testing.Short() {
		pages = pages[:20]
	}
	for _, page := range pages {
		doc, err := namu.ParseBytes(page.Data)
		if err != nil {
			t.Fatal(err)
		}
		// The two spell formulas differently.
		if !doc.Root().Query(namu.MustCompile("math")).IsZero() {
			continue
		}
		for _, reader := range []goldmark.Markdown{commonMark, gitHub} {
			_, back := readBack(t, reader, doc.Body(), render.Absolute("https://example.com/a/b"), render.NoImages())
			if letter, lost := lostLetter(render.Text(doc.Body()), back.TextContent()); lost {
				t.Errorf("%s has lost a %q", page.Name, letter)
			}
		}
	}
}

// markupPieces make up pages whose text looks like markup and touches real markup.
var markupPieces = strings.Split("a¦b¦c¦ ¦ ¦\n¦&nbsp;¦\u3000¦한¦「¦€¦*¦**¦_¦~¦~~¦`¦```¦\\¦[¦]¦(¦)¦]:¦!¦#¦-¦---¦+¦=¦1¦.¦:¦|¦\"¦&gt;¦"+
	"&lt;¦&lt;u&gt;¦&amp;¦amp;¦&amp;#35;¦&#13;¦&#12;¦\t¦    ¦[x] ¦"+
	"<b>¦</b>¦<i>¦</i>¦<b>¦</b>¦<i>¦</i>¦<s>¦</s>¦<sup>¦</sup>¦<code>¦</code>¦<a href='/(u|`' title='\"|\\'>¦</a>¦"+
	"<img src=i alt='*]'>¦<br>¦<p>¦<hr>¦<h2>¦</h2>¦<pre>¦</pre>¦<blockquote>¦</blockquote>¦<ul><li>¦<ol start=9><li>¦<li>¦</ul>¦</ol>¦"+
	"<table><tr><th>¦<td>¦<tr><td>¦</table>", "¦")

// styledLetters lists each character that is no space with the marks around it.
func styledLetters(body namu.Node) (letters []string) {
	for n := range body.Descendants() {
		var marks []string
		for above := n.Parent(); above != body; above = above.Parent() {
			marks = append(marks, markNames[above.Name()])
		}
		slices.Sort(marks)
		marks = slices.Compact(marks)
		for _, r := range n.Data() {
			if !unicode.IsSpace(r) {
				letters = append(letters, string(r)+strings.Join(marks, ""))
			}
		}
	}
	return letters
}

var markNames = map[string]string{
	"b": "B", "strong": "B", "i": "I", "em": "I", "s": "S", "del": "S", "sup": "^", "a": "A", "u": "U",
}

func TestMarkdownKeepsTextAndMarks(t *testing.T) {
	for _, page := range randomPages(3, markupPieces, 30000, 14) {
		body := parseUnstyled(t, []byte(page)).Body()
		markdown, back := readBack(t, commonMark, body)
		// Headers are joined, items in cells get markers, and a power in code gets its sign.
		if strings.Contains(page, "<table>") || strings.Contains(page, "<pre>") && strings.Contains(page, "<sup>") {
			if letter, lost := lostLetter(body.TextContent(), back.TextContent()); lost {
				t.Errorf("%q as %q has lost a %q", page, markdown, letter)
			}
			continue
		}
		if got, want := wordsOf(back), wordsOf(body); got != want {
			t.Errorf("%q as %q:\n got %q\nwant %q", page, markdown, got, want)
		}
		// Code has no bold or italic within it.
		if got, want := styledLetters(back), styledLetters(body); !slices.Equal(got, want) && !strings.Contains(page, "<pre>") && !strings.Contains(page, "<code>") {
			t.Errorf("%q as %q:\n got %q\nwant %q", page, markdown, got, want)
		}
	}
}

func TestMarkdownKeepsTheWordsOfAnyLayout(t *testing.T) {
	for _, page := range randomPages(4, layoutPieces, 10000, 14) {
		body := parseUnstyled(t, []byte(page)).Body()
		markdown, back := readBack(t, commonMark, body)
		if letter, lost := lostLetter(render.Text(body), back.TextContent()); lost {
			t.Errorf("%q as %q has lost a %q", page, markdown, letter)
		}
	}
}

// attackPieces add text that would be live markup, and every place where Markdown gets a page's text.
var attackPieces = slices.Concat(markupPieces, strings.Split("&lt;img src=evil>¦&lt;u>¦[e](evil)¦![e](evil)¦](evil)¦[e]: evil¦&lt;http:evil>¦"+
	"&lt;!--¦&lt;?¦$¦$$¦{¦}¦_{¦^¦`¦`¦<code>¦<code>¦</code>¦<a href=javascript:f>¦<a href=''>¦<a href=/u>¦</a>¦<sub>¦<q>¦<rt>¦"+
	"<span class='math inline'>¦<span class='math inline'>¦<span class='math display'>¦</span>¦</span>¦<math><mtext>¦<math><mi>¦</math>¦"+
	"<img alt='&lt;u>`[e](evil)'>¦<img src=i alt='`&lt;u>' title='`&quot;) &lt;u>'>¦<iframe src=/u title='](evil)&lt;u>`'></iframe>¦"+
	"<input value='&lt;u>`|'>¦<pre class='language-&lt;u>'>¦<dl><dt>¦<dd>¦<ol type=a><li>¦<th colspan=2>¦<tr><th>¦<caption>", "¦"))

// sources has, for each element that Markdown can make, the elements of a page that it may come from.
var sources = map[string]string{
	"p": "*", "br": "*", "a": "a, iframe", "img": "img", "strong": "b, dt", "em": "i", "del": "s", "sup": "sup", "sub": "sub",
	"code": "code, pre", "pre": "pre", "h2": "h2", "hr": "hr", "blockquote": "blockquote", "ul": "li, dt", "ol": "ol", "li": "li, dt",
	"table": "table", "thead": "table", "tbody": "table", "tr": "table", "th": "table", "td": "table",
}

func TestMarkdownStaysText(t *testing.T) {
	count := 60000
	if testing.Short() {
		count = 6000
	}
	pages := randomPages(5, attackPieces, count, 16)
	// A link is written in only so many blocks, and after those its code touches other code.
	pages = append(pages, "<a href=/u>"+strings.Repeat("<p><code>&lt;u>`</code>", 20)+"</a><code>b</code>")
	for _, page := range pages {
		doc := parseUnstyled(t, []byte(page))
		markdown, back := readBack(t, commonMark, doc.Body())
		for n := range back.Descendants() {
			if n.Kind() == namu.TextNode {
				continue
			}
			source, known := sources[n.Name()]
			url := n.Attr("href") + n.Attr("src")
			if !known || doc.Root().Query(namu.MustCompile(source)).IsZero() ||
				(n.Name() == "a" || n.Name() == "img") && url != "/u" && url != "i" && url != "/(u%7C%60" {
				t.Errorf("%q as %q has %s", page, markdown, n.OuterHTML())
				break
			}
		}
	}
}

func TestMarkdownHasNoLinkThatRunsCode(t *testing.T) {
	targets := namu.MustCompile("[href], [src]")
	for _, url := range []string{
		"javascript:f()", " JavaScript:f()", "java\tscript:f()", "\x01javascript:f()", "javascript&#58;f()",
		"javascript&amp;colon;f()", "javascript&amp;#58;f()", "&amp;#106;avascript:f()", `javascript\:f()`,
		"x) [y](javascript:f()", "<javascript:f()>", "vbscript:f", "data:text/html,x", "data:image/svg+xml,x",
	} {
		for _, base := range []string{"", "https://example.com/"} {
			page := `<a href="` + url + `" title='") [z](javascript:f())'>x</a><img alt="](javascript:f())" src="` + url + `">`
			markdown, back := readBack(t, gitHub, parseUnstyled(t, []byte(page)).Body(), render.Absolute(base))
			for n := range back.QueryAll(targets) {
				scheme, _, _ := strings.Cut(strings.ToLower(n.Attr("href")+n.Attr("src")), ":")
				if scheme == "javascript" || scheme == "vbscript" || scheme == "data" {
					t.Errorf("%q as %q has %s", url, markdown, n.OuterHTML())
				}
			}
		}
	}
}

// BenchmarkMarkdown goes from bytes to Markdown with absolute URLs.
func BenchmarkMarkdown(b *testing.B) {
	const address = "https://example.com/"
	inputs.Each(b, readingInputs, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				doc, err := namu.ParseBytes(page)
				if err == nil {
					_, err = render.Markdown(doc.Body(), render.Absolute(address))
				}
				return err
			})
		})
		b.Run("html-to-markdown", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				_, err := htmltomarkdown.ConvertReader(bytes.NewReader(page), converter.WithDomain(address))
				return err
			})
		})
	})
}
