package parser

import (
	"cmp"
	"errors"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// ReadyState is how far a document has loaded.
type ReadyState uint8

// The ready states.
const (
	Loading ReadyState = iota
	Interactive
	Complete
)

// Window is what a script sees of a parse. It outlives the Parser, which goes
// back to a pool.
type Window struct {
	owner  *tree.Owner
	config Config
	writer *Parser // nil unless the innermost hook that runs for this window is a script's

	state     ReadyState
	announced bool

	parent  *Window
	element tree.Ref // the iframe
	level   int      // of frames around it
	frames  map[tree.ID]*frame
	spent   *spending
}

// spending is what a page and all its frames have used of the limits.
type spending struct {
	scripts    int // that are running
	written    int
	frameNodes int
}

type frame struct {
	srcdoc string
	window *Window
	err    error
}

// Window returns the window of the document that is being built.
func (p *Parser) Window() *Window {
	owner := p.Document()
	if p.window == nil {
		p.window = &Window{owner: owner, config: p.Config, spent: new(spending)}
		if p.window.config.Err = nil; p.done {
			p.window.state = Complete
		}
	}
	return p.window
}

func (w *Window) Document() *tree.Owner { return w.owner }

func (w *Window) ReadyState() ReadyState { return w.state }

func (w *Window) Parent() *Window { return w.parent }

func (w *Window) FrameElement() tree.Ref { return w.element }

var (
	ErrNoScript = errors.New("markup can be written only from a script hook")
	ErrNoSrcdoc = errors.New("the node is not an iframe with srcdoc in this window's document")
)

// Write is document.write.
func (w *Window) Write(markup string) error {
	if w.writer == nil {
		return ErrNoScript
	}
	return w.writer.insert(markup)
}

func (w *Window) charge(size int) error {
	if limit := cmp.Or(w.config.MaxWritten, DefaultMaxWritten); size > limit-w.spent.written {
		return &treebuilder.LimitError{Limit: treebuilder.WrittenLimit, Max: limit}
	}
	w.spent.written += size
	return nil
}

// checkNesting tells whether there is room for one more script or frame inside so many.
func (c *Config) checkNesting(outer int) error {
	if limit := cmp.Or(c.MaxScriptDepth, DefaultMaxScriptDepth); outer >= limit {
		return &treebuilder.LimitError{Limit: treebuilder.ScriptDepthLimit, Max: limit}
	}
	return nil
}

// ContentWindow parses an iframe's srcdoc, once for each value that it has.
//
// https://html.spec.whatwg.org/#process-the-iframe-attributes
func (w *Window) ContentWindow(iframe tree.Ref) (*Window, error) {
	t, id := iframe.Open()
	srcdoc, ok := t.Attr(id, name.Srcdoc)
	if !ok || iframe.Owner() != w.owner || !t.Node(id).Is(name.Iframe) {
		return nil, ErrNoSrcdoc
	}
	f := w.frames[id]
	if f == nil || f.srcdoc != srcdoc {
		if w.frames == nil {
			w.frames = map[tree.ID]*frame{}
		}
		f = &frame{srcdoc: srcdoc}
		w.frames[id] = f
		f.err = w.load(f, iframe)
	}
	if f.err != nil {
		f.window = nil
	}
	return f.window, f.err
}

func (w *Window) load(f *frame, iframe tree.Ref) error {
	if err := cmp.Or(w.config.checkNesting(w.level), w.checkFrameNodes()); err != nil {
		return err
	}
	if err := w.charge(len(f.srcdoc)); err != nil {
		return err
	}
	p := New()
	defer p.Release()
	p.Config, p.isText = w.config, true
	p.Context, p.Srcdoc, p.Encoding = nil, true, charset.UTF8
	if isSandboxed(iframe) {
		p.OnScript, p.Scripting = nil, false
	}
	// The frame's own scripts may ask for it while it loads.
	inner := p.Window()
	inner.parent, inner.element, inner.level, inner.spent = w, iframe, w.level+1, w.spent
	f.window = inner
	_, err := p.Text(f.srcdoc)
	w.spent.frameNodes += inner.owner.Tree().NodeCount()
	return cmp.Or(err, w.checkFrameNodes())
}

// checkFrameNodes holds all frames together to the limit of one page. Otherwise
// each of thousands could multiply its elements a million times.
func (w *Window) checkFrameNodes() error {
	if limit := cmp.Or(w.config.Limits.Nodes, w.spent.written+treebuilder.SpareNodes); w.spent.frameNodes > limit {
		return &treebuilder.LimitError{Limit: treebuilder.NodeLimit, Max: limit}
	}
	return nil
}

// isSandboxed reports whether an iframe forbids scripts.
func isSandboxed(iframe tree.Ref) bool {
	t, id := iframe.Open()
	allowed, sandboxed := t.Attr(id, t.Names.Find("sandbox"))
	return sandboxed && !ascii.HasFieldFold(allowed, "allow-scripts")
}
