package walk

import (
	"cmp"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// The values of a checkbox or a radio button.
const (
	Checked   = "[x]"
	Unchecked = "[ ]"
)

// Value returns what the current control shows. It is never a password.
func (w *Walker) Value() string { return w.value(w.ID) }

func (w *Walker) value(id tree.ID) string {
	t, value := w.tree, w.attr(id, name.Value)
	switch t.Node(id).Name() {
	case name.Textarea:
		return ascii.TrimSpace(t.TextContent(id))
	case name.Select:
		option := t.ChoiceOf(id).Option
		if option == 0 { // a list box in which none is selected shows its first
			for option = range t.Named(id, name.Option) {
				break
			}
		}
		return cmp.Or(w.namedAttr(option, "label"), ascii.Collapse(t.TextContent(option)))
	case name.Meter, name.Progress:
		return value
	}
	switch ascii.Lower(w.attr(id, name.Type)) {
	case "checkbox", "radio":
		if t.HasAttr(id, name.Checked) {
			return Checked
		}
		return Unchecked
	case "submit":
		return cmp.Or(value, "Submit")
	case "reset":
		return cmp.Or(value, "Reset")
	case "image":
		return w.attr(id, name.Alt)
	case "password":
		return ""
	}
	return value
}

// noteLabel is for an element just entered in a cell that has had no text. If it
// gets none, the element may speak for it.
func (w *Walker) noteLabel(n *tree.Node) {
	f := w.top()
	switch {
	case f.box.Invisible():
	case f.role == Media:
		w.labelled = append(w.labelled, f.id)
	case n.Is(name.Select) && (w.bare == f.id || !f.inLayout && meaningOf(w.tree.Node(w.bare)).role == Cell):
		w.next = 0
		if value := w.value(f.id); value != "" {
			w.add(value, ControlLabel)
		}
	case f.role == Image, f.role == Control, n.Name() == name.SVG,
		!f.block && n.Span().Len > 0 && w.tree.Child(f.id, tree.Element) == 0: // an icon from a font
		w.labelled = append(w.labelled, f.id)
	}
}

// speakForCell queues the labels of what a cell without text holds.
func (w *Walker) speakForCell() {
	said := ""
	for _, id := range w.labelled {
		label, origin := w.label(id)
		// An image and its twin in noscript say the same.
		if label = ascii.Collapse(label); strings.TrimSpace(label) != "" && (label != said || origin != ImageLabel) {
			w.apart, said = spaced, label
			w.add(label, origin)
		}
	}
	w.bare = 0
}

func (w *Walker) label(id tree.ID) (string, Origin) {
	n := w.tree.Node(id)
	spoken := cmp.Or(w.namedAttr(id, "aria-label"), w.attr(id, name.Title))
	switch role := meaningOf(n).role; {
	case role == Control:
		return w.value(id), ControlLabel
	case role == Media, roleOfCustom(w.tree.Name(id)) == Media:
		return spoken, MediaLabel
	case role == Image, roleOfCustom(w.tree.Name(id)) == Image:
		if w.isTiny(id) {
			return "", ImageLabel
		}
		return cmp.Or(w.attr(id, name.Alt), spoken), ImageLabel
	case n.Name() == name.SVG:
		if title := w.tree.Child(id, tree.Element); spoken == "" && w.tree.Node(title).Name() == name.Title {
			return w.tree.TextContent(title), Added
		}
	}
	return spoken, Added
}
