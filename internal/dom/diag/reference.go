package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/entity"
)

// referenceMessage quotes the character reference that an error is about, and
// says what to write. It returns "" for other errors.
func (e *Error) referenceMessage(source string) string {
	switch e.Code {
	case AbsenceOfDigitsInNumericCharacterReference, MissingSemicolonAfterCharacterReference, UnknownNamedCharacterReference,
		CharacterReferenceOutsideUnicodeRange, ControlCharacterReference, NoncharacterCharacterReference,
		NullCharacterReference, SurrogateCharacterReference:
	default:
		return ""
	}
	// The standard puts these errors at the end of the reference.
	end := min(int(e.At.Start), len(source))
	start := strings.LastIndexByte(source[:end], '&')
	if start < 0 {
		return ""
	}
	written := shorten(source[start:end])
	number := numberOf(source[start:end])
	switch e.Code {
	case AbsenceOfDigitsInNumericCharacterReference:
		return fmt.Sprintf(`"%s" has no digits after it, so it stays as text; add the number, or write "&amp;%s"`, written, written[1:])
	case MissingSemicolonAfterCharacterReference:
		text, _ := entity.Match(source[start+1 : end])
		if number >= 0 {
			text = string(entity.Numbered(number))
		}
		return fmt.Sprintf(`"%s" lacks its ";" but is read as %s; write "%[1]s;" for that, or "&amp;%[3]s" for the text`, written, quote(text), written[1:])
	case UnknownNamedCharacterReference:
		lower := ascii.Lower(written[1:]) + ";"
		if _, size := entity.Match(lower); size == len(lower) {
			return fmt.Sprintf(`"%s;" names no character, so it stays as text; write "&%s"`, written, lower)
		}
		return fmt.Sprintf(`"%s;" names no character, so it stays as text; correct the name, or write "&amp;%s;"`, written, written[1:])
	case CharacterReferenceOutsideUnicodeRange:
		return fmt.Sprintf(`"%s" is beyond Unicode, so it becomes U+FFFD; write a number up to "&#x10FFFF;"`, written)
	case NullCharacterReference:
		return fmt.Sprintf(`"%s" names NUL, so it becomes U+FFFD; remove it`, written)
	case NoncharacterCharacterReference:
		return fmt.Sprintf(`"%s" names a noncharacter, which is kept; remove it`, written)
	case SurrogateCharacterReference:
		if pair := utf16.DecodeRune(number, numberOf(source[end:])); pair != unicode.ReplacementChar {
			return fmt.Sprintf(`"%s" names half a surrogate pair, so it becomes U+FFFD; write "&#x%X;" for the pair`, written, pair)
		}
		return fmt.Sprintf(`"%s" names half a surrogate pair, so it becomes U+FFFD; write one reference for the whole character`, written)
	}
	if meant := entity.Numbered(number); meant != number {
		return fmt.Sprintf(`"%s" names a control character, but is read as windows-1252's %s; write "&#%d;"`, written, quote(string(meant)), meant)
	}
	if number == '\r' {
		return fmt.Sprintf(`"%s" names a carriage return, which is kept; remove it, or write "&#10;" for a line break`, written)
	}
	return fmt.Sprintf(`"%s" names a control character, which is kept; remove it`, written)
}

// numberOf returns the number of the numeric reference that some source starts with, or -1.
func numberOf(source string) rune {
	digits, numeric := strings.CutPrefix(source, "&#")
	base, allowed := 10, "0123456789"
	if ascii.HasPrefixFold(digits, "x") {
		digits, base, allowed = digits[1:], 16, "0123456789abcdefABCDEF"
	}
	if !numeric {
		return -1
	}
	// A number that is too large comes back as the largest, which is beyond Unicode too.
	number, _ := strconv.ParseInt(digits[:len(digits)-len(strings.TrimLeft(digits, allowed))], base, 32)
	return rune(number)
}

func shorten(reference string) string {
	const longest = 40
	if len(reference) > longest {
		return reference[:longest] + "…"
	}
	return reference
}

// quote shows a character, or its number if it cannot be seen.
func quote(text string) string {
	if r, _ := utf8.DecodeRuneInString(text); !unicode.IsPrint(r) || r == ' ' || r == '"' {
		return fmt.Sprintf("%U", r)
	}
	return `"` + text + `"`
}
