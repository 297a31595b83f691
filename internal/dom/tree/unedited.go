package tree

import (
	"maps"
	"slices"
)

// unedited is how a tree with positions was when its parse ended. Text and
// attributes are never overwritten, so a copy of the nodes is enough. It is
// made at the first change, and so costs nothing to those who only read.
type unedited struct {
	known    bool // nobody could change the tree before its parse ended
	nodes    []Node
	contents map[ID]ID
}

func (t *Tree) keepUnedited() {
	if t.unedited.known && t.unedited.nodes == nil {
		t.copyUnedited()
	}
}

func (t *Tree) copyUnedited() {
	if len(t.Origin.LateTags) > 0 {
		// The attributes that a second body tag added to would be changed in place.
		for i := range t.nodes {
			t.nodes[i].flags &^= ownsSpan
		}
	}
	t.unedited.nodes, t.unedited.contents = slices.Clone(t.nodes), maps.Clone(t.contents)
}

// Unedited returns the tree as it was parsed, with the same IDs and for reading
// only: t itself if nothing has changed. It returns nil for a tree without
// positions, or one that hooks saw being parsed.
func (t *Tree) Unedited() *Tree {
	switch u := &t.unedited; {
	case !u.known:
		return nil
	case u.nodes == nil:
		return t
	default:
		return &Tree{Store: t.Store, nodes: u.nodes, contents: u.contents, Mode: t.Mode, Scripting: t.Scripting, Origin: t.Origin}
	}
}
