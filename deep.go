package namu

import (
	"iter"

	"github.com/namu-html/namu/internal/dom/tree"
)

// DeepDescendants is [Node.Descendants], but also enters template contents and
// shadow trees, each right after its host. Use it to see everything that writing
// n would put out. The fragments and shadow roots themselves are not yielded.
func (n Node) DeepDescendants() iter.Seq[Node] {
	return n.snapshot(func(t *tree.Tree, root tree.ID) (ids []tree.ID) {
		for id := t.FollowingAll(root, root); id != 0; id = t.FollowingAll(id, root) {
			if t.Host(id) == 0 {
				ids = append(ids, id)
			}
		}
		return ids
	})
}

// DeepQueryAll is [Node.QueryAll] for the nodes of [Node.DeepDescendants]. Each
// template's contents and each shadow tree is matched on its own, as in CSS:
// "template script" finds nothing, and "script" finds them all.
func (n Node) DeepQueryAll(s *Selector) iter.Seq[Node] {
	return n.snapshot(func(t *tree.Tree, root tree.ID) (ids []tree.ID) {
		// For each tree that the walk is in, the matches that it has yet to reach.
		ahead := [][]tree.ID{s.compiled().AppendAll(nil, t, root)}
		for id, leaving := t.Step(root, false); id != root; id, leaving = t.Step(id, leaving) {
			last := len(ahead) - 1
			switch isContents := t.Host(id) != 0; {
			case isContents && leaving:
				ahead = ahead[:last]
			case isContents:
				ahead = append(ahead, s.compiled().AppendAll(nil, t, id))
			case len(ahead[last]) > 0 && ahead[last][0] == id:
				ids, ahead[last] = append(ids, id), ahead[last][1:]
			}
		}
		return ids
	})
}

// snapshot yields the nodes that find gives when the loop starts. A node that
// can have no children has none to find.
func (n Node) snapshot(find func(t *tree.Tree, root tree.ID) []tree.ID) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		t, root := n.open()
		if root == 0 || t.Node(root).Kind().IsLeaf() {
			return
		}
		for _, id := range find(t, root) {
			if !yield(n.at(id)) {
				return
			}
		}
	}
}
