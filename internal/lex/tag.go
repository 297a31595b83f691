package lex

import (
	"encoding/binary"

	"github.com/namu-html/namu/internal/ascii"
	"github.com/namu-html/namu/internal/diag"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/scan"
	"github.com/namu-html/namu/internal/store"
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

// inputEnd handles running out of input in one of Next's own states.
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
		l.store.TruncateAttrs(int(l.Token.Data.Off))
	}
	return l.emitEOF()
}

// checkUnfinishedRun reports the errors in the name or value that the input ends in.
func (l *Lexer) checkUnfinishedRun() {
	switch l.state {
	case TagName, AttributeName:
		l.decode(l.mark, l.pos, rawDecoding)
	case AttributeValueQuoted, AttributeValueUnquoted:
		l.decode(l.mark, l.pos, valueDecoding)
	}
}

// notAWord is the spelling of no known name.
const notAWord = 1

// nameWord loads the name from mark up to end in one go, if it fits a word.
func (l *Lexer) nameWord(view string, end uint) uint64 {
	start := uint(l.mark - l.base)
	if size := end - start; size <= 8 && start < end && start+8 <= uint(len(view)) {
		word := binary.LittleEndian.Uint64(scan.Bytes(view[start : start+8]))
		// A name that ends in NUL would pass for the name without it.
		if view[end-1] != 0 {
			return word & (^uint64(0) >> ((64 - 8*size) & 63))
		}
	}
	return notAWord
}

// intern returns the ID of the name from mark up to end, in lower case.
func (l *Lexer) intern(end int) name.ID {
	s := l.store.Source[l.mark:end]
	for i := range len(s) {
		if ascii.IsUpper(s[i]) || s[i] == 0 {
			s = l.lower(s)
			break
		}
	}
	id := l.store.Names.Intern(s)
	if int(id) >= len(l.seen) {
		l.seen = append(l.seen, make([]uint32, id)...)
	}
	return id
}

func (l *Lexer) lower(s string) string {
	l.lowered = l.lowered[:0]
	for i := range len(s) {
		if s[i] == 0 {
			l.report(diag.UnexpectedNullCharacter, l.mark+i)
			l.lowered = append(l.lowered, replacement...)
		} else {
			l.lowered = append(l.lowered, ascii.ToLower(s[i]))
		}
	}
	return scan.String(l.lowered)
}

func (l *Lexer) startAttributes() {
	if l.serial++; l.serial == 0 {
		clear(l.seen)
		l.serial++
	}
}

// noteAttribute does the rare work for the attribute name that ends at end. It
// returns the name to store, which for a duplicate is 0.
func (l *Lexer) noteAttribute(id name.ID, end int) name.ID {
	at := store.Range{Start: uint32(l.mark), End: uint32(end)}
	after := store.Range{Start: at.End, End: at.End}
	if l.positions {
		l.store.SetAttrPosition(uint32(len(l.store.Attrs)), store.AttrPosition{Name: at, Value: after, End: at.End})
	}
	if l.seen[id] != l.serial {
		return id
	}
	l.log.Add(diag.Error{Code: diag.DuplicateAttribute, Subject: id, At: after})
	l.duplicates = true
	return 0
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
			l.dirty = true
		}
	}
	return i
}

// endValue gives the latest attribute the value from mark up to end.
func (l *Lexer) endValue(end, afterQuote int) {
	value := span(l.mark, end)
	if l.dirty {
		value, l.dirty = l.decode(l.mark, end, valueDecoding), false
	}
	last := len(l.store.Attrs) - 1
	l.store.Attrs[last].Value = value
	if l.positions {
		at := &l.store.AttrPositions[last]
		at.Value, at.End = store.Range{Start: uint32(l.mark), End: uint32(end)}, uint32(afterQuote)
	}
}

// dropAttributes removes a start tag's duplicates, or all that an end tag has.
func (l *Lexer) dropAttributes(pos int) {
	t, s := &l.Token, l.store
	kept := t.Data.Off
	if t.Kind == StartTag {
		for i, attr := range s.AttrsIn(t.Data) {
			if attr.Name != 0 {
				s.CopyAttr(kept, t.Data.Off+uint32(i))
				kept++
			}
		}
	} else {
		if t.Data.Len > 0 {
			l.report(diag.EndTagWithAttributes, pos)
		}
		if t.Flags&SelfClosing != 0 {
			l.report(diag.EndTagWithTrailingSolidus, pos)
		}
	}
	s.TruncateAttrs(int(kept))
	t.Data.Len, l.duplicates = kept-t.Data.Off, false
}
