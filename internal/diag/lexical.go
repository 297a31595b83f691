package diag

import "github.com/namu-html/namu/internal/name"

// lexicalRun is what tells whether a tokenizer's error follows from an earlier one.
type lexicalRun struct {
	tag      uint32 // where the latest tag with an error starts
	inTag    Set    // the errors of that tag
	confused bool   // its quotes do not pair up, so its attributes are not what was meant

	// Where a NUL or a control character would start a new run.
	nextNUL, nextControl uint32
}

// runGap is the most bytes between two characters of one run, as in UTF-16 that is read as bytes.
const runGap = 16

// AddLexical records an error of the tokenizer, in the token that starts at an offset.
func (l *Log) AddLexical(code Code, subject name.ID, at, token uint32) {
	e, run, follows := Error{Code: code, Subject: subject, At: Point(at)}, &l.lexical, false
	opening := Place{Kind: Opening, At: Point(token)}
	switch code {
	case EOFInTag, EOFInComment, EOFInDoctype, EOFInProcessingInstruction:
		e.Related, l.CutOff = opening, true
	case EOFInCDATA:
		l.CutOff = true
	case MissingWhitespaceBetweenAttributes, UnexpectedCharacterInAttributeName, UnexpectedSolidusInTag,
		UnexpectedCharacterInUnquotedAttributeValue, UnexpectedEqualsSignBeforeAttributeName,
		MissingAttributeValue, DuplicateAttribute, EndTagWithAttributes, EndTagWithTrailingSolidus:
		e.Related, follows = opening, run.followsInTag(code, token)
	case UnexpectedNullCharacter, NullCharacterInCDATA:
		follows, run.nextNUL = at < run.nextNUL, at+runGap
	case ControlCharacterInInputStream:
		follows, run.nextControl = at < run.nextControl, at+runGap
	}
	if !follows || !l.Terse {
		l.Add(e)
	}
}

func (r *lexicalRun) followsInTag(code Code, tag uint32) bool {
	if r.tag != tag {
		r.tag, r.inTag, r.confused = tag, Set{}, false
	}
	follows := r.confused || r.inTag.Has(code) && code != DuplicateAttribute
	r.inTag.Add(code)
	r.confused = r.confused || code == MissingWhitespaceBetweenAttributes || code == UnexpectedCharacterInAttributeName
	return follows
}
