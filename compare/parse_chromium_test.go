package compare

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/write/serialize"
)

var (
	soupCount = flag.Int("soup", pinnedSeeds, "the number of generated pages to compare with Chromium")
	soupSeed  = flag.Int("soup-seed", 0, "the seed of the first generated page")
)

// soup is a page, and how to parse it.
type soup struct {
	Pieces  []string
	Context string // "" for a document
	Shadows bool
}

func newSoup(seed int) soup {
	s := soup{Pieces: shapes.Soup(uint64(seed))}
	s.Shadows = seed%2 == 1 && strings.Contains(s.markup(), "shadowrootmode")
	if seed%3 == 2 {
		s.Context = shapes.Contexts[seed/6%len(shapes.Contexts)]
	}
	return s
}

func (s soup) markup() string { return strings.Join(s.Pieces, "") }

func (s soup) String() string {
	return fmt.Sprintf("%q in context %q, shadow roots %v", s.markup(), s.Context, s.Shadows)
}

func (s soup) options() (opts []namu.Option) {
	if s.Shadows {
		opts = append(opts, namu.ShadowRoots())
	}
	if s.Context != "" {
		opts = append(opts, namu.Context(s.Context))
	}
	return opts
}

func (s soup) namuTree(t *testing.T) string {
	doc, err := namu.ParseString(s.markup(), s.options()...)
	if err != nil {
		t.Fatalf("%v: %v", s, err)
	}
	nodes, root := tree.Open(doc.Root())
	return fmt.Sprintf("quirks: %v\n%s", doc.Mode() == namu.Quirks, serialize.AppendDump(nil, nodes, root))
}

// mayHangChromium reports whether an option may be cloned into a selectedcontent.
// If that option is selected, Chromium never finishes.
func (s soup) mayHangChromium() (nested bool) {
	if !strings.Contains(s.markup(), "<selectedcontent") {
		return false
	}
	_, _ = namu.ParseString(s.markup(), append(s.options(), namu.OnClose(func(element namu.Node) error {
		for outer := range element.Ancestors() {
			nested = nested || element.Name() == "option" && element.HasAttr("selected") && outer.Name() == "option"
		}
		return nil
	}))...)
	return nested
}

// chromiumTrees writes what serialize.AppendDump does. Its documents have no window, so scripting is off.
const chromiumTrees = `pages => {
	const namespaces = {svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML",
		xlink: "http://www.w3.org/1999/xlink", xml: "http://www.w3.org/XML/1998/namespace", xmlns: "http://www.w3.org/2000/xmlns/"};
	const prefixes = new Map(Object.entries(namespaces).map(([prefix, uri]) => [uri, prefix + " "]));
	const nameOf = node => (prefixes.get(node.namespaceURI) ?? "") + node.localName;
	const below = (parent, indent) => [...parent.childNodes].map(node => {
		const line = text => indent + text + "\n";
		if (node instanceof Text) return line('"' + node.data + '"');
		if (node instanceof Comment) return line("<!-- " + node.data + " -->");
		if (node instanceof ProcessingInstruction) return line("<?" + node.target + " " + node.data + "?>");
		if (node instanceof DocumentType) {
			const ids = node.publicId || node.systemId ? ' "' + node.publicId + '" "' + node.systemId + '"' : "";
			return line("<!DOCTYPE " + node.name + ids + ">");
		}
		const attrs = [...node.attributes].sort((a, b) => nameOf(a) < nameOf(b) ? -1 : 1);
		return line("<" + nameOf(node) + ">") + attrs.map(a => line("  " + nameOf(a) + '="' + a.value + '"')).join("") +
			(node instanceof HTMLTemplateElement ? line("  content") + below(node.content, indent + "    ") : "") +
			(node.shadowRoot ? line("  #shadow-root") + below(node.shadowRoot, indent + "    ") : "") +
			below(node, indent + "  ");
	}).join("");
	const owner = new DOMParser().parseFromString("<!DOCTYPE html>", "text/html");
	return pages.map(({Pieces, Context, Shadows}) => {
		const markup = (Pieces ?? []).join("");
		if (!Context) {
			const doc = Shadows ? Document.parseHTMLUnsafe(markup, {sanitizer: {comments: true}}) : new DOMParser().parseFromString(markup, "text/html");
			return "quirks: " + (doc.compatMode == "BackCompat") + "\n" + below(doc, "| ");
		}
		const [prefix, name] = Context.split(" ");
		const element = name ? owner.createElementNS(namespaces[prefix], name) : owner.createElement(Context);
		if (Shadows) element.setHTMLUnsafe(markup); else element.innerHTML = markup;
		return "quirks: false\n" + below(element instanceof HTMLTemplateElement ? element.content : element, "| ");
	});
}`

// differing returns the indexes of the pages for which the two parsers build different trees.
func differing(t *testing.T, browser *chromium.Page, pages []soup) (indexes []int) {
	pages = slices.Clone(pages)
	for i, page := range pages {
		if page.mayHangChromium() {
			pages[i] = soup{}
		}
	}
	for i, theirs := range chromium.Call[[]string](t, browser, chromiumTrees, pages) {
		if pages[i].namuTree(t) != theirs {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// shrink leaves out pieces of a page for as long as the trees still differ.
func shrink(t *testing.T, browser *chromium.Page, page soup) soup {
	for size := max(len(page.Pieces)/2, 1); size > 0; {
		var smaller []soup
		for start := 0; start < len(page.Pieces); start += max(size/2, 1) {
			without := page
			without.Pieces = slices.Concat(page.Pieces[:start], page.Pieces[min(start+size, len(page.Pieces)):])
			smaller = append(smaller, without)
		}
		if still := differing(t, browser, smaller); len(still) > 0 {
			page = smaller[still[len(still)-1]]
		} else {
			size /= 2
		}
	}
	return page
}

// Exactly the pages listed in departures may differ, and each must shrink to what
// is listed. With further seeds, the test prints the differences for review.
func TestTagSoupAgainstChromium(t *testing.T) {
	browser := chromium.Open(t)
	const batch = 1000
	for first := *soupSeed; first < *soupSeed+*soupCount; first += batch {
		var pages []soup
		for seed := first; seed < min(first+batch, *soupSeed+*soupCount); seed++ {
			pages = append(pages, newSoup(seed))
		}
		differs := differing(t, browser, pages)
		for i, page := range pages {
			shrunk := ""
			if slices.Contains(differs, i) {
				page = shrink(t, browser, page)
				shrunk = page.Context + "|" + page.markup()
			}
			if want := pinnedAs(first + i); shrunk != want {
				theirs := chromium.Call[[]string](t, browser, chromiumTrees, []soup{page})[0]
				t.Errorf("seed %d differs as %q, want %q\nnamu:\n%sChromium:\n%s", first+i, shrunk, want, page.namuTree(t), theirs)
			}
		}
	}
}

// At this size no shape is deeper than Chromium allows.
func TestShapesAgainstChromium(t *testing.T) {
	browser := chromium.Open(t)
	for _, shape := range shapes.All() {
		markup := shape.Page(1400)
		page := soup{Pieces: []string{markup}, Shadows: strings.Contains(markup, "shadowrootmode")}
		if !utf8.ValidString(markup) || len(differing(t, browser, []soup{page})) == 0 {
			continue
		}
		if strings.Count(markup, "<selectedcontent>") < 2 { // see departures
			t.Errorf("%s: the trees differ", shape.Name)
		}
	}
}
