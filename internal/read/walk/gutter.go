package walk

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

var gutterWords = [...]string{"lineno", "linenum", "line-num", "line_num", "lineNum", "gutter", "blob-num", "-nums", "ln-num"}

func isGutterClass(class string) bool {
	if len(class) >= len("-nums") && slices.ContainsFunc(gutterWords[:], func(word string) bool { return strings.Contains(class, word) }) {
		return true
	}
	return class == "ln" || class == "lnt" || class == "lnr"
}

// isGutter reports whether an element in code holds line numbers. The class
// alone does not tell: "line-numbers" is also put on code that has them.
func (w *Walker) isGutter(id tree.ID, class string) bool {
	n := w.tree.Node(id)
	if !isGutterClass(class) && (!n.Is(name.Td) || w.beside(id, true) == 0) {
		// Without classes, numbers are kept from being selected, or are padded.
		declarations := w.attr(id, name.Style)
		if !strings.Contains(declarations, "user-select") && !strings.Contains(declarations, "padding-right") {
			return false
		}
		digits, only := w.numbersIn(id, 0)
		return only && digits
	}
	digits, only := w.numbersIn(id, 0)
	return only && (digits || n.Is(name.Td))
}

// numbersIn reports whether an element has digits, and whether it has no other text.
func (w *Walker) numbersIn(parent tree.ID, depth int) (digits, only bool) {
	const deepest = 5
	for id := w.tree.Node(parent).First(); id != 0; id = w.tree.Node(id).Next() {
		if n := w.tree.Node(id); n.Kind() == tree.Text {
			text := strings.TrimLeft(w.tree.Data(id), ascii.Spaces+"\u00a0")
			if strings.TrimLeft(text, "0123456789.:\u00a0"+ascii.Spaces) != "" {
				return false, false
			}
			digits = digits || text != ""
		} else if n.First() != 0 {
			if depth == deepest {
				return false, false
			}
			inner, only := w.numbersIn(id, depth+1)
			if !only {
				return false, false
			}
			digits = digits || inner
		}
	}
	return digits, true
}

// firstElements returns an element, its first child element, that one's, and so on.
func (w *Walker) firstElements(id tree.ID) (chain [4]tree.ID) {
	for i := range chain {
		chain[i], id = id, w.tree.Child(id, tree.Element)
	}
	return chain
}

// firstListingRow returns the first row of a table, but for one that only has the name of a file.
func (w *Walker) firstListingRow(table tree.ID) tree.ID {
	row := w.tree.Child(table, tree.Element)
	if w.tree.Node(row).Is(name.Tbody) {
		row = w.tree.Child(row, tree.Element)
	}
	if w.attr(w.tree.Child(row, tree.Element), name.Class) == "filename" {
		return w.beside(row, true)
	}
	return row
}

// isListing reports whether a table sets code beside its line numbers, in one
// row or in a row for each line.
func (w *Walker) isListing(table tree.ID) bool {
	t, row := w.tree, w.firstListingRow(table)
	numbers := t.Child(row, tree.Element)
	text := w.beside(numbers, true)
	if isGutterClass(w.attr(text, name.Class)) && w.beside(text, true) != 0 { // a diff numbers both sides
		text = w.beside(text, true)
	}
	if !t.Node(row).Is(name.Tr) || !t.Node(numbers).Is(name.Td) || text == 0 || w.beside(text, true) != 0 {
		return false
	}
	var isGutter, isCode bool
	for _, id := range w.firstElements(numbers) {
		isGutter = isGutter || isGutterClass(w.attr(id, name.Class)) || t.Node(id).Is(name.Pre) && w.beside(row, true) == 0
	}
	for _, id := range w.firstElements(text) {
		isCode = isCode || t.Node(id).Is(name.Pre) || t.Node(id).Is(name.Code) || strings.Contains(w.attr(id, name.Class), "code")
	}
	if !isGutter || !isCode {
		return false
	}
	_, only := w.numbersIn(numbers, 0)
	return only
}

// mayConcernCode is a quick test that the classes of annotatesCode and isEditor pass.
func mayConcernCode(class string) bool {
	if len(class) < len("lang") {
		return false
	}
	switch class[:4] {
	case "line", "gutt", "lang", "cm-c", "cm-g", "Code":
		return true
	}
	return false
}

// annotatesCode reports whether an element stands beside a block of code only
// to number its lines or to name its language.
func (w *Walker) annotatesCode(id tree.ID, class string) bool {
	isCode := func(id tree.ID) bool { return w.tree.Node(id).Is(name.Pre) }
	if class == "lang" {
		return isCode(w.beside(id, true)) && strings.HasPrefix(w.attr(w.tree.Node(id).Parent(), name.Class), "language-")
	}
	if !isGutterClass(class) || !strings.HasPrefix(class, "cm-") && !isCode(w.beside(id, true)) && !isCode(w.beside(id, false)) {
		return false
	}
	digits, only := w.numbersIn(id, 0)
	return digits && only
}
