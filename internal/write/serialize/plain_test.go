package serialize_test

import (
	"cmp"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/internal/write/serialize"
)

// checkVerdict requires that WriteTo fails if and only if its output reads back
// as another tree. It reports whether the shortcut was taken.
func checkVerdict(t *testing.T, doc *namu.Document, opts ...namu.Option) (isPlain bool) {
	t.Helper()
	_, err := doc.WriteTo(io.Discard)
	stored, root := tree.Open(doc.Root())
	markup, joined := serialize.Outer(stored, root, serialize.Faithful), doc.Clone()
	joined.Root().Normalize()
	for n := range joined.Root().DeepDescendants() {
		n.Content().Normalize()
		n.ShadowRoot().Normalize()
	}
	back, _ := namu.ParseString(markup, opts...)
	if same := dumped(back) == dumped(joined); same != (err == nil) || err != nil && !errors.Is(err, namu.ErrUnwritable) {
		t.Fatalf("%q: reads back: %v, but the error is %v", markup, same, err)
	}
	return serialize.IsPlain(stored)
}

func TestWriteToTellsOfTangledTrees(t *testing.T) {
	count, plain := uint64(10_000), 0
	if testing.Short() {
		count = 1_000
	}
	for seed := range count {
		opts := [][]namu.Option{nil, {namu.Scripting(), namu.ShadowRoots()}, {namu.Context("div")}}[seed%3]
		doc, err := namu.ParseString(strings.Join(shapes.Soup(seed), ""), opts...)
		if err == nil && checkVerdict(t, doc, opts...) {
			plain++
		}
	}
	if plain < int(count)/10 {
		t.Errorf("only %d trees were plain", plain)
	}
}

// Every pair of names is nested, directly and with one more element between.
func TestWriteToTellsOfEveryNesting(t *testing.T) {
	const outer = "html head body p h1 li dd a nobr button form select option optgroup datalist ruby rt table tbody tr td caption " +
		"colgroup noscript template ul dl div b object svg title"
	random, outers := rand.New(rand.NewPCG(1, 0)), strings.Fields(outer)
	for inner := name.ID(1); inner < name.Known; inner++ {
		for _, parent := range outers {
			if testing.Short() && random.IntN(16) != 0 {
				continue
			}
			for _, between := range []string{"", outers[random.IntN(len(outers))]} {
				doc := parse(t, "<!DOCTYPE html><table><caption></caption><col><tr><td></table><select><optgroup><option></select><svg></svg>")
				at, _ := doc.Root().QuerySelector(parent)
				chain := []string{between, name.Spelling(inner)}
				if at.IsZero() {
					at, chain = doc.Body(), slices.Insert(chain, 0, parent)
				}
				for _, local := range chain {
					child, _ := doc.CreateElementNS(cmp.Or(at.Namespace(), namu.HTMLNamespace), local)
					if content := at.Content(); !content.IsZero() {
						at = content
					}
					if at.AppendChild(child) == nil {
						at = child
					}
				}
				_ = at.AppendChild(doc.CreateTextNode([]string{"", " ", "x"}[random.IntN(3)]))
				checkVerdict(t, doc)
			}
		}
	}
}

func TestWriteToTellsOfChanges(t *testing.T) {
	const pixel = "<!DOCTYPE html><head><noscript><img src=pixel></noscript><title>t</title></head><body><p>a</p><svg></svg><style></style>"
	get := func(doc *namu.Document, css string) namu.Node { return doc.Root().Query(namu.MustCompile(css)) }
	for want, change := range map[string]func(*namu.Document) error{
		"":           func(d *namu.Document) error { return d.Body().InsertAdjacentHTML(namu.AfterBegin, "<div>new</div>") },
		"<noscript>": func(d *namu.Document) error { return get(d, "noscript").SetInnerHTML("<img>") },
		"<p>":        func(d *namu.Document) error { return get(d, "p").SetInnerHTML("<div>") },
		"<head>":     func(d *namu.Document) error { return d.Head().SetTextContent("text") },
		`"a\x00"`:    func(d *namu.Document) error { return get(d, "p").SetTextContent("a\x00") },
		`"a\r"`:      func(d *namu.Document) error { return get(d, "style").SetTextContent("a\r") },
		"viewbox":    func(d *namu.Document) error { return get(d, "svg").SetAttr("viewbox", "") },
		"<body>":     func(d *namu.Document) error { d.Body().Remove(); return nil },
	} {
		doc := parse(t, pixel)
		if err := change(doc); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		_, err := doc.WriteTo(&out)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) || out.String() != doc.HTML() {
			t.Errorf("got %v, want %s in it", err, want)
		}
		if shown := parse(t, out.String(), namu.Scripting()); want == "" && get(shown, "body > div").TextContent() != "new" {
			t.Errorf("with scripting on, the new markup is lost from %s", &out)
		}
	}
}

func TestMostRealPagesArePlain(t *testing.T) {
	pages, plain := suite.Pages(t), 0
	for _, page := range pages {
		doc, err := namu.ParseBytes(page.Data)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := doc.WriteTo(io.Discard); err != nil {
			t.Errorf("%s: %v", page.Name, err)
		}
		if stored, _ := tree.Open(doc.Root()); serialize.IsPlain(stored) {
			plain++
		}
	}
	if plain < len(pages)*3/4 {
		t.Errorf("only %d of %d pages are plain", plain, len(pages))
	}
}
