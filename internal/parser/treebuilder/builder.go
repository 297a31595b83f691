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
	Policy    Policy

	// Streamed runs the rules without building a tree, and needs Limits.Depth. Of the
	// other options above, only Scripting and Context apply to it.
	Streamed bool
	Watcher  Watcher
	Unread   *tokenizer.NameSet // from the function Unread: tags whose attributes the lexer may skip

	WatchClosing bool // pause after elements are closed
	WatchScripts bool // pause after a script's end tag
}

// Builder pulls tokens from its lexer and builds a tree.
type Builder struct {
	state
	open       stack
	formatting formattingList
	lexer      tokenizer.Lexer
	gate       gate

	templateModes []mode
	tableText     []tokenizer.Token
}

// state is all that Forget simply zeroes.
type state struct {
	tree *tree.Tree // for reading; nodes are written through the gate

	mode, originalMode mode
	framesetOK         bool
	skipNewline        bool

	// interrupted makes dispatch return to Run after the current token: for a pause, for a
	// newline to skip, or after every token if checksEachToken.
	interrupted, checksEachToken bool
	// unwatched says that nothing records, filters or traces new nodes.
	unwatched bool
	skipsText bool // it is a stream, and nobody asks for text
	// redirecting holds the classes of the elements whose new children are inserted
	// elsewhere: always redirects, and holdsRows while foster parenting is enabled.
	redirecting class
	// watched holds the classes of the elements for which pop must call closing.
	watched class

	head, form     tree.ID
	exposed        bool   // others may change the tree between runs
	rearranged     bool   // and they have moved nodes
	moves          uint   // the tree's Moves at the end of the last run
	contentVersion uint64 // likewise
	tentative      bool   // a meta element can still change the encoding

	pause Pause
	Options
	budget  budget
	errors  reporter
	bodyEnd uint32 // where </body> or </html> ended the body
	selects selects
	patches patches
	stream  stream
}

// Pause says why Run returned. The zero Pause means that it needs more input.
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
	b.tree, b.Options, b.framesetOK, b.redirecting = t, *options, true, redirects
	b.gate.tree, b.gate.policy, b.gate.trace, b.gate.streamed = t, b.Policy, b.Trace, b.Streamed
	b.gate.rootIsOpen = b.Context != nil
	b.errors.state, b.errors.open = &b.state, &b.open
	b.lexer.Reset(&t.Store, b, b.Log, b.Positions)
	b.lexer.Skim(b.Unread)
	t.Scripting = b.Scripting

	b.startWatching()
	if b.Context != nil {
		b.startFragment()
	}
	if b.Trace != nil {
		b.Trace.Start(b, t)
	}
}

// Forget lets go of the tree, and of scratch memory that has grown large.
func (b *Builder) Forget() {
	b.open.reset()
	b.formatting.reset()
	b.lexer.Forget()
	b.gate.reset()
	b.templateModes, b.tableText = b.templateModes[:0], b.tableText[:0]
	if max(cap(b.templateModes), cap(b.tableText)) > maxKeptEntries {
		b.templateModes, b.tableText = nil, nil
	}
	b.state = state{}
}

// Expose switches the builder to t, a copy of its tree, which scripts and hooks may read
// and change between runs.
func (b *Builder) Expose(t *tree.Tree) {
	b.tree, b.gate.tree, b.exposed = t, t, true
	b.lexer.Rebind(&t.Store)
	b.gate.reenter(tree.Root)
}

// Extend announces that the tree's Source has grown, whether it is now whole,
// and whether its encoding is still open to a meta element.
func (b *Builder) Extend(ended, tentative bool) {
	b.tentative = tentative
	b.lexer.Extend(ended)
}

// Run builds until a Pause is due or it needs more input.
func (b *Builder) Run() Pause {
	if b.exposed {
		b.allowForChanges()
	}
	for !b.pause.Due() {
		b.interrupted = b.checksEachToken || b.skipNewline
		if !b.lexer.Next() {
			break
		}
		if b.interrupted {
			b.takeWithChecks(&b.lexer.Token)
		} else if !b.dispatch(&b.lexer.Token, true) {
			break
		}
	}
	if b.tree.Full {
		b.fail(StorageLimit, tree.MaxText)
	}
	return b.TakePause()
}

// Take processes the token that the caller has just read with Lexer().Next, and may modify
// that token. It reports whether a Pause may be due.
func (b *Builder) Take() bool {
	if b.skipNewline {
		b.takeWithChecks(&b.lexer.Token)
		return true
	}
	b.dispatch(&b.lexer.Token, false)
	return b.interrupted
}

// TakePause returns the pending Pause and clears it.
func (b *Builder) TakePause() Pause {
	pause := b.pause
	b.pause, b.moves, b.interrupted = Pause{}, b.tree.Moves, false
	b.contentVersion = b.tree.Version().Content
	return pause
}

func (b *Builder) allowForChanges() {
	if b.moves != b.tree.Moves {
		b.rearranged, b.patches.markers = true, nil
	}
	if b.contentVersion != b.tree.Version().Content {
		b.gate.forgetMerged()
	}
}

// Due reports whether p holds any reason to pause.
func (p *Pause) Due() bool {
	return p.Done || p.Err != nil || p.Script != 0 || p.Encoding != charset.None || len(p.Closed) > 0
}

// takeWithChecks dispatches one token, and also traces it, drops a newline after <pre> and
// checks the limits.
func (b *Builder) takeWithChecks(t *tokenizer.Token) {
	if b.Trace != nil {
		b.Trace.Token(t)
	}
	if !b.skipNewline || !b.dropNewline(t) {
		b.dispatch(t, false)
		b.checkLimits()
	}
	if b.Trace != nil {
		b.Trace.TokenDone()
	}
}

// step tells whether a rule is done with its token.
type step bool

const (
	done      step = false
	reprocess step = true
)

// dispatch hands the lexer's token to the rules. With goOn it does so for the following
// tokens too, until interrupted is set. It returns false if the lexer needs more input.
//
// https://html.spec.whatwg.org/#tree-construction-dispatcher
func (b *Builder) dispatch(t *tokenizer.Token, goOn bool) bool {
	for {
		var next step
		switch {
		case b.open.class&foreign != 0 && !b.open.current().integrates(t):
			b.traceRules("foreign content")
			next = b.inForeignContent(t)
		case b.mode != inBody || t.Kind > tokenizer.EndTag || b.Trace != nil:
			b.traceRules(modeNames[b.mode])
			next = b.inCurrentMode(t)

		// The rest is inBody, written out because nearly all tokens take it.
		case t.Kind == tokenizer.StartTag:
			next = b.startTagInBody(t)
		case t.Kind == tokenizer.EndTag:
			next = b.endTagInBody(t)
		case t.Flags != 0 || b.framesetOK || !b.formatting.endsWith(b.open.node):
			next = b.textInBody(t)
		case b.skipsText:
		case !b.appendsPlainly() || b.gate.appendNew(b.open.node, tree.Text, tree.NoNamespace, 0, t.Data) == 0:
			b.insertText(t)
		}
		if next == reprocess {
			continue
		}
		if b.interrupted || !goOn {
			return true
		}
		if !b.lexer.Next() {
			return false
		}
	}
}

// ignore is the standard's "Parse error. Ignore the token."
func (b *Builder) ignore(t *tokenizer.Token) step {
	if b.Log != nil {
		b.errors.addIgnored(t)
	}
	return done
}

// InForeignContent implements tokenizer.Host.
func (b *Builder) InForeignContent() bool { return b.open.class&foreign != 0 }

// https://html.spec.whatwg.org/#stop-parsing
func (b *Builder) stopParsing() step {
	for b.open.depth > 0 {
		b.pop()
	}
	if b.Positions {
		b.tree.Origin.Positions[tree.Root].End = uint32(len(b.tree.Source))
	}
	b.pause.Done, b.interrupted = true, true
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
		b.errors.addUnclosed(b.open.current(), t)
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
	if b.WatchScripts && b.insertsIntoDocument() {
		b.pause.Script, b.interrupted = b.open.current().node, true
	}
}
