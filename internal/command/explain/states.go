package explain

import (
	"unicode/utf8"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

var stateNames = [...]string{
	tokenizer.Data: "data", tokenizer.DataRun: "data", tokenizer.TagOpen: "tag open", tokenizer.EndTagOpen: "end tag open",
	tokenizer.TagName: "tag name", tokenizer.BeforeAttributeName: "before attribute name", tokenizer.AttributeName: "attribute name",
	tokenizer.AfterAttributeName: "after attribute name", tokenizer.BeforeAttributeValue: "before attribute value",
	tokenizer.AttributeValueQuoted: "attribute value (quoted)", tokenizer.AttributeValueUnquoted: "attribute value (unquoted)",
	tokenizer.AfterAttributeValue: "after attribute value", tokenizer.SelfClosingStartTag: "self-closing start tag",
	tokenizer.RCDATA: "RCDATA", tokenizer.RawText: "RAWTEXT", tokenizer.ScriptData: "script data",
	tokenizer.ScriptDataEscaped: "script data escaped", tokenizer.ScriptDataDoubleEscaped: "script data double escaped",
	tokenizer.Plaintext: "PLAINTEXT", tokenizer.CDATASection: "CDATA section", tokenizer.MarkupDeclarationOpen: "markup declaration open",
	tokenizer.InComment: "comment", tokenizer.BogusComment: "bogus comment", tokenizer.InDoctype: "DOCTYPE",
	tokenizer.InInstruction: "processing instruction",
}

// probe is a second tokenizer. It gets one character at a time, so that its
// state can be read in between.
type probe struct {
	lexer   tokenizer.Lexer
	store   tree.Store
	foreign bool
}

func (p *probe) InForeignContent() bool { return p.foreign }

// states reads source from a state on.
func (p *probe) states(source string, start tokenizer.State) []Stretch {
	p.store.Source, p.store.Extra, p.store.Attrs = "", p.store.Extra[:0], p.store.Attrs[:0]
	p.lexer.Reset(&p.store, p, nil, false)
	p.lexer.Switch(start, "")
	stretches := []Stretch{{State: stateNames[start]}}
	for from, pos := 0, 0; pos < len(source); {
		_, size := utf8.DecodeRuneInString(source[pos:])
		state := p.readUpTo(source, pos+size)
		name := stateNames[state]
		if source[pos] == '&' && hasReferences(state) {
			name, size = "character reference", tokenizer.SourceSize(source[pos:], 1)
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

func (p *probe) readUpTo(source string, end int) tokenizer.State {
	p.store.Source = source[:end]
	p.lexer.Extend(false)
	for p.lexer.Next() {
		continue
	}
	return p.lexer.State()
}

func hasReferences(s tokenizer.State) bool {
	return s == tokenizer.Data || s == tokenizer.DataRun || s == tokenizer.RCDATA || s == tokenizer.AttributeValueQuoted || s == tokenizer.AttributeValueUnquoted
}

// rawEndTagStates is states for the end tag of raw text. The lexer finds that by
// looking ahead, where the standard has states of their own.
func (p *probe) rawEndTagStates(source, text string) []Stretch {
	stretches := p.states(source, tokenizer.Data)
	stretches[0].State = text
	for i, state := range [...]string{"less-than sign", "end tag open", "end tag name"} {
		if i+1 < len(stretches) {
			stretches[i+1].State = text + " " + state
		}
	}
	return stretches
}
