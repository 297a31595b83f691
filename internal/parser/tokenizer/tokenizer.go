// Package tokenizer is the standard's tokenizer. Its states consume runs of bytes, not
// single characters, and can stop at the end of any chunk and resume there.
//
// https://html.spec.whatwg.org/#tokenization
package tokenizer

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Host is the tree builder, as far as tokenizing depends on it.
type Host interface {
	// InForeignContent reports whether a CDATA section can start.
	InForeignContent() bool
}

// Lexer reads the Source of a store, which may grow between calls of Next, and
// adds attributes and decoded text to that store.
type Lexer struct {
	Token       Token
	Identifiers Identifiers

	progress
	store  *tree.Store
	window simd.Window

	// seen[id] == tagNumber if the current tag has an attribute of that name.
	seen      []uint64
	tagNumber uint64

	recent [1 << recentBits]recentName
	resets uint64 // calls of Reset and Restart, each of which voids the entries of recent but for known names

	decodeWindow simd.Window
	lowered      []byte // scratch for names
}

// progress is all that Reset forgets.
type progress struct {
	state    State
	pos      int // the next byte to look at
	runStart int // where the name, value or data under way starts

	view string // the part of the source that window describes
	base int    // where view starts

	attr          pendingAttr
	quote         byte // that ends the attribute value
	needsDecoding bool // the run under way may hold a reference, a CR or a NUL
	attrsEnd      int  // len(store.Attrs) when the input ran out inside a tag
	heldTo        int  // how far unfinishedReference has scanned the text that it holds back

	endTag    string   // the name that ends raw text
	ended     bool     // no more input will come
	positions bool     // record where attributes stand
	unread    *NameSet // see Skim
	host      Host
	log       *diag.Log
	checked   int // control characters and noncharacters are reported up to here
}

// Reset starts over in the data state. Errors go to log, unless it is nil.
// With positions, it records where attributes stand.
func (l *Lexer) Reset(s *tree.Store, host Host, log *diag.Log, positions bool) {
	l.store = s
	l.resets++
	l.progress = progress{host: host, log: log, positions: positions}
	if l.seen == nil {
		l.seen = make([]uint64, 2*name.Known)
	}
}

// Forget lets go of the store, and of scratch memory that has grown large.
func (l *Lexer) Forget() {
	const maxKept = 1 << 16
	l.store, l.view, l.log = nil, "", nil
	if max(len(l.seen), cap(l.lowered)) > maxKept {
		l.seen, l.lowered = nil, nil
	}
}

// Rebind switches the lexer to s, a copy of its store.
func (l *Lexer) Rebind(s *tree.Store) {
	l.store = s
	l.view = s.Source[l.base:][:len(l.view)]
}

// Extend tells the lexer that the source has grown, and whether it is now whole.
func (l *Lexer) Extend(ended bool) {
	l.ended = ended
	if l.log != nil {
		l.checkCharacters()
	}
	// A tag's attributes must be adjacent, but a script may have added others.
	if s := l.store; l.hasAttributes() && l.attrsEnd != len(s.Attrs) {
		run := tree.Span{Off: l.Token.Data.Off, Len: uint32(l.attrsEnd) - l.Token.Data.Off}
		l.Token.Data = s.Relocate(run, int(run.Len))
		l.attrsEnd = len(s.Attrs)
	}
}

// hasAttributes reports whether the lexer is inside a tag and past its name.
func (l *Lexer) hasAttributes() bool {
	return BeforeAttributeName <= l.state && l.state <= SelfClosingStartTag
}

// State returns the state in which the next byte will be read.
func (l *Lexer) State() State { return l.state }

// Switch sets the state between two tokens. Raw text ends at the end tag with
// this lower-case name, or never if that is "".
func (l *Lexer) Switch(state State, endTag string) {
	l.endTag = endTag
	l.begin(state, l.pos)
}

// begin enters a state at pos, where the run of data then starts.
func (l *Lexer) begin(state State, pos int) {
	l.state, l.pos, l.runStart = state, pos, pos
}

// outcome is what a state achieved.
type outcome uint8

const (
	switched outcome = iota // to another state
	emitted
	starved // it needs more input
)

// otherStates runs the states that Next does not hold itself.
func (l *Lexer) otherStates() outcome {
	switch l.state {
	case DataRun:
		return l.dataRun()
	case RCDATA, RawText, ScriptData:
		return l.rawText()
	case ScriptDataEscaped, ScriptDataDoubleEscaped:
		return l.escapedScript()
	case Plaintext:
		return l.textToEnd(rawDecoding)
	case CDATASection:
		return l.cdataSection()
	case MarkupDeclarationOpen:
		return l.markupDeclarationOpen()
	case InComment:
		return l.comment()
	case BogusComment:
		return l.bogusComment()
	case InDoctype:
		return l.doctype()
	default:
		return l.instruction()
	}
}

// slideWindow classifies the bytes from pos on, and reports whether there are any.
func (l *Lexer) slideWindow() bool {
	rest := l.store.Source[l.pos:]
	if rest == "" {
		return false
	}
	l.base, l.view = l.pos, rest[:min(len(rest), simd.WindowSize)]
	l.window.Classify(l.view)
	return true
}

// emit finishes a token that ends at end, and returns to the data state.
func (l *Lexer) emit(kind Kind, data tree.Span, end int) outcome {
	t := &l.Token
	t.Kind, t.Flags, t.Data, t.Raw.End = kind, 0, data, uint32(end)
	l.begin(Data, end)
	return emitted
}

func (l *Lexer) emitEOF() outcome {
	end := len(l.store.Source)
	l.Token.Raw.Start = uint32(end)
	return l.emit(EOF, tree.Span{}, end)
}

func (l *Lexer) report(code diag.Code, pos int) { l.reportAbout(code, 0, pos) }

func (l *Lexer) reportAbout(code diag.Code, subject name.ID, pos int) {
	if l.log != nil {
		l.log.AddLexical(code, subject, uint32(pos), l.Token.Raw.Start)
	}
}

// report is the twin of Lexer.report for character references, which are also decoded
// without a Lexer.
func (l *progress) report(code diag.Code, pos int) {
	if l.log != nil {
		l.log.Add(diag.Error{Code: code, At: diag.Point(uint32(pos))})
	}
}

func span(from, to int) tree.Span { return tree.Span{Off: uint32(from), Len: uint32(to - from)} }
