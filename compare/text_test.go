package compare

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/render"
)

// browserText gives the inner text of the matches of a selector in each page.
// Pages are laid out in a frame of 1280 by 720 that runs no script and loads nothing.
const browserText = `(pages, selector, unwanted) => {
	if (!window.stage) {
		document.head.innerHTML = '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; style-src \'unsafe-inline\'">';
		window.stage = document.createElement('iframe');
		stage.sandbox = 'allow-same-origin';
		stage.width = 1280;
		stage.height = 720;
		document.body.append(stage);
	}
	return pages.map(html => {
		const parsed = new DOMParser().parseFromString(html, 'text/html');
		parsed.querySelectorAll(unwanted).forEach(e => e.remove());
		const doc = stage.contentDocument;
		if (doc.compatMode != parsed.compatMode) {
			doc.open();
			doc.write(parsed.compatMode == 'BackCompat' ? '<p>' : '<!DOCTYPE html>');
			doc.close();
		}
		doc.documentElement.replaceWith(parsed.documentElement);
		return [...doc.querySelectorAll(selector)].map(e => e.innerText);
	});
}`

// askBrowser runs browserText in batches, between which Chromium frees the old pages.
func askBrowser(t *testing.T, browser *chromium.Page, pages []string, selector string) (texts [][]string) {
	t.Helper()
	for batch := range slices.Chunk(pages, 100) {
		texts = append(texts, chromium.Call[[][]string](t, browser, browserText, batch, selector, pragmas)...)
	}
	return texts
}

// pragmas would make the frame refresh itself, or forbid its styles.
const pragmas = "meta[http-equiv]"

func parseUnstyled(t *testing.T, page []byte) *namu.Document {
	t.Helper()
	return parseWithout(t, page, "style, link, "+pragmas)
}

func parseWithout(t *testing.T, page []byte, unwanted string) *namu.Document {
	t.Helper()
	doc, err := namu.ParseBytes(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range slices.Collect(doc.Root().QueryAll(namu.MustCompile(unwanted))) {
		n.Remove()
	}
	return doc
}

func TestTextOfCorpusIsChromiums(t *testing.T) {
	pages, browser := slices.Concat(suite.Pages(t), suite.Files(t, "corpus/dense/*.html")), chromium.Open(t)
	if testing.Short() {
		pages = pages[:20]
	}
	for _, page := range pages {
		doc := parseWithout(t, page.Data, pragmas)
		want := askBrowser(t, browser, []string{doc.HTML()}, "body")[0][0]
		if got := render.InnerText(doc.Body()); got != want {
			t.Errorf("%s: %s", page.Name, suite.FirstDifference(got, want))
		}
	}
}

// layoutPieces make up pages that try the rules for white space and boxes.
var layoutPieces = strings.Split("a|b|c d| | |\n|  e |f\n g|&nbsp;|<br>|<img>|<input>|<hr>|<!---->|"+
	"<div>|</div>|<p>|</p>|<span>|</span>|</span>|<b>|</b>|<pre>|</pre>|<li>|<h1>|</h1>|<button>|</button>|"+
	"<table><tr><td>|<td>|<tr>|</table>|<details><summary>|</summary>|</details>|<script>x</script>|"+
	"<select><option> o <option>p</select>|<svg><path/></svg>|<span hidden>|<q> q </q>|<img align=left>|"+
	"<span style='float:left'>|<span style='position:absolute'>|<span style='display:inline-block'>|"+
	"<span style='display:block'>|<div style='display:inline'>|<div style='display:flex'>|"+
	"<span style='display:contents'>|<span style='visibility:hidden'>|<span style='visibility:visible'>|"+
	"<span style='white-space:pre'>|<span style='text-transform:uppercase'>", "|")

func randomPages(seed uint64, pieces []string, count, longest int) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	pages := make([]string, count)
	for i := range pages {
		pages[i] = "<!DOCTYPE html><body>" + strings.Join(shapes.Tangle(random, 1+random.IntN(longest), pieces...), "")
	}
	return pages
}

func TestTextOfEveryElementIsChromiums(t *testing.T) {
	// Chromium gives nothing for the inside of closed details, and reads an invisible select.
	const selector = "body, body :not(svg, svg *, select, select *, details *)"
	pages := randomPages(1, layoutPieces, 3000, 12)
	answers := askBrowser(t, chromium.Open(t), pages, selector)
	elements := namu.MustCompile(selector)
	for i, page := range pages {
		var got []string
		for n := range parseUnstyled(t, []byte(page)).Root().QueryAll(elements) {
			got = append(got, render.InnerText(n))
		}
		if !slices.Equal(got, answers[i]) {
			t.Errorf("%q:\n got %q\nwant %q", page, got, answers[i])
		}
	}
}

func TestPrettyKeepsChromiumsText(t *testing.T) {
	pages := randomPages(2, layoutPieces, 1000, 16)
	indented := make([]string, len(pages))
	for i, page := range pages {
		doc := parseUnstyled(t, []byte(page))
		pages[i], indented[i] = doc.HTML(), render.Pretty(doc.Root())
	}
	browser := chromium.Open(t)
	want := askBrowser(t, browser, pages, "body")
	for i, got := range askBrowser(t, browser, indented, "body") {
		if got[0] != want[i][0] {
			t.Errorf("%q as %q:\n got %q\nwant %q", pages[i], indented[i], got[0], want[i][0])
		}
	}
}

var readingInputs = []inputs.Input{
	inputs.Tiny, inputs.Small, inputs.Tuning, inputs.Report, inputs.Huge, inputs.TagDense, inputs.TextHeavy, inputs.Korean,
}

// BenchmarkPretty indents parsed pages. No peer does the same job.
func BenchmarkPretty(b *testing.B) {
	inputs.Each(b, readingInputs, func(b *testing.B, pages [][]byte) {
		docs := inputs.Map(b, pages, func(page []byte) (*namu.Document, error) { return namu.ParseBytes(page) })
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, docs, func(doc *namu.Document) error { return render.WritePretty(io.Discard, doc.Root()) })
		})
	})
}

// BenchmarkText goes from bytes to text.
func BenchmarkText(b *testing.B) {
	inputs.Each(b, readingInputs, func(b *testing.B, pages [][]byte) {
		b.Run("namu", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				doc, err := namu.ParseBytes(page)
				if err == nil {
					render.Text(doc.Body())
				}
				return err
			})
		})
		b.Run("goquery", func(b *testing.B) {
			inputs.Time(b, pages, pages, func(page []byte) error {
				doc, err := goquery.NewDocumentFromReader(bytes.NewReader(page))
				if err == nil {
					doc.Text()
				}
				return err
			})
		})
	})
}
