package sanitize

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/syntax"
)

// checkStyle writes anew those declarations that may stay. They lose their
// !important, so that the page's style sheet can have the last word.
func (g *gate) checkStyle(style string) (string, reason) {
	var kept []string
	trimmed := false
	for d := range syntax.Declarations(style) {
		if property := ascii.Lower(d.Name); g.rules.styles[property] && isPlainValue(d.Value) {
			kept = append(kept, property+": "+d.Value)
		} else {
			trimmed = true
		}
	}
	return g.rest(kept, "; ", trimmed, wrongStyle)
}

// isPlainValue reports whether a value loads nothing, reads nothing from the
// page, and ends where it seems to.
func isPlainValue(value string) bool {
	z := syntax.Tokenizer{Source: value}
	depth, end := 0, 0
	for t := z.Next(); t.Kind != syntax.End; t = z.Next() {
		// Comments and escapes serve only to make one thing look like another.
		if t.Start != end || t.Kind != syntax.String && strings.Contains(t.Raw, `\`) {
			return false
		}
		plain := true
		switch end = t.End(); t.Kind {
		case syntax.Space, syntax.Ident, syntax.Hash, syntax.Number, syntax.Percentage, syntax.Dimension, syntax.Comma:
		case syntax.String:
			plain = !t.Unclosed()
		case syntax.Delim:
			plain = strings.ContainsAny(t.Raw, "+-*/")
		case syntax.Function, syntax.OpenParen:
			depth++
			plain = t.Kind == syntax.OpenParen || isPlainFunction(ascii.Lower(t.Value()))
		case syntax.CloseParen:
			depth--
			plain = depth >= 0
		default:
			plain = false
		}
		if !plain {
			return false
		}
	}
	return depth == 0 && end == len(value) && value != ""
}

func isPlainFunction(function string) bool {
	switch strings.TrimPrefix(function, "repeating-") {
	case "rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color", "color-mix", "light-dark",
		"linear-gradient", "radial-gradient", "conic-gradient",
		"calc", "min", "max", "clamp", "minmax", "repeat", "fit-content",
		"matrix", "rotate", "scale", "scalex", "scaley", "skew", "skewx", "skewy", "translate", "translatex", "translatey":
		return true
	}
	return false
}
