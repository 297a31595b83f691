package walk

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// mostWrappers is how many hidden wrappers within each other are shown. Each is
// measured, so without it nested ones would take quadratic time.
const mostWrappers = 4

// enterHidden reads an element that its own style hides, as enter does.
func (w *Walker) enterHidden(id tree.ID, box style.Box) bool {
	n, parent := w.tree.Node(id), w.top()
	switch {
	case n.Is(name.Script):
		return n.Span().Len > 0 && !parent.box.Invisible() && w.enterFormula(id, parent.box)
	case n.Is(name.Audio) && !w.tree.HasAttr(id, name.Controls) && !w.tree.HasAttr(id, name.Hidden) && !w.tree.HasAttr(id, name.Style):
		box.Display = style.Inline // the page has a player of its own for it
	case n.Is(name.Img) && !parent.box.Invisible() && !parent.box.Opaque() && w.awaitsLoader(id):
		box, _ = w.styles.Shown(parent.box, id)
		return w.enter(id, box.Revealed())
	case n.First() != 0 && !parent.box.Invisible() && w.hidesMathML(id):
		w.findFormula(w.tree.Child(id, tree.Element))
		return w.pushFormula(frame{id: w.beside(id, true), box: parent.box, inherited: parent.inherited})
	case n.First() != 0 && n.Span().Len > 1 && !parent.box.Opaque() && w.isPanel(id):
		box, _ = w.styles.Shown(parent.box, id)
		return w.enter(id, box.Revealed())
	case n.First() != 0 && parent.revealed < mostWrappers && !parent.box.Opaque() && w.awaitsScript(id):
		box, _ = w.styles.Shown(parent.box, id)
		entered := w.enter(id, box.Revealed())
		if entered {
			w.top().revealed++
		}
		return entered
	case box.Display == style.None, n.Is(name.Tr):
		return false
	}
	return w.enter(id, box)
}

// hidesMathML reports whether a hidden element has the formula that the picture after it draws.
func (w *Walker) hidesMathML(id tree.ID) bool {
	return w.tree.Node(w.tree.Child(id, tree.Element)).Name() == name.Math && w.tree.Node(w.beside(id, true)).Is(name.Img)
}

// awaitsLoader reports whether a sheet hides an image only until a script has
// loaded it, and no twin stands in for it.
func (w *Walker) awaitsLoader(img tree.ID) bool {
	return strings.Contains(w.attr(img, name.Class), "lazy") && !w.tree.HasAttr(img, name.Hidden) &&
		!w.tree.HasAttr(img, name.Style) && w.twinOf(img) == 0
}

// isPanel reports whether a hidden element says that a reader will get to see
// it: a tab or a part of an accordion, which are details by another name, or a
// part of the page that React streams and then moves into place.
func (w *Walker) isPanel(id tree.ID) bool {
	switch w.attr(id, name.Role) {
	case "tabpanel":
		return true
	case "region":
		return w.namedAttr(id, "aria-labelledby") != "" && !w.isDialog(id)
	}
	return strings.HasPrefix(w.attr(id, name.IDAttr), "S:") && w.tree.HasAttr(id, name.Hidden)
}

// awaitsScript reports whether a hidden element is the page itself, which a
// script will show once fonts, a framework or a consent tool have loaded.
func (w *Walker) awaitsScript(id tree.ID) bool {
	switch n := w.tree.Node(id); n.HTMLName() {
	case name.HTML, name.Body:
		return true
	case name.Div, name.Main, name.Article, name.Section, name.Form, name.Center, name.Table:
	default:
		if n.HTMLName() < name.Known {
			return false
		}
	}
	if w.tree.Node(tree.Root).Kind() != tree.Document || w.tree.HasAttr(id, name.Popover) {
		return false
	}
	own := textCount{root: id, next: id}
	own.countPast(w.tree, tree.MaxText)
	all := &w.page.text
	if all.root == 0 {
		body := w.tree.Section(name.Body, name.Frameset)
		*all = textCount{root: body, next: body}
	}
	// For most hidden elements, a little of the page tells that it has more text elsewhere.
	all.countPast(w.tree, 2*own.bytes)
	rest := all.bytes - own.bytes
	if own.bytes <= rest || strings.HasSuffix(w.attr(id, name.Role), "dialog") {
		return false
	}
	// Long terms, menus and data for scripts can outweigh a short page too. So the
	// more the page shows, the more the element has to look like one.
	const phrase, sentence, paragraphs = 40, 100, 1000
	text := ascii.SkipSpace(w.tree.Data(w.tree.Node(id).First()))
	switch {
	case strings.HasPrefix(text, "{"), strings.HasPrefix(text, "["):
		return false
	case rest == 0, own.titles > 0 && (rest < paragraphs || own.bytes > 2*rest):
		return true
	case rest >= paragraphs, w.isDialog(id):
		return false
	}
	return own.bytes >= max(4*rest, phrase) || rest < sentence && own.paragraphs > 1
}

func (w *Walker) isDialog(id tree.ID) bool {
	names := ascii.Lower(w.attr(id, name.Role) + w.attr(id, name.IDAttr) + w.attr(id, name.Class))
	for _, word := range [...]string{"dialog", "modal", "popup", "cookie", "consent", "menu"} {
		if strings.Contains(names, word) {
			return true
		}
	}
	return false
}

// textCount measures the prose in a subtree, whatever its style. It can stop
// early and go on later.
type textCount struct {
	root, next                tree.ID
	bytes, paragraphs, titles int
}

// countPast goes on until it has counted more than limit bytes, or all.
func (c *textCount) countPast(t *tree.Tree, limit int) {
	for c.next != 0 && c.bytes <= limit {
		id := c.next
		switch n := t.Node(id); n.Name() {
		case name.Noscript:
			if isBrief(t, id) { // a plea for scripts, and not the page for those without them
				c.next = t.After(id, c.root)
				continue
			}
		case name.Script, name.Style, name.A, name.Select, name.Textarea, name.SVG, name.Iframe:
			c.next = t.After(id, c.root)
			continue
		case name.H1, name.Main, name.Article:
			c.titles++
		case name.P, name.H2, name.H3:
			c.paragraphs++
		default:
			if n.Kind() == tree.Text {
				text := t.Text(n.Span())
				c.bytes += len(text) - style.BlankPrefix(text)
			}
		}
		c.next = t.Following(id, c.root)
	}
}

func isBrief(t *tree.Tree, root tree.ID) bool {
	const mostNodes = 20
	id := root
	for i := 0; i < mostNodes && id != 0; i++ {
		id = t.Following(id, root)
	}
	return id == 0
}

// hides reports whether a part of a table is left out, and so takes no place in its grid.
func (w *Walker) hides(id tree.ID) bool {
	box := w.styles.Child(style.Box{}, id)
	return box.Display == style.None || box.Invisible() && w.tree.Node(id).Is(name.Tr) || w.Omit != nil && w.Omit(id)
}

// IsBlanked reports whether a cell of the walk's tree takes its place but shows nothing.
func (w *Walker) IsBlanked(cell tree.ID) bool { return w.styles.Child(style.Box{}, cell).Invisible() }
