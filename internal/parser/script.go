package parser

import (
	"cmp"
	"errors"
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// scripts is the state of the hooks and of document.write.
//
// With a script hook the builder gets its text in pieces that end wherever a
// script can. So when a script runs, the builder has read all that it has, and
// the insertion point is simply the end: nothing is ever spliced.
type scripts struct {
	stream []byte // the parsed text, from the first write on
	window *Window
}

// untilScript returns text up to its first ">".
func untilScript(text string) string {
	if end := strings.IndexByte(text, '>'); end >= 0 {
		return text[:end+1]
	}
	return text
}

func (p *Parser) extendStream(piece string) {
	p.stream = append(tree.Grow(p.stream, len(piece)), piece...)
	p.tree.Source = unsafeview.String(p.stream)
}

// runHooks tells the hooks what the builder paused for.
//
// https://html.spec.whatwg.org/#the-end
func (p *Parser) runHooks(pause *treebuilder.Pause) error {
	if pause.Done {
		if err := p.reach(Interactive); err != nil {
			return err
		}
	}
	for _, element := range pause.Closed {
		if err := p.call(nil, func() error { return p.OnClose(p.owner.Ref(element)) }); err != nil {
			return err
		}
	}
	switch {
	case pause.Done:
		return p.reach(Complete)
	case pause.Script != 0:
		return p.runScript(pause.Script)
	}
	return nil
}

// reach moves the window, if anyone has it, on to a ready state.
func (p *Parser) reach(state ReadyState) error {
	w := p.window
	if w == nil || w.announced && w.state >= state {
		return nil
	}
	if w.state, w.announced = state, true; p.OnReadyState == nil {
		return nil
	}
	return p.call(nil, func() error { return p.OnReadyState(w) })
}

func (p *Parser) runScript(script tree.ID) error {
	spent := p.window.spent
	if err := p.checkNesting(spent.scripts); err != nil {
		return err
	}
	spent.scripts++
	defer func() { spent.scripts-- }()
	return p.call(p, func() error { return p.OnScript(p.owner.Ref(script), p.window) })
}

var errPanicked = errors.New("a hook panicked, so the parse cannot go on")

// call runs a hook, which can write if it is given a writer. A write that
// failed ends the parse even if the hook drops the error.
func (p *Parser) call(writer *Parser, hook func() error) error {
	if p.Cancel != nil && p.Cancel.Err() != nil {
		return p.Cancel.Err()
	}
	w, returned := p.window, false
	outer := w.writer
	defer func() {
		if w.writer = outer; !returned {
			p.Err = errPanicked
		}
	}()
	w.writer = writer
	err := hook()
	returned = true
	return cmp.Or(p.Err, err)
}

// insert parses markup at the insertion point.
//
// https://html.spec.whatwg.org/#document-write-steps
func (p *Parser) insert(markup string) error {
	markup = charset.ToValidUTF8(markup)
	if p.Err == nil {
		p.Err = p.window.charge(len(markup))
	}
	if p.Err == nil && len(markup) > tree.MaxText-len(p.tree.Source) {
		p.Err = &treebuilder.LimitError{Limit: treebuilder.StorageLimit, Max: tree.MaxText}
	}
	for markup != "" && p.Err == nil {
		if p.stream == nil {
			p.extendStream(p.tree.Source)
		}
		piece := untilScript(markup)
		if m := p.tree.Origin.Map; m != nil {
			m.Insert(len(p.stream), len(piece))
		}
		p.extendStream(piece)
		markup = markup[len(piece):]
		p.Err = p.build(false)
	}
	if errors.Is(p.Err, errRestart) {
		// Were a hook to return the signal itself, another parse could take it for its own.
		return errors.New(errRestart.Error())
	}
	return p.Err
}
