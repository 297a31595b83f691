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

// Description says in general what is wrong and what the parser does.
func (c Code) Description() string {
	message := strings.ReplaceAll(wording[c].message, " that starts at {cause}", "")
	return strings.NewReplacer("{subject}", "…", "{cause}", "another tag").Replace(choose(message, false))
}

// Remedy says in general what to write instead.
func (c Code) Remedy() string { return wording[c].remedy }

// Message says what was wrong and what the parser did. Subject is the name that
// the error is about, and cause describes the related place, or is "". Source is
// the parsed text.
func (e *Error) Message(subject, cause, source string) string {
	if message := e.referenceMessage(source); message != "" {
		return message
	}
	message := wording[e.Code].message
	if e.Late {
		message = "<{subject}> is closed too late; {cause} ends it"
	} else if e.Code == StrayEndTag && name.IsVoid(e.Subject) {
		message = "<{subject}> takes no end tag; </{subject}> is dropped"
	}
	message = choose(message, cause != "")
	if !strings.Contains(message, "{") {
		return message
	}
	return strings.NewReplacer("{subject}", subject, "{cause}", cause).Replace(message)
}

func choose(message string, hasCause bool) string {
	for strings.Contains(message, "[") {
		before, rest, _ := strings.Cut(message, "[")
		choices, after, _ := strings.Cut(rest, "]")
		choice, without, _ := strings.Cut(choices, "|")
		if !hasCause {
			choice = without
		}
		message = before + choice + after
	}
	return message
}

const writeDoctype = "Start the page with <!DOCTYPE html> and nothing else in that tag."

// In a message, {subject} and {cause} are filled in. Of "[a|b]", a is for an error
// with a cause and b for one without.
var wording = [Codes]struct{ name, message, remedy string }{
	AbruptClosingOfEmptyComment: {
		"abrupt-closing-of-empty-comment",
		`the comment ends too early, at this ">"; it is empty`,
		"Write an empty comment as <!---->, or remove it.",
	},
	AbruptDoctypePublicIdentifier: {
		"abrupt-doctype-public-identifier",
		`">" cuts the doctype's public identifier short; such a doctype means quirks mode`,
		writeDoctype,
	},
	AbruptDoctypeSystemIdentifier: {
		"abrupt-doctype-system-identifier",
		`">" cuts the doctype's system identifier short; such a doctype means quirks mode`,
		writeDoctype,
	},
	AbsenceOfDigitsInNumericCharacterReference: {
		"absence-of-digits-in-numeric-character-reference",
		`"&#" has no digits after it; it stays as text`,
		"Add the number, as in &#169;, or write the ampersand as &amp;.",
	},
	CDATAInHTMLContent: {
		"cdata-in-html-content",
		`CDATA sections work only in SVG and MathML; this one is a comment up to the first ">"`,
		"Remove the CDATA markers, and write < and & in the text as &lt; and &amp;.",
	},
	CharacterReferenceOutsideUnicodeRange: {
		"character-reference-outside-unicode-range",
		"the character reference is beyond Unicode; it becomes U+FFFD",
		"Write the number of a Unicode character, at most &#x10FFFF;.",
	},
	ControlCharacterInInputStream: {
		"control-character-in-input-stream",
		"the page holds a control character; it is kept",
		"Remove the character. If there are many, check the encoding of the file.",
	},
	ControlCharacterReference: {
		"control-character-reference",
		"the character reference names a control character; it is kept or read as windows-1252",
		"Write the Unicode number of the character that is meant, such as &#8211; for &#150;, or remove the reference.",
	},
	DisallowedProcessingInstructionTarget: {
		"disallowed-processing-instruction-target",
		"XML declarations and style sheets mean nothing in HTML; this is a comment",
		"Remove it. Declare the encoding with <meta charset>, and style sheets with <link>.",
	},
	DuplicateAttribute: {
		"duplicate-attribute",
		"the attribute {subject} is repeated; the first one counts",
		"Keep one of the attributes. Merge the values of a list such as class.",
	},
	EndTagWithAttributes: {
		"end-tag-with-attributes",
		"the end tag has attributes; they are dropped",
		"Move the attributes to the start tag, or remove them.",
	},
	EndTagWithTrailingSolidus: {
		"end-tag-with-trailing-solidus",
		`the end tag ends in "/>"; the slash is ignored`,
		`Remove the slash before the ">".`,
	},
	EOFBeforeTagName: {
		"eof-before-tag-name",
		"the input ends where a tag's name should start; what there is stays as text",
		"Finish the tag, or write the bracket as &lt;. Check whether the file is cut off.",
	},
	EOFInCDATA: {
		"eof-in-cdata",
		"the input ends inside a CDATA section; its text is kept",
		"End the section with ]]>.",
	},
	EOFInComment: {
		"eof-in-comment",
		"the comment that starts at {cause} is never closed; it takes in the rest of the input",
		"End the comment with -->.",
	},
	EOFInDoctype: {
		"eof-in-doctype",
		"the input ends inside the doctype that starts at {cause}; such a doctype means quirks mode",
		writeDoctype,
	},
	EOFInProcessingInstruction: {
		"eof-in-processing-instruction",
		"the input ends inside the processing instruction that starts at {cause}; it is dropped",
		"End the instruction with ?>.",
	},
	EOFInScriptHTMLCommentLikeText: {
		"eof-in-script-html-comment-like-text",
		`the input ends inside "<!--" in a script; the script ends there`,
		`End the script with </script>. Inside it, write <!-- and <script as \x3C!-- and \x3Cscript.`,
	},
	EOFInTag: {
		"eof-in-tag",
		"the input ends inside the tag that starts at {cause}; the tag is dropped",
		`Look for a missing quote or ">" in the tag, and check whether the file is cut off.`,
	},
	IncorrectlyClosedComment: {
		"incorrectly-closed-comment",
		`the comment ends in "--!>"; that is read as "-->"`,
		"End the comment with -->.",
	},
	IncorrectlyOpenedComment: {
		"incorrectly-opened-comment",
		`"<!" starts no comment or doctype here; it is a comment up to the first ">"`,
		"Write a comment between <!-- and -->.",
	},
	InvalidCharacterSequenceAfterDoctypeName: {
		"invalid-character-sequence-after-doctype-name",
		"PUBLIC or SYSTEM should follow the doctype's name; such a doctype means quirks mode",
		writeDoctype,
	},
	InvalidFirstCharacterOfProcessingInstructionTarget: {
		"invalid-first-character-of-processing-instruction-target",
		`no target follows "<?"; this is a comment up to the first ">"`,
		"Remove it, or write the bracket as &lt;. If it is template code, check the page that the template makes.",
	},
	InvalidFirstCharacterOfTagName: {
		"invalid-first-character-of-tag-name",
		`a tag's name must start with a letter; a "<" without one is text, and a "</" starts a comment`,
		`Write a "<" that starts no tag as &lt;.`,
	},
	InvalidProcessingInstructionTarget: {
		"invalid-processing-instruction-target",
		`the processing instruction's target cannot hold this character; it is a comment up to the first ">"`,
		`Use only letters, digits, "-" and "_" in the target, or remove the instruction.`,
	},
	MissingAttributeValue: {
		"missing-attribute-value",
		`no value follows "="; the attribute is empty`,
		`Add a value, or write an empty one as "".`,
	},
	MissingDoctypeName: {
		"missing-doctype-name",
		"the doctype has no name; such a doctype means quirks mode",
		writeDoctype,
	},
	MissingDoctypePublicIdentifier: {
		"missing-doctype-public-identifier",
		"no identifier follows PUBLIC; such a doctype means quirks mode",
		writeDoctype,
	},
	MissingDoctypeSystemIdentifier: {
		"missing-doctype-system-identifier",
		"no identifier follows SYSTEM; such a doctype means quirks mode",
		writeDoctype,
	},
	MissingEndTagName: {
		"missing-end-tag-name",
		`"</>" names no element; it is dropped`,
		"Name the element that the tag closes, or remove the tag.",
	},
	MissingQuoteBeforeDoctypePublicIdentifier: {
		"missing-quote-before-doctype-public-identifier",
		"the doctype's public identifier has no quotes; such a doctype means quirks mode",
		writeDoctype,
	},
	MissingQuoteBeforeDoctypeSystemIdentifier: {
		"missing-quote-before-doctype-system-identifier",
		"the doctype's system identifier has no quotes; such a doctype means quirks mode",
		writeDoctype,
	},
	MissingSemicolonAfterCharacterReference: {
		"missing-semicolon-after-character-reference",
		`the character reference lacks its ";"; it is decoded all the same`,
		"Add the semicolon. If the ampersand is meant as text, as in a URL, write it as &amp;.",
	},
	MissingWhitespaceAfterDoctypePublicKeyword: {
		"missing-whitespace-after-doctype-public-keyword",
		"no space follows PUBLIC; one is assumed",
		writeDoctype,
	},
	MissingWhitespaceAfterDoctypeSystemKeyword: {
		"missing-whitespace-after-doctype-system-keyword",
		"no space follows SYSTEM; one is assumed",
		writeDoctype,
	},
	MissingWhitespaceBeforeDoctypeName: {
		"missing-whitespace-before-doctype-name",
		"no space follows DOCTYPE; one is assumed",
		writeDoctype,
	},
	MissingWhitespaceBetweenAttributes: {
		"missing-whitespace-between-attributes",
		"no space follows the quote that ends a value; a new attribute starts here[ (the tag at {cause} may lack a quote or its \">\")]",
		"Put a space between the attributes. Write a quote inside a value as &quot;.",
	},
	MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers: {
		"missing-whitespace-between-doctype-public-and-system-identifiers",
		"no space separates the doctype's identifiers; one is assumed",
		writeDoctype,
	},
	NestedComment: {
		"nested-comment",
		`comments do not nest; the first "-->" ends both`,
		"Remove the inner <!--, or end the outer comment before it.",
	},
	NoncharacterCharacterReference: {
		"noncharacter-character-reference",
		"the character reference names a noncharacter; it is kept",
		"Remove the reference.",
	},
	NoncharacterInInputStream: {
		"noncharacter-in-input-stream",
		"the page holds a noncharacter; it is kept",
		"Remove the character.",
	},
	NonVoidHTMLElementStartTagWithTrailingSolidus: {
		"non-void-html-element-start-tag-with-trailing-solidus",
		`"/>" does not close <{subject}>; the element stays open`,
		"Write a start tag and an end tag, as in <div></div>.",
	},
	NullCharacterReference: {
		"null-character-reference",
		"the character reference names NUL; it becomes U+FFFD",
		"Remove the reference.",
	},
	SurrogateCharacterReference: {
		"surrogate-character-reference",
		"the character reference names half a surrogate pair; it becomes U+FFFD",
		"Write one reference for the whole character, such as &#x1F600;.",
	},
	UnexpectedCharacterAfterDoctypeSystemIdentifier: {
		"unexpected-character-after-doctype-system-identifier",
		"the doctype goes on after its system identifier; the rest is ignored",
		writeDoctype,
	},
	UnexpectedCharacterInAttributeName: {
		"unexpected-character-in-attribute-name",
		`an attribute's name holds a quote or "<"; it is part of the name[ (the tag at {cause} may lack a quote or its ">")]`,
		`Look for a missing quote, "=" or ">" before this place.`,
	},
	UnexpectedCharacterInUnquotedAttributeValue: {
		"unexpected-character-in-unquoted-attribute-value",
		"this character needs quotes around the value; it is part of the value",
		"Put the value in quotes.",
	},
	UnexpectedEqualsSignBeforeAttributeName: {
		"unexpected-equals-sign-before-attribute-name",
		`"=" has no attribute name before it; it starts one`,
		`Add the name of the attribute, or remove the "=".`,
	},
	UnexpectedNullCharacter: {
		"unexpected-null-character",
		"the page holds a NUL; it is dropped or becomes U+FFFD",
		"Remove the character. If there are many, the file may be in UTF-16.",
	},
	UnexpectedSolidusInTag: {
		"unexpected-solidus-in-tag",
		`a "/" stands inside the tag; it is read as a space[ (the tag at {cause} may lack a quote or its ">")]`,
		"Remove the slash, or put the value that it belongs to in quotes.",
	},
	UnknownNamedCharacterReference: {
		"unknown-named-character-reference",
		"no character has this name; the reference stays as text",
		"Correct the name, which is case-sensitive, or write the ampersand as &amp;.",
	},
	MissingDoctype: {
		"missing-doctype",
		"the page does not start with <!DOCTYPE html>; it is in quirks mode",
		writeDoctype,
	},
	ObsoleteDoctype: {
		"obsolete-doctype",
		"the doctype is not <!DOCTYPE html>; it is kept, and can mean quirks mode",
		writeDoctype,
	},
	MisplacedDoctype: {
		"misplaced-doctype",
		"a doctype counts only at the start; this one is dropped",
		"Remove the doctype, or move it to the very start of the page.",
	},
	UnclosedElement: {
		"unclosed-element",
		"<{subject}> is never closed; {cause} ends it",
		"Add the end tag where the element should end, inside its parent.",
	},
	StrayEndTag: {
		"stray-end-tag",
		"</{subject}> [comes after {cause} ended the head|has no open element that it can close]; it is dropped",
		"Remove the end tag, or add the start tag that it belongs to.",
	},
	BlockedEndTag: {
		"blocked-end-tag",
		"</{subject}> cannot close anything outside [{cause}|the current element], which is still open; it is dropped",
		"Close the inner element first.",
	},
	MismatchedHeading: {
		"mismatched-heading",
		"</{subject}> does not match {cause}; it closes that heading all the same",
		"Give the start tag and the end tag the same level.",
	},
	EndTagMakesElement: {
		"end-tag-makes-element",
		"</{subject}> closes nothing[, as {cause} ended the paragraph]; it makes an empty <{subject}> element",
		"Remove the end tag. A block such as <div> or <ul> ends a paragraph by itself, and a line break is <br>.",
	},
	MisplacedStartTag: {
		"misplaced-start-tag",
		"<{subject}> cannot stand [before the end tag of {cause}|here]; the tag is dropped",
		"Move the element into a parent that can hold it, or remove it.",
	},
	MisplacedText: {
		"misplaced-text",
		"text cannot stand here; it is dropped",
		"Move the text into an element that can hold it, or remove it.",
	},
	RepeatedStartTag: {
		"repeated-start-tag",
		"the page already has its <{subject}>[, which {cause} began]; the tag only adds attributes to that",
		"Keep one tag with all the attributes. If there is only one, move the content before it into the body.",
	},
	NestedElement: {
		"nested-element",
		"<{subject}> cannot stand inside [{cause}|its like], which it closes",
		"Close the outer element before the inner one starts.",
	},
	MisnestedFormatting: {
		"misnested-formatting",
		"</{subject}> comes while [{cause}|a block] is still open; the elements are rearranged to nest",
		"Close elements in the reverse order of their start tags.",
	},
	FormEndsEarly: {
		"form-ends-early",
		"</form> comes while [{cause}|another element] is still open; that element stays open inside the form",
		"Close the elements inside the form before </form>.",
	},
	HeadContentAfterHead: {
		"head-content-after-head",
		"<{subject}> stands between head and body; it is moved into the head",
		"Move the element before </head>.",
	},
	ContentInHeadNoscript: {
		"content-in-head-noscript",
		"a <noscript> in the head holds only link, meta and style; this ends it, and is read as if outside it",
		"Move the <noscript> into the body.",
	},
	ContentAfterBody: {
		"content-after-body",
		"this follows the end of the body; it is read as part of the body",
		"Move the content before </body>.",
	},
	FramesetReplacesBody: {
		"frameset-replaces-body",
		"<frameset> comes after the body began; it takes the body's place",
		"Remove either the frameset or the content before it.",
	},
	ElementInTable: {
		"element-in-table",
		"<{subject}> stands in [{cause}|a table] but outside its cells; it is moved [before the table|out]",
		"Put the element into a cell or a caption, or move it out of the table.",
	},
	TextInTable: {
		"text-in-table",
		"text stands in [{cause}|a table] but outside its cells; it is moved [before the table|out]",
		"Put the text into a cell or a caption, or move it out of the table.",
	},
	ControlInTable: {
		"control-in-table",
		"<{subject}> stands in a table but outside its cells; it stays there, empty",
		"Put the form around the whole table, and hidden inputs into a cell.",
	},
	CellOutsideRow: {
		"cell-outside-row",
		"<{subject}> has no <tr> around it; one is implied",
		"Put the cell into a <tr>.",
	},
	MisplacedOption: {
		"misplaced-option",
		"<{subject}> stands inside {cause}; it stays there",
		"Close the element that is still open before the option or its group starts.",
	},
	MisplacedRubyPart: {
		"misplaced-ruby-part",
		"<{subject}> is not a child of <ruby>; it stays where it is",
		"Make the element a child of <ruby>.",
	},
	ImageTag: {
		"image-tag",
		"there is no <image> in HTML; it is read as <img>",
		"Write <img>.",
	},
	HTMLInForeignContent: {
		"html-in-foreign-content",
		"an HTML tag stands in SVG or MathML; [it closes {cause}|it is read as HTML]",
		"Close the <svg> or <math> first, or put the HTML into a <foreignObject>.",
	},
	WrongNamespaceDeclaration: {
		"wrong-namespace-declaration",
		"an xmlns attribute of <{subject}> names the wrong namespace; it has no effect",
		"Remove the attribute, which HTML does not need, or correct it to the letter.",
	},
	NullCharacterInCDATA: {
		"null-character-in-cdata",
		"a CDATA section holds a NUL; it is dropped or becomes U+FFFD",
		"Remove the character.",
	},
}
