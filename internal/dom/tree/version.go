package tree

import "sync/atomic"

// Version tells whether what was learned about a tree still holds. No two
// trees share one, so it can be kept in place of a pointer to the tree.
type Version struct {
	Links   LinksVersion // changes when a node is added, moved or removed
	Content uint64       // changes when a text or an attribute does
}

// LinksVersion is the version of a tree's structure. It is only for comparing with ==.
type LinksVersion struct {
	serial, moves uint64
	nodes         int
}

var lastSerial atomic.Uint64

// Version returns the tree's present version.
func (t *Tree) Version() Version {
	v := t.version
	v.Links.nodes = len(t.nodes)
	return v
}

// beforeChange runs before a node's text, attributes or contents change.
func (t *Tree) beforeChange(id ID) {
	t.keepUnedited()
	t.record(Change{Node: id})
}

// beforeMove runs before a node comes into a parent or leaves it.
func (t *Tree) beforeMove(id, parent, next ID) {
	t.keepUnedited()
	t.record(Change{Node: id, Parent: parent, Next: next, Moved: true})
}

// SameTree reports whether two versions are of one tree.
func (v Version) SameTree(other Version) bool { return v.Links.serial == other.Links.serial }
