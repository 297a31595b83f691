package compare

import (
	"strings"
	"testing"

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
