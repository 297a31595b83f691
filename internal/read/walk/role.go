package walk

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/formula"
)

// Role is what an element is to a reader.
type Role uint8

// The roles. A style sheet that lays an element out otherwise changes Block, but not these.
const (
	Plain Role = iota
	Paragraph
	Heading // see Level
	Quote
	Rule
	Break // of a line
	List
	Item // see Marker
	Definitions
	Term
	Definition
	Table  // of data; see Grid
	Layout // a table that only arranges the page
	Caption
	Row
	Cell // see InData
	Link // see Link

	// The rest are each one piece.

	Code    // a block of it, whose text has all its line breaks; see Language
	Formula // it has no content; see Walker.Formula
	Image   // see Image
	Media   // video, audio or a frame; see Media
	Control // see Value

	// These never leave the package.
	quotation
	rubyText
	generic // a span or div, whose class may say more
)

// meaning is what an HTML element's name says.
type meaning struct {
	role  Role
	face  Face
	block bool // by default
}

var meanings = func() (all [name.Known + 1]meaning) {
	give := func(m meaning, names ...name.ID) {
		for _, local := range names {
			all[local] = m
		}
	}
	give(meaning{block: true}, name.Address, name.Article, name.Aside, name.Body, name.Center, name.Details, name.Dialog,
		name.Fieldset, name.Figcaption, name.Figure, name.Footer, name.Form, name.Header, name.Hgroup, name.HTML, name.Legend,
		name.Main, name.Nav, name.Optgroup, name.Option, name.Search, name.Section, name.Summary)
	for role, names := range map[Role][]name.ID{
		Paragraph: {name.P}, Heading: {name.H1, name.H2, name.H3, name.H4, name.H5, name.H6},
		Quote: {name.Blockquote}, Rule: {name.Hr}, List: {name.Ul, name.Ol, name.Menu, name.Dir}, Item: {name.Li},
		Definitions: {name.Dl}, Term: {name.Dt}, Definition: {name.Dd}, Table: {name.Table}, Caption: {name.Caption},
		Row: {name.Tr}, Cell: {name.Td, name.Th}, Code: {name.Pre, name.Listing, name.Xmp, name.Plaintext}, generic: {name.Div},
	} {
		give(meaning{role: role, block: true}, names...)
	}
	for role, names := range map[Role][]name.ID{
		Break: {name.Br}, Link: {name.A}, Image: {name.Img}, quotation: {name.Q}, rubyText: {name.Rt}, generic: {name.Span},
		Media:   {name.Video, name.Audio, name.Iframe, name.Frame, name.Embed, name.Object},
		Control: {name.Input, name.Select, name.Textarea, name.Meter, name.Progress},
	} {
		give(meaning{role: role}, names...)
	}
	give(meaning{face: Bold}, name.B, name.Strong)
	give(meaning{face: Italic}, name.I, name.Em, name.Cite, name.Dfn, name.Var)
	give(meaning{face: Struck}, name.Del, name.S, name.Strike)
	give(meaning{face: Raised}, name.Sup)
	give(meaning{face: Lowered}, name.Sub)
	give(meaning{face: Literal}, name.Code, name.Kbd, name.Samp, name.Tt)
	return all
}()

func meaningOf(n *tree.Node) meaning { return meanings[min(n.HTMLName(), name.Known)] }

// Level returns that of the current heading, from 1 to 6.
func (w *Walker) Level() int { return int(w.tree.Node(w.ID).Name()-name.H1) + 1 }

// enter reads an element that is shown. It reports whether its Enter is the
// current step; if not, the element is left out or has been queued as text.
func (w *Walker) enter(id tree.ID, box style.Box) bool {
	n, parent := w.tree.Node(id), w.top()
	m := meaningOf(n)
	f := frame{id: id, box: box, inherited: parent.inherited, role: m.role, block: box.Display.IsBlock()}
	if box.Folded() || box.Opaque() && (n.Is(name.Frameset) || ascii.EqualFold(w.attr(id, name.Hidden), "until-found")) {
		f.box = box.Unfolded()
	}
	if m.face != 0 || !box.OnlyInherits(parent.box) {
		w.setFace(&f, m, parent)
	}
	if f.block != m.block || box.Display.IsAtomic() || box.OutOfFlow() {
		w.place(&f, m, parent)
	}
	switch {
	case box.Invisible():
		f.role = Plain
		if m.role >= Table && m.role <= Cell {
			f.role = m.role // it keeps its place among the others
		}
	case m.role == generic:
		f.role = Plain
		if n.Span().Len > 0 {
			class, _ := w.tree.AttrIn(n.Span(), name.Class)
			if formula.MayBeClass(class) {
				if found := w.findFormula(id); found != formula.None {
					return found == formula.Whole && w.pushFormula(f)
				}
			}
			if mayConcernCode(class) && w.annotatesCode(id, class) {
				return false
			}
			if mayBeAside(class) && w.code.root == 0 {
				if class == sectionEditor && len(w.open) > 1 {
					return false
				}
				if isForScreenReaders(class) {
					f.apart = spaced
				}
			}
			if m.block && w.code.root == 0 && (box.Space == style.Preserve || mayConcernCode(class)) && w.isEditor(id, class, box) {
				f.role = Code
			}
		}
	case n.Name() == name.Math, n.Name() >= name.Known && n.NS() == tree.HTML:
		if n.Name() == name.Math || strings.HasPrefix(w.tree.Name(id), "m") {
			if found := w.findFormula(id); found == formula.Whole {
				return w.pushFormula(f)
			}
		}
		f.role = roleOfCustom(w.tree.Name(id))
	case n.Name() == name.Time && w.tree.Node(w.tree.Prev(id)).Is(name.Time):
		f.apart = betweenWords // WordPress writes two dates without a space, and hides one in a linked sheet
	case n.Name() == name.Noscript && len(w.open) > 1 && w.holdsSource(n):
		return false
	case n.Name() == name.Code && w.code.root == 0 && w.isCodeBlock(id, box):
		f.role = Code
	}
	if w.code.root != 0 {
		return w.enterInCode(f, n)
	}
	if f.role == Plain && f.face == parent.face && m.face&(Raised|Lowered) == 0 && w.bare == 0 {
		w.push(f, n.First())
		return true
	}
	return w.enterByRole(f, n)
}

func roleOfCustom(element string) Role {
	switch element {
	case "amp-img", "amp-anim":
		return Image
	case "amp-video", "amp-audio", "amp-iframe":
		return Media
	}
	return Plain
}

func (w *Walker) enterByRole(f frame, n *tree.Node) bool {
	id, first, role := f.id, n.First(), f.role
	gained := f.face &^ w.top().face
	switch role {
	case Paragraph, Row, Caption:
		f.block = true
	case Cell:
		if class := w.attr(id, name.Class); f.inLayout && mayConcernCode(class) && isGutterClass(class) && w.isGutter(id, class) && w.beside(id, true) != 0 {
			return false
		}
		f.block, w.bare, w.labelled = true, id, w.labelled[:0]
	case Table:
		f.block, f.role = true, w.roleOfTable(id)
		f.inLayout = f.role == Layout
	case List:
		w.enterList(id, f.box)
	case Item:
		w.enterItem(id, f.box)
	case Link:
		if href, ok := w.tree.Attr(id, name.Href); !ok {
			f.role = Plain
		} else if w.isPermalink(id, href) {
			return false
		} else if before := w.tree.Prev(id); w.tree.Node(before).Is(name.A) && w.attr(before, name.Href) != href {
			w.apart = max(w.apart, betweenWords) // a row of links that only margins part
		}
	case Image:
		if formula.MayBeClass(w.attr(id, name.Class)) && w.findFormula(id) == formula.Whole {
			return w.pushFormula(f)
		}
		if w.sayIfLetter(id) {
			return false
		}
		first = 0
	case Media:
		first = 0
	case Code:
		if class := w.attr(id, name.Class); mayConcernCode(class) && w.annotatesCode(id, class) {
			return false
		}
		if !f.block && f.box.Display == style.Inline && !w.hasLines(id) {
			f.role, f.face = Plain, f.face|Literal
		}
	case quotation, rubyText:
		f.role = Plain
	}
	if f.role == Code {
		f.block, f.face, f.inLayout = true, f.face|Literal, true
		w.code = code{root: id, verbatim: n.Is(name.Code)}
	}
	w.push(f, first)
	switch {
	case role == quotation, role == rubyText:
		w.openBrackets(role)
	case gained&(Raised|Lowered) != 0, n.Is(name.Sup), n.Is(name.Sub):
		w.openScript(n.Is(name.Sub) || gained&Lowered != 0)
	case w.bare != 0:
		w.noteLabel(n)
	}
	return true
}
