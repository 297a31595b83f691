package lex

import (
	"github.com/namu-html/namu/internal/ascii"
	"github.com/namu-html/namu/internal/diag"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/store"
)

// Next fills in Token, or returns false if it needs more input. Once the
// source is whole, the tokens end with EOF.
//
// It holds the data state and the states of a tag, which read nearly every
// token. Each is a label, so that moving between them is a jump. The end of
// the window is handled like the end of a chunk: the state is saved and resumed.
func (l *Lexer) Next() bool {
	var (
		t    = &l.Token
		view string
		i    uint // the next byte, counted from the start of view
		c    byte
	)

resume:
	view, i = l.view, uint(l.pos-l.base)
	if l.state != Data {
		switch l.state {
		case TagOpen:
			goto tagOpen
		case EndTagOpen:
			goto endTagOpen
		case TagName:
			goto tagName
		case BeforeAttributeName:
			goto beforeAttributeName
		case AttributeName:
			goto attributeName
		case AfterAttributeName:
			goto afterAttributeName
		case BeforeAttributeValue:
			goto beforeAttributeValue
		case AttributeValueQuoted:
			goto attributeValueQuoted
		case AttributeValueUnquoted:
			goto attributeValueUnquoted
		case AfterAttributeValue:
			goto afterAttributeValue
		case SelfClosingStartTag:
			goto selfClosingStartTag
		}
		if result := l.otherStates(); result != switched {
			return result == emitted
		}
		goto resume
	}

	// The data state.
	if i >= uint(len(view)) {
		goto windowEnd
	}
	t.Raw.Start = uint32(l.pos)
	if view[i] != '<' {
		end := l.window.Text.Next(i)
		if end >= uint(len(view)) || view[end] != '<' {
			l.state, l.mark, l.pos = DataRun, l.pos, l.at(end)
			goto resume
		}
		t.Kind, t.Flags = Text, 0
		t.Data = store.Span{Off: uint32(l.pos), Len: uint32(end - i)}
		l.pos = l.at(end)
		t.Raw.End = uint32(l.pos)
		return true
	}
	i++

tagOpen:
	if i >= uint(len(view)) {
		l.state = TagOpen
		goto windowEnd
	}
	if c = view[i]; ascii.IsAlpha(c) {
		t.Kind, t.Flags = StartTag, 0
		goto startName
	}
	if c != '/' {
		if l.openOther(c, l.at(i)) == emitted {
			return true
		}
		goto resume
	}
	i++

endTagOpen:
	if i >= uint(len(view)) {
		l.state = EndTagOpen
		goto windowEnd
	}
	if c = view[i]; !ascii.IsAlpha(c) {
		l.openBadEndTag(c, l.at(i))
		goto resume
	}
	t.Kind, t.Flags = EndTag, 0

startName:
	l.mark = l.at(i)
	t.Data.Off = uint32(len(l.store.Attrs))

tagName:
	if i = l.window.Name.Next(i); i >= uint(len(view)) {
		l.state = TagName
		goto windowEnd
	}
	if c = view[i]; c != '>' && c != ' ' && c != '/' && !ascii.IsSpace(c) {
		i++
		goto tagName
	}
	if id, ok := name.FromWord(l.nameWord(view, i)); ok {
		t.Name = id
	} else {
		t.Name = l.intern(l.at(i))
	}
	if c == '>' {
		t.Data.Len = 0
		goto emitTag
	}
	l.startAttributes()

beforeAttributeName:
	if i >= uint(len(view)) {
		l.state = BeforeAttributeName
		goto windowEnd
	}
	if c = view[i]; c <= '>' {
		switch {
		case ascii.IsSpace(c):
			i++
			goto beforeAttributeName
		case c == '>':
			goto endAttributes
		case c == '/':
			i++
			goto selfClosingStartTag
		case c == '=':
			l.report(diag.UnexpectedEqualsSignBeforeAttributeName, l.at(i))
			l.mark = l.at(i)
			i++
			goto attributeName
		}
	}
	l.mark = l.at(i)

attributeName:
	if i = l.window.Name.Next(i); i >= uint(len(view)) {
		l.state = AttributeName
		goto windowEnd
	}
	if c = view[i]; c != '=' && c != '>' && c != '/' && !ascii.IsSpace(c) {
		if c != 0 {
			l.report(diag.UnexpectedCharacterInAttributeName, l.at(i))
		}
		i++
		goto attributeName
	}
	{
		id, ok := name.FromWord(l.nameWord(view, i))
		if !ok {
			id = l.intern(l.at(i))
		}
		if l.seen[id] == l.serial || l.positions {
			id = l.noteAttribute(id, l.at(i))
		}
		l.seen[id] = l.serial
		l.store.Attrs = append(l.store.Attrs, store.Attr{Name: id})
	}

afterAttributeName:
	if i >= uint(len(view)) {
		l.state = AfterAttributeName
		goto windowEnd
	}
	if c = view[i]; c != '=' {
		if !ascii.IsSpace(c) {
			goto beforeAttributeName
		}
		i++
		goto afterAttributeName
	}
	i++

beforeAttributeValue:
	if i >= uint(len(view)) {
		l.state = BeforeAttributeValue
		goto windowEnd
	}
	if c = view[i]; c != '"' && c != '\'' {
		if ascii.IsSpace(c) {
			i++
			goto beforeAttributeValue
		}
		if c == '>' {
			l.report(diag.MissingAttributeValue, l.at(i))
		}
		l.mark = l.at(i)
		goto attributeValueUnquoted
	}
	i++
	l.quote, l.mark = c, l.at(i)

attributeValueQuoted:
	if i = l.window.Value.Next(i); i >= uint(len(view)) {
		l.state = AttributeValueQuoted
		goto windowEnd
	}
	if c = view[i]; c != l.quote {
		l.dirty = l.dirty || c != '"' && c != '\''
		i++
		goto attributeValueQuoted
	}
	if l.dirty || l.positions {
		l.endValue(l.at(i), l.at(i+1))
	} else {
		l.store.Attrs[len(l.store.Attrs)-1].Value = span(l.mark, l.at(i))
	}
	i++

afterAttributeValue:
	if i >= uint(len(view)) {
		l.state = AfterAttributeValue
		goto windowEnd
	}
	if c = view[i]; c == ' ' {
		i++
		goto beforeAttributeName
	}
	if c != '>' {
		if c != '/' && !ascii.IsSpace(c) {
			l.report(diag.MissingWhitespaceBetweenAttributes, l.at(i))
		}
		goto beforeAttributeName
	}

endAttributes:
	t.Data.Len = uint32(len(l.store.Attrs)) - t.Data.Off
	if l.duplicates || t.Kind == EndTag {
		l.dropAttributes(l.at(i))
	}

emitTag:
	l.state, l.pos = Data, l.at(i+1)
	t.Raw.End = uint32(l.pos)
	return true

attributeValueUnquoted:
	if i = l.unquotedRun(i); i >= uint(len(view)) {
		l.state = AttributeValueUnquoted
		goto windowEnd
	}
	l.endValue(l.at(i), l.at(i))
	goto beforeAttributeName

selfClosingStartTag:
	if i >= uint(len(view)) {
		l.state = SelfClosingStartTag
		goto windowEnd
	}
	if view[i] != '>' {
		l.report(diag.UnexpectedSolidusInTag, l.at(i))
		goto beforeAttributeName
	}
	t.Flags = SelfClosing
	goto endAttributes

windowEnd:
	l.pos = l.at(i)
	if l.slideWindow() {
		goto resume
	}
	return l.inputEnd() == emitted
}

// at turns an index of the view into an offset of the source.
func (l *Lexer) at(i uint) int { return l.base + int(i) }
