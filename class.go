package namu

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/write/patch"
)

// Classes returns the classes of an element, each once, in source order.
func (n Node) Classes() []string { return mutation.Classes(n.Attr("class")) }

// HasClass reports whether an element has a class, in exactly this case.
func (n Node) HasClass(class string) bool { return mutation.HasClass(n.Attr("class"), class, false) }

// AddClass gives an element the classes that it lacks. An argument may list
// several, with spaces between. The rest of the attribute stays as it is, with
// its spacing and any repeats.
func (n Node) AddClass(classes ...string) error {
	return n.changeClasses(strings.Join(classes, " "), "")
}

// RemoveClass takes classes from an element, and leaves the rest of the attribute
// as it is. As in browsers, the last one leaves an empty attribute behind.
func (n Node) RemoveClass(classes ...string) error {
	return n.changeClasses("", strings.Join(classes, " "))
}

// ToggleClass removes each of the classes that an element has, and adds the others.
func (n Node) ToggleClass(classes ...string) error {
	var absent, present []string
	for class := range ascii.Fields(strings.Join(classes, " ")) {
		if n.HasClass(class) {
			present = append(present, class)
		} else {
			absent = append(absent, class)
		}
	}
	return n.changeClasses(strings.Join(absent, " "), strings.Join(present, " "))
}

func (n Node) changeClasses(add, remove string) error {
	was := n.Attr("class")
	now := patch.List{Value: patch.List{Value: was}.Add(charset.ToValidUTF8(add))}.Remove(remove)
	if now == was && n.Kind() == ElementNode {
		return nil // a missing attribute stays missing
	}
	return n.SetAttr("class", now)
}
