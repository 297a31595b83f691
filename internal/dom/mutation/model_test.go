package mutation_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1")) // the command line can still choose another
	must(0, flag.Set("rapid.nofailfile", "true"))
	os.Exit(m.Run())
}

func storage(doc *namu.Document) (*tree.Tree, tree.ID) { return tree.Open(doc.Root()) }

// model is a node of the plainest possible tree.
type model struct {
	real     node
	kind     namu.Kind
	label    string // name or data
	attrs    [][2]string
	parent   *model
	children []*model
}

func (m *model) contains(other *model) bool {
	return other != nil && (other == m || m.contains(other.parent))
}

func (m *model) index() int { return slices.Index(m.parent.children, m) }

func (m *model) remove() {
	if m.parent != nil {
		m.parent.children = slices.Delete(m.parent.children, m.index(), m.index()+1)
		m.parent = nil
	}
}

func (m *model) accepts(child *model) bool {
	return m != nil && (m.kind == namu.ElementNode || m.kind == namu.FragmentNode) && !child.contains(m)
}

// insert puts child, or its children, before the child that has index at now.
func (m *model) insert(child *model, at int) {
	mark := &model{parent: m}
	m.children = slices.Insert(m.children, at, mark)
	coming := []*model{child}
	if child.kind == namu.FragmentNode {
		coming = slices.Clone(child.children)
	}
	for _, c := range coming {
		c.remove()
		m.children, c.parent = slices.Insert(m.children, mark.index(), c), m
	}
	mark.remove()
}

func (m *model) normalize() {
	var run *model
	for _, child := range slices.Clone(m.children) {
		switch {
		case child.kind != namu.TextNode:
			child.normalize()
			run = nil
		case child.label == "":
			child.remove()
		case run != nil:
			run.label += child.label
			child.remove()
		default:
			run = child
		}
	}
}

func (m *model) descendants() (all []node) {
	for _, child := range m.children {
		all = append(append(all, child.real), child.descendants()...)
	}
	return all
}

func (m *model) compare(t *rapid.T) {
	n := m.real
	var attrs [][2]string
	for key, value := range n.Attrs() {
		attrs = append(attrs, [2]string{key, value})
	}
	if n.Kind() != m.kind || n.Name()+n.Data() != m.label || !slices.Equal(attrs, m.attrs) {
		t.Fatalf("got %v %q %q, want %v %q %q", n.Kind(), n.Name()+n.Data(), attrs, m.kind, m.label, m.attrs)
	}
	if m.parent == nil && (n.Parent() != node{} || n.NextSibling() != node{} || n.PreviousSibling() != node{}) {
		t.Fatalf("%q has links though it has no parent", m.label)
	}
	last, next := node{}, n.FirstChild()
	for _, child := range m.children {
		if next != child.real || next.Parent() != n || next.PreviousSibling() != last {
			t.Fatalf("child %d of %q is badly linked", child.index(), m.label)
		}
		last, next = next, next.NextSibling()
	}
	if !next.IsZero() || n.LastChild() != last || !slices.Equal(slices.Collect(n.Descendants()), m.descendants()) {
		t.Fatalf("%q has other descendants than its model", m.label)
	}
}

type world struct {
	doc *namu.Document
	all []*model
}

// add makes models for nodes that are new.
func (w *world) add(n node) *model {
	m := &model{real: n, kind: n.Kind(), label: n.Name() + n.Data()}
	for key, value := range n.Attrs() {
		m.attrs = append(m.attrs, [2]string{key, value})
	}
	w.all = append(w.all, m)
	for child := range n.ChildNodes() {
		m.insert(w.add(child), len(m.children))
	}
	return m
}

func (w *world) pick(t *rapid.T) *model {
	return w.all[rapid.IntRange(0, len(w.all)-1).Draw(t, "node")]
}

// succeeded checks that a change failed exactly if the model forbids it.
func succeeded(t *rapid.T, err error, allowed bool) bool {
	if (err == nil) != allowed {
		t.Fatalf("the model allows it: %t; the error: %v", allowed, err)
	}
	return allowed
}

func TestAgainstModel(t *testing.T) {
	names, texts := rapid.SampledFrom([]string{"a", "b", "x-y", "id", "title-2"}), rapid.SampledFrom([]string{"", "x", "<&>", "나무"})
	rapid.Check(t, func(t *rapid.T) {
		w := world{doc: must(namu.ParseFragment("<p><b id=1 a=2>x<p>y</b><!--c--></p>z"))}
		w.add(w.doc.Root())
		t.Repeat(map[string]func(*rapid.T){
			"": func(t *rapid.T) {
				for _, m := range w.all {
					m.compare(t)
				}
			},
			"create": func(t *rapid.T) {
				w.add(must(w.doc.CreateElement(names.Draw(t, "name"))))
				w.add(w.doc.CreateTextNode(texts.Draw(t, "text")))
			},
			"fragment": func(*rapid.T) { w.add(w.doc.CreateFragment()) },
			"append": func(t *rapid.T) {
				if a, b := w.pick(t), w.pick(t); succeeded(t, a.real.AppendChild(b.real), a.accepts(b)) {
					a.insert(b, len(a.children))
				}
			},
			"insert": func(t *rapid.T) {
				a, b, c := w.pick(t), w.pick(t), w.pick(t)
				if c.parent != nil && rapid.Bool().Draw(t, "right parent") {
					a = c.parent
				}
				if succeeded(t, a.real.InsertBefore(b.real, c.real), c.parent == a && a.accepts(b)) {
					a.insert(b, c.index())
				}
			},
			"after": func(t *rapid.T) {
				if a, b := w.pick(t), w.pick(t); succeeded(t, a.real.After(b.real), a.parent.accepts(b)) {
					a.parent.insert(b, a.index()+1)
				}
			},
			"replace": func(t *rapid.T) {
				if a, b := w.pick(t), w.pick(t); succeeded(t, a.real.ReplaceWith(b.real), a.parent.accepts(b)) {
					parent, at := a.parent, a.index()
					a.remove()
					parent.insert(b, at)
				}
			},
			"remove": func(t *rapid.T) {
				a := w.pick(t)
				a.real.Remove()
				a.remove()
			},
			"unwrap": func(t *rapid.T) {
				if a := w.pick(t); succeeded(t, a.real.Unwrap(), a.kind == namu.ElementNode && a.parent != nil) {
					for len(a.children) > 0 {
						a.parent.insert(a.children[0], a.index())
					}
					a.remove()
				}
			},
			"clone": func(t *rapid.T) {
				a := w.pick(t)
				clone := a.real.Clone()
				if rapid.Bool().Draw(t, "by import") {
					clone = must(w.doc.Import(must(newPage("").Import(a.real))))
				}
				if w.add(clone); clone.OuterHTML() != a.real.OuterHTML() {
					t.Fatalf("%s is cloned as %s", a.real.OuterHTML(), clone.OuterHTML())
				}
			},
			"normalize": func(t *rapid.T) {
				a := w.pick(t)
				a.real.Normalize()
				a.normalize()
			},
			"set data": func(t *rapid.T) {
				if a, text := w.pick(t), texts.Draw(t, "text"); succeeded(t, a.real.SetData(text), a.kind == namu.TextNode || a.kind == namu.CommentNode) {
					a.label = text
				}
			},
			"rename": func(t *rapid.T) {
				if a, name := w.pick(t), names.Draw(t, "name"); succeeded(t, a.real.Rename(name), a.kind == namu.ElementNode) {
					a.label = name
				}
			},
			"attribute": func(t *rapid.T) {
				a, attr := w.pick(t), [2]string{names.Draw(t, "name"), texts.Draw(t, "value")}
				i := slices.IndexFunc(a.attrs, func(old [2]string) bool { return old[0] == attr[0] })
				switch {
				case i >= 0 && attr[1] == "":
					a.real.RemoveAttr(attr[0])
					a.attrs = slices.Delete(a.attrs, i, i+1)
				case !succeeded(t, a.real.SetAttr(attr[0], attr[1]), a.kind == namu.ElementNode):
				case i >= 0:
					a.attrs[i] = attr
				default:
					a.attrs = append(a.attrs, attr)
				}
			},
		})
	})
}

// Whatever changes succeed, a tag that only ever was text must not come back as an element.
func TestTextStaysText(t *testing.T) {
	names := rapid.SampledFrom(strings.Fields("div script style noscript title textarea xmp svg template"))
	pieces := rapid.SampledFrom([]string{
		"<", "/", "</", "script>", "style>", "noscript>", "<!--", "-->", "<script>", " ", "<mark>", "mark>",
		"</script><mark>", "</style><mark>", "</noscript><mark>", "</title><mark>", "</textarea><mark>", "--><mark>",
	})
	rapid.Check(t, func(t *rapid.T) {
		p := newPage("", rapid.SampledFrom([]namu.Option{namu.Scripting(), namu.ShadowRoots()}).Draw(t, "option"))
		all := []node{p.Body()}
		pick := func(from int) node { return all[rapid.IntRange(min(from, len(all)-1), len(all)-1).Draw(t, "node")] }
		add := func(n node, _ error) {
			_ = pick(0).AppendChild(n)
			all = append(all, n)
		}
		add(p.CreateElement("div"))
		for range 60 {
			switch rapid.IntRange(0, 8).Draw(t, "change") {
			case 0:
				add(p.CreateElement(names.Draw(t, "name")))
			case 1:
				add(p.CreateElementNS(namu.SVGNamespace, names.Draw(t, "name")))
			case 2:
				add(p.text(pieces.Draw(t, "text")), nil)
			case 3:
				add(p.CreateComment(pieces.Draw(t, "text")))
			case 4:
				_ = pick(1).SetTextContent(pieces.Draw(t, "text"))
			case 5:
				_ = pick(1).Rename(names.Draw(t, "name"))
			case 6:
				_ = pick(1).Before(pick(1))
			case 7:
				_ = pick(1).Wrap(pick(1))
			case 8:
				_ = pick(1).Unwrap()
			}
			for _, opts := range [][]namu.Option{nil, {namu.Scripting()}} {
				again, _ := storage(must(namu.ParseString(p.HTML(), opts...)))
				for id := range tree.ID(again.NodeCount()) {
					if again.Name(id) == "mark" {
						t.Fatalf("%s has an element <mark>", p.HTML())
					}
				}
			}
		}
	})
}
