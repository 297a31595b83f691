package namu

import (
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
)

// OnScript calls hook at the end tag of each script, HTML or SVG, and turns on
// [Scripting]. The parser waits meanwhile, so the script is the last thing in
// the tree. The hook may read and change the tree, and call [Window.Write]. An
// error from it ends the parse; see [ErrStop].
//
// What to make of type, src, defer and async is up to the hook. As in a browser,
// it is not called for scripts in templates and fragments, nor for one that the
// input ends in.
func OnScript(hook func(script Node, w *Window) error) Option {
	return func(c *config) {
		c.needs("OnScript", hook != nil)
		c.OnScript = func(script tree.Ref, w *parser.Window) error { return hook(Node{script}, windowOf(w)) }
	}
}

// OnReadyState calls hook when a document enters each [ReadyState]. A second
// [Loading] with another Window means that a frame is loading, or that the
// parser has started over. An error from the hook ends the parse.
func OnReadyState(hook func(w *Window) error) Option {
	return func(c *config) {
		c.needs("OnReadyState", hook != nil)
		c.OnReadyState = func(w *parser.Window) error { return hook(windowOf(w)) }
	}
}

// MaxScriptDepth sets how deep scripts that write scripts may nest, and how
// deep frames may. The default is 20.
func MaxScriptDepth(n int) Option {
	return func(c *config) { c.MaxScriptDepth = c.positive("MaxScriptDepth", n) }
}

// MaxWritten sets the most bytes that [Window.Write] and [Window.ContentWindow]
// may parse, for a page and all its frames together. The default is 64 MiB.
func MaxWritten(n int) Option { return func(c *config) { c.MaxWritten = c.positive("MaxWritten", n) } }

// ReadyState tells how far a document has loaded. One whose parse failed or was
// stopped stays in the state that it had reached.
type ReadyState uint8

// The ready states, in the order in which a document enters them.
const (
	Loading     ReadyState = iota // from before the first token on
	Interactive                   // the tree is whole; deferred scripts are due
	Complete                      // [OnClose] has seen every element
)

// String returns "loading", "interactive" or "complete".
func (s ReadyState) String() string {
	switch s {
	case Interactive:
		return "interactive"
	case Complete:
		return "complete"
	}
	return "loading"
}

// Window owns a document, and is what its scripts act on. Hooks and
// [Parser.Window] give one. It is for one goroutine, and may be kept after the parse.
type Window struct{ _ parser.Window }

func windowOf(w *parser.Window) *Window { return unsafeview.Cast[Window](w) }

func (w *Window) inner() *parser.Window { return unsafeview.Cast[parser.Window](w) }

// Document returns the window's document, as far as it is built.
func (w *Window) Document() *Document { return documentOf(w.inner().Document()) }

// ReadyState returns how far the document has loaded.
func (w *Window) ReadyState() ReadyState { return ReadyState(w.inner().ReadyState()) }

// ErrNoScript is the error of [Window.Write] anywhere but in an [OnScript] hook
// for that window. It does not end the parse.
var ErrNoScript = parser.ErrNoScript

// Write is document.write: it parses markup right after the running script and
// what that has written so far. When it returns, the new nodes are in the tree
// and their scripts have run. The markup may stop anywhere, also inside a tag;
// the next write or the rest of the page continues it.
//
// An error other than [ErrNoScript] means that this document gets no further,
// whatever the hook returns: a limit was passed, a nested hook failed, or a
// written meta element makes the parser start over.
func (w *Window) Write(markup string) error { return public(w.inner().Write(markup)) }

// ErrNoSrcdoc is the error of [Window.ContentWindow] for any node but an iframe
// of that window's document with a srcdoc attribute.
var ErrNoSrcdoc = parser.ErrNoSrcdoc

// ContentWindow parses an iframe's srcdoc and returns its window, the same one
// until the attribute changes. The frame has this window's options and hooks,
// but no scripts if its sandbox attribute forbids them. Its positions count from
// the start of the attribute's decoded value.
//
// Frames count against [MaxScriptDepth] and [MaxWritten], and all of them
// together against [MaxNodes]. An error leaves the outer parse as it is.
func (w *Window) ContentWindow(iframe Node) (*Window, error) {
	inner, err := w.inner().ContentWindow(iframe.ref)
	return windowOf(inner), public(err)
}

// Parent returns the window that holds this one's frame, or nil for a page.
func (w *Window) Parent() *Window { return windowOf(w.inner().Parent()) }

// FrameElement returns the iframe that this window is for, or the zero Node.
func (w *Window) FrameElement() Node { return Node{w.inner().FrameElement()} }
