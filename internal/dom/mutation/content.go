package mutation

import (
	"cmp"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/tree"
)

// SetData replaces the text of a text node, comment or instruction.
func SetData(t *tree.Tree, id tree.ID, data string) error {
	n := t.Node(id)
	if !n.Kind().HasData() {
		return WrongKind(t, id, "a text node, comment or processing instruction")
	}
	if data == t.Text(n.Span()) {
		return nil
	}
	err := checkData(n.Kind(), data)
	switch {
	case err != nil:
	case n.Kind() != tree.Text:
		err = checkAncestors(t, n.Parent(), threatsIn(data, false))
	case t.IsRawText(n.Parent()):
		local := t.Node(n.Parent()).Name()
		err = cmp.Or(checkRawText(t, n.Parent(), local, data, n.Next() == 0), checkNoscriptText(local, data))
	}
	if err != nil {
		return err
	}
	span, err := keep(t, data)
	if err == nil {
		t.SetData(id, span)
	}
	return err
}

// SetTextContent is SetData, or else replaces all children by one text node, or by none.
func SetTextContent(t *tree.Tree, id tree.ID, text string) error {
	switch kind := t.Node(id).Kind(); {
	case kind.HasData():
		return SetData(t, id, text)
	case kind != tree.Element && kind < tree.Fragment:
		return WrongKind(t, id, "a node that can hold text")
	case text == "":
		RemoveChildren(t, Inside(t, id))
		return nil
	}
	child, err := CreateText(t, text)
	if err != nil {
		return err
	}
	return ReplaceAll(t, Inside(t, id), child)
}

// Normalize joins adjacent text nodes below root and drops empty ones.
//
// https://dom.spec.whatwg.org/#dom-node-normalize
func Normalize(t *tree.Tree, root tree.ID) {
	for id := t.Node(root).First(); id != 0; {
		next, previous := t.Following(id, root), t.Prev(id)
		n, p := t.Node(id), t.Node(previous)
		switch {
		case n.Kind() != tree.Text:
		case n.Span().Len == 0:
			t.Remove(id)
		case p.Kind() == tree.Text && uint64(p.Span().Len)+uint64(n.Span().Len) <= uint64(tree.MaxText-len(t.Extra))/2:
			t.AppendData(previous, n.Span())
			t.Remove(id)
		}
		id = next
	}
}

// Rename gives an element another name in its namespace. The children of one
// that becomes a template move into its contents.
func Rename(t *tree.Tree, id tree.ID, local string) error {
	if err := needElement(t, id); err != nil {
		return err
	}
	ns := t.Node(id).NS()
	to, err := elementName(t, ns, local)
	if err != nil || to == t.Node(id).Name() {
		return err
	}
	if err := checkRename(t, id, to); err != nil {
		return err
	}
	if to == name.Selectedcontent {
		t.ExpectSelectedcontent()
	}
	mattered := concernsSelects(t.Node(id).HTMLName())
	t.Rename(id, to)
	if contents := t.Contents(id); contents != 0 {
		t.MoveChildren(id, contents, 0)
	}
	if (mattered || concernsSelects(to)) && t.MayHaveSelectedcontent() {
		var selects stale
		selects.noteElement(t, id)
		selects.refresh(t)
	}
	return nil
}

func checkRename(t *tree.Tree, id tree.ID, to name.ID) error {
	ns := t.Node(id).NS()
	switch {
	case t.Node(t.Contents(id)).Kind() == tree.ShadowRoot:
		return fail(ErrHierarchy, "%s has a shadow root, which depends on its name", describe(t, id))
	case t.Node(t.Contents(id)).First() != 0:
		return fail(ErrHierarchy, "the unseen contents of <template> would become part of the page; move them out of its Content first")
	case ns == tree.HTML && name.IsVoid(to) && t.Node(id).First() != 0:
		return void(to)
	case ns == tree.HTML && holdsOnlyText(to, t.Scripting):
		if err := checkOnlyText(t, id, to); err != nil {
			return err
		}
		if rawtext.IsVerbatim(to, t.Scripting) {
			return checkRawChildren(t, id, to)
		}
	case !t.IsRawText(id): // or else its text is escaped from now on
		return checkInside(t, id, t.Above(id), enclosureFor(t, ns, to))
	}
	return nil
}
