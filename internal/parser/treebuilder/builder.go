// Package treebuilder is the standard's tree construction: one file for each family
// of insertion modes or named algorithm.
//
// https://html.spec.whatwg.org/#tree-construction
package treebuilder

import (
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// Options say how to build and what to record.
type Options struct {
	Context     *Context // for a fragment
	Scripting   bool
	ShadowRoots bool
	Srcdoc      bool // the document is an iframe's srcdoc, which needs no doctype

	Positions bool
	Log       *diag.Log
	Limits    Limits
	Trace     Tracer

	WatchClosing bool // pause after elements are closed
	WatchScripts bool // pause after a script's end tag
}

// Builder pulls tokens from its lexer and builds a tree.
type Builder struct {
	state
	open       stack
	formatting formattingList
	lexer      tokenizer.Lexer

	templateModes []mode
	tableText     []tokenizer.Token
}

// state is all that Forget simply zeroes.
type state struct {
	tree *tree.Tree

	mode, originalMode mode
	framesetOK         bool
	skipNewline        bool

	// alert makes Run leave its tight loop: for a pause, a newline to skip, or
	// for good if each token needs more than dispatching.
	alert, careful bool
	// detour holds the reasons why a node may not simply go last into the current node.
	detour class
	// watched holds the classes of the elements whose closing needs work.
	watched class

	head, form tree.ID
	exposed    bool // others may change the tree between runs
	rearranged bool // and they have moved nodes
	moves      uint // of the tree, at the end of the last run
	tentative  bool // a meta element can still change the encoding

	pause Pause
	Options
	budget   budget
	reporter reporter
	bodyEnd  uint32 // where </body> or </html> ended the body
	merged   map[mergedAttr]struct{}
	selects  selects
	patches  patches
}

// Pause is what Run returned for. Without any of these it needs more input.
type Pause struct {
	Closed   []tree.ID        // elements that were closed, in that order
	Script   tree.ID          // a script that is ready to run
	Encoding charset.Encoding // that a meta element declared
	Err      error
	Done     bool
}

// Reset prepares to build into t, which holds only its root.
func (b *Builder) Reset(t *tree.Tree, options *Options) {
	if b.tree != nil || b.open.entries == nil {
		b.Forget()
	}
	b.tree, b.Options, b.framesetOK, b.detour = t, *options, true, redirects
	b.lexer.Reset(&t.Store, b, b.Log, b.Positions)
	t.Scripting = b.Scripting

	b.careful = b.Limits.Nodes > 0 || b.Limits.Depth > 0
	if b.Positions || b.WatchClosing {
		b.watched = anyElement
	}
	if b.Positions {
		t.Origin.Positions = append(t.Origin.Positions, tree.Position{}, tree.Position{})
	}
	if b.Context != nil {
		b.startFragment()
	}
	if b.Trace != nil {
		b.startTrace()
	}
}

// Forget lets go of the tree, and of scratch memory that has grown large.
func (b *Builder) Forget() {
	b.open.reset()
	b.formatting.reset()
	b.lexer.Forget()
	b.templateModes, b.tableText = b.templateModes[:0], b.tableText[:0]
	if max(cap(b.templateModes), cap(b.tableText)) > maxKeptEntries {
		b.templateModes, b.tableText = nil, nil
	}
	b.state = state{}
}

// Expose goes on with t, a copy of the tree that others may read and change.
func (b *Builder) Expose(t *tree.Tree) {
	b.tree, b.exposed = t, true
	b.lexer.Rebind(&t.Store)
	t.Unsort(tree.Root)
}

// Extend announces that the tree's Source has grown, whether it is now whole,
// and whether its encoding is still open to a meta element.
func (b *Builder) Extend(ended, tentative bool) {
	b.tentative = tentative
	b.lexer.Extend(ended)
}

// Run builds until it has something to tell or needs more input.
func (b *Builder) Run() Pause {
	if b.exposed {
		b.allowForChanges()
	}
	t := &b.lexer.Token
	for !b.pause.Due() {
		b.alert = b.careful || b.skipNewline
		if b.alert {
			if !b.lexer.Next() {
				break
			}
			if b.Trace != nil {
				b.traceToken(t)
			} else {
				b.dispatchCarefully(t)
			}
			continue
		}
		if !b.runPlainly() {
			break
		}
	}
	if b.tree.Full {
		b.fail(StorageLimit, tree.MaxText)
	}
	pause := b.pause
	b.pause, b.moves = Pause{}, b.tree.Moves
	return pause
}

func (b *Builder) allowForChanges() {
	if b.moves != b.tree.Moves {
		b.rearranged, b.patches.markers = true, nil
	}
	// Listing a few attributes again is cheap; listing thousands at every pause is not.
	if len(b.merged) < 64 {
		b.merged = nil
	}
}

// Due reports whether there is anything to tell.
func (p *Pause) Due() bool {
	return p.Done || p.Err != nil || p.Script != 0 || p.Encoding != charset.None || len(p.Closed) > 0
}

// runPlainly is the loop that nearly all tokens take. It returns false if it
// needs more input.
func (b *Builder) runPlainly() bool {
	for b.lexer.Next() {
		next := reprocess
		if b.mode == inBody && b.open.class&foreign == 0 {
			switch t := &b.lexer.Token; t.Kind {
			case tokenizer.Text:
				// Nearly always, the rule comes to appending a node.
				if t.Flags == 0 && !b.framesetOK && b.isDirect() && b.formatting.endsWith(b.open.node) {
					if b.tree.AppendNew(b.open.node, tree.Text, tree.NoNamespace, 0, t.Data) != 0 {
						continue
					}
				}
				next = b.textInBody(&b.lexer.Token)
			case tokenizer.StartTag:
				next = b.startTagInBody(t)
			case tokenizer.EndTag:
				next = b.endTagInBody(t)
			}
		}
		if next == reprocess {
			b.dispatch(&b.lexer.Token)
		}
		if b.alert {
			return true
		}
	}
	return false
}

func (b *Builder) dispatchCarefully(t *tokenizer.Token) {
	if b.skipNewline {
		b.skipNewline = false
		if t.Kind == tokenizer.Text && b.text(t)[0] == '\n' {
			if b.cut(t, 1); t.Data.Len == 0 {
				return
			}
		}
	}
	if b.Trace != nil {
		b.dispatchTraced(t)
	} else {
		b.dispatch(t)
	}
	b.checkLimits()
}

// step tells whether a rule is done with its token.
type step bool

const (
	done      step = false
	reprocess step = true
)

// https://html.spec.whatwg.org/#tree-construction-dispatcher
func (b *Builder) dispatch(t *tokenizer.Token) {
	for next := reprocess; next == reprocess; {
		if b.open.class&foreign != 0 && !b.open.current().integrates(t) {
			next = b.inForeignContent(t)
		} else {
			next = b.inCurrentMode(t)
		}
	}
}

// InForeignContent is for the lexer.
func (b *Builder) InForeignContent() bool { return b.open.class&foreign != 0 }

// https://html.spec.whatwg.org/#stop-parsing
func (b *Builder) stopParsing() step {
	for b.open.depth > 0 {
		b.pop()
	}
	if b.Positions {
		b.tree.Origin.Positions[tree.Root].End = uint32(len(b.tree.Source))
	}
	b.pause.Done, b.alert = true, true
	return done
}

// insertTextElement is the generic raw text and RCDATA element parsing algorithms.
func (b *Builder) insertTextElement(t *tokenizer.Token) step {
	b.insertElement(t)
	b.lexer.Switch(tokenizer.TextState(t.Name, b.Scripting), b.tree.Names.String(t.Name))
	b.originalMode = b.mode
	return b.switchTo(inText)
}

// https://html.spec.whatwg.org/#parsing-main-incdata
func (b *Builder) inText(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Text:
		b.insertText(t)
		return done
	case tokenizer.EOF:
		b.reportUnclosed(b.open.current(), t)
		b.pop()
		return b.reprocessIn(b.originalMode)
	}
	if t.Name == name.Script {
		b.runScript()
	}
	b.pop()
	return b.switchTo(b.originalMode)
}

// runScript pauses for the current node, a script. Those of fragments and
// templates are inert.
func (b *Builder) runScript() {
	if b.WatchScripts && b.connects() {
		b.pause.Script, b.alert = b.open.current().node, true
	}
}
