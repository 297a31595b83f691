package tree

import "github.com/namu-html/namu/internal/store"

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

func (t *Tree) addContents(host ID, kind Kind) ID {
	id := t.Add(kind, store.NoNamespace, 0, store.Span{})
	t.setContents(host, id)
	t.doubt(id)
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
