package namu

import (
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A method that changes a document and fails has changed nothing. Its error
// wraps one of these; test for them with errors.Is.
var (
	// ErrKind is for a node that the method does not apply to, such as the zero Node.
	ErrKind = mutation.ErrKind
	// ErrHierarchy is for a node that cannot go in that place: inside itself, as a
	// second root element, or where it would not be written, as inside an img.
	ErrHierarchy = mutation.ErrHierarchy
	// ErrNotChild is for a reference node that has another parent.
	ErrNotChild = mutation.ErrNotChild
	// ErrWrongDocument is for a node that needs [Document.Import] first.
	ErrWrongDocument = mutation.ErrWrongDocument
	// ErrName is for a name that the DOM forbids or that HTML cannot spell.
	ErrName = mutation.ErrName
	// ErrBreakout is for content that would not stay text when written out, such
	// as "</script>" in a script or "-->" in a comment.
	ErrBreakout = mutation.ErrBreakout
	// ErrFull is for a document that holds 2 GiB of new text or 255 namespaces.
	// See [Document.Clone].
	ErrFull = mutation.ErrFull
)

// AppendChild moves child to the end of n's children. Here and wherever a node
// is inserted, a fragment stands for its children.
func (n Node) AppendChild(child Node) error { return n.with(child, mutation.Append) }

// PrependChild moves child to the start of n's children.
func (n Node) PrependChild(child Node) error { return n.InsertBefore(child, n.FirstChild()) }

// InsertBefore moves child into n, before reference, or last if reference is the zero Node.
func (n Node) InsertBefore(child, reference Node) error {
	if !reference.IsZero() && reference.Document() != n.Document() {
		return ErrNotChild
	}
	_, before := reference.open()
	return n.with(child, func(t *tree.Tree, id, child tree.ID) error { return mutation.Insert(t, id, child, before) })
}

// Before moves other to just before n.
func (n Node) Before(other Node) error {
	return n.with(other, func(t *tree.Tree, id, other tree.ID) error { return mutation.InsertBeside(t, id, other, false) })
}

// After moves other to just after n.
func (n Node) After(other Node) error {
	return n.with(other, func(t *tree.Tree, id, other tree.ID) error { return mutation.InsertBeside(t, id, other, true) })
}

// ReplaceChild puts child in the place of old, which must be a child of n.
func (n Node) ReplaceChild(child, old Node) error {
	if old.Parent() != n {
		return ErrNotChild
	}
	return old.ReplaceWith(child)
}

// ReplaceWith puts other in the place of n.
func (n Node) ReplaceWith(other Node) error { return n.with(other, mutation.Replace) }

// ReplaceChildren makes child the only child of n. SetTextContent("") leaves none.
func (n Node) ReplaceChildren(child Node) error { return n.with(child, mutation.ReplaceAll) }

// Wrap puts an element in the place of n, and n last inside it.
func (n Node) Wrap(wrapper Node) error { return n.with(wrapper, mutation.Wrap) }

// with runs a change that involves two nodes of one document.
func (n Node) with(other Node, change func(t *tree.Tree, id, other tree.ID) error) error {
	t, id := n.open()
	_, otherID := other.open()
	switch {
	case id == 0 || otherID == 0:
		return mutation.WrongKind(t, 0, "a node")
	case other.Document() != n.Document():
		return ErrWrongDocument
	}
	return change(t, id, otherID)
}

// Unwrap replaces an element with its children. A template's Content and a
// shadow tree are not children: they leave with the element, so unwrapping never
// brings unseen scripts to life. To use them, call n.ReplaceWith(n.Content()).
func (n Node) Unwrap() error { return mutation.Unwrap(n.open()) }

// Remove takes n from its parent, if it has one. It stays usable and can be inserted again.
func (n Node) Remove() { mutation.Remove(n.open()) }

// RemoveChild is child.Remove, but fails if n is not its parent.
func (n Node) RemoveChild(child Node) error {
	if n.IsZero() || child.Parent() != n {
		return ErrNotChild
	}
	child.Remove()
	return nil
}

// Rename gives an element another name. It stays the same Node, with its
// namespace, attributes and children; if it becomes a template, those move into
// its Content. A template that has contents cannot be renamed, since they would
// become part of the page.
func (n Node) Rename(name string) error {
	t, id := n.open()
	return mutation.Rename(t, id, name)
}

// SetData replaces the text of a text node, comment or processing instruction.
// Here and in all text and values, invalid UTF-8 becomes U+FFFD.
func (n Node) SetData(data string) error {
	t, id := n.open()
	return mutation.SetData(t, id, data)
}

// SetTextContent replaces n's children, or a template's Content, with one text
// node, or with none for "". On a node that has Data it is SetData.
//
// The old text stays in memory until [Document.Clone].
func (n Node) SetTextContent(text string) error {
	t, id := n.open()
	return mutation.SetTextContent(t, id, text)
}

// Normalize joins adjacent text nodes below n and removes empty ones.
func (n Node) Normalize() { mutation.Normalize(n.open()) }
