package content

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// menuHints are those of the elements that may be passed over as menus.
var menuHints = navTag | navName | footerTag | footerName | asideTag | sideName | shareName | trailName

// menuFinder recognizes plain menus by a glance at their nodes. They hold a third
// of a page's elements, and styling and scoring those would only confirm it.
type menuFinder struct {
	// budget is the number of nodes that may still be looked at. It keeps the time
	// linear where would-be menus nest.
	budget int
}

// isMenu reports whether an element that is marked as one has many links and little else.
func (f *menuFinder) isMenu(t *tree.Tree, root tree.ID) bool {
	const leastLinks, longestLabel = 5, 160
	links, texts := 0, 0
	for id := t.Node(root).First(); id != 0; {
		f.budget--
		if f.budget < 0 {
			return false
		}
		switch n := t.Node(id); n.Name() {
		case name.A:
			links++
			if t.Node(n.First()).Kind() == tree.Text && t.Node(n.First()).Next() == 0 {
				texts++
				id = t.After(id, root)
				continue
			}
		case name.H1, name.Main, name.Article, name.Pre, name.Time:
			return false
		case name.SVG, name.Script, name.Style, name.Select:
			id = t.After(id, root)
			continue
		default:
			if n.Kind() != tree.Text {
				break
			}
			text := t.Text(n.Span())
			if size := len(text) - style.BlankPrefix(text); size > longestLabel {
				return false
			} else if size > 0 {
				texts++
			}
		}
		id = t.Following(id, root)
	}
	return links >= leastLinks && 2*texts <= 3*links
}
