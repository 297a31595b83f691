package diag

import (
	"github.com/namu-html/namu/internal/base/name"
)

// lexicalRun is what tells whether a tokenizer's error follows from an earlier one.
type lexicalRun struct {
	tag     uint32 // where the latest tag with an error starts
	inTag   Set    // the errors of that tag
	garbled bool   // so its attributes are not what was meant

	// Where a NUL or a control character would start a new run.
	nextNUL, nextControl uint32
}

// runGap is the most bytes between two characters of one run, as in UTF-16 that is read as bytes.
const runGap = 16

// AddLexical records an error of the tokenizer, in the token that starts at an offset.
func (l *Log) AddLexical(code Code, subject name.ID, at, token uint32) {
	e, run, follows := Error{Code: code, Subject: subject, At: Point(at)}, &l.lexical, false
	switch code {
	case EOFInTag, EOFInComment, EOFInDoctype, EOFInProcessingInstruction:
		e.Related, l.CutOff = Place{Kind: Opening, At: Point(token)}, true
	case EOFInCDATA:
		l.CutOff = true
	case MissingWhitespaceBetweenAttributes, UnexpectedCharacterInAttributeName, UnexpectedSolidusInTag,
		UnexpectedCharacterInUnquotedAttributeValue, UnexpectedEqualsSignBeforeAttributeName,
		MissingAttributeValue, DuplicateAttribute, EndTagWithAttributes, EndTagWithTrailingSolidus:
		e.Related, follows = Place{Kind: OwnTag, At: Point(token)}, l.followsInTag(code, Range{Start: token, End: at})
	case UnexpectedNullCharacter, NullCharacterInCDATA:
		follows, run.nextNUL = at < run.nextNUL, at+runGap
	case ControlCharacterInInputStream:
		follows, run.nextControl = at < run.nextControl, at+runGap
	}
	if !follows || !l.Terse {
		l.Add(e)
	}
}

func (l *Log) followsInTag(code Code, tag Range) bool {
	r := &l.lexical
	if r.tag != tag.Start {
		r.tag, r.inTag, r.garbled = tag.Start, Set{}, false
	}
	follows := r.garbled || r.inTag.Has(code) && code != DuplicateAttribute
	r.inTag.Add(code)
	switch last := len(l.Garbled) - 1; {
	case r.garbled && last >= 0:
		l.Garbled[last].End = max(l.Garbled[last].End, tag.End)
	case code == MissingWhitespaceBetweenAttributes, code == UnexpectedCharacterInAttributeName, code == UnexpectedSolidusInTag:
		r.garbled, l.Garbled = true, append(l.Garbled, tag)
	}
	return follows
}
