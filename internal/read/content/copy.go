package content

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/formula"
	"github.com/namu-html/namu/internal/read/walk"
)

// CopyTo makes the empty tree to a document that has only the main content, and
// returns its body.
//
// The copy reads as its nodes do in the page. They keep their ancestors, which
// tell their language and that of code, and the document keeps the base URL. The
// style sheets stay behind, since their selectors would match other nodes among
// fewer: what they did to an element is written into its style attribute.
func (p *Page) CopyTo(to *tree.Tree) (tree.ID, error) {
	from, c := p.tree, &p.copier
	to.ResetLike(from)
	c.start(from, to, p.options.Sheets, p.looks)
	p.makeRoom(to)
	defer c.stop()

	body := tree.Root
	if original := from.Section(name.Body, name.Frameset); original != 0 && p.hasBody {
		p.copyHead(c.place(from.Node(original).Parent()))
		body = c.place(original)
	}
	for _, it := range p.items {
		if !p.blocks[it.block].is(kept) {
			continue
		}
		switch it.kind {
		case wholeItem:
			c.placeWhole(it.node)
		case letterItem:
			c.append(c.place(from.Node(it.node).Parent()), it.node, false)
		case codeItem:
			c.placeCode(it.node, p.options.Omit)
		default:
			c.place(it.node)
		}
	}
	// With fewer cells, a table that arranges the page could pass for data.
	for i := range p.blocks {
		if b := &p.blocks[i]; b.is(isLayout) && c.twins[b.node] != 0 {
			c.setAttr(c.twins[b.node], name.Role, "presentation")
		}
	}
	to.Settle(false)
	return body, c.err
}

// makeRoom saves most of the growing of the copy's arrays.
func (p *Page) makeRoom(to *tree.Tree) {
	var nodes, text int
	for _, it := range p.items {
		if p.blocks[it.block].is(kept) {
			nodes++
			text += len(p.tree.Data(it.node))
		}
	}
	to.Grow(nodes*7/4 + 32)
	to.Store.Reserve(text + text/4 + 32*nodes + 1024)
}

func (p *Page) copyHead(html tree.ID) {
	c := &p.copier
	head := c.addElement(html, name.Head)
	if p.options.Base.Known() {
		c.setAttr(c.addElement(head, name.Base), name.Href, p.options.Base.String())
	} else if p.declared.base != 0 {
		c.append(head, p.declared.base, false)
	}
	if p.hasTeXInText {
		script := c.addElement(head, name.Script)
		c.setAttr(script, name.Type, "text/x-mathjax-config")
		c.to.Append(script, c.to.Add(tree.Text, tree.NoNamespace, 0, c.to.Store.Add(formula.NotationOf(p.tree).Setup())))
	}
}

// look is how the walk read an element.
type look struct {
	box  style.Box
	face walk.Face
}

// copier copies nodes of a page, in tree order.
type copier struct {
	from, to      *tree.Tree
	styled, plain style.Walker // over from and over to
	twins         []tree.ID    // by node of from: its copy, or 0
	looks         []look       // by node of from
	path          []tree.ID
	css           []byte
	err           error
}

func (c *copier) start(from, to *tree.Tree, sheets style.Sheets, looks []look) {
	c.from, c.to, c.looks, c.err = from, to, looks, nil
	c.twins = tree.Extend(c.twins[:0], from.NodeCount())
	c.twins[tree.Root] = tree.Root
	c.styled.Sheets, c.plain.Sheets = sheets, style.Sheets{Off: true}
	c.styled.Start(from, tree.Root)
	c.plain.Start(to, tree.Root)

}

func (c *copier) stop() {
	c.styled.Reset()
	c.plain.Reset()
	c.from, c.to = nil, nil
}

// place copies a node without its children, after those of its ancestors that have no copy yet.
func (c *copier) place(id tree.ID) tree.ID {
	c.path = c.path[:0]
	for above := id; c.twins[above] == 0; above = c.from.Node(above).Parent() {
		c.path = append(tree.Grow(c.path, 1), above)
	}
	for i := len(c.path) - 1; i >= 0; i-- {
		node := c.from.Node(c.path[i])
		parent := c.twins[node.Parent()]
		c.append(parent, c.path[i], false)
		if node.Kind() == tree.Element {
			c.keepStyle(c.path[i], c.wantedStyle(c.path[i]))
		}
	}
	return c.twins[id]
}

// placeWhole copies an element with all that is in it, hidden or not, as the source of a formula is.
func (c *copier) placeWhole(id tree.ID) {
	n := c.from.Node(id)
	c.append(c.place(n.Parent()), id, true)
	// The walk makes up a style for these two, which a browser does not draw.
	if !n.Is(name.Script) && !n.Is(name.Audio) {
		c.keepStyle(id, c.wantedStyle(id))
	}
}

// placeCode copies a block of code with all that it shows, so also with its line numbers.
func (c *copier) placeCode(root tree.ID, omit func(tree.ID) bool) {
	c.place(root)
	for id := c.from.Node(root).First(); id != 0; {
		n := c.from.Node(id)
		box := c.styled.Child(c.looks[n.Parent()].box, id)
		if box.Display == style.None || omit != nil && omit(id) {
			id = c.from.After(id, root)
			continue
		}
		c.append(c.twins[n.Parent()], id, false)
		if n.Kind() == tree.Element {
			c.keepStyle(id, box)
		}
		id = c.from.Following(id, root)
	}
}

// wantedStyle returns an element's style without the fonts of the site's theme.
// The walk sees no emphasis in those, but it would in a style attribute.
func (c *copier) wantedStyle(id tree.ID) style.Box {
	n := c.from.Node(id)
	own, parent := c.looks[id], c.looks[n.Parent()]
	if tag := n.HTMLName(); isHeading(tag) || tag == name.Th || tag == name.Address {
		return own.box
	}
	has := func(face walk.Face, inherited bool) bool {
		if (own.face^parent.face)&face == 0 {
			return inherited
		}
		return own.face&face != 0
	}
	return own.box.WithFont(has(walk.Bold, parent.box.Bold()), has(walk.Italic, parent.box.Italic()))
}

// keepStyle gives a copy the style that its original has.
func (c *copier) keepStyle(id tree.ID, box style.Box) {
	c.looks[id].box = box.Unfolded()
	twin, parent := c.twins[id], c.looks[c.from.Node(id).Parent()].box
	without := c.plain.Child(parent, twin)
	if without.Unfolded() == box.Unfolded() {
		return
	}
	if without.Display == style.None {
		without, _ = c.plain.Shown(parent, twin)
		without.Display = style.None
	}
	own, _ := c.to.Attr(twin, name.Style)
	c.css = c.css[:0]
	if own = strings.TrimRight(own, "; \n\t"); own != "" {
		c.css = append(append(c.css, own...), ';')
	}
	before := len(c.css)
	if c.css = box.AppendDeclarations(c.css, without); len(c.css) > before {
		c.setAttr(twin, name.Style, unsafeview.String(c.css))
	}
}

func (c *copier) append(parent, id tree.ID, deep bool) tree.ID {
	twin, err := c.to.Copy(c.from, id, deep)
	if err != nil {
		c.err = err
	}
	c.to.Append(parent, twin)
	c.twins[id] = twin
	return twin
}

func (c *copier) addElement(parent tree.ID, local name.ID) tree.ID {
	id := c.to.AddElement(tree.HTML, local, tree.Span{})
	c.to.Append(parent, id)
	return id
}

func (c *copier) setAttr(id tree.ID, key name.ID, value string) {
	attr := tree.Attr{Name: key, Value: c.to.Store.Add(value)}
	if i := slices.IndexFunc(c.to.AttrsOf(id), func(a tree.Attr) bool { return a.Name == key }); i >= 0 {
		c.to.SetAttr(id, i, attr)
	} else {
		c.to.AddAttr(id, attr, tree.AttrPosition{})
	}
}
