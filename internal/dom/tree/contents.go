package tree

import (
	"cmp"

	"github.com/namu-html/namu/internal/base/name"
)

// ShadowOptions are those that a shadow root was declared with.
type ShadowOptions uint32

// The options.
const (
	Closed ShadowOptions = 1 << iota
	DelegatesFocus
	Serializable
	ManualSlots
	Clonable
	NullRegistry
)

// Contents returns a template's fragment or a host's shadow root, or 0. No
// element has both.
func (t *Tree) Contents(id ID) ID {
	if t.Nodes[id].flags&hasContents == 0 {
		return 0
	}
	return t.contents[id]
}

// Host is the inverse of Contents.
func (t *Tree) Host(id ID) ID {
	if n := &t.Nodes[id]; n.Kind >= Fragment {
		return ID(n.Span.Off)
	}
	return 0
}

// AttachShadow gives an element without contents a shadow root.
func (t *Tree) AttachShadow(host ID, options ShadowOptions) ID {
	root := t.addContents(host, ShadowRoot)
	t.Nodes[root].Span.Len = uint32(options)
	return root
}

// ShadowOptions returns the options of a shadow root.
func (t *Tree) ShadowOptions(root ID) ShadowOptions { return ShadowOptions(t.Nodes[root].Span.Len) }

// AddContents gives a template that Add made its fragment.
func (t *Tree) AddContents(template ID) { t.addContents(template, Fragment) }

func (t *Tree) addContents(host ID, kind Kind) ID {
	id := t.Add(kind, NoNamespace, 0, Span{})
	t.setContents(host, id)
	t.suspect(id)
	return id
}

func (t *Tree) setContents(host, contents ID) {
	if t.contents == nil {
		t.contents = map[ID]ID{}
	}
	t.contents[host] = contents
	t.Nodes[host].flags |= hasContents
	t.Nodes[contents].Span.Off = uint32(host)
}

// Above returns a node's parent, or the host of contents.
func (t *Tree) Above(id ID) ID {
	if parent := t.Nodes[id].Parent; parent != 0 {
		return parent
	}
	return t.Host(id)
}

// FollowingAll is Following, but visits an element's contents before its children.
func (t *Tree) FollowingAll(id, root ID) ID {
	if inner := cmp.Or(t.Contents(id), t.Nodes[id].First); inner != 0 {
		return inner
	}
	return t.AfterAll(id, root)
}

// AfterAll is FollowingAll, but passes over all that is inside id.
func (t *Tree) AfterAll(id, root ID) ID {
	for ; id != root; id = t.Above(id) {
		if next := cmp.Or(t.Nodes[id].Next, t.Nodes[t.Host(id)].First); next != 0 {
			return next
		}
	}
	return 0
}

// Step moves a walk that meets a leaf once, and any other node on entering and on
// leaving it. As with FollowingAll, an element's contents come before its children.
func (t *Tree) Step(id ID, leaving bool) (next ID, nextLeaving bool) {
	n := &t.Nodes[id]
	if !leaving && !n.Kind.IsLeaf() {
		inner := cmp.Or(t.Contents(id), n.First)
		return cmp.Or(inner, id), inner == 0
	}
	if next := cmp.Or(n.Next, t.Nodes[t.Host(id)].First); next != 0 {
		return next, false
	}
	return t.Above(id), true
}

// Rename changes the name of an element that has no shadow root. A template
// loses its contents, and a new one gets some.
func (t *Tree) Rename(id ID, local name.ID) {
	if contents := t.Contents(id); contents != 0 {
		t.Nodes[contents].Span.Off = 0
		t.Nodes[id].flags &^= hasContents
		delete(t.contents, id)
	}
	if t.Nodes[id].Name = local; t.Nodes[id].Is(name.Template) {
		t.addContents(id, Fragment)
	}
}
