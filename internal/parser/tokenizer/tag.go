package tokenizer

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// openOther is the tag open state for a byte that starts no tag.
func (l *Lexer) openOther(c byte, pos int) outcome {
	switch c {
	case '!':
		l.begin(MarkupDeclarationOpen, pos+1)
	case '?':
		l.begin(InInstruction, pos)
	default:
		l.report(diag.InvalidFirstCharacterOfTagName, pos)
		return l.emit(Text, span(pos-1, pos), pos)
	}
	return switched
}

// openBadEndTag is the end tag open state for a byte that is no letter.
func (l *Lexer) openBadEndTag(c byte, pos int) {
	if c == '>' {
		l.report(diag.MissingEndTagName, pos)
		l.begin(Data, pos+1)
		return
	}
	l.report(diag.InvalidFirstCharacterOfTagName, pos)
	l.begin(BogusComment, pos)
}

// inputEnd handles running out of input in the data state or in one of the states of a
// tag.
func (l *Lexer) inputEnd() outcome {
	if !l.ended {
		l.attrsEnd = len(l.store.Attrs)
		return starved
	}
	switch l.state {
	case Data:
	case TagOpen, EndTagOpen:
		l.report(diag.EOFBeforeTagName, l.pos)
		return l.emit(Text, span(int(l.Token.Raw.Start), l.pos), l.pos)
	default:
		l.checkUnfinishedRun()
		l.report(diag.EOFInTag, l.pos)
		if l.hasAttributes() {
			l.store.TruncateAttrs(int(l.Token.Data.Off))
		}
	}
	return l.emitEOF()
}

// checkUnfinishedRun reports the errors in the name or attribute that the input ends in.
func (l *Lexer) checkUnfinishedRun() {
	switch l.state {
	case TagName, AttributeName:
		l.decode(l.runStart, l.pos, rawDecoding)
	case AfterAttributeName, BeforeAttributeValue:
		l.addBareAttribute()
	case AttributeValueQuoted, AttributeValueUnquoted:
		l.addAttribute(l.runStart, l.pos, l.pos)
	}
}

// pendingAttr is an attribute whose name has been read.
type pendingAttr struct {
	name        name.ID
	start, size uint32
}

func (l *Lexer) startAttributes() {
	l.Token.Data.Off = uint32(len(l.store.Attrs))
	l.tagNumber++
}

func (l *Lexer) addBareAttribute() {
	end := int(l.attr.start + l.attr.size)
	l.addAttribute(end, end, end)
}

// addAttribute adds the pending attribute with the value from start up to end, unless the
// tag already has one of that name. afterQuote is where the whole attribute ends.
func (l *Lexer) addAttribute(start, end, afterQuote int) {
	value := span(start, end)
	if l.needsDecoding {
		value, l.needsDecoding = l.decode(start, end, valueDecoding), false
	}
	s, id, nameEnd := l.store, l.attr.name, l.attr.start+l.attr.size
	if l.seen[id] == l.tagNumber {
		l.reportAbout(diag.DuplicateAttribute, id, int(nameEnd))
		return
	}
	l.seen[id] = l.tagNumber
	if l.positions {
		at := s.NextAttrPosition()
		at.Name.Start, at.Name.End = l.attr.start, nameEnd
		at.Value.Start, at.Value.End, at.End = uint32(start), uint32(end), uint32(afterQuote)
	}
	if len(s.Attrs) == cap(s.Attrs) {
		s.Attrs = tree.Grow(s.Attrs, 1)
	}
	s.Attrs = append(s.Attrs, tree.Attr{Name: id, Value: value})
}

// unquotedRun returns where the unquoted value stops, or the end of the view.
func (l *Lexer) unquotedRun(i uint) uint {
	for ; i < uint(len(l.view)); i++ {
		switch l.view[i] {
		case '\t', '\n', '\f', '\r', ' ', '>':
			return i
		case '"', '\'', '<', '=', '`':
			l.report(diag.UnexpectedCharacterInUnquotedAttributeValue, l.at(i))
		case '&', 0:
			l.needsDecoding = true
		}
	}
	return i
}

// dropAttributes removes the attributes of an end tag. It reports them, and a "/>", as
// errors.
func (l *Lexer) dropAttributes(pos int) {
	t := &l.Token
	if t.Data.Len > 0 {
		l.report(diag.EndTagWithAttributes, pos)
	}
	if t.Flags&SelfClosing != 0 {
		l.report(diag.EndTagWithTrailingSolidus, pos)
	}
	l.store.TruncateAttrs(int(t.Data.Off))
	t.Data = tree.Span{}
}
