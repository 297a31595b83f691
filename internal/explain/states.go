package explain

import (
	"unicode/utf8"

	"github.com/namu-html/namu/internal/lex"
	"github.com/namu-html/namu/internal/store"
)

var stateNames = [...]string{
	lex.Data: "data", lex.DataRun: "data", lex.TagOpen: "tag open", lex.EndTagOpen: "end tag open",
	lex.TagName: "tag name", lex.BeforeAttributeName: "before attribute name", lex.AttributeName: "attribute name",
	lex.AfterAttributeName: "after attribute name", lex.BeforeAttributeValue: "before attribute value",
	lex.AttributeValueQuoted: "attribute value (quoted)", lex.AttributeValueUnquoted: "attribute value (unquoted)",
	lex.AfterAttributeValue: "after attribute value", lex.SelfClosingStartTag: "self-closing start tag",
	lex.RCDATA: "RCDATA", lex.RawText: "RAWTEXT", lex.ScriptData: "script data",
	lex.ScriptDataEscaped: "script data escaped", lex.ScriptDataDoubleEscaped: "script data double escaped",
	lex.Plaintext: "PLAINTEXT", lex.CDATASection: "CDATA section", lex.MarkupDeclarationOpen: "markup declaration open",
	lex.InComment: "comment", lex.BogusComment: "bogus comment", lex.InDoctype: "DOCTYPE",
	lex.InInstruction: "processing instruction",
}

// probe is a second tokenizer. It gets one character at a time, so that its
// state can be read in between.
type probe struct {
	lexer   lex.Lexer
	store   store.Store
	foreign bool
}

func (p *probe) InForeignContent() bool { return p.foreign }

// states reads source from a state on.
func (p *probe) states(source string, start lex.State) []Stretch {
	p.store.Source, p.store.Extra, p.store.Attrs = "", p.store.Extra[:0], p.store.Attrs[:0]
	p.lexer.Reset(&p.store, p, nil, false)
	p.lexer.Switch(start, "")
	stretches := []Stretch{{State: stateNames[start]}}
	for from, pos := 0, 0; pos < len(source); {
		_, size := utf8.DecodeRuneInString(source[pos:])
		state := p.readUpTo(source, pos+size)
		name := stateNames[state]
		if source[pos] == '&' && hasReferences(state) {
			name, size = "character reference", lex.SourceSize(source[pos:], 1)
			p.readUpTo(source, pos+size)
		}
		if len(stretches) == 1 || name != stretches[len(stretches)-1].State {
			stretches, from = append(stretches, Stretch{State: name}), pos
		}
		pos += size
		stretches[len(stretches)-1].Source = source[from:pos]
	}
	return stretches
}

func (p *probe) readUpTo(source string, end int) lex.State {
	p.store.Source = source[:end]
	p.lexer.Extend(false)
	for p.lexer.Next() {
		continue
	}
	return p.lexer.State()
}

func hasReferences(s lex.State) bool {
	return s == lex.Data || s == lex.DataRun || s == lex.RCDATA || s == lex.AttributeValueQuoted || s == lex.AttributeValueUnquoted
}

// rawEndTagStates is states for the end tag of raw text. The lexer finds that by
// looking ahead, where the standard has states of their own.
func (p *probe) rawEndTagStates(source, text string) []Stretch {
	stretches := p.states(source, lex.Data)
	stretches[0].State = text
	for i, state := range [...]string{"less-than sign", "end tag open", "end tag name"} {
		if i+1 < len(stretches) {
			stretches[i+1].State = text + " " + state
		}
	}
	return stretches
}
