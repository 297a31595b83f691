package tokenizer

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Next fills in Token, or returns false if it needs more input. Once the
// source is whole, the tokens end with EOF.
//
// It holds the data state and the states of a tag, which read nearly every
// token. Each is a label, so that moving between them is a jump. The end of
// the window is handled like the end of a chunk: the state is saved and resumed.
func (l *Lexer) Next() bool {
	var (
		view string
		i    uint // the next byte, counted from the start of view
		from uint // where the value under way starts, likewise; it may lie before view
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
			from = uint(l.runStart - l.base)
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
	l.Token.Raw.Start = uint32(l.pos)
	if view[i] != '<' {
		end := l.window.Text.Next(i)
		if end >= uint(len(view)) || view[end] != '<' {
			l.state, l.runStart, l.pos = DataRun, l.pos, l.at(end)
			goto resume
		}
		l.Token.Kind, l.Token.Flags = Text, 0
		l.Token.Data = tree.Span{Off: uint32(l.pos), Len: uint32(end - i)}
		l.pos = l.at(end)
		l.Token.Raw.End = uint32(l.pos)
		return true
	}
	i++

tagOpen:
	if i >= uint(len(view)) {
		l.state = TagOpen
		goto windowEnd
	}
	c = view[i]
	if ascii.IsAlpha(c) {
		l.Token.Kind, l.Token.Flags = StartTag, 0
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
	c = view[i]
	if !ascii.IsAlpha(c) {
		l.openBadEndTag(c, l.at(i))
		goto resume
	}
	l.Token.Kind, l.Token.Flags = EndTag, 0

startName:
	if i+7 < uint(len(view)) {
		word, size := leadingLetters(unsafeview.Word(view, i))
		if id, known := name.FromWord(word); known && i+size < uint(len(view)) {
			c = view[i+size]
			if c == '>' || c == ' ' {
				l.Token.Name, i = id, i+size
				goto afterTagName
			}
		}
	}
	l.runStart = l.at(i)

tagName:
	i = l.window.Name.Next(i)
	if i >= uint(len(view)) {
		l.state = TagName
		goto windowEnd
	}
	c = view[i]
	if c != '>' && c != '/' && !ascii.IsSpace(c) {
		i++
		goto tagName
	}
	l.Token.Name = l.intern(l.at(i))

afterTagName:
	if c == '>' {
		l.Token.Data = tree.Span{}
		goto emitTag
	}
	if l.unread != nil && l.skipAttributes(l.at(i)) {
		return true
	}
	l.startAttributes()
	if c == ' ' {
		i++
	}

beforeAttributeName:
	if i >= uint(len(view)) {
		l.state = BeforeAttributeName
		goto windowEnd
	}
	c = view[i]
	if c <= '>' {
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
			l.runStart = l.at(i)
			i++
			goto attributeName
		}
	}
	if i+7 < uint(len(view)) {
		word, size := leadingLetters(unsafeview.Word(view, i))
		if id, known := name.FromWord(word); known && i+size < uint(len(view)) && view[i+size] == '=' {
			l.attr = pendingAttr{id, uint32(l.at(i)), uint32(size)}
			i += size + 1
			goto beforeAttributeValue
		}
	}
	l.runStart = l.at(i)

attributeName:
	i = l.window.Name.Next(i)
	if i >= uint(len(view)) {
		l.state = AttributeName
		goto windowEnd
	}
	c = view[i]
	if c != '=' && c != '>' && c != '/' && !ascii.IsSpace(c) {
		if c != 0 {
			l.report(diag.UnexpectedCharacterInAttributeName, l.at(i))
		}
		i++
		goto attributeName
	}
	l.attr = pendingAttr{l.intern(l.at(i)), uint32(l.runStart), uint32(l.at(i) - l.runStart)}

afterAttributeName:
	if i >= uint(len(view)) {
		l.state = AfterAttributeName
		goto windowEnd
	}
	c = view[i]
	if c != '=' {
		if !ascii.IsSpace(c) {
			l.addBareAttribute()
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
	c = view[i]
	if c != '"' && c != '\'' {
		if ascii.IsSpace(c) {
			i++
			goto beforeAttributeValue
		}
		if c == '>' {
			l.report(diag.MissingAttributeValue, l.at(i))
		}
		l.runStart = l.at(i)
		goto attributeValueUnquoted
	}
	i++
	l.quote, from = c, i

attributeValueQuoted:
	i = l.window.Value.Next(i)
	if i >= uint(len(view)) {
		l.state, l.runStart = AttributeValueQuoted, l.at(from)
		goto windowEnd
	}
	c = view[i]
	if c != l.quote {
		if c != '"' && c != '\'' {
			l.needsDecoding = true
		}
		i++
		goto attributeValueQuoted
	}
	if seen := &l.seen[l.attr.name]; *seen != l.tagNumber && !l.needsDecoding && !l.positions {
		// The usual case of addAttribute, without a call.
		*seen = l.tagNumber
		s := l.store
		s.Attrs = append(s.Attrs, tree.Attr{Name: l.attr.name, Value: tree.Span{Off: uint32(l.at(from)), Len: uint32(i - from)}})
	} else {
		l.addAttribute(l.at(from), l.at(i), l.at(i+1))
	}
	i++

afterAttributeValue:
	if i >= uint(len(view)) {
		l.state = AfterAttributeValue
		goto windowEnd
	}
	c = view[i]
	if c == ' ' {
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
	l.Token.Data.Len = uint32(len(l.store.Attrs)) - l.Token.Data.Off
	if l.Token.Kind == EndTag {
		l.dropAttributes(l.at(i))
	}

emitTag:
	l.state, l.pos = Data, l.at(i+1)
	l.Token.Raw.End = uint32(l.pos)
	return true

attributeValueUnquoted:
	i = l.unquotedRun(i)
	if i >= uint(len(view)) {
		l.state = AttributeValueUnquoted
		goto windowEnd
	}
	l.addAttribute(l.runStart, l.at(i), l.at(i))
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
	l.Token.Flags = SelfClosing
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
