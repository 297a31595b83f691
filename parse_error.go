package namu

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// ParseError is a mistake in the markup, which the parser has repaired.
type ParseError struct {
	// Code is stable: the standard's for the tokenizer, and namu's for tree
	// construction. docs/checking.md lists them.
	Code string
	// Message says in plain words what is wrong and what the parser did. It
	// is one line, and holds no control characters.
	Message string
	// Span is the tag at fault, or an empty span before the character that is.
	Span Span
	// Related is a second place that explains the error, or zero. For an unclosed
	// element, Span is its start tag and Related is what ended it.
	Related Span
}

// String returns "line:column: message [code]".
func (e ParseError) String() string {
	return fmt.Sprintf("%v: %s [%s]", e.Span.Start, e.Message, e.Code)
}

// Errors returns the parse errors in the order of the input, if the option
// [Errors] was given, and the number of later ones that [MaxErrors] left out.
// Errors that only follow from an earlier one are not among either.
func (d *Document) Errors() (errors []ParseError, omitted int) {
	t := d.tree()
	kept, omitted := t.Origin.Log.Errors()
	for _, e := range kept {
		described, cause := ParseError{Code: e.Code.String(), Span: spanOf(t, e.At)}, ""
		if e.Related.Kind != diag.Nowhere {
			described.Related = spanOf(t, e.Related.At)
			// The start of a tag is worth a mention only if the tag has run on for lines.
			if e.Related.Kind != diag.OwnTag || described.Related.Start.Line != described.Span.Start.Line {
				cause = describePlace(t, e.Related, described.Related.Start)
			}
		}
		described.Message = e.Message(shortName(t, e.Subject), cause, t.Source)
		errors = append(errors, described)
	}
	return errors, omitted
}

func describePlace(t *tree.Tree, place diag.Place, at Position) string {
	switch place.Kind {
	case diag.StartTag:
		return fmt.Sprintf("<%s> at %v", shortName(t, place.Name), at)
	case diag.EndTag:
		return fmt.Sprintf("</%s> at %v", shortName(t, place.Name), at)
	case diag.Text:
		return fmt.Sprintf("the text at %v", at)
	case diag.Opening, diag.OwnTag:
		return at.String()
	}
	return "the end of the input"
}

// shortName keeps a message short and printable whatever the page calls its tags.
func shortName(t *tree.Tree, id name.ID) string {
	const longest = 60
	var short strings.Builder
	for _, r := range t.Names.String(id) {
		if short.Len() >= longest {
			return short.String() + "…"
		}
		if unicode.IsGraphic(r) {
			short.WriteRune(r)
		} else {
			short.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return short.String()
}
