package tree

import (
	"github.com/namu-html/namu/internal/base/name"
)

// Copy makes in t a parentless copy of a node of from, which may be t itself.
// If deep, it copies the descendants and template contents too. Like the DOM's
// clone, it copies the shadow roots that are clonable. It does not change
// another tree that it copies from.
func (t *Tree) Copy(from *Tree, id ID, deep bool) (ID, error) {
	c := copier{to: t, from: from}
	top := c.copyNode(id, deep)
	if deep {
		c.copyChildren(id, top)
	}
	return top, c.finish()
}

type copier struct {
	to, from    *Tree
	everyShadow bool
	pending     [][2]ID   // contents still to be filled, and their copies
	names       []name.ID // if not nil, the IDs in to of the names from name.Known on
	err         error
}

func (c *copier) finish() error {
	for i := 0; i < len(c.pending); i++ {
		c.copyChildren(c.pending[i][0], c.pending[i][1])
	}
	return c.err
}

func (c *copier) copyChildren(root, parent ID) {
	for id := c.from.nodes[root].first; id != 0; {
		twin := c.copyNode(id, true)
		c.to.Append(parent, twin)
		if first := c.from.nodes[id].first; first != 0 {
			id, parent = first, twin
			continue
		}
		for c.from.nodes[id].next == 0 && c.from.nodes[id].parent != root {
			id, parent = c.from.nodes[id].parent, c.to.nodes[parent].parent
		}
		id = c.from.nodes[id].next
	}
}

func (c *copier) copyNode(id ID, deep bool) ID {
	n := c.from.nodes[id]
	switch {
	case n.kind >= Document:
		n.kind, n.span = min(n.kind, Fragment), Span{}
	case c.to != c.from:
		c.translate(&n)
	case n.kind == Element && n.flags&ownsSpan != 0:
		n.span = c.to.Relocate(n.span, int(n.span.Len))
	}
	twin := c.to.Add(n.kind, n.ns, n.name, n.span)
	if contents := c.from.Contents(id); contents != 0 {
		c.copyContents(contents, twin, deep)
	}
	return twin
}

// copyContents leaves the filling for later, so that nothing recurses.
func (c *copier) copyContents(contents, host ID, deep bool) {
	if c.from.nodes[contents].kind == Fragment {
		if twin := c.to.addContents(host, Fragment); deep {
			c.pending = append(c.pending, [2]ID{contents, twin})
		}
	} else if options := c.from.ShadowOptions(contents); options&Clonable != 0 || c.everyShadow {
		c.pending = append(c.pending, [2]ID{contents, c.to.AttachShadow(host, options)})
	}
}

// translate moves what n refers to into the other tree's storage.
func (c *copier) translate(n *Node) {
	n.name, n.ns = c.name(n.name), c.namespace(n.ns)
	if n.kind.HasData() {
		n.span = c.to.Store.Add(c.from.Text(n.span))
		return
	}
	attrs := c.from.AttrsIn(n.span)
	n.span.Off = uint32(len(c.to.Attrs))
	c.to.Attrs = Grow(c.to.Attrs, len(attrs))
	for _, attr := range attrs {
		value := c.to.Store.Add(c.from.Text(attr.Value))
		c.to.Attrs = append(c.to.Attrs, Attr{Name: c.name(attr.Name), NS: c.namespace(attr.NS), Value: value})
	}
}

func (c *copier) name(id name.ID) name.ID {
	if id < name.Known {
		return id
	}
	return c.intern(id)
}

func (c *copier) intern(id name.ID) name.ID {
	if c.names == nil {
		return c.to.Names.Intern(c.from.Names.String(id))
	}
	known := &c.names[id-name.Known]
	if *known == 0 {
		*known = c.to.Names.Intern(c.from.Names.String(id))
	}
	return *known
}

func (c *copier) namespace(ns Namespace) Namespace {
	if ns < FirstCustom {
		return ns
	}
	ns, err := c.to.InternNamespace(c.from.NamespaceURI(ns))
	if err != nil {
		c.err = err
	}
	return ns
}

// CloneInto copies everything under t's Root into another tree, which is empty. Detached
// nodes, replaced text, the source and positions are not copied.
func (t *Tree) CloneInto(to *Tree) {
	to.ResetLike(t)
	nodes, attrs, text := t.Measure(Root)
	to.nodes, to.Attrs = Grow(to.nodes, nodes), Grow(to.Attrs, attrs)
	to.Extra = Grow(to.Extra, min(text, MaxText))
	c := copier{to: to, from: t, everyShadow: true, names: make([]name.ID, t.Names.Len()-name.Known)}
	c.copyChildren(Root, Root)
	_ = c.finish() // the copy uses no more namespaces than t does
	to.Settle(true)
}

// ResetLike leaves t with only a Root, and with the settings of another tree.
func (t *Tree) ResetLike(other *Tree) {
	t.Reset(other.nodes[Root].kind)
	t.Mode, t.Scripting = other.Mode, other.Scripting
	t.Origin.Encoding, t.Origin.Settings = other.Origin.Encoding, other.Origin.Settings
}

// Measure counts the nodes, attributes and bytes of text from root down, contents included.
func (t *Tree) Measure(root ID) (nodes, attrs, text int) {
	whole := root == Root && int(t.sorted) == len(t.nodes)
	for id := root; id != 0 && int(id) < len(t.nodes); nodes++ {
		if n := &t.nodes[id]; n.kind.HasData() {
			text += int(n.span.Len)
		} else if n.kind == Element || n.kind == Doctype {
			attrs += int(n.span.Len)
			for _, attr := range t.AttrsIn(n.span) {
				text += int(attr.Value.Len)
			}
		}
		if whole {
			id++
		} else {
			id = t.FollowingAll(id, root)
		}
	}
	return nodes, attrs, text
}
