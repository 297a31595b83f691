package tree

import "github.com/namu-html/namu/internal/base/name"

// ViewElement makes t hold, after its Root, only one detached element whose name
// and attributes lie in another tree. Code that takes a node can then read a
// stream's start tag. The view must not be changed, and lasts until from changes.
func (t *Tree) ViewElement(from *Tree, ns Namespace, local name.ID, attrs Span) {
	t.Store, t.Mode = from.Store, from.Mode
	t.nodes = append(t.nodes[:Root+1], Node{name: local, kind: Element, ns: ns, span: attrs})
}
