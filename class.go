package namu

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/mutation"
)

// Classes returns the classes of an element, each once, in source order.
func (n Node) Classes() []string { return mutation.Classes(n.Attr("class")) }

// HasClass reports whether an element has a class, in exactly this case.
func (n Node) HasClass(class string) bool { return mutation.HasClass(n.Attr("class"), class, false) }

// AddClass gives an element the classes that it lacks. An argument may list
// several, with spaces between.
func (n Node) AddClass(classes ...string) error {
	t, id := n.open()
	return mutation.ChangeClasses(t, id, strings.Join(classes, " "), "")
}

// RemoveClass takes classes from an element. As in browsers, the last one leaves
// an empty attribute behind.
func (n Node) RemoveClass(classes ...string) error {
	t, id := n.open()
	return mutation.ChangeClasses(t, id, "", strings.Join(classes, " "))
}

// ToggleClass removes each of the classes that an element has, and adds the others.
func (n Node) ToggleClass(classes ...string) error {
	list := strings.Join(classes, " ")
	var present []string
	for class := range ascii.Fields(list) {
		if n.HasClass(class) {
			present = append(present, class)
		}
	}
	t, id := n.open()
	return mutation.ChangeClasses(t, id, list, strings.Join(present, " "))
}
