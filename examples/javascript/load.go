package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/namu-html/namu"
)

// load parses a page and runs its scripts. As in a browser, what a script throws
// goes to the console and the page goes on.
func load(ctx context.Context, page io.Reader, console io.Writer) (*namu.Document, error) {
	var r *realm
	return namu.Parse(page, namu.Until(ctx),
		namu.OnReadyState(func(w *namu.Window) error {
			// A late <meta> can restart the parse, and the new window starts afresh.
			if w.ReadyState() == namu.Loading {
				r = newRealm(ctx, w, console)
			}
			return r.announce(w.ReadyState())
		}),
		namu.OnScript(func(script namu.Node, _ *namu.Window) error { return r.runScript(script) }))
}

// realm is the JavaScript side of one window.
type realm struct {
	ctx     context.Context
	vm      *goja.Runtime
	window  *namu.Window
	console io.Writer

	script    namu.Node // that is running
	listeners map[string][]goja.Callable
	prototype *goja.Object
	objects   map[namu.Node]*goja.Object // so that a node is always the same object
	nodes     map[*goja.Object]namu.Node
}

func newRealm(ctx context.Context, w *namu.Window, console io.Writer) *realm {
	r := &realm{
		ctx: ctx, vm: goja.New(), window: w, console: console,
		listeners: map[string][]goja.Callable{}, objects: map[namu.Node]*goja.Object{}, nodes: map[*goja.Object]namu.Node{},
	}
	r.vm.SetMaxCallStackSize(1000)
	r.vm.SetParserOptions(parser.WithDisableSourceMaps) // or a comment could name a file to read
	r.bindNode()
	r.bindWindow()
	return r
}

func (r *realm) runScript(script namu.Node) error {
	switch strings.ToLower(strings.TrimSpace(script.Attr("type"))) {
	case "", "text/javascript", "application/javascript":
	default:
		return nil
	}
	if script.HasAttr("src") || !r.window.Document().Root().Contains(script) {
		return nil
	}
	outer := r.script
	r.script = script
	defer func() { r.script = outer }()
	return r.run(func() (goja.Value, error) { return r.vm.RunString(script.TextContent()) })
}

// announce fires the events for a ready state.
func (r *realm) announce(state namu.ReadyState) error {
	event := map[namu.ReadyState]string{namu.Interactive: "DOMContentLoaded", namu.Complete: "load"}[state]
	for _, name := range []string{"readystatechange", event} {
		for _, listener := range r.listeners[name] {
			if err := r.run(func() (goja.Value, error) { return listener(r.vm.GlobalObject()) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// run calls into JavaScript, and fails only if the time is up or a write failed.
func (r *realm) run(code func() (goja.Value, error)) error {
	defer context.AfterFunc(r.ctx, func() { r.vm.Interrupt(r.ctx.Err()) })()
	_, err := code()
	if _, interrupted := errors.AsType[*goja.InterruptedError](err); err != nil && !interrupted {
		// Wording an exception calls its toString, so that runs inside the engine too.
		report, _ := goja.AssertFunction(r.vm.ToValue(func() { r.log("uncaught", err.Error()) }))
		_, err = report(nil)
	}
	if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		return interrupted.Unwrap()
	}
	return nil
}

func (r *realm) log(words ...string) {
	_, _ = fmt.Fprintf(r.console, "console: %q\n", strings.Join(words, " "))
}
