package sanitize

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Not every tree has markup. Without its button, <p><button><div> is a div in a p,
// which no parser builds. This file changes such a tree, from the top down, until
// each node would be read back where it stands.
//
// For ordinary HTML elements and text that is all there is to it. The rest is
// unusual: SVG, MathML, raw text, templates, comments. Parsers have differed on
// those, and there a mistake turns text into tags. They are mended too, but
// output that holds any is also parsed again: see Policy.write.

// enclosure is a set of ancestors under which some parser reads tags in another way.
type enclosure uint8

const (
	inNoscript enclosure = 1 << iota // all text, if scripting is on
	inForeign                        // no raw text, if the parser loses track of an integration point
	inSelect                         // no raw text and no SVG, before 2025
)

// maxDepth leaves room for the page around the output. From 512 open elements on,
// WebKit closes one for each that it opens, and the end tags that are then left
// over close the page's own.
const maxDepth = 400

// isTooDeep reports whether an element, or for a table its cells, would be past maxDepth.
func (l level) isTooDeep(n *tree.Node) bool {
	const toCell = 3
	return l.depth >= maxDepth && !n.IsVoid() || l.depth+toCell >= maxDepth && n.Is(name.Table)
}

// isUnusual is by an HTML element's name.
var isUnusual = func() (unusual [name.Known + 1]bool) {
	for local := range name.ID(name.Known) {
		unusual[local] = rawtext.KindOf(local, true) != rawtext.Markup || local == name.Template || local == name.Selectedcontent
	}
	return unusual
}()

// isRoutine reports whether all that can be wrong with a kept HTML element of this name is its place.
func isRoutine(local name.ID) bool {
	return !isUnusual[local] && local != name.Table && local != name.Select
}

// passOrdinary walks on while there is nothing to mend, as with nearly all nodes.
// It is the same walk as the mender's, in one loop for the sake of speed.
func (m *mender) passOrdinary(id tree.ID) tree.ID {
	nodes, here, open, last := m.t.Nodes(), m.here, m.open, m.last
	for {
		n := nodes.At(id)
		local := min(n.HTMLName(), name.Known)
		if n.Kind() == tree.Text && !here.nesting.HoldsOnlyParts() {
			last, id = id, n.Next()
		} else if m.routine[local] && here.depth < maxDepth && here.nesting.AdmitsHTML(local) && !here.nesting.ClosesOuterItem(local) {
			open = append(open, here)
			here.parent, here.nesting, here.depth = id, here.nesting.InsideHTML(local), here.depth+1
			last, id = 0, n.First()
		} else if id == 0 && len(open) > 0 {
			last, id = here.parent, nodes.At(here.parent).Next()
			here, open = open[len(open)-1], open[:len(open)-1]
		} else {
			m.here, m.open, m.last = here, open, last
			return id
		}
	}
}

// stabilize reports whether it changed the tree, so that the walk must go on elsewhere.
func (m *mender) stabilize(id tree.ID, n *tree.Node) (next tree.ID, changed bool) {
	local, nesting := n.Name(), m.here.nesting
	isHTML := n.NS() == tree.HTML
	switch {
	case m.here.isTooDeep(n):
		return m.misfit(id), true
	case isHTML && !nesting.AdmitsHTML(local):
		if nesting.ClosesParagraph(local) && m.widenParagraph() {
			return id, true
		}
		return m.misfit(id), true
	case !isHTML && !nesting.AdmitsForeign(m.t, n), local >= name.Known && strings.ContainsAny(m.t.Name(id), oddInNames):
		return m.misfit(id), true
	case (!isHTML || isUnusual[min(local, name.Known)]) && !m.keepsUnusualElement(id, n):
		m.noteNode(id, RemovedNode, unstable)
		return m.drop(id), true
	case isHTML && local == name.Table:
		return m.clearTable(id)
	case isHTML && m.rules.ownLists && nesting.ClosesOuterItem(local):
		return m.wrapItems(id), true
	}
	return 0, false
}

// misfit takes out an element that cannot stand where it does.
func (m *mender) misfit(id tree.ID) tree.ID {
	n := m.t.Node(id)
	if kind := rawtext.KindOf(n.Name(), false); kind == rawtext.Raw || kind == rawtext.Script || n.Is(name.Frameset) {
		m.noteNode(id, RemovedNode, unstable)
		return m.drop(id)
	}
	isBlock := startsLine(n.HTMLName())
	if !isBlock || n.First() == 0 { // else the walk meets it again
		m.noteNode(id, UnwrappedElement, unstable)
	}
	return m.unwrap(id, isBlock)
}

// keepsUnusual reports whether a node that is written with this text unescaped may stay.
func (m *mender) keepsUnusual(verbatim string) bool {
	m.sawUnusual = true
	return !m.dropsUnusual && (m.here.within == 0 || !strings.Contains(verbatim, "<"))
}

func (m *mender) keepsUnusualElement(id tree.ID, n *tree.Node) bool {
	local, verbatim := n.Name(), ""
	switch {
	case local == name.Noscript && m.here.within&inNoscript != 0:
		return false
	case n.NS() != tree.HTML:
		// A parser that missed the svg or math around it would take it for HTML.
		if runsScripts(local) && !m.rules.unsafe {
			return false
		}
	case local == name.Iframe && !m.rules.unsafe:
		return true // it is emptied
	case local == name.Selectedcontent:
		m.t.RemoveChildren(id) // the reader's parser fills it
	case m.t.IsRawText(id):
		verbatim = m.t.TextContent(id)
		if local == name.Script && rawtext.ScanScript(verbatim) == rawtext.ScriptDoubleEscaped {
			return false
		}
	}
	return m.keepsUnusual(verbatim)
}

func (m *mender) levelInside(id tree.ID, n *tree.Node) level {
	if n.NS() != tree.HTML {
		return level{id, m.here.nesting.InsideForeign(m.t, n), m.here.within | inForeign, m.here.depth + 1}
	}
	inside := level{id, m.here.nesting.InsideHTML(n.Name()), m.here.within, m.here.depth + 1}
	switch n.Name() {
	case name.Noscript:
		inside.within |= inNoscript
	case name.Select:
		inside.within |= inSelect
	}
	return inside
}

// levelOfContents lets a template that starts with a row hold rows, and nothing else.
func (m *mender) levelOfContents(inside level, contents tree.ID) level {
	t := m.t
	inside.parent = contents
	for id := t.Node(contents).First(); id != 0 && m.forString; id = t.Node(id).Next() {
		n := t.Node(id)
		if nesting, decides := inside.nesting.StartingWith(n.HTMLName()); decides && n.Kind() == tree.Element {
			if m.treatmentOf(t, n).action == keep {
				inside.nesting = nesting
			}
			break
		}
	}
	return inside
}

// keepsHTML reports whether the policy lets the mender make an element of this name.
func (m *mender) keepsHTML(local name.ID) bool { return m.known[tree.HTML][local].action == keep }

// widenParagraph turns the p around the node at hand into a div, if the policy has those.
func (m *mender) widenParagraph() bool {
	if !m.keepsHTML(name.Div) {
		return false
	}
	t := m.t
	at := &m.here
	for i := len(m.open) - 1; ; i-- {
		at.nesting = at.nesting.WithoutParagraph()
		if t.Node(at.parent).Is(name.P) {
			break
		}
		at = &m.open[i]
	}
	t.Rename(at.parent, name.Div)
	// Its attributes must suit a div. The caller's filters have seen them already.
	unfiltered := m.unfiltered
	m.unfiltered = true
	m.judge(at.parent)
	m.unfiltered = unfiltered
	return true
}

// clearTable moves all that is no part of a table before it, as a parser would.
func (m *mender) clearTable(table tree.ID) (next tree.ID, changed bool) {
	t := m.t
	var clearPart func(level)
	clearPart = func(part level) { // a table, a group and a row deep
		var after tree.ID
		for id := t.Node(part.parent).First(); id != 0; id = after {
			n := t.Node(id)
			after = n.Next()
			switch local := n.HTMLName(); {
			case local != 0 && part.nesting.AdmitsHTML(local) && m.treatmentOf(t, n).action == keep:
				if inside := part.nesting.InsideHTML(local); inside.HoldsOnlyParts() {
					clearPart(level{parent: id, nesting: inside})
				}
			case n.Kind() == tree.Element, n.Kind() == tree.Text && !isBlank(t, id):
				t.Remove(id)
				t.Insert(m.here.parent, id, table)
				if !changed {
					next, changed = id, true
				}
			}
		}
	}
	clearPart(level{parent: table, nesting: m.here.nesting.InsideHTML(name.Table)})
	return next, changed
}

func isBlank(t *tree.Tree, id tree.ID) bool {
	return t.Node(id).Kind() == tree.Text && ascii.SkipSpace(t.Data(id)) == ""
}

// wrapItems puts a list around an item that has none, and around the items after it.
func (m *mender) wrapItems(first tree.ID) tree.ID {
	t := m.t
	listOf := func(item tree.ID) name.ID {
		switch t.Node(item).HTMLName() {
		case name.Li:
			return name.Ul
		case name.Dd, name.Dt:
			return name.Dl
		}
		return 0
	}
	local := listOf(first)
	if !m.keepsHTML(local) {
		return m.misfit(first)
	}
	list := t.AddElement(tree.HTML, local, tree.Span{})
	m.judge(list) // for the attributes that the policy sets
	t.Insert(m.here.parent, list, first)
	for id := first; listOf(id) == local || isBlank(t, id) && listOf(t.Node(id).Next()) == local; id = t.Node(list).Next() {
		t.Remove(id)
		t.Insert(list, id, 0)
	}
	return list
}

// mendPage is mend for a document. It gives the head a declaration of the encoding.
func (m *mender) mendPage() {
	t := m.t
	m.sawUnusual = true // the rules before the body are not in Nesting
	if frameset := t.Section(name.Frameset, name.Frameset); frameset != 0 {
		m.misfit(frameset)
		t.Insert(t.Child(tree.Root, tree.Element), t.AddElement(tree.HTML, name.Body, tree.Span{}), 0)
	}
	head := t.Section(name.Head, name.Head)
	m.mend(head)
	m.mend(t.Section(name.Body, name.Body))
	meta := t.AddElement(tree.HTML, name.Meta, tree.Span{})
	t.AppendAttr(meta, tree.Attr{Name: name.Charset, Value: t.Store.Add("utf-8")})
	t.Insert(head, meta, t.Node(head).First())
}
