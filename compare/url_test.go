package compare

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/chromedp/chromedp"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/compare/internal/inputs"
	"github.com/namu-html/namu/extract"
)

func TestURLsMatchChromium(t *testing.T) {
	browser, total := chromium.Open(t), 0
	for _, page := range inputs.Corpus.Pages(t) {
		doc, err := namu.ParseBytes(page)
		if err != nil {
			t.Fatal(err)
		}
		if doc.Encoding() != "UTF-8" { // the URL constructor knows no other
			continue
		}
		base, err := extract.NewBase(doc, pageAddress)
		if err != nil {
			t.Fatal(err)
		}
		refs := []string{}
		for n := range doc.Root().QueryAll(namu.MustCompile("a[href], img[src]")) {
			refs = append(refs, n.Attr("href")+n.Attr("src"))
		}
		wants := chromium.Call[[]string](t, browser, `(refs, base) => refs.map(ref => URL.parse(ref, base)?.href ?? ref)`, refs, base.String())
		for i, ref := range refs {
			got, _ := base.Resolve(ref)
			if path, query, ok := strings.Cut(got, "?"); ok && !strings.HasPrefix(got, "http") {
				// The standard escapes an apostrophe only in the query of a special scheme, Chromium in any.
				got = path + "?" + strings.ReplaceAll(query, "'", "%27")
			}
			if got != wants[i] {
				t.Errorf("%.200q:\n got %.200s\nwant %.200s", ref, got, wants[i])
			}
		}
		total += len(refs)
	}
	t.Logf("compared %d URLs", total)
}

// Every character, in a query of a page in each encoding that has more than a table.
func TestQueriesMatchChromium(t *testing.T) {
	browser := chromium.Open(t)
	pieces := []string{"¥a\\‾~ｱa\x1ba나あ나¥나a~"}
	for r := rune(0x80); r < 0x30000; r++ {
		if utf8.ValidRune(r) && (r < 0x10000 || r >= 0x20000 || r%64 == 0) {
			pieces = append(pieces, string(r))
		}
	}
	for _, label := range strings.Fields("shift_jis euc-jp iso-2022-jp gbk gb18030 big5 euc-kr windows-1252 koi8-u windows-1255") {
		browser.Do(t, chromedp.Navigate("data:text/html;charset="+label+",<p>"))
		wants := chromium.Call[[]string](t, browser, `(pieces, address) => {
			const a = document.createElement("a"), encoded = []
			for (let i = 0; i < pieces.length; i += 1000) {
				a.href = address + "?" + pieces.slice(i, i + 1000).join(" ")
				encoded.push(...a.search.slice(1).split("%20"))
			}
			return encoded
		}`, pieces, pageAddress)
		doc, err := namu.ParseBytes([]byte("<meta charset=" + label + ">"))
		if err != nil {
			t.Fatal(err)
		}
		base, err := extract.NewBase(doc, pageAddress)
		if err != nil {
			t.Fatal(err)
		}
		url, _ := base.Resolve("?" + strings.Join(pieces, " "))
		gots := strings.Split(strings.TrimPrefix(url, pageAddress+"?"), "%20")
		for i := range gots {
			if gots[i] != wants[i] {
				t.Errorf("%s %+q: got %s, want %s", label, pieces[i], gots[i], wants[i])
			}
		}
	}
}
