// Package pretty writes indented HTML that renders as the original does.
//
// It adds white space only at the start or the end of a line of the rendered
// page, where it collapses to nothing, and never takes any away: a run that
// holds a newline is only indented anew.
package pretty

import (
	"cmp"
	"io"
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/serialize"
)

// MaxDepth is the level past which lines are indented no further, which keeps
// the output linear.
const MaxDepth = 32

// newLine has two spaces for each level.
const newLine = "\n                                                                "

type printer struct {
	*serialize.Printer
	tree    *tree.Tree
	styles  style.Walker
	open    []level
	margin  int    // levels of open that do not indent
	pending string // white space that was read and not yet written
	started bool
	sealed  bool // white space from here on would read back as text of the body
}

// level is a node whose children are being written.
type level struct {
	id        tree.ID
	box       style.Box
	spread    bool // its children go on lines of their own where they can
	lineStart bool // nothing is rendered in the line so far
}

// Write writes a node. A document is written to be saved, and ends in a newline.
func Write(w io.Writer, t *tree.Tree, root tree.ID, sheets style.Sheets) error {
	options, kind := serialize.Faithful, t.Node(root).Kind()
	if kind == tree.Document {
		options = serialize.Document
	}
	p := printer{Printer: serialize.NewPrinter(w, t, options), tree: t}
	p.styles.Options = style.Options{Sheets: sheets, Plain: true}
	p.styles.Start(t, root)
	if box := p.styles.Box; p.isVerbatim(root, box) {
		p.Node(root)
	} else {
		if kind >= tree.Document {
			p.margin = 1
		}
		p.subtree(root, box)
	}
	if kind == tree.Document && !p.sealed && !p.Ended() {
		p.Raw("\n")
	}
	_, err := p.Close()
	return cmp.Or(err, p.styles.Err())
}

func (p *printer) subtree(root tree.ID, box style.Box) {
	nodes := p.tree.Nodes()
	for id := p.enter(root, box); len(p.open) > 0; {
		switch {
		case id == 0:
			id = p.leave()
		case nodes.At(id).Kind() == tree.Text:
			p.text(id)
			id = nodes.At(id).Next()
		default:
			id = p.child(id)
		}
	}
}

// child writes a node or its start tag, and returns the node to go on with.
func (p *printer) child(id tree.ID) tree.ID {
	parent, n := &p.open[len(p.open)-1], p.tree.Node(id)
	box, rendered := p.styles.Shown(parent.box, id)
	block := isBlock(parent.box, box)
	endsLine := block && rendered && !box.OutOfFlow()
	p.gap(len(p.open), parent.spread && (parent.lineStart || endsLine))

	switch {
	case n.Kind() != tree.Element, p.tree.Node(parent.id).Is(name.Head):
	case endsLine, rendered && box.Display == style.LineBreak:
		parent.lineStart = true
	case !block:
		parent.lineStart = false
	}
	// The inner text of a hidden body is its source text.
	hiddenPage := !rendered && (n.Is(name.Body) || n.Is(name.HTML))
	if !hiddenPage && !p.isVerbatim(id, box) {
		return p.enter(id, box)
	}
	p.Node(id)
	p.started = true
	p.sealed = p.sealed || n.Is(name.Body) || n.Is(name.HTML)
	return n.Next()
}

// isBlock reports whether a box ends lines. A stray part of a table does not if
// its parent is inline, for there it makes an inline table.
func isBlock(parent, box style.Box) bool {
	return box.Display.IsBlock() && (box.Display <= style.Table || parent.Display > style.Inline)
}

// isVerbatim reports whether white space in a node may count.
func (p *printer) isVerbatim(id tree.ID, box style.Box) bool {
	n := p.tree.Node(id)
	switch {
	case box.Space != style.Collapse:
		return true
	case n.Kind() >= tree.Document:
		return false
	case n.NS() != tree.HTML, box.Opaque(), p.tree.Contents(id) != 0, n.IsVoid(), p.tree.IsRawText(id):
		return true
	}
	switch n.Name() {
	case name.Title, name.Option, name.Textarea, name.Pre, name.Listing, name.Code:
		return true
	}
	return false
}

func (p *printer) enter(id tree.ID, box style.Box) (first tree.ID) {
	n := p.tree.Node(id)
	if n.Kind() == tree.Element {
		p.Open(id)
		p.started = true
	}
	entered := level{id: id, box: box, lineStart: box.Display > style.Inline && !box.Before().IsSolid()}
	for child := n.First(); child != 0 && !entered.spread; child = p.tree.Node(child).Next() {
		if p.tree.Node(child).Kind() == tree.Element {
			inner, _ := p.styles.Shown(box, child)
			entered.spread = isBlock(box, inner)
		}
	}
	p.open = append(tree.Grow(p.open, 1), entered)
	return n.First()
}

func (p *printer) leave() (next tree.ID) {
	left := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	n := p.tree.Node(left.id)
	if n.Kind() == tree.Element {
		p.gap(len(p.open), left.spread && (left.lineStart || left.box.Display > style.Inline && !left.box.After().IsSolid()))
		p.End(left.id)
	} else {
		p.gap(0, false)
	}
	return n.Next()
}

func (p *printer) text(id tree.ID) {
	parent := &p.open[len(p.open)-1]
	for s := p.tree.Data(id); s != ""; {
		n := style.BlankPrefix(s)
		if n > 0 && !strings.Contains(p.pending, "\n") {
			p.pending = s[:n]
		}
		if s = s[n:]; s == "" {
			return
		}
		p.gap(len(p.open), parent.spread && parent.lineStart)
		line, _, _ := strings.Cut(s, "\n")
		line = strings.TrimRight(line, " \t\r")
		p.Text(line, parent.id)
		s, p.started, parent.lineStart = s[len(line):], true, false
	}
}

// gap writes what goes before the next tag or text.
func (p *printer) gap(depth int, breaks bool) {
	switch {
	case p.sealed || p.Ended():
	case p.started && breaks || strings.Contains(p.pending, "\n"):
		p.Raw(newLine[:1+2*min(max(depth-p.margin, 0), MaxDepth)])
	case p.pending != "":
		p.Raw(" ")
	}
	p.pending = ""
}
