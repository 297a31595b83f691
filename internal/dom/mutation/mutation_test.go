package mutation_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
)

type node = namu.Node

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// page is a document whose elements are called by their ids.
type page struct{ *namu.Document }

func newPage(body string, opts ...namu.Option) page {
	return page{must(namu.ParseString("<!DOCTYPE html><body>"+body, opts...))}
}

func (p page) get(css string) node { return must(p.Root().QuerySelector(css)) }

func (p page) element(name string) node { return must(p.CreateElement(name)) }

func (p page) text(data string) node { return p.CreateTextNode(data) }

func (p page) fragment(children ...node) node {
	fragment := p.CreateFragment()
	for _, child := range children {
		must(0, fragment.AppendChild(child))
	}
	return fragment
}

func second[T any](_ T, err error) error { return err }

func TestChanges(t *testing.T) {
	const list = "<ul><a>1</a><b>2</b><i>3</i></ul>"
	for _, c := range []struct {
		name, body string
		change     func(page) error
		want       string
	}{
		{"append moves", list, func(p page) error { return p.get("ul").AppendChild(p.get("a")) }, "<ul><b>2</b><i>3</i><a>1</a></ul>"},
		{"prepend", list, func(p page) error { return p.get("ul").PrependChild(p.get("i")) }, "<ul><i>3</i><a>1</a><b>2</b></ul>"},
		{"before itself", list, func(p page) error { return p.get("b").Before(p.get("b")) }, list},
		{"after the previous", list, func(p page) error { return p.get("a").After(p.get("b")) }, list},
		{"replace by itself", list, func(p page) error { return p.get("b").ReplaceWith(p.get("b")) }, list},
		{"replace by the next", list, func(p page) error { return p.get("ul").ReplaceChild(p.get("b"), p.get("a")) }, "<ul><b>2</b><i>3</i></ul>"},
		{"replace by a descendant", list, func(p page) error { return p.get("ul").ReplaceWith(p.get("b")) }, "<b>2</b>"},
		{"replace children", list, func(p page) error { return p.get("ul").ReplaceChildren(p.get("b")) }, "<ul><b>2</b></ul>"},
		{"fragment", "<p></p>", func(p page) error { return p.get("p").Before(p.fragment(p.text("<"), p.element("BR"))) }, "&lt;<br><p></p>"},
		{"unwrap", list, func(p page) error { return p.get("ul").Unwrap() }, "<a>1</a><b>2</b><i>3</i>"},
		{"unwrap a template", "<template>a<b></b></template>", func(p page) error { return p.get("template").Unwrap() }, ""},
		{"use a template", "<template>a<b></b></template>", func(p page) error {
			return p.get("template").ReplaceWith(p.get("template").Content())
		}, "a<b></b>"},
		{"unwrap a script", "<script><b></script>", func(p page) error { return p.get("script").Unwrap() }, "&lt;b&gt;"},
		{"wrap", "a<b></b>c", func(p page) error { return p.get("b").Wrap(p.element("p")) }, "a<p><b></b></p>c"},
		{"rename", "<b id=x>a</b>", func(p page) error { return p.get("b").Rename("STRONG") }, `<strong id="x">a</strong>`},
		{"rename in SVG", "<svg><g/></svg>", func(p page) error { return p.get("g").Rename("clipPath") }, "<svg><clipPath></clipPath></svg>"},
		{"rename to template", "<p>a</p>", func(p page) error { return p.get("p").Rename("template") }, "<template>a</template>"},
		{"rename a template", "<template></template>", func(p page) error { return p.get("template").Rename("p") }, "<p></p>"},
		{"text", list, func(p page) error { return p.get("ul").SetTextContent("<a>\xE2\x82\xFF") }, "<ul>&lt;a&gt;\uFFFD\uFFFD</ul>"},
		{"no text", list, func(p page) error { return p.get("ul").SetTextContent("") }, "<ul></ul>"},
		{"template text", "<template>a</template>", func(p page) error { return p.get("template").SetTextContent("b") }, "<template>b</template>"},
		{"script text", "<script></script>", func(p page) error {
			return p.get("script").SetTextContent(`<!--<script></script>--> "</scripts></noscript>" <`)
		}, `<script><!--<script></script>--> "</scripts></noscript>" <</script>`},
		{"more script text", "<script>a < b;</script>", func(p page) error { return p.get("script").AppendChild(p.text("c")) }, "<script>a < b;c</script>"},
		{"inner HTML", "<table><tr></table>", func(p page) error { return p.get("tr").SetInnerHTML("<td>a") }, "<table><tbody><tr><td>a</td></tr></tbody></table>"},
		{"inner HTML of SVG", "<svg></svg>", func(p page) error { return p.get("svg").SetInnerHTML("<clippath/>") }, "<svg><clipPath></clipPath></svg>"},
		{"inner HTML of contents", "<template></template>", func(p page) error { return p.get("template").Content().SetInnerHTML("<td>") }, "<template><td></td></template>"},
		{"outer HTML", list, func(p page) error { return p.get("b").SetOuterHTML("x<br>") }, "<ul><a>1</a>x<br><i>3</i></ul>"},
		{"adjacent HTML", "<p>-</p>", func(p page) (err error) {
			for where := namu.BeforeBegin; where <= namu.AfterEnd; where++ {
				err = errors.Join(err, p.get("p").InsertAdjacentHTML(where, fmt.Sprint(where)))
			}
			return err
		}, "0<p>1-2</p>3"},
		{"import", "", func(p page) error {
			return p.Body().AppendChild(must(p.Import(newPage("<x-y x-z=1><template>a").get("x-y"))))
		}, `<x-y x-z="1"><template>a</template></x-y>`},
		{"clones", "<b c=d>e</b>", func(p page) error {
			b := p.get("b")
			return errors.Join(b.After(b.Clone()), b.After(b.CloneShallow()), b.SetAttr("c", "f"))
		}, `<b c="f">e</b><b c="d"></b><b c="d">e</b>`},
		{"reopened formatting", "<p><b c=d><p>x", func(p page) error { return p.get("b").SetAttr("c", "e") }, `<p><b c="e"></b></p><p><b c="d">x</b></p>`},
		{"attributes", "<p a=1 b=2>", func(p page) error {
			p.get("p").RemoveAttr("A")
			return errors.Join(p.get("p").SetAttr("@Click", `"><`), p.get("p").SetAttr("B", "\xFF"))
		}, "<p b=\"\uFFFD\" @click=\"&quot;&gt;&lt;\"></p>"},
		{"namespaced attributes", "<svg xlink:href=a xml:lang=ko>", func(p page) error {
			svg := p.get("svg")
			svg.RemoveAttrNS(namu.XMLNamespace, "lang")
			return errors.Join(svg.SetAttrNS(namu.XLinkNamespace, "href", "b"), svg.SetAttrNS(namu.XLinkNamespace, "l:role", "c"),
				svg.SetAttrNS("urn:x", "x:Y", "d"), svg.SetAttr("viewBox", "e"))
		}, `<svg xlink:href="b" xlink:role="c" x:Y="d" viewBox="e"></svg>`},
		{"classes", "<p class=' a b\ta c'>", func(p page) error {
			return errors.Join(p.get("p").AddClass("d e", "a"), p.get("p").RemoveClass("b", "x"), p.get("p").ToggleClass("c f"))
		}, "<p class=\" a\ta d e f\"></p>"},
		{"classes that change nothing", "<p class=' a '><br>", func(p page) error {
			return errors.Join(p.get("p").AddClass("a"), p.get("br").RemoveClass("a"))
		}, `<p class=" a "><br></p>`},
	} {
		p := newPage(c.body)
		if err := c.change(p); err != nil || p.Body().InnerHTML() != c.want {
			t.Errorf("%s: got %s, want %s (%v)", c.name, p.Body().InnerHTML(), c.want, err)
		}
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	const body = `<div><p>a<!--b--><?c d?></p><img></div><template><i></i></template><script>x <</script><style>y{}</style>` +
		`<textarea></textarea><noscript><!--n--></noscript><svg></svg><pre>&lt;/style></pre><u><!--</noscript>--></u><xmp><b></xmp>`
	for want, changes := range map[error][]func(page) error{
		namu.ErrHierarchy: {
			func(p page) error { return p.get("p").AppendChild(p.get("p")) },
			func(p page) error { return p.get("p").AppendChild(p.Body()) },
			func(p page) error { return p.get("p").ReplaceWith(p.get("div")) },
			func(p page) error { return p.get("template").Content().FirstChild().AppendChild(p.get("template")) },
			func(p page) error { return p.get("p").FirstChild().AppendChild(p.text("")) },
			func(p page) error { return p.get("p").AppendChild(p.Root()) },
			func(p page) error { return p.get("p").AppendChild(p.Doctype()) },
			func(p page) error { return p.Root().AppendChild(p.text("")) },
			func(p page) error { return p.Root().AppendChild(p.get("p")) },
			func(p page) error { return p.Root().AppendChild(p.Doctype()) },
			func(p page) error { return p.Doctype().Before(p.DocumentElement()) },
			func(p page) error { return p.Doctype().After(p.Doctype().Clone()) },
			func(p page) error { return p.DocumentElement().Unwrap() },
			func(p page) error { return p.DocumentElement().SetOuterHTML("") },
			func(p page) error { return p.get("img").SetTextContent("a") },
			func(p page) error { return p.get("template").AppendChild(p.get("p")) },
			func(p page) error { return p.get("p").Rename("br") },
			func(p page) error { return p.get("p").Wrap(p.get("img")) },
			func(p page) error { return p.get("div").Wrap(p.get("div")) },
			func(p page) error { return p.element("p").After(p.get("p")) },
			func(p page) error { return p.get("p").InsertAdjacentHTML(9, "a") },
		},
		namu.ErrNotChild: {
			func(p page) error { return p.Body().InsertBefore(p.get("img"), p.get("p")) },
			func(p page) error { return p.Body().InsertBefore(p.get("img"), newPage(body).get("div")) },
			func(p page) error { return p.Body().ReplaceChild(p.get("img"), p.get("p")) },
			func(p page) error { return p.Body().RemoveChild(p.get("p")) },
		},
		namu.ErrWrongDocument: {
			func(p page) error { return p.Body().AppendChild(newPage(body).get("p")) },
		},
		namu.ErrKind: {
			func(p page) error { return p.Body().AppendChild(node{}) },
			func(p page) error { return p.get("p").FirstChild().SetAttr("a", "b") },
			func(p page) error { return p.get("p").SetData("a") },
			func(p page) error { return p.Root().SetTextContent("a") },
			func(p page) error { return second(p.Import(p.Root())) },
		},
		namu.ErrName: {
			func(p page) error { return second(p.CreateElement("")) },
			func(p page) error { return second(p.CreateElement("a b")) },
			func(p page) error { return second(p.CreateElement("!--")) },
			func(p page) error { return second(p.CreateElement("a\xFF")) },
			func(p page) error { return second(p.CreateProcessingInstruction("XML", "")) },
			func(p page) error { return second(p.CreateProcessingInstruction("a:b", "")) },
			func(p page) error { return second(p.CreateDoctype("a>", "", "")) },
			func(p page) error { return p.get("p").Rename("a><b") },
			func(p page) error { return p.get("p").SetAttr("a=b", "") },
			func(p page) error { return p.get("p").SetAttr("a/", "") },
			func(p page) error { return p.get("p").SetAttr("a\x00", "") },
			func(p page) error { return p.get("p").SetAttrNS("", "a:b", "") },
			func(p page) error { return p.get("p").SetAttrNS("urn:x", "xml:b", "") },
			func(p page) error { return p.get("p").SetAttrNS(namu.XMLNSNamespace, "b", "") },
		},
		namu.ErrBreakout: {
			func(p page) error { return second(p.CreateComment("a--!>")) },
			func(p page) error { return second(p.CreateComment("->")) },
			func(p page) error { return second(p.CreateDoctype("html", ">", "")) },
			func(p page) error { return p.get("p").FirstChild().NextSibling().SetData("-->") },
			func(p page) error { return p.get("p").LastChild().SetTextContent("?>") },
			func(p page) error { return p.get("script").SetTextContent("</SCRIPT\n") },
			func(p page) error { return p.get("script").SetInnerHTML("</script>") },
			func(p page) error { return p.get("script").FirstChild().SetData("<!--<script>") },
			func(p page) error { return p.get("script").AppendChild(p.text("/script>")) },
			func(p page) error { return p.get("style").PrependChild(p.text("</sty")) },
			func(p page) error { return p.get("style").AppendChild(p.fragment(p.text("</"), p.text("style>"))) },
			func(p page) error { return p.get("style").AppendChild(p.get("pre").FirstChild()) },
			func(p page) error { return p.get("pre").FirstChild().Wrap(p.element("style")) },
			func(p page) error { return p.get("style").AppendChild(p.element("style")) },
			func(p page) error { return p.get("textarea").AppendChild(must(p.CreateComment(""))) },
			func(p page) error { return p.get("pre").Rename("style") },
			func(p page) error { return p.get("p").Rename("title") },
			func(p page) error { return p.get("u").Rename("noscript") },
			func(p page) error { return p.get("noscript").AppendChild(p.get("u")) },
			func(p page) error { return p.get("noscript").FirstChild().SetData("</noscript>") },
			func(p page) error { return p.get("svg").AppendChild(p.get("xmp")) },
			func(page) error {
				return second(newPage("", namu.Scripting()).Import(newPage("<noscript>&lt;/noscript>").Body()))
			},
		},
	} {
		for i, change := range changes {
			p := newPage(body)
			before := p.HTML()
			if err := change(p); !errors.Is(err, want) || p.HTML() != before {
				t.Errorf("%q, number %d: got %v and %s", want, i+1, err, p.HTML())
			}
		}
	}
}

// Each method is called with zero arguments, and with a real node for each Node.
func TestZeroNodeIsSafe(t *testing.T) {
	p := newPage("<p>a")
	before := p.HTML()
	for _, other := range []node{{}, p.get("p")} {
		samples := []any{other, "a", namu.MustCompile("*"), io.Discard}
		for method, call := range reflect.ValueOf(node{}).Methods() {
			var args []reflect.Value
			for in := range call.Type().Ins() {
				arg := reflect.Zero(in)
				if i := slices.IndexFunc(samples, func(s any) bool { return reflect.TypeOf(s).AssignableTo(in) }); i >= 0 {
					arg = reflect.ValueOf(samples[i])
				}
				args = append(args, arg)
			}
			if call.Type().IsVariadic() {
				args = args[:len(args)-1]
			}
			for _, result := range call.Call(args) {
				if result.Type().CanSeq() && result.Kind() == reflect.Func {
					for range result.Seq() {
						t.Errorf("%s yields something", method.Name)
					}
				} else if strings.HasPrefix(method.Name, "Set") && result.IsNil() {
					t.Errorf("%s reports no error", method.Name)
				}
			}
		}
	}
	if zero := (node{}); p.HTML() != before || zero.Kind() != namu.NoNode || !zero.FirstChild().IsZero() {
		t.Error("something has changed")
	}
}

func TestModeFollowsTheDoctype(t *testing.T) {
	doc := must(namu.ParseString("<p>"))
	must(0, doc.Root().PrependChild(must(doc.CreateDoctype("html", "", ""))))
	if doc.Mode() != namu.NoQuirks || !strings.HasPrefix(doc.HTML(), "<!DOCTYPE html><html>") {
		t.Errorf("%v: %s", doc.Mode(), doc.HTML())
	}
	must(0, doc.Doctype().ReplaceWith(must(doc.CreateDoctype("html", "-//W3C//DTD XHTML 1.0 Transitional//EN", ""))))
	if doc.Mode() != namu.LimitedQuirks {
		t.Errorf("%v after replacing", doc.Mode())
	}
	if doc.Doctype().Remove(); doc.Mode() != namu.Quirks {
		t.Errorf("%v after removing", doc.Mode())
	}
}

func TestDocumentCloneFrees(t *testing.T) {
	p := newPage("<div><template shadowrootmode=open>a</template></div><p>", namu.ShadowRoots())
	for i := range 10_000 {
		must(0, p.get("p").SetTextContent(fmt.Sprint("text ", i)))
	}
	clone := p.Clone()
	if stored, _ := storage(clone); clone.HTML() != p.HTML() || stored.NodeCount() > 20 || len(stored.Extra) > 20 {
		t.Errorf("%d nodes and %d bytes hold %s", stored.NodeCount(), len(stored.Extra), clone.HTML())
	}
	if clone.Body().Remove(); p.Body().IsZero() {
		t.Error("a change to the clone reached the original")
	}
}

// With a walk over all ancestors, descendants or siblings for each step, these would take minutes.
func TestLargeTreesAreBuiltInLinearTime(t *testing.T) {
	size := 200_000
	if testing.Short() {
		size = 5_000
	}
	withText := func(p page, name string) node {
		n := p.element(name)
		must(0, n.SetTextContent("x"))
		return n
	}
	for name, build := range map[string]func(p page, last node) node{
		"from the top": func(p page, last node) node {
			child := withText(p, "div")
			must(0, last.AppendChild(child))
			return child
		},
		"from the bottom": func(p page, last node) node {
			parent := withText(p, "svg")
			must(0, last.Wrap(parent))
			return parent
		},
		"from the bottom, inside svg": func(p page, last node) node {
			if last.Name() == "div" {
				must(0, last.Wrap(p.element("svg")))
			}
			parent := withText(p, "g")
			must(0, last.Wrap(parent))
			return parent
		},
		"wide": func(p page, last node) node {
			must(0, last.PrependChild(withText(p, "p")))
			return last
		},
		"a script in pieces": func(p page, last node) node {
			must(0, errors.Join(last.Rename("script"), last.AppendChild(p.text("x"))))
			return last
		},
		"by markup": func(_ page, last node) node {
			must(0, last.SetInnerHTML("<div>x</div>"))
			must(0, last.InsertAdjacentHTML(namu.AfterBegin, "x"))
			last.LastChild().FirstChild().Remove()
			return last.LastChild()
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPage("<div>")
			last := p.get("div")
			for range size {
				last = build(p, last)
			}
			p.Root().Normalize()
			if got := len(p.Clone().Body().Clone().TextContent()); got != size {
				t.Errorf("the text has %d bytes", got)
			}
		})
	}
}
