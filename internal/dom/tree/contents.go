package tree

import (
	"cmp"
	"sync/atomic"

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
	if t.nodes[id].flags&hasContents == 0 {
		return 0
	}
	return t.contents[id]
}

// Host is the inverse of Contents.
func (t *Tree) Host(id ID) ID {
	if n := &t.nodes[id]; n.kind >= Fragment {
		return ID(n.span.Off)
	}
	return 0
}

// AttachShadow gives an element without contents a shadow root.
func (t *Tree) AttachShadow(host ID, options ShadowOptions) ID {
	t.beforeChange(host)
	root := t.addContents(host, ShadowRoot)
	t.nodes[root].span.Len = uint32(options)
	return root
}

// ShadowOptions returns the options of a shadow root.
func (t *Tree) ShadowOptions(root ID) ShadowOptions { return ShadowOptions(t.nodes[root].span.Len) }

// AddContents creates the contents fragment of a template that was made with Add.
func (t *Tree) AddContents(template ID) { t.addContents(template, Fragment) }

func (t *Tree) addContents(host ID, kind Kind) ID {
	id := t.Add(kind, NoNamespace, 0, Span{})
	t.setContents(host, id)
	t.noteUnsorted(id)
	return id
}

func (t *Tree) setContents(host, contents ID) {
	if t.contents == nil {
		t.contents = map[ID]ID{}
	}
	t.contents[host] = contents
	t.nodes[host].flags |= hasContents
	t.nodes[contents].span.Off = uint32(host)
}

// Above returns a node's parent, or for template contents and a shadow root, their host.
func (t *Tree) Above(id ID) ID {
	if parent := t.nodes[id].parent; parent != 0 {
		return parent
	}
	return t.Host(id)
}

// FollowingAll is Following, but visits an element's contents before its children.
func (t *Tree) FollowingAll(id, root ID) ID {
	if inner := cmp.Or(t.Contents(id), t.nodes[id].first); inner != 0 {
		return inner
	}
	return t.AfterAll(id, root)
}

// AfterAll is FollowingAll, but passes over all that is inside id.
func (t *Tree) AfterAll(id, root ID) ID {
	for ; id != root; id = t.Above(id) {
		if next := cmp.Or(t.nodes[id].next, t.nodes[t.Host(id)].first); next != 0 {
			return next
		}
	}
	return 0
}

// Step returns the next stop of a walk that visits a leaf once, and any other node twice:
// on entering and on leaving it. As with FollowingAll, an element's contents come before
// its children.
func (t *Tree) Step(id ID, leaving bool) (next ID, nextLeaving bool) {
	n := &t.nodes[id]
	if !leaving && !n.kind.IsLeaf() {
		inner := cmp.Or(t.Contents(id), n.first)
		return cmp.Or(inner, id), inner == 0
	}
	if next := cmp.Or(n.next, t.nodes[t.Host(id)].first); next != 0 {
		return next, false
	}
	return t.Above(id), true
}

// Rename changes the name of an element that has no shadow root. An element that was a
// template loses its contents, and one that becomes a template gets empty ones.
func (t *Tree) Rename(id ID, local name.ID) {
	t.keepUnedited()
	t.record(Change{Node: id, Renamed: true})
	t.version.Content++
	t.version.Links.moves++
	if local == name.Base { // the memo of the base URL notices new nodes, but not renamed ones
		t.memos[BaseMemo] = atomic.Value{}
	}
	if contents := t.Contents(id); contents != 0 {
		t.nodes[contents].span.Off = 0
		t.nodes[id].flags &^= hasContents
		delete(t.contents, id)
	}
	t.nodes[id].name = local
	if t.nodes[id].Is(name.Template) {
		t.addContents(id, Fragment)
	}
}
