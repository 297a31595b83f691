package namu

import (
	"iter"

	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
)

// ElementByID returns the first element below n that has this id. It keeps no
// index: for many lookups, fill a map from one walk.
func (n Node) ElementByID(id string) Node {
	t, root := n.open()
	return n.at(mutation.ByID(t, root, id))
}

// ElementsByTagName yields the elements below n that have this name, or all for
// "*". HTML elements match in any case. The loop may change the tree.
func (n Node) ElementsByTagName(name string) iter.Seq[Node] {
	return n.snapshot(func(t *tree.Tree, root tree.ID) []tree.ID { return mutation.ByTagName(t, root, name) })
}

// ElementsByClassName yields the elements below n that have all of the classes,
// which have spaces between them. Case matters except in [Quirks] mode. The loop
// may change the tree.
func (n Node) ElementsByClassName(classes string) iter.Seq[Node] {
	return n.snapshot(func(t *tree.Tree, root tree.ID) []tree.ID { return mutation.ByClassName(t, root, classes) })
}
