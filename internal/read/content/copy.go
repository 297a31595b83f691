package content

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// CopyTo makes the empty tree to a document that has only the main content, and
// returns its body. Each node keeps its ancestors, and the document keeps the
// page's base element, so that languages and URLs stay what they were.
func (p *Page) CopyTo(to *tree.Tree) (tree.ID, error) {
	from := p.tree
	to.ResetLike(from)
	p.twins = append(p.twins[:0], make([]tree.ID, from.NodeCount())...)
	c := copier{Page: p, to: to}
	p.twins[tree.Root] = tree.Root
	body := tree.Root
	if original := from.Section(name.Body, name.Frameset); original != 0 {
		c.copyHead(from.Node(original).Parent())
		body = c.copy(original, false)
	}
	for _, it := range p.items {
		if p.blocks[it.block].is(kept) {
			c.copy(it.node, it.kind == wholeItem)
		}
	}
	to.Settle(false)
	return body, c.err
}

type copier struct {
	*Page
	to  *tree.Tree
	err error
}

func (c *copier) copyHead(html tree.ID) {
	head := c.to.AddElement(tree.HTML, name.Head, tree.Span{})
	c.to.Append(c.copy(html, false), head)
	if c.options.Base.Known() {
		base := c.to.AddElement(tree.HTML, name.Base, tree.Span{})
		c.to.AddAttr(base, tree.Attr{Name: name.Href, Value: c.to.Store.Add(c.options.Base.String())}, tree.AttrPosition{})
		c.to.Append(head, base)
		return
	}
	for id := range c.tree.Named(tree.Root, name.Base) {
		c.append(head, id, false)
	}
}

// copy copies a node, after those of its ancestors that have no copy yet.
func (c *copier) copy(id tree.ID, deep bool) tree.ID {
	c.path = c.path[:0]
	for above := id; c.twins[above] == 0; above = c.tree.Node(above).Parent() {
		c.path = append(tree.Grow(c.path, 1), above)
	}
	for i := len(c.path) - 1; i >= 0; i-- {
		node := c.path[i]
		c.twins[node] = c.append(c.twins[c.tree.Node(node).Parent()], node, deep && i == 0)
	}
	return c.twins[id]
}

func (c *copier) append(parent, id tree.ID, deep bool) tree.ID {
	twin, err := c.to.Copy(c.tree, id, deep)
	if err != nil {
		c.err = err
	}
	c.to.Append(parent, twin)
	return twin
}
