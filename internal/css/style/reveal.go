package style

import (
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Folded reports whether the box is that of closed details.
func (b Box) Folded() bool { return b.children() == summaryOnly }

// Unfolded returns the box with all its children shown.
func (b Box) Unfolded() Box {
	b.show(allChildren)
	return b
}

// Revealed returns the box as if its visibility were visible.
func (b Box) Revealed() Box {
	b.flags &^= invisible
	return b
}

// Transform returns the data of a text node in the case that its box asks for.
// The text before it in its line tells whether it goes on with a word.
func (w *Walker) Transform(id tree.ID, box Box, before string) string {
	text := w.tree.Data(id)
	switch box.Case {
	case Uppercase:
		return cases.Upper(w.languageNear(id)).String(text)
	case Lowercase:
		return cases.Lower(w.languageNear(id)).String(text)
	case Capitalize:
		last, _ := utf8.DecodeLastRuneInString(before)
		return capitalize(text, last)
	}
	return text
}

// languageNear returns the language that a close ancestor gives, or else the page.
func (w *Walker) languageNear(id tree.ID) language.Tag {
	const nearest, longest = 16, len("lit-")
	lang, found := "", false
	for i := 0; i < nearest && id != 0 && !found; i++ {
		id = w.tree.Node(id).Parent()
		lang, found = w.tree.Attr(id, name.Lang)
	}
	if !found && id != 0 {
		lang, _ = w.tree.Attr(w.tree.Child(tree.Root, tree.Element), name.Lang)
	}
	return language.Make(lang[:min(len(lang), longest)])
}

// OfText is Child for a text node, and small enough to be inlined. It reports
// false for a parent that shows only some of its children.
func (b Box) OfText() (Box, bool) { return b.inherit(), b.children() == allChildren }

// OnlyInherits reports whether a box differs in nothing but its display from
// text in its parent, as that of most elements does.
func (b Box) OnlyInherits(parent Box) bool {
	return b.flags == parent.flags&inheritedFlags && b.Space == parent.Space && !b.Invisible()
}
