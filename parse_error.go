package namu

import (
	"fmt"

	"github.com/namu-html/namu/internal/diag"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/tree"
)

// ParseError is a mistake in the markup, which the parser has repaired.
type ParseError struct {
	// Code is stable: the standard's for the tokenizer, and namu's for tree
	// construction. docs/checking.md lists them.
	Code string
	// Message says in plain words what is wrong and what the parser did.
	Message string
	// Span is the tag or text at fault, or an empty span at the character that is.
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
func (d *Document) Errors() (errors []ParseError, omitted int) {
	t := d.tree()
	if t.Origin.Log == nil {
		return nil, 0
	}
	for _, e := range t.Origin.Log.Errors() {
		described, cause := ParseError{Code: e.Code.String(), Span: spanOf(t, e.At)}, ""
		if e.Related.Kind != diag.Nowhere {
			described.Related = spanOf(t, e.Related.At)
			cause = describePlace(t, e.Related, described.Related.Start)
		}
		described.Message = e.Code.Message(shortName(t, e.Subject), cause)
		errors = append(errors, described)
	}
	return errors, t.Origin.Log.Total - len(errors)
}

func describePlace(t *tree.Tree, place diag.Place, at Position) string {
	switch place.Kind {
	case diag.StartTag:
		return fmt.Sprintf("<%s> at %v", shortName(t, place.Name), at)
	case diag.EndTag:
		return fmt.Sprintf("</%s> at %v", shortName(t, place.Name), at)
	case diag.Text:
		return fmt.Sprintf("the text at %v", at)
	}
	return "the end of the input"
}

// shortName keeps a message short whatever the page calls its tags.
func shortName(t *tree.Tree, id name.ID) string {
	full := t.Names.String(id)
	if short := fmt.Sprintf("%.60s", full); short != full {
		return short + "…"
	}
	return full
}

// EncodingDoubt returns a reason to think that the input was read in the wrong
// encoding, or "". It continues a sentence that starts with the file's name:
// "declares no encoding and is not UTF-8; read as windows-1252".
func (d *Document) EncodingDoubt() string { return d.tree().Origin.DescribeDoubt() }
