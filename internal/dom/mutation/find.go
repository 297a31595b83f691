package mutation

import (
	"iter"
	"slices"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// elements yields the elements below root in tree order. The loop must not change the tree.
func elements(t *tree.Tree, root tree.ID) iter.Seq2[tree.ID, *tree.Node] {
	return func(yield func(tree.ID, *tree.Node) bool) {
		nodes := t.Nodes()
		end, sorted := t.Extent(root)
		for id := nodes.At(root).First(); id != 0 && id != end; {
			if n := nodes.At(id); n.Kind() == tree.Element && !yield(id, n) {
				return
			}
			if sorted {
				id++
			} else {
				id = t.Following(id, root)
			}
		}
	}
}

// ByID returns the first element below root that has this id.
func ByID(t *tree.Tree, root tree.ID, want string) tree.ID {
	if want == "" {
		return 0
	}
	for id, n := range elements(t, root) {
		for _, attr := range t.AttrsIn(n.Span()) {
			if attr.Name == name.IDAttr && attr.NS == tree.NoNamespace && t.Text(attr.Value) == want {
				return id
			}
		}
	}
	return 0
}

// ByTagName returns the elements below root that have this name, or all for "*".
//
// https://dom.spec.whatwg.org/#concept-getelementsbytagname
func ByTagName(t *tree.Tree, root tree.ID, want string) (found []tree.ID) {
	all, exact, lower := want == "*", t.Names.Find(want), t.Names.Find(ascii.Lower(want))
	for id, n := range elements(t, root) {
		if all || n.Is(lower) || n.Name() == exact && n.NS() != tree.HTML {
			found = append(found, id)
		}
	}
	return found
}

// ByClassName returns the elements below root that have all classes of a list.
//
// https://dom.spec.whatwg.org/#concept-getelementsbyclassname
func ByClassName(t *tree.Tree, root tree.ID, want string) (found []tree.ID) {
	classes, fold := Classes(want), t.Mode == tree.Quirks
	if classes == nil {
		return nil
	}
	for id, n := range elements(t, root) {
		list, ok := t.AttrIn(n.Span(), name.Class)
		if ok && !slices.ContainsFunc(classes, func(class string) bool { return !HasClass(list, class, fold) }) {
			found = append(found, id)
		}
	}
	return found
}
