package mutation

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/serialize"
)

// SetData replaces the text of a text node, comment or instruction.
func SetData(t *tree.Tree, id tree.ID, data string) error {
	n := &t.Nodes[id]
	if !n.Kind.HasData() {
		return WrongKind(t, id, "a text node, comment or processing instruction")
	}
	if data == t.Text(n.Span) {
		return nil
	}
	err := checkData(n.Kind, data)
	switch {
	case err != nil:
	case n.Kind != tree.Text:
		err = checkAncestors(t, n.Parent, threatsIn(data, false))
	case serialize.IsRawText(t, n.Parent):
		err = checkRawText(t, n.Parent, t.Nodes[n.Parent].Name, data, n.Next == 0)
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
	switch kind := t.Nodes[id].Kind; {
	case kind.HasData():
		return SetData(t, id, text)
	case kind != tree.Element && kind < tree.Fragment:
		return WrongKind(t, id, "a node that can hold text")
	case text == "":
		t.RemoveChildren(inside(t, id))
		return nil
	}
	child, err := CreateText(t, text)
	if err != nil {
		return err
	}
	return ReplaceAll(t, inside(t, id), child)
}

// Normalize joins adjacent text nodes below root and drops empty ones.
//
// https://dom.spec.whatwg.org/#dom-node-normalize
func Normalize(t *tree.Tree, root tree.ID) {
	for id := t.Nodes[root].First; id != 0; {
		next, previous := t.Following(id, root), t.Prev(id)
		n, p := &t.Nodes[id], &t.Nodes[previous]
		switch {
		case n.Kind != tree.Text:
		case n.Span.Len == 0:
			t.Remove(id)
		case p.Kind == tree.Text && uint64(p.Span.Len)+uint64(n.Span.Len) <= uint64(tree.MaxText-len(t.Extra))/2:
			t.AppendData(previous, n.Span)
			t.Remove(id)
		}
		id = next
	}
}

// Rename gives an element another name in its namespace. Children move into and
// out of the contents of a template.
func Rename(t *tree.Tree, id tree.ID, local string) error {
	if err := needElement(t, id); err != nil {
		return err
	}
	ns := t.Nodes[id].NS
	to, err := elementName(t, ns, local)
	if err != nil || to == t.Nodes[id].Name {
		return err
	}
	if err := checkRename(t, id, to); err != nil {
		return err
	}
	if contents := t.Contents(id); contents != 0 {
		t.MoveChildren(contents, id, 0)
	}
	t.Rename(id, to)
	if contents := t.Contents(id); contents != 0 {
		t.MoveChildren(id, contents, 0)
	}
	return nil
}

func checkRename(t *tree.Tree, id tree.ID, to name.ID) error {
	renamed, parent := t.Nodes[id], inside(t, id)
	renamed.Name = to
	switch {
	case t.Nodes[t.Contents(id)].Kind == tree.ShadowRoot:
		return fail(ErrHierarchy, "%s has a shadow root, which depends on its name", describe(t, id))
	case serialize.IsVoid(&renamed) && t.Nodes[parent].First != 0:
		return void(to)
	case renamed.NS == tree.HTML && holdsOnlyText(to, t.Scripting):
		if err := checkOnlyText(t, parent, to); err != nil {
			return err
		}
		if serialize.IsRawTextName(to, t.Scripting) {
			return checkRawChildren(t, id, parent, to)
		}
	case !serialize.IsRawText(t, id): // or else its text is escaped from now on
		return checkInside(t, id, enclosureFor(t, renamed.NS, to))
	}
	return nil
}
