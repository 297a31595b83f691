package sanitize

import (
	"bytes"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// mender does what the gate cannot, in one walk from the top of a finished tree.
// It dissolves blocks, and for a string it makes the tree one that has markup:
// see stable.go. It moves a node at most a few times, as it unwraps a parent
// before it looks at the children.
type mender struct {
	gate
	menderState
	open    []level // the places of the ancestors of the node at hand
	pending []level // template contents and shadow roots that wait for their turn
	out     bytes.Buffer
}

type menderState struct {
	judges bool // the tree has not been through the gate
	here   level

	last      tree.ID // the latest text or element on the line at hand
	lineEnded bool    // by a block that has dissolved since

	sawUnusual, dropsUnusual bool
}

// level is a place in the walk: among the children of parent.
type level struct {
	parent  tree.ID
	nesting treebuilder.Nesting
	within  enclosure
	depth   uint16 // of parent, for a string
}

// mend walks all that is inside root.
func (m *mender) mend(root tree.ID) {
	m.pending = append(m.pending[:0], level{parent: root, nesting: treebuilder.InDiv})
	if contents := m.t.Contents(root); contents != 0 {
		m.pending = append(m.pending, level{parent: contents})
	}
	for len(m.pending) > 0 {
		last := len(m.pending) - 1
		m.here, m.pending = m.pending[last], m.pending[:last]
		m.last, m.lineEnded = 0, false
		m.walk()
	}
}

func (m *mender) walk() {
	t := m.t
	for id := t.Node(m.here.parent).First(); ; {
		if m.forString && !m.lineEnded {
			id = m.passOrdinary(id)
		}
		switch n := t.Node(id); n.Kind() {
		case tree.None:
			if len(m.open) == 0 {
				return
			}
			id = m.leave()
		case tree.Element:
			id = m.element(id, n)
		case tree.Text:
			id = m.text(id)
		case tree.Doctype:
			id = n.Next()
		default:
			id = m.comment(id)
		}
	}
}

// element, like the methods that it calls, returns the node to go on with.
func (m *mender) element(id tree.ID, n *tree.Node) tree.ID {
	t := m.t
	a := m.treatmentOf(t, n).action
	if m.judges {
		a = m.judge(id)
	}
	switch {
	case a == drop, a != keep && t.Node(m.here.parent).Kind() == tree.Document: // which can hold no text
		return m.drop(id)
	case a != keep:
		return m.unwrap(id, a == dissolve)
	case m.forString:
		if next, changed := m.stabilize(id, n); changed {
			return next
		}
	}
	if n.Is(name.Iframe) && !m.rules.unsafe {
		t.RemoveChildren(id) // text that no browser shows, and that looks like markup
	}
	if m.lineEnded && !startsLine(n.HTMLName()) && m.needsLineBreak("") {
		return m.breakLine(id)
	}
	return m.enter(id, n)
}

func (m *mender) enter(id tree.ID, n *tree.Node) tree.ID {
	inside := level{parent: id, within: m.here.within}
	if m.forString {
		inside = m.levelInside(id, n)
	}
	if contents := m.t.Contents(id); contents != 0 {
		m.pending = append(m.pending, m.levelOfContents(inside, contents))
	}
	m.open, m.here = append(m.open, m.here), inside
	m.last, m.lineEnded = 0, false
	return n.First()
}

func (m *mender) leave() tree.ID {
	id, last := m.here.parent, len(m.open)-1
	m.here, m.open, m.last = m.open[last], m.open[:last], id
	return m.t.Node(id).Next()
}

func (m *mender) text(id tree.ID) tree.ID {
	t := m.t
	data := t.Data(id)
	blank := ascii.SpacePrefix(data) == len(data)
	if !blank && m.here.nesting.HoldsOnlyParts() {
		m.noteNode(id, RemovedNode, unstable)
		return m.drop(id)
	}
	if m.lineEnded {
		// After white space on the same line, what comes next decides.
		if wanted := m.needsLineBreak(data); wanted && !blank {
			return m.breakLine(id)
		} else if !wanted {
			m.lineEnded = false
		}
	}
	m.last = id
	if previous := t.Prev(id); !m.forString && t.Node(previous).Kind() == tree.Text && !t.IsRawText(m.here.parent) {
		t.AppendData(previous, t.Node(id).Span())
		return m.drop(id)
	}
	return t.Node(id).Next()
}

func (m *mender) comment(id tree.ID) tree.ID {
	if m.judges && m.judge(id) == drop {
		return m.drop(id)
	}
	if m.forString && !m.keepsUnusual(m.t.Data(id)) {
		m.noteNode(id, RemovedNode, unstable)
		return m.drop(id)
	}
	return m.t.Node(id).Next()
}

func (m *mender) drop(id tree.ID) tree.ID {
	next := m.t.Node(id).Next()
	m.t.Remove(id)
	return next
}

// unwrap puts an element's children in its place. A block stays behind them, empty,
// until the walk meets it again and so learns where it ended.
func (m *mender) unwrap(id tree.ID, isBlock bool) tree.ID {
	t := m.t
	first := t.Node(id).First()
	t.MoveChildren(id, m.here.parent, id)
	if isBlock && t.Node(id).Is(name.Br) && !startsWithLineBreak(t.Data(t.Node(id).Next())) {
		first = m.breakLine(id)
		isBlock = false
	}
	m.lineEnded = m.lineEnded || isBlock
	if first == 0 {
		return m.drop(id)
	}
	if !isBlock {
		t.Remove(id)
	}
	return first
}

// needsLineBreak reports whether nothing yet parts the line at hand from the next text.
func (m *mender) needsLineBreak(next string) bool {
	if m.last == 0 || startsLine(m.t.Node(m.last).HTMLName()) || startsWithLineBreak(next) {
		return false
	}
	before := m.t.Data(m.last)
	for i := len(before) - 1; i >= 0 && ascii.IsSpace(before[i]); i-- {
		if before[i] == '\n' {
			return false
		}
	}
	return true
}

func startsWithLineBreak(text string) bool {
	return strings.Contains(text[:ascii.SpacePrefix(text)], "\n")
}

// breakLine puts a newline before a node.
func (m *mender) breakLine(before tree.ID) tree.ID {
	t := m.t
	newline := t.Add(tree.Text, tree.NoNamespace, 0, t.Store.Add("\n"))
	t.Insert(m.here.parent, newline, before)
	m.lineEnded = false
	return newline
}
