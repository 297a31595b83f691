package style

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/css/syntax"
)

// truth is that of a condition. "and" takes the least, and "or" the greatest.
type truth int8

const (
	no truth = iota - 1
	unknown
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

// A condition is tests in parentheses, joined by "not", "and" and "or". @media
// and @supports differ only in their tests.
//
// https://drafts.csswg.org/mediaqueries/#evaluating
type condition struct {
	// test judges what stands in parentheses. The function is "" for plain ones.
	test  func(function, argument string) truth
	depth int
}

// evaluate reads a condition up to the end of z.
func (c condition) evaluate(z syntax.Tokenizer) (result truth, valid bool) {
	t := z.NextSolid()
	if t.Is(syntax.Ident, "not") {
		result, valid = c.operand(&z, z.NextSolid())
		return -result, valid && z.NextSolid().Kind == syntax.End
	}
	result, valid = c.operand(&z, t)
	for first := ""; valid; {
		t = z.NextSolid()
		if t.Kind == syntax.End {
			break
		}
		operator := word(t)
		next, ok := c.operand(&z, z.NextSolid())
		switch valid = ok && (first == "" || operator == first); operator {
		case "and":
			result = min(result, next)
		case "or":
			result = max(result, next)
		default:
			valid = false
		}
		first = operator
	}
	return result, valid
}

func (c condition) operand(z *syntax.Tokenizer, opener syntax.Token) (_ truth, valid bool) {
	if opener.Kind != syntax.OpenParen && opener.Kind != syntax.Function || c.depth == MaxNesting {
		return no, false
	}
	z.SkipTo(syntax.AtCloseParen)
	inside := z.Source[opener.End():z.Pos]
	z.Next()
	if opener.Kind == syntax.Function {
		return c.test(ascii.Lower(opener.Value()), inside), true
	}
	c.depth++
	if result, valid := c.evaluate(syntax.Tokenizer{Source: inside}); valid {
		return result, true
	}
	return c.test("", inside), true
}

// isSupported evaluates the prelude of @supports.
//
// https://drafts.csswg.org/css-conditional/#at-supports
func isSupported(prelude string) bool {
	result, valid := condition{test: supports}.evaluate(syntax.Tokenizer{Source: prelude})
	return valid && result == yes
}

func supports(function, argument string) truth {
	switch function {
	case "":
		for d := range syntax.Declarations(argument) {
			return truthOf(d.End == len(argument) && supportsDeclaration(ascii.Lower(d.Name), d.Value))
		}
	case "selector":
		s, err := selector.CompileRule(argument, nil)
		return truthOf(err == nil && s.Parts() == 1)
	case "font-format", "font-tech":
		return yes
	}
	return no
}

// supportsDeclaration answers as Chromium would. Of the properties that namu
// does not compute, it takes all for supported but those of other browsers.
func supportsDeclaration(property, text string) bool {
	if known := declarableNamed(property); known != nil {
		return usesVariable(text) || known.set(new(values), text)
	}
	isForeign := func(name string) bool {
		return slices.ContainsFunc(foreignPrefixes, func(prefix string) bool { return ascii.HasPrefixFold(name, prefix) })
	}
	return isCustom(property) || text != "" && !isForeign(property) && !isForeign(text)
}

// foreignPrefixes start the properties and values by which sheets tell other browsers from Chromium.
var foreignPrefixes = strings.Fields(`-moz- -ms- -o- -apple- -webkit-touch-callout -webkit-overflow-scrolling -webkit-hyphens
	-webkit-backdrop-filter -webkit-marquee -webkit-nbsp-mode -webkit-named-image hanging-punctuation`)
