package parse

import (
	"cmp"
	"errors"
	"strings"

	"github.com/namu-html/namu/internal/build"
	"github.com/namu-html/namu/internal/charset"
	"github.com/namu-html/namu/internal/scan"
	"github.com/namu-html/namu/internal/store"
)

// scripts is the state of document.write.
//
// With a script hook the builder gets its text in pieces that end wherever a
// script can. So when a script runs, the builder has read all that it has, and
// the insertion point is simply the end: nothing is ever spliced.
type scripts struct {
	stream  []byte // the parsed text, from the first write on
	depth   int    // the script nesting level
	written int
	failure error // of a write, which ends the parse even if the hook drops it
}

// untilScript returns text up to its first ">".
func untilScript(text string) string {
	if end := strings.IndexByte(text, '>'); end >= 0 {
		return text[:end+1]
	}
	return text
}

func (p *Parser) extendStream(piece string) {
	p.stream = append(store.Grow(p.stream, len(piece)), piece...)
	p.tree.Source = scan.String(p.stream)
}

func (p *Parser) runHooks(pause *build.Pause) error {
	for _, element := range pause.Closed {
		if err := p.OnClose(p.owner.Ref(element)); err != nil {
			return err
		}
	}
	if pause.Script == 0 {
		return nil
	}
	if limit := cmp.Or(p.MaxScriptDepth, DefaultMaxScriptDepth); p.depth >= limit {
		return &build.LimitError{Limit: build.ScriptDepthLimit, Max: limit}
	}
	p.depth++
	err := p.OnScript(p.owner.Ref(pause.Script), p)
	p.depth--
	return cmp.Or(p.failure, err)
}

// ErrNoScript is the error for a write while no script runs.
var ErrNoScript = errors.New("markup can be written only while a script hook runs")

// Insert parses markup at the insertion point, as document.write does.
//
// https://html.spec.whatwg.org/#document-write-steps
func (p *Parser) Insert(markup string) error {
	if p.depth == 0 {
		return ErrNoScript
	}
	if !scan.ValidUTF8(markup) {
		markup = scan.String(charset.UTF8.NewDecoder().Append(nil, scan.Bytes(markup), true))
	}
	limit := cmp.Or(p.MaxWritten, DefaultMaxWritten)
	switch {
	case p.failure != nil:
	case len(markup) > limit-p.written:
		p.failure = &build.LimitError{Limit: build.WrittenLimit, Max: limit}
	case len(markup) > store.MaxText-p.written-len(p.in.text()):
		p.failure = &build.LimitError{Limit: build.StorageLimit, Max: store.MaxText}
	case p.stream == nil:
		p.stream = append(make([]byte, 0, len(p.tree.Source)+len(markup)), p.tree.Source...)
	}
	p.written += len(markup)
	for markup != "" && p.failure == nil {
		piece := untilScript(markup)
		if m := p.tree.Origin.Map; m != nil {
			m.Insert(len(p.stream), len(piece))
		}
		p.extendStream(piece)
		markup = markup[len(piece):]
		p.failure = p.build(false)
	}
	return p.failure
}
