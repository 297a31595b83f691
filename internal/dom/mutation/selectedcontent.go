package mutation

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A selectedcontent element holds a copy of its select's selected option. The
// copy is made again when an option or a selectedcontent comes or goes, and when
// an attribute changes that decides which option is selected. As in browsers,
// a change inside the option does not show in it until then.
//
// https://html.spec.whatwg.org/#the-selectedcontent-element

// stale lists the selects whose copy must be made again, once a change is complete.
type stale []tree.ID

// noteRemoval is for a node that is about to leave its parent.
func (s *stale) noteRemoval(t *tree.Tree, node tree.ID) {
	if !isLaterOption(t, node) {
		s.noteSelectAround(t, t.Node(node).Parent(), node, node)
	}
}

// noteEmptying is for a node that is about to lose its children.
func (s *stale) noteEmptying(t *tree.Tree, node tree.ID) {
	s.noteSelectAround(t, node, t.Node(node).First(), node)
}

// noteArrival is for a node that was just inserted, and had another parent or 0.
func (s *stale) noteArrival(t *tree.Tree, node, from tree.ID) {
	parent := t.Node(node).Parent()
	if isLaterOption(t, node) {
		return
	}
	s.noteSelectAround(t, parent, node, node)
	if from == 0 || t.Node(from).Kind() == tree.Fragment {
		s.noteConnected(t, parent, node)
	}
}

// isWrapping reports whether node only goes into the end of the element before
// it, through a few elements that mean nothing to a select. No option then
// changes its place among the others.
func isWrapping(t *tree.Tree, node, parent tree.ID) bool {
	const few = 8
	for range few {
		n := t.Node(parent)
		if parent == 0 || concernsSelects(n.HTMLName()) {
			return false
		}
		if n.Next() != 0 {
			return n.Next() == node
		}
		parent = n.Parent()
	}
	return false
}

func concernsSelects(local name.ID) bool {
	switch local {
	case name.Select, name.Option, name.Optgroup, name.Datalist, name.Hr, name.Selectedcontent, name.Template:
		return true
	}
	return false
}

// noteSelectAround notes the select at or above parent, if a node of root's
// subtree from first on matters to it. It walks up and down in step, since
// either walk may end long before the other.
func (s *stale) noteSelectAround(t *tree.Tree, parent, first, root tree.ID) {
	for up, down := parent, first; up != 0 && down != 0; {
		atSelect, matters := t.Node(up).Is(name.Select), t.Node(down).Is(name.Option) || t.Node(down).Is(name.Selectedcontent)
		if atSelect && matters {
			s.add(up)
			return
		}
		if !atSelect {
			up = t.Node(up).Parent()
		}
		if !matters {
			down = t.Following(down, root)
		}
	}
}

// isLaterOption reports whether node is an option that cannot be the selected one,
// since an enabled option comes right before it.
func isLaterOption(t *tree.Tree, node tree.ID) bool {
	if !t.Node(node).Is(name.Option) || t.HasAttr(node, name.Selected) {
		return false
	}
	previous := t.Prev(node)
	if t.Node(previous).Kind() == tree.Text {
		previous = t.Prev(previous)
	}
	return t.Node(previous).Is(name.Option) && !t.HasAttr(previous, name.Disabled)
}

// noteConnected notes the selects inside node, if parent is in the document.
func (s *stale) noteConnected(t *tree.Tree, parent, node tree.ID) {
	down := node
	for up := parent; up != tree.Root; up = t.Above(up) {
		if !t.Node(down).Is(name.Select) {
			down = t.Following(down, node)
		}
		if up == 0 || down == 0 || t.Node(up).Kind() == tree.Fragment {
			return
		}
	}
	for down != 0 {
		if t.Node(down).Is(name.Select) {
			s.add(down)
			down = t.After(down, node) // in a select inside a select, selectedcontent is disabled
		} else {
			down = t.Following(down, node)
		}
	}
}

// noteElement is for an element whose name or attributes matter to the select around it.
func (s *stale) noteElement(t *tree.Tree, id tree.ID) {
	for id != 0 && !t.Node(id).Is(name.Select) {
		id = t.Node(id).Parent()
	}
	if id != 0 {
		s.add(id)
	}
}

func (s *stale) add(element tree.ID) {
	if len(*s) == 0 || (*s)[len(*s)-1] != element {
		*s = append(*s, element)
	}
}

// attrChanged runs after an element's attribute was added, set or removed.
func attrChanged(t *tree.Tree, id tree.ID, key name.ID) {
	if key == name.Selected || key == name.Disabled || key == name.Multiple || key == name.Size {
		refreshAround(t, id)
	}
}

func refreshAround(t *tree.Tree, id tree.ID) {
	if concernsSelects(t.Node(id).HTMLName()) && t.MayHaveSelectedcontent() {
		var s stale
		s.noteElement(t, id)
		s.refresh(t)
	}
}

// https://html.spec.whatwg.org/#update-a-select's-selectedcontent
func (s stale) refresh(t *tree.Tree) {
	for _, element := range s {
		content := enabledSelectedcontent(t, element)
		if content == 0 {
			continue
		}
		option := t.ChoiceOf(element).Option
		if t.EqualChildren(content, t, option) {
			continue
		}
		holder := option
		if option != 0 {
			holder, _ = t.Copy(t, option, true) // within one tree it cannot fail
		}
		t.RemoveChildren(content)
		if holder != 0 && checkEnclosure(t, content, holder) == nil {
			t.MoveChildren(holder, content, 0)
		}
	}
}

// https://html.spec.whatwg.org/#select-enabled-selectedcontent
func enabledSelectedcontent(t *tree.Tree, element tree.ID) tree.ID {
	if !t.Node(element).Is(name.Select) || t.HasAttr(element, name.Multiple) {
		return 0
	}
	content := element
	for content != 0 && !t.Node(content).Is(name.Selectedcontent) {
		content = t.Following(content, element)
	}
	for id := t.Node(content).Parent(); id != 0; id = t.Node(id).Parent() {
		if n := t.Node(id); n.Is(name.Option) || n.Is(name.Selectedcontent) || n.Is(name.Select) && id != element {
			return 0
		}
	}
	return content
}
