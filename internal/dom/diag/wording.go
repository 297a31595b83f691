package diag

import (
	"strings"

	"github.com/namu-html/namu/internal/base/name"
)

// String returns the code's stable name.
func (c Code) String() string { return wording[c].name }

// Lookup returns the code with this name.
func Lookup(code string) (Code, bool) {
	for c := range Codes {
		if c.String() == code {
			return c, true
		}
	}
	return 0, false
}

// Message says what was wrong and what the parser did. Subject is the name that
// the error is about, and cause describes the related place, or is "".
func (e *Error) Message(subject, cause string) string {
	message := wording[e.Code].message
	if e.Late {
		message = "<{subject}> is closed too late; {cause} ends it"
	} else if e.Code == StrayEndTag && name.IsVoid(e.Subject) {
		message = "<{subject}> takes no end tag; </{subject}> is dropped"
	}
	// Of "[a|b]", a is for an error with a cause and b for one without.
	for strings.Contains(message, "[") {
		before, rest, _ := strings.Cut(message, "[")
		choices, after, _ := strings.Cut(rest, "]")
		choice, without, _ := strings.Cut(choices, "|")
		if cause == "" {
			choice = without
		}
		message = before + choice + after
	}
	if !strings.Contains(message, "{") {
		return message
	}
	return strings.NewReplacer("{subject}", subject, "{cause}", cause).Replace(message)
}

var wording = [Codes]struct{ name, message string }{
	AbruptClosingOfEmptyComment: {
		"abrupt-closing-of-empty-comment",
		`the comment ends too early, at this ">"; it is empty`,
	},
	AbruptDoctypePublicIdentifier: {
		"abrupt-doctype-public-identifier",
		`">" cuts the doctype's public identifier short; such a doctype means quirks mode`,
	},
	AbruptDoctypeSystemIdentifier: {
		"abrupt-doctype-system-identifier",
		`">" cuts the doctype's system identifier short; such a doctype means quirks mode`,
	},
	AbsenceOfDigitsInNumericCharacterReference: {
		"absence-of-digits-in-numeric-character-reference",
		`"&#" has no digits after it; it stays as text`,
	},
	CDATAInHTMLContent: {
		"cdata-in-html-content",
		`CDATA sections work only in SVG and MathML; this one is a comment up to the first ">"`,
	},
	CharacterReferenceOutsideUnicodeRange: {
		"character-reference-outside-unicode-range",
		"the character reference is beyond Unicode; it becomes U+FFFD",
	},
	ControlCharacterInInputStream: {
		"control-character-in-input-stream",
		"the page holds a control character; it is kept",
	},
	ControlCharacterReference: {
		"control-character-reference",
		"the character reference names a control character; it is kept or read as windows-1252",
	},
	DisallowedProcessingInstructionTarget: {
		"disallowed-processing-instruction-target",
		"XML declarations and style sheets mean nothing in HTML; this is a comment",
	},
	DuplicateAttribute: {
		"duplicate-attribute",
		"the attribute {subject} is repeated; the first one counts",
	},
	EndTagWithAttributes: {
		"end-tag-with-attributes",
		"the end tag has attributes; they are dropped",
	},
	EndTagWithTrailingSolidus: {
		"end-tag-with-trailing-solidus",
		`the end tag ends in "/>"; the slash is ignored`,
	},
	EOFBeforeTagName: {
		"eof-before-tag-name",
		"the input ends where a tag's name should start; what there is stays as text",
	},
	EOFInCDATA: {
		"eof-in-cdata",
		"the input ends inside a CDATA section; its text is kept",
	},
	EOFInComment: {
		"eof-in-comment",
		"the comment that starts at {cause} is never closed; it takes in the rest of the input",
	},
	EOFInDoctype: {
		"eof-in-doctype",
		"the input ends inside the doctype that starts at {cause}; such a doctype means quirks mode",
	},
	EOFInProcessingInstruction: {
		"eof-in-processing-instruction",
		"the input ends inside the processing instruction that starts at {cause}; it is dropped",
	},
	EOFInScriptHTMLCommentLikeText: {
		"eof-in-script-html-comment-like-text",
		`the input ends inside "<!--" in a script; the script ends there`,
	},
	EOFInTag: {
		"eof-in-tag",
		"the input ends inside the tag that starts at {cause}; the tag is dropped",
	},
	IncorrectlyClosedComment: {
		"incorrectly-closed-comment",
		`the comment ends in "--!>"; that is read as "-->"`,
	},
	IncorrectlyOpenedComment: {
		"incorrectly-opened-comment",
		`"<!" starts no comment or doctype here; it is a comment up to the first ">"`,
	},
	InvalidCharacterSequenceAfterDoctypeName: {
		"invalid-character-sequence-after-doctype-name",
		"PUBLIC or SYSTEM should follow the doctype's name; such a doctype means quirks mode",
	},
	InvalidFirstCharacterOfProcessingInstructionTarget: {
		"invalid-first-character-of-processing-instruction-target",
		`no target follows "<?"; this is a comment up to the first ">"`,
	},
	InvalidFirstCharacterOfTagName: {
		"invalid-first-character-of-tag-name",
		`a tag's name must start with a letter; a "<" without one is text, and a "</" starts a comment`,
	},
	InvalidProcessingInstructionTarget: {
		"invalid-processing-instruction-target",
		`the processing instruction's target cannot hold this character; it is a comment up to the first ">"`,
	},
	MissingAttributeValue: {
		"missing-attribute-value",
		`no value follows "="; the attribute is empty`,
	},
	MissingDoctypeName: {
		"missing-doctype-name",
		"the doctype has no name; such a doctype means quirks mode",
	},
	MissingDoctypePublicIdentifier: {
		"missing-doctype-public-identifier",
		"no identifier follows PUBLIC; such a doctype means quirks mode",
	},
	MissingDoctypeSystemIdentifier: {
		"missing-doctype-system-identifier",
		"no identifier follows SYSTEM; such a doctype means quirks mode",
	},
	MissingEndTagName: {
		"missing-end-tag-name",
		`"</>" names no element; it is dropped`,
	},
	MissingQuoteBeforeDoctypePublicIdentifier: {
		"missing-quote-before-doctype-public-identifier",
		"the doctype's public identifier has no quotes; such a doctype means quirks mode",
	},
	MissingQuoteBeforeDoctypeSystemIdentifier: {
		"missing-quote-before-doctype-system-identifier",
		"the doctype's system identifier has no quotes; such a doctype means quirks mode",
	},
	MissingSemicolonAfterCharacterReference: {
		"missing-semicolon-after-character-reference",
		`the character reference lacks its ";"; it is decoded all the same`,
	},
	MissingWhitespaceAfterDoctypePublicKeyword: {
		"missing-whitespace-after-doctype-public-keyword",
		"no space follows PUBLIC; one is assumed",
	},
	MissingWhitespaceAfterDoctypeSystemKeyword: {
		"missing-whitespace-after-doctype-system-keyword",
		"no space follows SYSTEM; one is assumed",
	},
	MissingWhitespaceBeforeDoctypeName: {
		"missing-whitespace-before-doctype-name",
		"no space follows DOCTYPE; one is assumed",
	},
	MissingWhitespaceBetweenAttributes: {
		"missing-whitespace-between-attributes",
		"no space follows the quote that ends a value; a new attribute starts here[ (the tag at {cause} may lack a quote or its \">\")]",
	},
	MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers: {
		"missing-whitespace-between-doctype-public-and-system-identifiers",
		"no space separates the doctype's identifiers; one is assumed",
	},
	NestedComment: {
		"nested-comment",
		`comments do not nest; the first "-->" ends both`,
	},
	NoncharacterCharacterReference: {
		"noncharacter-character-reference",
		"the character reference names a noncharacter; it is kept",
	},
	NoncharacterInInputStream: {
		"noncharacter-in-input-stream",
		"the page holds a noncharacter; it is kept",
	},
	NonVoidHTMLElementStartTagWithTrailingSolidus: {
		"non-void-html-element-start-tag-with-trailing-solidus",
		`"/>" does not close <{subject}>; the element stays open`,
	},
	NullCharacterReference: {
		"null-character-reference",
		"the character reference names NUL; it becomes U+FFFD",
	},
	SurrogateCharacterReference: {
		"surrogate-character-reference",
		"the character reference names half a surrogate pair; it becomes U+FFFD",
	},
	UnexpectedCharacterAfterDoctypeSystemIdentifier: {
		"unexpected-character-after-doctype-system-identifier",
		"the doctype goes on after its system identifier; the rest is ignored",
	},
	UnexpectedCharacterInAttributeName: {
		"unexpected-character-in-attribute-name",
		`an attribute's name holds a quote or "<"; it is part of the name[ (the tag at {cause} may lack a quote or its ">")]`,
	},
	UnexpectedCharacterInUnquotedAttributeValue: {
		"unexpected-character-in-unquoted-attribute-value",
		"this character needs quotes around the value; it is part of the value",
	},
	UnexpectedEqualsSignBeforeAttributeName: {
		"unexpected-equals-sign-before-attribute-name",
		`"=" has no attribute name before it; it starts one`,
	},
	UnexpectedNullCharacter: {
		"unexpected-null-character",
		"the page holds a NUL; it is dropped or becomes U+FFFD",
	},
	UnexpectedSolidusInTag: {
		"unexpected-solidus-in-tag",
		`a "/" stands inside the tag; it is read as a space[ (the tag at {cause} may lack a quote or its ">")]`,
	},
	UnknownNamedCharacterReference: {
		"unknown-named-character-reference",
		"no character has this name; the reference stays as text",
	},
	MissingDoctype: {
		"missing-doctype",
		"the page does not start with <!DOCTYPE html>; it is in quirks mode",
	},
	ObsoleteDoctype: {
		"obsolete-doctype",
		"the doctype is not <!DOCTYPE html>; it is kept, and can mean quirks mode",
	},
	MisplacedDoctype: {
		"misplaced-doctype",
		"a doctype counts only at the start; this one is dropped",
	},
	UnclosedElement: {
		"unclosed-element",
		"<{subject}> is never closed; {cause} ends it",
	},
	StrayEndTag: {
		"stray-end-tag",
		"</{subject}> [comes after {cause} ended the head|has no open element that it can close]; it is dropped",
	},
	BlockedEndTag: {
		"blocked-end-tag",
		"</{subject}> cannot close anything outside [{cause}|the current element], which is still open; it is dropped",
	},
	MismatchedHeading: {
		"mismatched-heading",
		"</{subject}> does not match {cause}; it closes that heading all the same",
	},
	EndTagMakesElement: {
		"end-tag-makes-element",
		"</{subject}> closes nothing[, as {cause} ended the paragraph]; it makes an empty <{subject}> element",
	},
	MisplacedStartTag: {
		"misplaced-start-tag",
		"<{subject}> cannot stand [before the end tag of {cause}|here]; the tag is dropped",
	},
	MisplacedText: {
		"misplaced-text",
		"text cannot stand here; it is dropped",
	},
	RepeatedStartTag: {
		"repeated-start-tag",
		"the page already has its <{subject}>[, which {cause} began]; the tag only adds attributes to that",
	},
	NestedElement: {
		"nested-element",
		"<{subject}> cannot stand inside [{cause}|its like], which it closes",
	},
	MisnestedFormatting: {
		"misnested-formatting",
		"</{subject}> comes while [{cause}|a block] is still open; the elements are rearranged to nest",
	},
	FormEndsEarly: {
		"form-ends-early",
		"</form> comes while [{cause}|another element] is still open; that element stays open inside the form",
	},
	HeadContentAfterHead: {
		"head-content-after-head",
		"<{subject}> stands between head and body; it is moved into the head",
	},
	ContentInHeadNoscript: {
		"content-in-head-noscript",
		"a <noscript> in the head holds only link, meta and style; this ends it, and is read as if outside it",
	},
	ContentAfterBody: {
		"content-after-body",
		"this follows the end of the body; it is read as part of the body",
	},
	FramesetReplacesBody: {
		"frameset-replaces-body",
		"<frameset> comes after the body began; it takes the body's place",
	},
	ElementInTable: {
		"element-in-table",
		"<{subject}> stands in [{cause}|a table] but outside its cells; it is moved [before the table|out]",
	},
	TextInTable: {
		"text-in-table",
		"text stands in [{cause}|a table] but outside its cells; it is moved [before the table|out]",
	},
	ControlInTable: {
		"control-in-table",
		"<{subject}> stands in a table but outside its cells; it stays there, empty",
	},
	CellOutsideRow: {
		"cell-outside-row",
		"<{subject}> has no <tr> around it; one is implied",
	},
	MisplacedOption: {
		"misplaced-option",
		"<{subject}> stands inside {cause}; it stays there",
	},
	MisplacedRubyPart: {
		"misplaced-ruby-part",
		"<{subject}> is not a child of <ruby>; it stays where it is",
	},
	ImageTag: {
		"image-tag",
		"there is no <image> in HTML; it is read as <img>",
	},
	HTMLInForeignContent: {
		"html-in-foreign-content",
		"an HTML tag stands in SVG or MathML; [it closes {cause}|it is read as HTML]",
	},
	WrongNamespaceDeclaration: {
		"wrong-namespace-declaration",
		"an xmlns attribute of <{subject}> names the wrong namespace; it has no effect",
	},
	NullCharacterInCDATA: {
		"null-character-in-cdata",
		"a CDATA section holds a NUL; it is dropped or becomes U+FFFD",
	},
}
