package style

import (
	"cmp"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/syntax"
)

// These parsers are for the properties that change only how text looks. They
// find the part of a value that matters, and check the rest only roughly.

// word returns an identifier in small letters, and "" for any other token.
func word(t syntax.Token) string {
	if t.Kind != syntax.Ident {
		return ""
	}
	return ascii.Lower(t.Value())
}

func weightOf(t syntax.Token) value {
	const semibold = 600
	switch word(t) {
	case "normal", "lighter":
		return off
	case "bold", "bolder":
		return on
	}
	if t.Kind == syntax.Number {
		if weight, _ := t.Number(); 1 <= weight && weight <= 1000 {
			return onIf(weight >= semibold)
		}
	}
	return undeclared
}

func slantOf(t syntax.Token) value {
	switch word(t) {
	case "normal":
		return off
	case "italic", "oblique":
		return on
	}
	return undeclared
}

func parseFontWeight(text string) value {
	z := syntax.Tokenizer{Source: text}
	weight := weightOf(z.NextSolid())
	if z.NextSolid().Kind != syntax.End {
		return undeclared
	}
	return weight
}

func parseFontStyle(text string) value {
	z := syntax.Tokenizer{Source: text}
	slant := slantOf(z.NextSolid())
	if angle := z.NextSolid().Kind; angle != syntax.End && angle != syntax.Dimension {
		return undeclared
	}
	return slant
}

// parseFont reads what stands before the size, which a family must follow.
//
// https://drafts.csswg.org/css-fonts/#font-prop
func parseFont(text string) (weight, slant value) {
	z := syntax.Tokenizer{Source: text}
	weight, slant = off, off
	for t := z.NextSolid(); ; t = z.NextSolid() {
		switch w := word(t); {
		case w == "normal", w == "small-caps", strings.HasSuffix(w, "condensed"), strings.HasSuffix(w, "expanded"):
		case weightOf(t) != undeclared:
			weight = weightOf(t)
		case slantOf(t) != undeclared:
			slant = on
		default:
			z.SkipBlock(t)
			hasFamily := z.NextSolid().Kind != syntax.End
			if hasFamily && isFontSize(t) || !hasFamily && isSystemFont(w) {
				return weight, slant
			}
			return undeclared, undeclared
		}
	}
}

func isFontSize(t syntax.Token) bool {
	w := word(t)
	return t.Kind == syntax.Dimension || t.Kind == syntax.Percentage || t.Kind == syntax.Function || t.Raw == "0" ||
		w == "medium" || strings.Contains(w, "small") || strings.Contains(w, "large")
}

func isSystemFont(word string) bool {
	switch word {
	case "caption", "icon", "menu", "message-box", "small-caption", "status-bar":
		return true
	}
	return false
}

// The values of vertical-align, besides off.
const (
	superscript = enumerated + iota
	subscript
)

func parseVerticalAlign(text string) value {
	switch keywords(text) {
	case "super":
		return superscript
	case "sub":
		return subscript
	case "baseline", "top", "middle", "bottom", "text-top", "text-bottom":
		return off
	case "":
		if text != "" {
			return off // a length
		}
	}
	return undeclared
}

func parseDecoration(text string) value {
	if text == "" || wideKeyword(text) != undeclared {
		return undeclared
	}
	z := syntax.Tokenizer{Source: text}
	for t := z.NextSolid(); t.Kind != syntax.End; t = z.NextSolid() {
		if word(t) == "line-through" {
			return on
		}
	}
	return off
}

// markers are what [Box.Marker] returns, by their number in a box.
const markers = "\x00-*1aAiI"

func parseListStyle(text string) value {
	if text == "" || wideKeyword(text) != undeclared {
		return undeclared
	}
	var marker, otherwise byte = 0, '*'
	z := syntax.Tokenizer{Source: text}
	for t := z.NextSolid(); t.Kind != syntax.End; t = z.NextSolid() {
		z.SkipBlock(t)
		switch word(t) {
		case "", "inside", "outside": // "" is an image or a string
		case "none": // it stands for the image if there is a type too
			otherwise = '-'
		case "disc", "circle", "square", "disclosure-open", "disclosure-closed":
			marker = '*'
		case "lower-alpha", "lower-latin":
			marker = 'a'
		case "upper-alpha", "upper-latin":
			marker = 'A'
		case "lower-roman":
			marker = 'i'
		case "upper-roman":
			marker = 'I'
		default:
			marker = '1'
		}
	}
	return enumerated + value(strings.IndexByte(markers, cmp.Or(marker, otherwise)))
}
