package lossless_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
)

var rounds = flag.Int("rounds", 1, "how many sets of random edits each input gets")

// outline spells out a tree through the public API alone, with adjacent texts joined.
func outline(b *strings.Builder, n namu.Node) {
	if n.Kind() == namu.TextNode {
		b.WriteString(strings.ReplaceAll(n.Data(), "<", "<<"))
		return
	}
	var attrs []string
	for key, value := range n.Attrs() {
		attrs = append(attrs, key+"\x00"+value)
	}
	if n.Name() == "html" || n.Name() == "body" {
		slices.Sort(attrs)
	}
	public, system := n.Identifiers()
	b.WriteString(strings.Join(append(attrs, "<", n.Kind().String(), n.Namespace(), n.Name(), n.Data(), public, system), "\x00"))
	for _, inner := range inside(n) {
		outline(b, inner)
	}
	b.WriteString("</>")
}

func inside(n namu.Node) []namu.Node {
	nodes := slices.DeleteFunc([]namu.Node{n.Content(), n.ShadowRoot()}, namu.Node.IsZero)
	for child := n.FirstChild(); !child.IsZero(); child = child.NextSibling() {
		nodes = append(nodes, child)
	}
	return nodes
}

func outlineOf(doc *namu.Document) string {
	var b strings.Builder
	outline(&b, doc.Root())
	return b.String()
}

func sameTree(a, b *namu.Document) bool { return outlineOf(a) == outlineOf(b) }

var (
	texts  = []string{"", "x", " ", "\n", "a\nb", "&amp;", "&", "<b>", "é나😀", `"'`, "a=b c", "\r", "\u00A0", "--", "hidden", "text/html", "koi8-r"}
	keys   = []string{"id", "class", "href", "data-x", "type", "color", "charset", "encoding", "selected", "viewBox", "for"}
	names  = []string{"div", "span", "p", "b", "a", "li", "pre", "h2", "td", "template", "br", "textarea", "form"}
	pieces = []string{"x", " ", "<!--c-->", "<b>x</b>", "<p>x", "<br>", "<li>x", "<td>x", "<script>a<b</script>", "<svg><g/></svg>"}
)

// The first few edits of randomEdit stay inside a tag or a text, so most are written with no second parse.
const localEdits, allEdits = 5, 13

// randomEdit makes one of the first edits of its list, and says which. It returns "" if the DOM refuses.
func randomEdit(doc *namu.Document, random *rand.Rand, kinds int) string {
	nodes := []namu.Node{doc.Root()}
	for i := 0; i < len(nodes); i++ {
		nodes = append(nodes, inside(nodes[i])...)
	}
	n, other := pick(random, nodes), pick(random, nodes)
	text, key, name, markup := pick(random, texts), pick(random, keys), pick(random, names), pick(random, pieces)
	for own := range n.Attrs() {
		if random.IntN(2) == 0 {
			key = own
		}
	}
	where := namu.Where(random.IntN(4))
	data := []rune(n.Data())
	from := random.IntN(len(data) + 1)
	spliced := string(data[:from]) + text + string(data[min(from+random.IntN(3), len(data)):])
	choice := pick(random, []struct {
		what string
		edit edit
	}{
		{"set " + key + "=" + text, setAttr(key, text)},
		{"extend " + key + " by " + text, setAttr(key, n.Attr(key)+text)},
		{"remove " + key, removeAttr(key)},
		{"set text " + text, setText(text)},
		{"set data " + spliced, func(n namu.Node) error { return n.SetData(spliced) }},
		{"set HTML " + markup, setHTML(markup)},
		{fmt.Sprint("insert ", where, markup), insert(where, markup)},
		{"remove", remove},
		{"unwrap", unwrap},
		{"rename " + name, rename(name)},
		{"wrap " + name, wrap(name)},
		{"move last", moveLast},
		{"move after " + other.Name(), other.After},
	}[:kinds])
	description := fmt.Sprintf("%s %s at %v: %.60q", n.Kind(), n.Name(), n.Span().Start, choice.what)
	if choice.edit(n) != nil {
		return ""
	}
	return description
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// tally counts how edited documents fared.
type tally struct{ written, refused int }

// finalSpace matches white space after the end of the body, which stays where it is.
var finalSpace = regexp.MustCompile(`(?i)</(body|html)[^>]*>(<[^>]*>)*\s`)

// try makes some edits. The output must read back as the edited tree, and a
// refusal must have a cause that the test can see for itself.
func (c *tally) try(t *testing.T, name, input string, kinds int, random *rand.Rand, opts ...namu.Option) {
	t.Helper()
	doc := parse(t, input, opts...)
	stored, _ := tree.Open(doc.Root())
	var edits []string
	for tries, n := 0, 1+random.IntN(3); len(edits) < n && tries < 20; tries++ {
		if did := randomEdit(doc, random, kinds); did != "" {
			edits = append(edits, did)
		}
	}
	out, err := doc.LosslessHTML()
	if err != nil {
		c.refused++
		if !errors.Is(err, namu.ErrUnwritable) || !hadToRefuse(t, doc, err.Error(), opts) {
			t.Errorf("%s: %.300q after %q is refused without need: %v", name, input, edits, err)
		}
		return
	}
	c.written++
	back := parse(t, string(out), opts...)
	want, got := outlineOf(doc), outlineOf(back)
	if want != got && finalSpace.MatchString(stored.Source) {
		want, got = strings.Join(strings.Fields(want), ""), strings.Join(strings.Fields(got), "")
	}
	if want != got {
		t.Errorf("%s: %.300q after %q gives %.300q, which is another tree", name, input, edits, out)
	}
}

func hadToRefuse(t *testing.T, doc *namu.Document, message string, opts []namu.Option) bool {
	t.Helper()
	markup := doc.HTML()
	back := parse(t, markup, append(opts, namu.Encoding("utf-8"))...)
	stored, _ := tree.Open(doc.Root())
	switch {
	case !sameTree(doc, back): // not even writing every tag would do
		return true
	case strings.Contains(message, "<noscript>"):
		return !stored.Scripting && strings.Contains(markup, "<noscript")
	case strings.Contains(message, "would then be read as"):
		return parse(t, string(inEncoding(markup, stored.Origin.Encoding)), opts...).Encoding() != doc.Encoding()
	}
	// What is left is a character that needs a reference where none works.
	encoding := stored.Origin.Encoding
	if !stored.Origin.Declared && encoding != charset.UTF8 {
		encoding = charset.IBM866 // which, like ASCII, lacks the characters of these tests
	}
	return !sameTree(doc, parse(t, string(inEncoding(markup, encoding)), append(opts, namu.Encoding(encoding.String()))...))
}

// inEncoding writes references for the characters that an encoding lacks.
func inEncoding(markup string, encoding charset.Encoding) []byte {
	var text strings.Builder
	for _, r := range markup {
		if r < utf8.RuneSelf || encoding.CanEncode(r) {
			text.WriteRune(r)
		} else {
			fmt.Fprintf(&text, "&#%d;", r)
		}
	}
	encoded, err := encoding.AppendEncoded(nil, text.String())
	if err != nil {
		return []byte(text.String())
	}
	return encoded
}

// check guards against edits so wild that little is written, and so little is tested.
func (c *tally) check(t *testing.T) {
	t.Helper()
	t.Logf("%+v", *c)
	if c.written <= c.refused {
		t.Error("most edits were refused")
	}
}

// sample returns all items, or in short mode a few.
func sample[T any](items []T) []T {
	if !testing.Short() {
		return items
	}
	var some []T
	for i := 0; i < len(items); i += 40 {
		some = append(some, items[i])
	}
	return some
}

func optionsOf(c suite.Case) []namu.Option {
	opts := []namu.Option{namu.Encoding("utf-8")}
	if c.Scripting[0] {
		opts = append(opts, namu.Scripting())
	}
	if c.Context != "" {
		opts = append(opts, namu.Context(c.Context))
	}
	return opts
}

func TestRandomEditsOfPages(t *testing.T) {
	var c tally
	for i, page := range sample(suite.Pages(t)) {
		for round := range *rounds {
			// Without the final white space, the trees must be the same to the last character.
			input := string(page.Data)
			if end := finalSpace.FindStringIndex(input); end != nil && i%4 != 0 {
				input = input[:end[1]-1]
			}
			c.try(t, page.Name, input, allEdits, rand.New(rand.NewPCG(uint64(i), uint64(round))))
		}
	}
	c.check(t)
}

func TestRandomEditsOfTheTreeSuite(t *testing.T) {
	var c tally
	for i, test := range suite.TreeCases(t) {
		for round := range *rounds * 3 {
			c.try(t, test.Name, test.Input, []int{allEdits, allEdits, localEdits}[round%3], rand.New(rand.NewPCG(uint64(i), uint64(round))), optionsOf(test)...)
		}
	}
	c.check(t)
}

func TestRandomEditsOfTagSoup(t *testing.T) {
	var c tally
	count := *rounds * 3000
	if testing.Short() {
		count = 500
	}
	for seed := range uint64(count) {
		random := rand.New(rand.NewPCG(seed, 0))
		encoding := pick(random, []charset.Encoding{charset.UTF8, charset.UTF16BE, charset.ShiftJIS, charset.ISO2022JP})
		var input []byte
		for _, piece := range shapes.Soup(seed) {
			input, _ = encoding.AppendEncoded(input, piece+pick(random, []string{"", "", "", "あ", "\r\n"}))
		}
		c.try(t, encoding.String(), string(input), []int{allEdits, localEdits}[seed%2], random, append(someOptions(random.Uint64()), namu.Encoding(encoding.String()))...)
	}
	c.check(t)
}

func someOptions(bits uint64) (opts []namu.Option) {
	for i, option := range []namu.Option{namu.Scripting(), namu.ShadowRoots(), namu.Context("tr")} {
		if bits>>(2*i)&3 == 0 {
			opts = append(opts, option)
		}
	}
	return opts
}

func TestEverydayEditsOfPagesSucceed(t *testing.T) {
	edits := []editCase{
		{selector: "*", edit: setAttr("data-x", "é")},
		{selector: "*", edit: removeAttr("class")},
		{selector: "script, style", edit: remove},
		{selector: "img, br, hr", edit: remove},
		{selector: "div:nth-child(2n)", edit: remove},
		{selector: "form, noscript", edit: remove},
		{selector: "span, font, a", edit: unwrap},
		{selector: "div", edit: unwrap},
		{selector: "b, i", edit: rename("strong")},
		{selector: "p", edit: rename("div")},
		{selector: "title, h1, h2, li", edit: setText("나 & x\n")},
		{selector: "td, p", edit: setHTML("<em>x</em>")},
		{selector: "img", edit: wrap("span")},
		{selector: "head, body", edit: insert(namu.BeforeEnd, "<script>x</script>")},
		{selector: "li", edit: insert(namu.AfterEnd, "<li>x")},
	}
	for i, page := range sample(suite.Pages(t)) {
		for round := range min(*rounds, len(edits)) {
			c := edits[(i+round)%len(edits)]
			_, err := c.applyToAny(t, parse(t, string(page.Data))).LosslessHTML()
			if err != nil && strings.Contains(err.Error(), "namu.Scripting()") {
				_, err = c.applyToAny(t, parse(t, string(page.Data), namu.Scripting())).LosslessHTML()
			}
			if err != nil {
				t.Errorf("%s, %s: %v", page.Name, c.selector, err)
			}
		}
	}
}

// A comment before all else makes the writer take the input apart and put it together again.
func checkUnedited(t *testing.T, name, input string, opts ...namu.Option) {
	t.Helper()
	doc := parse(t, input, opts...)
	if out, err := doc.LosslessHTML(); err != nil || string(out) != input {
		t.Errorf("%s does not come back as it was: %v", name, err)
	}
	comment, _ := doc.CreateComment("mark")
	if doc.Root().PrependChild(comment) != nil {
		return
	}
	if out, err := doc.LosslessHTML(); err == nil && strings.Replace(string(out), "<!--mark-->", "", 1) != input {
		t.Errorf("%s: a new comment changes other bytes: %.200q", name, out)
	}
}

func TestUneditedInputsComeBack(t *testing.T) {
	for _, page := range sample(suite.Pages(t)) {
		checkUnedited(t, page.Name, string(page.Data))
	}
	for _, c := range sample(suite.TreeCases(t)) {
		checkUnedited(t, c.Name, c.Input, optionsOf(c)...)
	}
}

func TestAnAttributeChangesOnlyItsTag(t *testing.T) {
	for i, page := range sample(suite.Pages(t)) {
		input := string(page.Data)
		for round := range *rounds {
			doc, random := parse(t, input), rand.New(rand.NewPCG(uint64(i), uint64(round)))
			// One tag stands for an unclosed formatting element and all its clones.
			cloned := map[string]bool{}
			for n := range doc.Root().Descendants() {
				cloned[n.Name()] = cloned[n.Name()] || n.Kind() == namu.ElementNode && n.StartTagSpan().IsZero()
			}
			n := pick(random, slices.DeleteFunc(slices.Collect(doc.Root().Descendants()), func(n namu.Node) bool {
				return n.StartTagSpan().IsZero() || cloned[n.Name()] && n.EndTagSpan().IsZero()
			}))
			if err := n.SetAttr(pick(random, keys), pick(random, texts)+"!"); err != nil {
				t.Fatal(err)
			}
			out, err := doc.LosslessHTML()
			tag := n.StartTagSpan()
			if got := string(out); got == input || !strings.HasPrefix(got, input[:tag.Start.Offset+1]) || !strings.HasSuffix(got, input[tag.End.Offset-1:]) {
				t.Errorf("%s: an attribute of <%s> at %v changes other bytes: %v", page.Name, n.Name(), tag.Start, err)
			}
		}
	}
}

func FuzzEdits(f *testing.F) {
	for seed, input := range []string{
		"<!doctype html>\n<title>a&amp</title><body a=1 A='2'>x<br/></body>\n</html>\n",
		"<p><b><i>a<p>b</b>c<div><a>d<table>e<tr><td>f</x><a>g</table><form></div></form>",
		"<ul><li>a<li><pre>\r\n\r\nb</pre></ul><select><button><selectedcontent></button><option>c",
		"<svg><g a=b/><![CDATA[<]]><desc><p>a</svg><template><td>b</template><!--c",
		"<div><template shadowrootmode=open>a</template><?marker name=\"m\"></div><template for=m>b</template><plaintext>c",
		"<meta charset=iso-2022-jp>\x1B$B$\"\x1B(J<b>\\</b>\x1B$B$$",
		"<meta charset=big5><p>\x88\x62\xA4<i>\x40",
		utf16LE("<frameset>a <frame></frameset> <noframes>b"),
	} {
		f.Add(input, uint64(seed))
	}
	f.Fuzz(func(t *testing.T, input string, seed uint64) {
		new(tally).try(t, "input", input, allEdits, rand.New(rand.NewPCG(seed, 0)), someOptions(seed)...)
	})
}
