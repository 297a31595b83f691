package walk

import (
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Face is how text is set, as far as that carries meaning.
type Face uint8

// The faces. That a heading is bold is no part of its face.
const (
	Bold Face = 1 << iota
	Italic
	Struck
	Raised
	Lowered
	Literal // code, or keys to press
)

// setFace works out the face of an element from its name and its style.
func (w *Walker) setFace(f *frame, m meaning, parent *frame) {
	n := w.tree.Node(f.id)
	switch n.HTMLName() {
	case 0, name.HTML, name.Body, name.Th, name.Address, name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
		return
	case name.Cite:
		// MediaWiki wraps a whole reference in one, and sets only its title in italics.
		if strings.HasPrefix(w.attr(f.id, name.Class), "citation") {
			return
		}
	}
	follow := func(face Face, has, parentHas bool) {
		switch {
		case m.face == face && (has || n.Span().Len == 0): // a bare <b> that is not bold has met a reset, which a linked sheet undoes
			f.face |= face
		case has && !parentHas && !w.isThemed(f.id, m):
			f.face |= face
		case parentHas && !has:
			f.face &^= face
		}
	}
	follow(Bold, f.box.Bold(), parent.box.Bold())
	follow(Italic, f.box.Italic(), parent.box.Italic())
	f.face |= m.face &^ (Bold | Italic)
	if f.box.Struck() {
		f.face |= Struck
	}
	switch inLine := f.box.Display == style.Inline && m.face&(Raised|Lowered) == 0; {
	case inLine && f.box.Raised():
		f.face |= Raised
	case inLine && f.box.Lowered():
		f.face |= Lowered
	}
}

// isThemed reports whether an element's font is the look that a site gives to
// all its links, buttons, menus or quotes, and so stresses nothing.
func (w *Walker) isThemed(id tree.ID, m meaning) bool {
	return (m.block || m.role == Link || w.tree.Node(id).Is(name.Button)) && !w.tree.HasAttr(id, name.Style) && (m.role != Paragraph || !w.tree.HasAttr(id, name.Class))
}
