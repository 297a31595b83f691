package style

import (
	"github.com/namu-html/namu/internal/dom/tree"
)

// Event is a step of a walk.
type Event uint8

// The events.
const (
	Enter Event = iota
	Text
	Leave
)

// Walker visits the rendered nodes of a subtree, invisible ones included, in
// tree order. The zero Walker is ready for Start.
type Walker struct {
	Event Event
	ID    tree.ID
	Box   Box

	Options // set them before Start

	tree     *tree.Tree
	version  tree.Version // of the tree that open belongs to
	styledBy Options      // likewise
	cascade  *cascade     // nil while only style attributes without var() are met
	open     []frame      // the root's ancestors, then the elements that were entered
	outside  int          // how many of open are the root's ancestors
	next     tree.ID      // the node to look at, or 0 to leave the innermost element
	root     frame        // until the first event
	rendered bool
	lastText tree.ID // the text before the current event in its line, if any
	initial  Case    // of the ::first-letter that is still to come
	path     []tree.ID
	scratch  []frame
	slots    map[slot]bool
}

type frame struct {
	id       tree.ID
	box      Box
	hidden   bool    // it or an ancestor is not rendered
	langFrom tree.ID // the element that gives its language, once known
}

// Start begins a walk whose first event is for root. The root inherits from its
// ancestors, but is walked even if it is not rendered: see Rendered.
//
// Styles of ancestors are kept from the walk before unless the tree has changed,
// so that starting at many nodes in tree order takes linear time.
func (w *Walker) Start(t *tree.Tree, root tree.ID) {
	if version := t.Version(); version != w.version || !w.Options.equal(&w.styledBy) {
		w.version, w.styledBy, w.outside, w.slots = version, w.Options, 0, nil
	}
	w.tree, w.cascade = t, sheetsOf(t, &w.Options)
	w.open = w.open[:w.outside]
	w.path = w.path[:0]
	for id := t.Node(root).Parent(); id != w.top().id; {
		if id > w.top().id {
			w.path, id = append(tree.Grow(w.path, 1), id), t.Node(id).Parent()
		} else {
			w.open = w.open[:len(w.open)-1]
		}
	}
	for i := len(w.path) - 1; i >= 0; i-- {
		w.open = append(tree.Grow(w.open, 1), w.forced(w.path[i]))
	}
	w.outside, w.next, w.lastText, w.initial = len(w.open), 0, 0, AsWritten
	w.root = w.forced(root)
	w.ID, w.Box, w.Event = 0, w.root.box, Enter
	w.rendered = !w.root.hidden
}

// Reset lets go of the tree, so that the Walker can be kept for another walk.
func (w *Walker) Reset() { w.tree, w.cascade, w.slots = nil, nil, nil }

// Err returns ErrLimit if some rules of the sheets were not applied. It must be called before Reset.
func (w *Walker) Err() error {
	if w.cascade == nil {
		return nil
	}
	return w.cascade.failure()
}

// Rendered reports whether the root would be met in a walk of the whole tree.
func (w *Walker) Rendered() bool { return w.rendered }

func (w *Walker) top() frame {
	if len(w.open) == 0 {
		return frame{box: Box{Display: Block}}
	}
	return w.open[len(w.open)-1]
}

// forced styles a child of the innermost open element as if nothing hid it.
func (w *Walker) forced(id tree.ID) frame {
	parent := w.top()
	box, rendered := w.Shown(parent.box, id)
	return frame{id: id, box: box, hidden: parent.hidden || !rendered}
}

// Next moves to the next event and reports whether there is one.
func (w *Walker) Next() bool {
	if len(w.open) == w.outside {
		return w.enterRoot()
	}
	if w.Event == Text {
		w.lastText = w.ID
	} else if w.Box.Display > Inline {
		w.lastText = 0
	}
	if w.initial != AsWritten || w.Box.flags&pseudoMask != 0 {
		w.followFirstLetter()
	}
	nodes, parent := w.tree.Nodes(), &w.open[len(w.open)-1]
	for id := w.next; id != 0; id = nodes.At(id).Next() {
		n := nodes.At(id)
		if n.Kind() == tree.Text && parent.box.children() == allChildren {
			w.Event, w.ID, w.Box, w.next = Text, id, parent.box.inherit(), n.Next()
			return true
		}
		if box := w.Child(parent.box, id); box.Display != None {
			w.visit(id, box)
			return true
		}
	}
	w.Event, w.ID, w.Box, w.next = Leave, parent.id, parent.box, nodes.At(parent.id).Next()
	w.open = w.open[:len(w.open)-1]
	return true
}

func (w *Walker) enterRoot() bool {
	root := w.root
	w.root.id = 0
	if kind := w.tree.Node(root.id).Kind(); kind != tree.Element && kind != tree.Text && kind < tree.Document {
		return false
	}
	w.visit(root.id, root.box)
	return true
}

func (w *Walker) visit(id tree.ID, box Box) {
	n := w.tree.Node(id)
	w.ID, w.Box = id, box
	if n.Kind() == tree.Text {
		w.Event, w.next = Text, n.Next()
		return
	}
	w.Event, w.next = Enter, n.First()
	if len(w.open) == cap(w.open) {
		w.open = tree.Grow(w.open, 1)
	}
	w.open = append(w.open, frame{id: id, box: box}) // in this form it stores no pointer
}

// Skip makes the Leave of the element just entered the next event.
func (w *Walker) Skip() { w.next = 0 }

// Depth returns the number of elements that were entered and not yet left.
func (w *Walker) Depth() int { return len(w.open) - w.outside }
