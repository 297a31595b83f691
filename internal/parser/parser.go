package parser

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Parser is one parse. Get it from New, set its Config, and Release it afterwards.
type Parser struct {
	run
	builder treebuilder.Builder

	// A parse builds in scratch memory, until someone asks to see the document.
	scratch tree.Tree
	buffer  []byte // for input that comes in chunks
}

// run is all that one parse leaves behind.
type run struct {
	Config
	in        input
	isText    bool
	ownsInput bool // in.raw is a copy, and may be changed
	borrowed  bool // in.raw is buffer

	reuses bool        // the document gets the arrays that it was built in
	spare  tree.Arrays // the scratch tree's own, while it builds in an old document's

	tree  *tree.Tree  // nil until the parse starts
	owner *tree.Owner // nil while the tree is scratch
	fed   int         // how much of the text the builder has
	done  bool
	scripts
}

var parsers = sync.Pool{New: func() any { return new(Parser) }}

// New returns a parser with the default Config.
func New() *Parser { return parsers.Get().(*Parser) }

// Release gives the parser's scratch memory to a later parse.
func (p *Parser) Release() {
	p.reset()
	parsers.Put(p)
}

// ErrBuilding is the error for reusing a document whose parse has not ended.
var ErrBuilding = errors.New("a document cannot be reused while it is being parsed")

// Reuse empties old, which may be nil, and makes this parse build in its memory.
func (p *Parser) Reuse(old *tree.Owner) {
	p.reuses = true
	switch {
	case old == nil:
	case old.Building:
		p.Err = cmp.Or(p.Err, ErrBuilding)
	default:
		if arrays := old.Empty(); !arrays.IsEmpty() {
			p.scratch.Swap(&arrays)
			p.spare = arrays
		}
	}
}

// letGo leaves the document, if there is one, to those who have it.
func (p *Parser) letGo() {
	if p.owner != nil {
		p.owner.Building = false
	}
}

func (p *Parser) reset() {
	p.letGo()
	// A parse that failed, or was only lent by Again, can leave huge arrays behind.
	if max(cap(p.buffer), cap(p.scratch.Extra), 32*p.scratch.NodeRoom(), 16*cap(p.scratch.Attrs)) > tree.MaxScratch {
		p.scratch, p.buffer = tree.Tree{}, nil
	}
	p.scratch.Reset(tree.Document)
	p.builder.Forget()
	p.run, p.buffer = run{}, p.buffer[:0]
}

// Bytes parses a whole input, and keeps a copy of it.
func (p *Parser) Bytes(b []byte) (*tree.Owner, error) {
	// Copying first reads and writes cold memory at once, and warms it for all that follows.
	if p.in.raw = b; p.Err == nil && len(b) <= p.InputLimit() {
		p.in.raw, p.ownsInput = slices.Clone(b), true
	}
	return p.Close()
}

// Text parses a whole input that needs no decoding.
func (p *Parser) Text(s string) (*tree.Owner, error) {
	p.in.raw, p.isText = unsafeview.Bytes(s), true
	p.Encoding = charset.UTF8
	return p.Close()
}

// Close ends the input and returns the document.
func (p *Parser) Close() (*tree.Owner, error) {
	if err := p.finish(); err != nil {
		return nil, err
	}
	owner := p.handOver()
	if p.tree.Origin.Doubt == charset.Undeclared {
		p.tree.Origin.NameLabel(unknownLabel(p.tree))
	}
	return owner, nil
}

func (p *Parser) finish() error {
	p.in.ended = true
	if err := p.advance(); err != nil && !errors.Is(err, ErrStop) {
		return err
	}
	p.tree.Settle(p.owner == nil)
	return nil
}

// Document returns the document as far as it is built.
func (p *Parser) Document() *tree.Owner {
	if p.tree == nil {
		p.start()
	}
	if p.owner == nil {
		p.handOver()
		p.builder.Expose(p.tree)
	}
	return p.handOver()
}

// handOver moves the tree out of scratch memory, if it is still there.
func (p *Parser) handOver() *tree.Owner {
	if p.owner == nil {
		p.owner = &tree.Owner{Building: true}
		p.tree = p.owner.Tree()
		if p.reuses {
			p.scratch.GiveTo(p.tree, p.spare)
			p.reuses, p.spare = false, tree.Arrays{}
		} else {
			p.scratch.MoveTo(p.tree)
		}
		p.keepInput()
		p.tree.Source = p.in.text()[:p.fed]
	}
	p.in.describe(&p.tree.Origin)
	return p.owner
}

// keepInput makes the input the document's own, if it will refer to it.
func (p *Parser) keepInput() {
	if !p.borrowed || p.done && p.in.decoder != nil && !p.Positions {
		return
	}
	p.in.raw, p.borrowed = tree.Detach(&p.buffer), false
	p.buffer = p.buffer[:0]
}

// start begins a new tree.
func (p *Parser) start() {
	p.letGo()
	p.tree, p.owner, p.fed, p.scripts = &p.scratch, nil, 0, scripts{}
	if p.Context != nil {
		p.tree.Reset(tree.Fragment)
	} else {
		p.tree.Reset(tree.Document)
	}
	p.WatchClosing, p.WatchScripts = p.OnClose != nil, p.OnScript != nil
	p.Scripting = p.Scripting || p.WatchScripts
	if p.Errors {
		p.Log, p.Positions = &diag.Log{Max: cmp.Or(p.MaxErrors, DefaultMaxErrors), Ignored: p.IgnoredErrors, Terse: true}, true
	}
	if p.Positions {
		p.tree.Origin.Map, p.tree.Origin.Log = new(diag.Map), p.Log
	}
	p.tree.Origin.Settings = p.settings()
	p.builder.Reset(p.tree, &p.Options)
	if p.hasHooks() {
		p.Window()
	}
}

// ErrStop from a hook ends the parse early, and is no failure.
var ErrStop = errors.New("a hook stopped the parse")

// errRestart unwinds a parse whose encoding has turned out wrong.
var errRestart = errors.New("the page declares another encoding, so the parse starts over")

// advance parses all the input that has arrived. An error is final.
func (p *Parser) advance() error {
	if p.Err == nil && len(p.in.raw) > p.InputLimit() {
		p.Err = &treebuilder.LimitError{Limit: treebuilder.InputLimit, Max: p.InputLimit()}
	}
	if p.Err != nil || p.done || !p.in.survey(&p.Config, p.isText) {
		return p.Err
	}
	goesOn := p.in.choose()
	if p.tree == nil && p.in.ended && p.ownsInput && !p.Positions && !p.Errors && !p.hasHooks() {
		p.in.normalizeLineEnds()
		p.grown(p.in.raw)
	}
	if !goesOn || p.tree == nil {
		p.start()
	}
	for caughtUp := false; !caughtUp && p.Err == nil; {
		encoding := p.in.encoding
		caughtUp = p.in.decode(p.tree.Origin.Map)
		p.Err = p.feed(p.in.ended && caughtUp)
		if errors.Is(p.Err, errRestart) {
			p.Err, caughtUp = nil, false
			p.start()
		}
		caughtUp = p.done || caughtUp && encoding == p.in.encoding
	}
	return p.Err
}

// cancelStride is how much is parsed between two looks at a context.
const cancelStride = 64 << 10

// manyAttrs is the number from which the attributes of a stream must double as they grow.
const manyAttrs = 1 << 16

// feed gives the builder the text that it has not seen.
func (p *Parser) feed(ended bool) error {
	text := p.in.text()
	if len(text)-p.fed > tree.MaxText-len(p.tree.Source) {
		return &treebuilder.LimitError{Limit: treebuilder.StorageLimit, Max: tree.MaxText}
	}
	// Pages have about a node for 64 bytes. Growing to that in a new parser takes page faults.
	if p.fed == 0 && len(text) > min(tree.MaxScratch/2, 64*p.tree.NodeRoom()+32<<10) {
		p.reserve(text)
	} else if !ended && len(p.tree.Attrs) > manyAttrs {
		p.tree.Attrs = tree.Grow(p.tree.Attrs, min(len(text)-p.fed, manyAttrs))
	}
	if p.owner != nil {
		p.in.describe(&p.tree.Origin)
		if err := p.reach(Loading); err != nil {
			return err
		}
	}
	for {
		piece := text[p.fed:]
		if p.WatchScripts {
			piece = untilScript(piece)
		} else if p.Cancel != nil && len(piece) > cancelStride {
			piece = piece[:charset.UncutSize(unsafeview.Bytes(piece[:cancelStride]))]
		}
		if p.fed += len(piece); p.stream != nil {
			p.extendStream(piece)
		} else {
			p.tree.Source = text[:p.fed]
		}
		last := p.fed == len(text)
		if err := p.build(ended && last && (piece == "" || !p.WatchScripts)); err != nil || p.done || last && !ended {
			return err
		}
	}
}

// reserve sizes the arrays for an input that scratch memory cannot hold.
func (p *Parser) reserve(text string) {
	if len(p.in.raw) > 2*len(text) || p.Limits.Nodes > 0 {
		return
	}
	// Tags and the text between them make about five nodes for four brackets.
	p.tree.Grow(min(strings.Count(text, "<"), len(text)/4) / 4 * 5)
	p.tree.Attrs = tree.Grow(p.tree.Attrs, min(strings.Count(text, "="), len(text)/4))
	if p.Positions {
		p.tree.Origin.Positions = tree.Grow(p.tree.Origin.Positions, p.tree.NodeRoom()-p.tree.NodeCount())
		p.tree.AttrPositions = tree.Grow(p.tree.AttrPositions, cap(p.tree.Attrs)-len(p.tree.Attrs))
	}
}

// build runs the builder over what it has, and the hooks that it pauses for.
func (p *Parser) build(ended bool) error {
	if p.Cancel != nil && p.Cancel.Err() != nil {
		return p.Cancel.Err()
	}
	for {
		p.builder.Extend(ended, p.in.tentative())
		pause := p.builder.Run()
		if pause.Err != nil {
			return pause.Err
		}
		if pause.Encoding != charset.None {
			p.in.declare(pause.Encoding)
			if !p.in.choose() {
				return errRestart
			}
		}
		if err := p.runHooks(&pause); err != nil {
			return err
		}
		if p.done = pause.Done; p.done || !pause.Due() {
			return nil
		}
	}
}
