package lex

import (
	"html"
	"strings"

	"github.com/namu-html/namu/internal/ascii"
)

// InstructionAttr returns an attribute from the data of a processing
// instruction, or "". Data that is not all name="value" pairs has none.
//
// https://www.w3.org/TR/xml-stylesheet/#pseudo-attributes
func InstructionAttr(data, wanted string) (value string) {
	for data = ascii.TrimSpace(data); data != ""; data = ascii.TrimSpace(data) {
		key, rest, _ := strings.Cut(data, "=")
		key, rest = ascii.TrimSpace(key), ascii.TrimSpace(rest)
		if key == "" || strings.ContainsAny(key, ascii.Spaces) || rest == "" || rest[0] != '"' && rest[0] != '\'' {
			return ""
		}
		quoted, after, closed := strings.Cut(rest[1:], rest[:1])
		if !closed {
			return ""
		}
		if data = after; key == wanted && value == "" {
			value = html.UnescapeString(quoted)
		}
	}
	return value
}
