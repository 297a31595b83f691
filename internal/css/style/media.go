package style

import (
	"cmp"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/syntax"
)

// The screen is that of a desktop, with a mouse and no preferences.
const (
	screenWidth, screenHeight = 1280, 720
	fontSize                  = 16
)

// matchesMedia evaluates a media query list.
//
// https://drafts.csswg.org/mediaqueries/#mq-syntax
func matchesMedia(list string) bool {
	z := syntax.Tokenizer{Source: list}
	if ahead := z; ahead.NextSolid().Kind == syntax.End {
		return true
	}
	for z.Pos < len(list) {
		start := z.Pos
		z.SkipTo(syntax.AtComma)
		if mediaQuery(list[start:z.Pos]) == yes {
			return true
		}
		z.Next()
	}
	return false
}

func mediaQuery(query string) truth {
	z, features := syntax.Tokenizer{Source: query}, condition{test: mediaFeature}
	if result, valid := features.evaluate(z); valid {
		return result
	}
	medium, sign := word(z.NextSolid()), yes
	if medium == "not" || medium == "only" {
		medium, sign = word(z.NextSolid()), truthOf(medium == "only")
	}
	result := truthOf(medium == "all" || medium == "screen")
	switch t := z.NextSolid(); {
	case medium == "":
	case t.Kind == syntax.End:
		return sign * result
	case t.Is(syntax.Ident, "and"):
		if more, valid := features.evaluate(z); valid {
			return sign * min(result, more)
		}
	}
	return no
}

// A dimension is a kind of quantity.
type dimension uint8

const (
	invalid dimension = iota
	number
	length
	resolution
)

type quantity struct {
	amount float64
	dimension
}

// rangeFeature returns the value of one that can be compared.
func rangeFeature(feature string) quantity {
	switch feature {
	case "width", "device-width":
		return quantity{screenWidth, length}
	case "height", "device-height":
		return quantity{screenHeight, length}
	case "aspect-ratio", "device-aspect-ratio":
		return quantity{float64(screenWidth) / screenHeight, number}
	case "resolution":
		return quantity{1, resolution}
	case "-webkit-device-pixel-ratio", "-webkit-transform-3d":
		return quantity{1, number}
	case "color":
		return quantity{8, number}
	case "color-index", "monochrome", "grid":
		return quantity{0, number}
	}
	return quantity{}
}

// discreteFeature returns the value of one that is a keyword, or "".
func discreteFeature(feature string) string {
	switch feature {
	case "orientation":
		return "landscape"
	case "hover", "any-hover":
		return "hover"
	case "pointer", "any-pointer":
		return "fine"
	case "scripting", "forced-colors":
		return "none"
	case "prefers-reduced-motion", "prefers-reduced-transparency", "prefers-contrast":
		return "no-preference"
	case "prefers-color-scheme":
		return "light"
	case "color-gamut":
		return "srgb"
	case "display-mode":
		return "browser"
	case "dynamic-range":
		return "standard"
	case "update":
		return "fast"
	case "overflow-block", "overflow-inline":
		return "scroll"
	}
	return ""
}

// mediaFeature judges "name", "name: value" or a range such as "1px < name <= 2px".
func mediaFeature(function, text string) truth {
	if function != "" {
		return unknown
	}
	z := syntax.Tokenizer{Source: text}
	feature := word(z.NextSolid())
	keyword := discreteFeature(feature)
	switch next := z.NextSolid(); {
	case next.Kind == syntax.End && keyword != "":
		return truthOf(keyword != "none" && keyword != "no-preference")
	case next.Kind == syntax.End && rangeFeature(feature).dimension != invalid:
		return truthOf(rangeFeature(feature).amount != 0)
	case next.Kind != syntax.Colon:
		return mediaRange(text)
	case keyword != "":
		return truthOf(keywords(text[z.Pos:]) == keyword)
	}
	operator := "="
	if before, after, ok := strings.Cut(feature, "min-"); ok {
		feature, operator = before+after, ">="
	} else if before, after, ok := strings.Cut(feature, "max-"); ok {
		feature, operator = before+after, "<="
	}
	return compare(rangeFeature(feature), operator, mediaValue(text[z.Pos:]))
}

func mediaRange(text string) truth {
	var operands []quantity
	var operators []string
	named := false
	z := syntax.Tokenizer{Source: text}
	for start := 0; len(operators) <= 2; {
		t := z.NextSolid()
		z.SkipBlock(t)
		if t.Kind != syntax.End && !t.IsDelim('<') && !t.IsDelim('>') && !t.IsDelim('=') {
			continue
		}
		operand := rangeFeature(keywords(text[start:t.Start]))
		if operand.dimension != invalid {
			named = true
		} else {
			operand = mediaValue(text[start:t.Start])
		}
		if operands = append(operands, operand); t.Kind == syntax.End {
			break
		}
		if !t.IsDelim('=') && strings.HasPrefix(text[z.Pos:], "=") {
			z.Next()
		}
		operators, start = append(operators, text[t.Start:z.Pos]), z.Pos
	}
	if !named || len(operators) == 0 || len(operators) > 2 {
		return unknown
	}
	result := yes
	for i, operator := range operators {
		result = min(result, compare(operands[i], operator, operands[i+1]))
	}
	return result
}

func compare(a quantity, operator string, b quantity) truth {
	isZero := func(q, other quantity) bool { return q == quantity{0, number} && other.dimension == length }
	if a.dimension == invalid || a.dimension != b.dimension && !isZero(a, b) && !isZero(b, a) {
		return unknown
	}
	order := "<=>"[1+cmp.Compare(a.amount, b.amount)]
	return truthOf(strings.IndexByte(operator, order) >= 0)
}

// mediaValue reads a number, a length, a resolution or a ratio.
func mediaValue(text string) quantity {
	z := syntax.Tokenizer{Source: text}
	q := term(&z, 0)
	next := z.NextSolid()
	if next.IsDelim('/') {
		q, next = calculate(q, '/', term(&z, 0)), z.NextSolid()
	}
	if next.Kind != syntax.End {
		return quantity{}
	}
	return q
}

// term reads a literal or a calc().
func term(z *syntax.Tokenizer, depth int) quantity {
	switch t := z.NextSolid(); {
	case t.Kind == syntax.Number:
		amount, _ := t.Number()
		return quantity{amount, number}
	case t.Kind == syntax.Dimension:
		amount, _ := t.Number()
		q := unit(ascii.Lower(t.Value()))
		q.amount *= amount
		return q
	case depth < MaxNesting && (t.Is(syntax.Function, "calc") || t.Kind == syntax.OpenParen && depth > 0):
		return sum(z, depth+1)
	}
	return quantity{}
}

// sum reads the rest of a calc().
func sum(z *syntax.Tokenizer, depth int) quantity {
	var total quantity
	var sign byte // by which the product joins the total; 0 for the first
	for product := term(z, depth); product.dimension != invalid; {
		t := z.NextSolid()
		if t.IsDelim('*') || t.IsDelim('/') {
			product = calculate(product, t.Raw[0], term(z, depth))
			continue
		}
		if sign != 0 {
			product = calculate(total, sign, product)
		}
		if t.Kind == syntax.CloseParen {
			return product
		}
		if !t.IsDelim('+') && !t.IsDelim('-') {
			break
		}
		total, sign, product = product, t.Raw[0], term(z, depth)
	}
	return quantity{}
}

func calculate(a quantity, operator byte, b quantity) quantity {
	switch {
	case operator == '+' && a.dimension == b.dimension:
		return quantity{a.amount + b.amount, a.dimension}
	case operator == '-' && a.dimension == b.dimension:
		return quantity{a.amount - b.amount, a.dimension}
	case operator == '/' && b.dimension == number:
		return quantity{a.amount / b.amount, a.dimension}
	case operator == '*' && min(a.dimension, b.dimension) == number:
		return quantity{a.amount * b.amount, max(a.dimension, b.dimension)}
	}
	return quantity{}
}

// unit returns the size of one in pixels, or in dots per pixel.
func unit(spelling string) quantity {
	const inch = 96.0
	switch spelling {
	case "px":
		return quantity{1, length}
	case "em", "rem":
		return quantity{fontSize, length}
	case "ex", "ch":
		return quantity{fontSize / 2, length}
	case "vw", "vmax":
		return quantity{screenWidth / 100.0, length}
	case "vh", "vmin":
		return quantity{screenHeight / 100.0, length}
	case "in":
		return quantity{inch, length}
	case "cm":
		return quantity{inch / 2.54, length}
	case "mm":
		return quantity{inch / 25.4, length}
	case "pt":
		return quantity{inch / 72, length}
	case "pc":
		return quantity{inch / 6, length}
	case "dppx", "x":
		return quantity{1, resolution}
	case "dpi":
		return quantity{1 / inch, resolution}
	case "dpcm":
		return quantity{2.54 / inch, resolution}
	}
	return quantity{}
}
