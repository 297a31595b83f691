// Package walk is the one reading of a page that text, Markdown, the terminal
// view, cells, fields and main content share. It alone decides what is visible,
// what is a block, which table is layout, what an image's URL is, what a formula
// says and which URLs are safe to link.
//
// Package style tells what a browser draws. This package adds what a reader gets
// beyond that, such as the answers in closed details, and takes away what only
// decorates, such as the line numbers beside code.
//
//	var w walk.Walker
//	for w.Start(t, root); w.Next(); {
//		switch w.Event {
//		case walk.Enter: // w.Role tells what w.ID is; w.Skip() passes over its content
//		case walk.Text:  // w.Data, whose white space is to be treated as w.Box.Space says
//		case walk.Leave: // the same ID, Role and Block as at its Enter
//		}
//	}
package walk

import (
	"cmp"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/formula"
	"github.com/namu-html/namu/internal/read/grid"
)

// Options tell how to read. Set them before Start.
type Options struct {
	// Address is the page's URL, or "".
	Address string
	// Sheets tells which style sheets apply.
	Sheets style.Sheets
	// Omit, if set, tells which nodes to leave out, with all that is in them.
	Omit func(tree.ID) bool
}

// Event is the kind of a step.
type Event uint8

// The events.
const (
	Enter Event = iota
	Text
	Leave
)

// Origin tells where the text of a step comes from.
type Origin uint8

// The origins.
const (
	TextNode     Origin = iota
	Added               // a quotation mark, a bracket around ruby, a space or line break that the layout implies
	ScriptSign          // the ^ or _ before a superscript or subscript, or a bracket around it
	ImageLabel          // the alt text of an image that is all that a cell holds
	ControlLabel        // likewise, the value of a control
	MediaLabel          // likewise, the title of a video, a sound or a frame
)

// Step is one event of a walk.
type Step struct {
	Data   string // of a Text event
	ID     tree.ID
	Box    style.Box
	Event  Event
	Role   Role
	Block  bool // whether the element stands outside lines
	Face   Face
	Origin Origin // of a Text event
}

// Walker reads a subtree. Its zero value is ready. It notices when a tree has
// changed, and what it has learned about one serves every later walk of it.
type Walker struct {
	Options
	Step
	// Terse leaves out the steps that tell a writer of text nothing: white space
	// at the start of a line, and the ends of a div or span that change neither
	// the line nor the face. An Enter may then lack its Leave, or the reverse.
	Terse bool
	// KeepCase gives letters as the author wrote them, whatever text-transform says.
	KeepCase bool
	// Formula is the one whose Enter came last.
	Formula formula.Formula

	tree   *tree.Tree
	styles style.Walker
	page   page
	job    job

	open   []frame
	next   tree.ID // the node to look at, or 0 to leave the innermost element
	queue  []Step  // the steps that are due before that, from queued on
	queued int
	tex    formula.Scanner // over the text node texIn
	texIn  Step

	line
	code     code
	lists    []list
	item     Marker
	bare     tree.ID   // the cell that has had no text so far
	labelled []tree.ID // what could speak for that cell
	previous shownImage
	inLayout bool // of the element that was last entered or left
}

// page is what was found out about one version of a tree.
type page struct {
	version    tree.Version
	text       textCount
	walks      int
	mayHaveTeX bool // in its running text
}

// job is what the walks between two calls of Release share a limit on.
type job struct {
	grids grid.Builder
	urls  resolver
}

// frame is an open element.
type frame struct {
	id  tree.ID
	box style.Box
	inherited
	role   Role
	block  bool
	apart  separation
	closer closer
	quiet  bool // a terse walk may leave out its ends

	// In code:
	endsLine bool
	isLine   bool // even if it is empty
}

// inherited is what an element hands down.
type inherited struct {
	face     Face
	inLayout bool  // the innermost table holds no data
	revealed uint8 // how many hidden wrappers are open
}

// A look at the scripts of this many nodes costs about what one small walk
// spends on looking for TeX in its texts.
const nodesPerWalk = 64

// Start begins a walk whose first event is for root. A root that is hidden is
// read as if it were shown, unless it is a script or a style sheet.
func (w *Walker) Start(t *tree.Tree, root tree.ID) {
	if version := t.Version(); w.page.version != version {
		w.page, w.job = page{version: version, mayHaveTeX: true}, job{}
	}
	w.tree, w.styles.Sheets = t, w.Sheets
	w.page.walks++
	if root != 0 && w.page.walks == 1+t.NodeCount()/nodesPerWalk {
		w.notation()
	}
	w.open, w.queue, w.queued, w.next = w.open[:0], w.queue[:0], 0, 0
	w.tex.Rest, w.line, w.code, w.lists, w.bare, w.previous = "", line{}, code{}, w.lists[:0], 0, shownImage{}

	w.styles.Start(t, root)
	box := w.styles.Box.Revealed()
	// The root's surroundings give it no face, so it has the same style as they.
	w.open = append(w.open, frame{box: box})
	switch n := t.Node(root); {
	case w.Omit != nil && w.Omit(root):
	case n.Kind() == tree.Text:
		if parent := t.Node(n.Parent()).Name(); parent != name.Script && parent != name.Style {
			w.slowText(root, box)
		}
	case n.Name() == name.Script, n.Name() == name.Style:
		if w.enterFormula(root, box) {
			w.queue = append(w.queue, w.Step)
		}
	case n.Kind() == tree.Element, n.Kind() >= tree.Document:
		if n.Kind() == tree.Element && !n.Is(name.Body) && !n.Is(name.HTML) {
			w.bare, w.labelled = root, w.labelled[:0]
		} else {
			w.notation() // one look at the scripts is cheaper than one at each text
		}
		if w.enter(root, box) {
			w.queue = slices.Insert(w.queue, 0, w.Step)
		}
	}
}

// Release lets go of the tree, and starts the limits anew. What was learned
// about the tree stays, so a walk for each of its nodes takes linear time.
func (w *Walker) Release() {
	w.styles.Reset()
	clear(w.queue[:cap(w.queue)])
	w.Options, w.Step, w.Formula, w.tree, w.job = Options{}, Step{}, formula.Formula{}, nil, job{}
	w.tex, w.texIn, w.line, w.previous = formula.Scanner{}, Step{}, line{}, shownImage{}
}

// Err returns the error for a limit that was passed since the last Release.
func (w *Walker) Err() error {
	return cmp.Or(w.job.urls.Err(), w.styles.Err())
}

// Next moves to the next step and reports whether there is one.
func (w *Walker) Next() bool {
	for {
		switch {
		case len(w.queue) > 0 || w.tex.Rest != "":
			if w.dequeue() {
				return true
			}
		case len(w.open) == 1:
			return false
		case w.advance():
			return true
		}
	}
}

// advance reads on in the tree. It reports whether it has made a step current,
// and may also stop after it has queued some, or none.
func (w *Walker) advance() bool {
	nodes, parent := w.tree.Nodes(), w.top()
	for id := w.next; ; {
		if id == 0 {
			if !parent.quiet {
				return w.leave(parent)
			}
			id, w.open = nodes.At(parent.id).Next(), w.open[:len(w.open)-1]
			if parent.block && !w.parted {
				w.next = id
				return w.quietEdge(parent, Leave)
			}
			parent = w.top()
			continue
		}
		n := nodes.At(id)
		switch {
		case w.Omit != nil && w.Omit(id):
		case n.Kind() == tree.Text:
			text := w.tree.Text(n.Span())
			if !w.begun && w.Terse && parent.box.Space == style.Collapse && w.code.root == 0 {
				if text = text[style.BlankPrefix(text):]; text == "" {
					break
				}
			}
			w.next = n.Next()
			return w.text(id, text, parent)
		case n.Kind() == tree.Element:
			box := w.styles.Child(parent.box, id)
			if !w.isWrapper(n, box, parent) {
				w.next = n.Next()
				if box.Display == style.None || box.Invisible() && !parent.box.Invisible() {
					return w.enterHidden(id, box)
				}
				return w.enter(id, box)
			}
			if len(w.open) == cap(w.open) {
				w.open = tree.Grow(w.open, 1)
			}
			w.open = append(w.open, frame{id: id, box: box, inherited: parent.inherited, block: box.Display == style.Block, quiet: true})
			id, parent = n.First(), w.top()
			if parent.block && !w.parted {
				w.next = id
				return w.quietEdge(parent, Enter)
			}
			continue
		}
		id = n.Next()
	}
}

// isWrapper reports whether a terse walk can pass through an element: a div or
// a span that has its usual style and no class of a formula, of code or of an aside.
func (w *Walker) isWrapper(n *tree.Node, box style.Box, parent *frame) bool {
	if !(n.Is(name.Div) && box.Display == style.Block || n.Is(name.Span) && box.Display == style.Inline) ||
		!w.Terse || !box.OnlyInherits(parent.box) || w.bare|w.code.root != 0 {
		return false
	}
	class, _ := w.tree.AttrIn(n.Span(), name.Class)
	return !formula.MayBeClass(class) && !mayConcernCode(class) && !mayBeAside(class)
}

// quietEdge makes either end of a wrapper that is a block the current step.
func (w *Walker) quietEdge(f *frame, event Event) bool {
	w.lastText, w.apart, w.begun, w.parted = "", together, false, true
	w.ID, w.Box = f.id, f.box
	w.Event, w.Role, w.Block, w.Face = event, Plain, true, f.face
	return true
}

// text reads a text node, as advance does.
func (w *Walker) text(id tree.ID, text string, parent *frame) bool {
	box, shown := parent.box.OfText()
	if !shown {
		if box = w.styles.Child(parent.box, id); box.Display == style.None {
			return false
		}
	}
	// In a cell, an icon may be the value.
	if mayBeGlyph(text) && w.bare|w.code.root == 0 && w.isGlyph(id, text) {
		w.apart = spaced
		return false
	}
	w.begun, w.parted = true, false
	if w.apart != together || w.bare|w.code.root != 0 || w.page.mayHaveTeX || !isAsWritten(box) {
		w.slowText(id, box)
		return false
	}
	w.Data, w.lastText, w.ID, w.Box = text, text, id, box
	w.Event, w.Role, w.Block, w.Face, w.Origin = Text, Plain, false, parent.face, TextNode
	return true
}

// dequeue takes a step from the queue, or else refills that.
func (w *Walker) dequeue() bool {
	w.begun, w.parted = true, false
	if len(w.queue) == 0 {
		w.scanTeX()
		return false
	}
	w.Step = w.queue[w.queued]
	w.queued++
	if w.queued == len(w.queue) {
		w.queue, w.queued = w.queue[:0], 0
	}
	return true
}

func isAsWritten(box style.Box) bool { return box.Case == style.AsWritten && !box.Invisible() }

// Skip makes the Leave of the element just entered the next step.
func (w *Walker) Skip() {
	if top := &w.open[len(w.open)-1]; top.id == w.ID {
		w.next, w.queue, w.queued, top.closer = 0, w.queue[:0], 0, noCloser
		if w.bare == w.ID {
			w.bare = 0
		}
	}
}

// push makes f the innermost element, and its Enter the current step.
func (w *Walker) push(f frame, first tree.ID) {
	if len(w.open) == cap(w.open) {
		w.open = tree.Grow(w.open, 1)
	}
	w.open, w.next = append(w.open, f), first
	w.ID, w.Box = f.id, f.box
	w.Event, w.Role, w.Block, w.Face = Enter, f.role, f.block, f.face
	w.edge(&f)
	w.begun, w.parted, w.inLayout = !f.block, false, f.inLayout
}

// leave ends the innermost element. It reports whether its Leave is the current
// step; if not, that is queued.
func (w *Walker) leave(f *frame) bool {
	if f.closer != noCloser || f.id == w.bare || w.code.root != 0 || f.role == List {
		w.finish(f)
	}
	w.edge(f)
	w.begun, w.parted, w.inLayout = !f.block, false, f.inLayout
	w.open, w.next = w.open[:len(w.open)-1], w.tree.Node(f.id).Next()
	w.ID, w.Box = f.id, f.box
	w.Event, w.Role, w.Block, w.Face = Leave, f.role, f.block, f.face
	if len(w.queue) > 0 {
		w.queue = append(w.queue, w.Step)
		return false
	}
	return true
}

// finish does what only few elements need at their end.
func (w *Walker) finish(f *frame) {
	if f.closer != noCloser {
		w.close(f)
	}
	if f.id == w.bare {
		w.speakForCell()
	}
	if w.code.root != 0 {
		w.leaveInCode(f)
	}
	if f.role == List {
		w.lists = w.lists[:len(w.lists)-1]
	}
}

func (w *Walker) top() *frame { return &w.open[len(w.open)-1] }

// Attr returns an attribute of the current element, or "".
func (w *Walker) Attr(key name.ID) string { return w.attr(w.ID, key) }

func (w *Walker) attr(id tree.ID, key name.ID) string {
	value, _ := w.tree.Attr(id, key)
	return value
}

// namedAttr returns an attribute whose name has no constant, or "".
func (w *Walker) namedAttr(id tree.ID, key string) string {
	for _, a := range w.tree.AttrsOf(id) {
		if w.tree.Names.String(a.Name) == key {
			return w.tree.Text(a.Value)
		}
	}
	return ""
}

// beside returns the nearest sibling element in one direction, or 0 if text
// comes first. It looks only a few nodes far.
func (w *Walker) beside(id tree.ID, forward bool) tree.ID {
	const mostBetween = 4
	for range mostBetween {
		if forward {
			id = w.tree.Node(id).Next()
		} else {
			id = w.tree.Prev(id)
		}
		if kind := w.tree.Node(id).Kind(); id == 0 || kind == tree.Element {
			return id
		} else if kind == tree.Text && !style.IsBlank(w.tree.Data(id)) {
			break
		}
	}
	return 0
}
