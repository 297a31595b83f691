package nethtml

import (
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/serialize"
)

// ToNode copies n and all below it into the shape that [html.Parse] gives, or
// returns nil for the zero Node. What that package has no node for is converted:
//
//   - a fragment becomes a DocumentNode;
//   - a template's contents become its children;
//   - a shadow root becomes the template element that declares it;
//   - a processing instruction becomes the comment "?target data?";
//   - text directly in noscript is escaped if scripting was off, because
//     [html.Render] writes it as it stands.
//
// The nodes share one allocation, so keeping any of them keeps all.
func ToNode(n namu.Node) *html.Node {
	t, root := tree.Open(n)
	if root == 0 {
		return nil
	}
	nodes, attrs, _ := t.Measure(root)
	c := exporter{t: t, atoms: knownAtoms(), nodes: make([]html.Node, nodes), attrs: make([]html.Attribute, attrs)}
	top := c.node(root)
	if t.Node(root).Kind() >= tree.Document {
		*top = html.Node{Type: html.DocumentNode}
	}
	if !t.Node(root).Kind().IsLeaf() {
		c.descendants(root, top)
	}
	return top
}

// descendants gives top, the twin of root, all that is inside root.
func (c *exporter) descendants(root tree.ID, top *html.Node) {
	t, parent := c.t, top
	for id, leaving := t.Step(root, false); id != root; id, leaving = t.Step(id, leaving) {
		switch kind := t.Node(id).Kind(); {
		case kind == tree.Fragment:
		case leaving:
			parent = parent.Parent
		default:
			twin := c.node(id)
			parent.AppendChild(twin)
			if !kind.IsLeaf() {
				parent = twin
			}
		}
	}
}

var knownAtoms = sync.OnceValue(func() *[name.Known]atom.Atom {
	var atoms [name.Known]atom.Atom
	for id := range atoms {
		atoms[id] = atom.Lookup([]byte(name.Spelling(name.ID(id))))
	}
	return &atoms
})

// exporter hands out nodes and attributes from two slabs.
type exporter struct {
	t     *tree.Tree
	atoms *[name.Known]atom.Atom
	nodes []html.Node
	attrs []html.Attribute
}

func (c *exporter) node(id tree.ID) *html.Node {
	t, n, twin := c.t, c.t.Node(id), &c.nodes[0]
	c.nodes = c.nodes[1:]
	switch n.Kind() {
	case tree.Element:
		c.element(n, twin)
	case tree.Text:
		twin.Type, twin.Data = html.TextNode, t.Text(n.Span())
		if !t.Scripting && t.Node(n.Parent()).Is(name.Noscript) {
			twin.Data = strings.ReplaceAll(strings.ReplaceAll(twin.Data, "&", "&amp;"), "<", "&lt;")
		}
	case tree.Comment:
		twin.Type, twin.Data = html.CommentNode, t.Text(n.Span())
	case tree.Instruction:
		twin.Type, twin.Data = html.CommentNode, "?"+t.Name(id)+" "+t.Text(n.Span())+"?"
	case tree.Doctype:
		twin.Type, twin.Data = html.DoctypeNode, t.Name(id)
		public, system := t.Identifiers(id)
		if public != "" {
			twin.Attr = append(twin.Attr, html.Attribute{Key: "public", Val: public})
		}
		if system != "" {
			twin.Attr = append(twin.Attr, html.Attribute{Key: "system", Val: system})
		}
	case tree.ShadowRoot:
		twin.Type, twin.Data, twin.DataAtom = html.ElementNode, "template", atom.Template
		for key, value := range serialize.ShadowAttrs(t.ShadowOptions(id)) {
			twin.Attr = append(twin.Attr, html.Attribute{Key: key, Val: value})
		}
	}
	return twin
}

func (c *exporter) element(n *tree.Node, twin *html.Node) {
	t := c.t
	twin.Type, twin.Data = html.ElementNode, t.Names.String(n.Name())
	if n.Name() < name.Known {
		twin.DataAtom = c.atoms[n.Name()]
	} else {
		twin.DataAtom = atom.Lookup(unsafeview.Bytes(twin.Data))
	}
	if n.NS() == tree.SVG || n.NS() == tree.MathML {
		twin.Namespace = n.NS().Prefix()
	}
	attrs := t.AttrsIn(n.Span())
	if len(attrs) == 0 {
		return
	}
	// With no spare capacity, an append cannot reach the next element's attributes.
	twins := c.attrs[:len(attrs):len(attrs)]
	twin.Attr, c.attrs = twins, c.attrs[len(attrs):]
	for i, attr := range attrs {
		twins[i].Key, twins[i].Val = t.Names.String(attr.Name), t.Text(attr.Value)
		if attr.NS >= tree.XLink && attr.NS <= tree.XMLNS && attr.Name != name.XMLNS {
			twins[i].Namespace, twins[i].Key = attr.NS.Prefix(), t.LocalName(attr)
		}
	}
}
