package tokenizer

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Kind tells what a token is.
type Kind uint8

// The kinds of token.
const (
	Text Kind = iota
	StartTag
	EndTag
	Comment
	Instruction
	Doctype
	EOF
)

// Flags are a token's rare properties.
type Flags uint8

// The flags.
const (
	SelfClosing Flags = 1 << iota
	HasNUL            // text keeps its NULs, since the tree builder decides what they become
	InCDATA
	ForceQuirks
	HasPublic
	HasSystem
)

// Token refers to its text and attributes by their offsets in the store. One run of text
// may come as several tokens.
type Token struct {
	Kind  Kind
	Flags Flags
	Name  name.ID    // a tag's or doctype's name, or an instruction's target; stale for other kinds
	Data  tree.Span  // of text, a comment or an instruction; for a start tag, its run of attributes
	Raw   diag.Range // where it stands in the source
}

// Starts reports whether t is a start tag with this name.
func (t *Token) Starts(tag name.ID) bool { return t.Kind == StartTag && t.Name == tag }

// Ends reports whether t is an end tag with this name.
func (t *Token) Ends(tag name.ID) bool { return t.Kind == EndTag && t.Name == tag }

// Identifiers are those of the latest doctype token.
type Identifiers struct{ Public, System tree.Span }

// State is a tokenizer state. Where the standard has several states to spell
// out a fixed word such as "</script" or "-->", one state looks ahead.
type State uint8

// The states.
const (
	Data State = iota
	TagOpen
	EndTagOpen
	TagName
	BeforeAttributeName
	AttributeName
	AfterAttributeName
	BeforeAttributeValue
	AttributeValueQuoted
	AttributeValueUnquoted
	AfterAttributeValue
	SelfClosingStartTag

	DataRun // Data, with text under way
	RCDATA
	RawText
	ScriptData // this and the next two are in the order of rawtext.ScriptState
	ScriptDataEscaped
	ScriptDataDoubleEscaped
	Plaintext
	CDATASection
	MarkupDeclarationOpen
	InComment
	BogusComment
	InDoctype
	InInstruction
)

var textStates = [...]State{
	rawtext.Markup: Data, rawtext.Escapable: RCDATA, rawtext.Raw: RawText, rawtext.Script: ScriptData, rawtext.Plain: Plaintext,
}

// TextState returns the state for the contents of an HTML element.
func TextState(element name.ID, scripting bool) State {
	return textStates[rawtext.KindOf(element, scripting)]
}
