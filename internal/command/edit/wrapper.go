package edit

import (
	"errors"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
)

// checkWrapper makes sure that the markup of --wrap is one element.
func checkWrapper(markup string) error {
	doc, err := namu.ParseFragment(ascii.TrimSpace(markup))
	if err != nil {
		return err
	}
	root := doc.Root()
	t, id := tree.Open(root.FirstChild())
	if t.Node(id).Kind() != tree.Element || t.Node(id).Next() != 0 || t.Node(id).IsVoid() {
		return errors.New(`--wrap takes one element that can have content, as in '<div class="box">'`)
	}
	return nil
}

// innermost returns the element of a wrapper that gets the match as its last
// child. It goes down through only children that have no text and are not void:
// to a in <div><a></a></div>, but not past <picture><source> or <details><summary>x.
func innermost(wrapper namu.Node) namu.Node {
	for {
		t, id := tree.Open(wrapper.FirstElementChild())
		if id == 0 || t.Node(id).IsVoid() || wrapper.LastElementChild() != wrapper.FirstElementChild() || holdsText(wrapper.FirstElementChild()) {
			return wrapper
		}
		wrapper = wrapper.FirstElementChild()
	}
}

func holdsText(n namu.Node) bool { return ascii.TrimSpace(n.TextContent()) != "" }
