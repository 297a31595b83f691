package diag

// Code is a kind of parse error.
type Code uint8

// The standard's codes: https://html.spec.whatwg.org/#parse-errors
const (
	AbruptClosingOfEmptyComment Code = iota
	AbruptDoctypePublicIdentifier
	AbruptDoctypeSystemIdentifier
	AbsenceOfDigitsInNumericCharacterReference
	CDATAInHTMLContent
	CharacterReferenceOutsideUnicodeRange
	ControlCharacterInInputStream
	ControlCharacterReference
	DisallowedProcessingInstructionTarget
	DuplicateAttribute
	EndTagWithAttributes
	EndTagWithTrailingSolidus
	EOFBeforeTagName
	EOFInCDATA
	EOFInComment
	EOFInDoctype
	EOFInProcessingInstruction
	EOFInScriptHTMLCommentLikeText
	EOFInTag
	IncorrectlyClosedComment
	IncorrectlyOpenedComment
	InvalidCharacterSequenceAfterDoctypeName
	InvalidFirstCharacterOfProcessingInstructionTarget
	InvalidFirstCharacterOfTagName
	InvalidProcessingInstructionTarget
	MissingAttributeValue
	MissingDoctypeName
	MissingDoctypePublicIdentifier
	MissingDoctypeSystemIdentifier
	MissingEndTagName
	MissingQuoteBeforeDoctypePublicIdentifier
	MissingQuoteBeforeDoctypeSystemIdentifier
	MissingSemicolonAfterCharacterReference
	MissingWhitespaceAfterDoctypePublicKeyword
	MissingWhitespaceAfterDoctypeSystemKeyword
	MissingWhitespaceBeforeDoctypeName
	MissingWhitespaceBetweenAttributes
	MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers
	NestedComment
	NoncharacterCharacterReference
	NoncharacterInInputStream
	NonVoidHTMLElementStartTagWithTrailingSolidus
	NullCharacterReference
	SurrogateCharacterReference
	UnexpectedCharacterAfterDoctypeSystemIdentifier
	UnexpectedCharacterInAttributeName
	UnexpectedCharacterInUnquotedAttributeValue
	UnexpectedEqualsSignBeforeAttributeName
	UnexpectedNullCharacter
	UnexpectedSolidusInTag
	UnknownNamedCharacterReference

	// The standard does not name the errors of tree construction. These names are namu's.

	MissingDoctype
	ObsoleteDoctype
	MisplacedDoctype
	UnclosedElement
	StrayEndTag
	BlockedEndTag
	MismatchedHeading
	EndTagMakesElement
	MisplacedStartTag
	MisplacedText
	RepeatedStartTag
	NestedElement
	MisnestedFormatting
	FormEndsEarly
	HeadContentAfterHead
	ContentInHeadNoscript
	ContentAfterBody
	FramesetReplacesBody
	ElementInTable
	TextInTable
	ControlInTable
	CellOutsideRow
	MisplacedOption
	MisplacedRubyPart
	ImageTag
	HTMLInForeignContent
	WrongNamespaceDeclaration
	NullCharacterInCDATA

	// Codes is the number of codes.
	Codes
)
