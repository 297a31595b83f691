package style

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/syntax"
)

// A property is one of the longhands that reading needs.
type property uint8

const (
	display property = iota
	visibility
	spaceCollapse
	wrapMode
	textTransform
	float
	position
	contentVisibility
	content // of ::before and ::after

	// Those from here on change only how text looks.
	fontWeight
	fontStyle
	verticalAlign
	decorationLine
	listStyleType

	propertyCount
)

// A value is what a declaration says, reduced to what namu tells apart.
type value uint8

const (
	undeclared value = iota
	initial
	inherit
	unset
	revert
	revertLayer
	off
	on
	enumerated // plus a Display, a Space, a Case or a marker

	// withItems is added to the display of a flex or grid container.
	withItems value = 1 << 6
)

func onIf(condition bool) value {
	if condition {
		return on
	}
	return off
}

// values has one for each property.
type values [propertyCount]value

// A parser returns what a declaration's value says about the first and the last
// property that it sets. For an invalid value they are undeclared.
type parser func(text string) (first, last value)

// A declarable is a longhand or a shorthand: it sets the properties from first to last.
type declarable struct {
	name        string
	first, last property
	parse       parser
}

var declarables = [...]declarable{
	{"display", display, display, byKeywords(parseDisplay)},
	{"visibility", visibility, visibility, oneOf("visible", "hidden collapse")},
	{"white-space", spaceCollapse, wrapMode, parseWhiteSpace},
	{"white-space-collapse", spaceCollapse, spaceCollapse, byKeywords(parseSpaceCollapse)},
	{"text-wrap", wrapMode, wrapMode, oneOf("wrap auto balance pretty stable", "nowrap")},
	{"text-wrap-mode", wrapMode, wrapMode, oneOf("wrap", "nowrap")},
	{"text-transform", textTransform, textTransform, byKeywords(parseCase)},
	{"float", float, float, oneOf("none", "left right inline-start inline-end")},
	{"position", position, position, oneOf("static relative sticky", "absolute fixed")},
	{"content-visibility", contentVisibility, contentVisibility, oneOf("visible auto", "hidden")},
	{"content", content, content, longhand(parseContent)},
	{"font", fontWeight, fontStyle, parseFont},
	{"font-weight", fontWeight, fontWeight, longhand(parseFontWeight)},
	{"font-style", fontStyle, fontStyle, longhand(parseFontStyle)},
	{"vertical-align", verticalAlign, verticalAlign, longhand(parseVerticalAlign)},
	{"text-decoration", decorationLine, decorationLine, longhand(parseDecoration)},
	{"text-decoration-line", decorationLine, decorationLine, longhand(parseDecoration)},
	{"list-style", listStyleType, listStyleType, longhand(parseListStyle)},
	{"list-style-type", listStyleType, listStyleType, longhand(parseListStyle)},
	{"all", display, propertyCount - 1, longhand(func(string) value { return undeclared })},
}

// declarableSlots finds a declarable by its length and the sum of its first and last letter.
var declarableSlots = func() (slots [24][32]*declarable) {
	for i := range declarables {
		d := &declarables[i]
		slots[len(d.name)][(d.name[0]+d.name[len(d.name)-1])%32] = d
	}
	return slots
}()

// declarableNamed returns nil for the properties that reading does not need.
func declarableNamed(name string) *declarable {
	if len(name) >= len(declarableSlots) {
		return nil
	}
	d := declarableSlots[len(name)][(name[0]+name[len(name)-1])%32]
	if d == nil || name != d.name && !ascii.EqualFold(name, d.name) {
		return nil
	}
	return d
}

// set applies a declaration that holds no var(), and reports whether it is
// valid. An invalid one, as in CSS, changes nothing.
func (d *declarable) set(v *values, text string) bool {
	if first, last := d.parse(text); first != undeclared {
		v[d.first], v[d.last] = first, last
		return true
	}
	wide := wideKeyword(text)
	if wide != undeclared {
		d.fill(v, wide)
	}
	return wide != undeclared
}

func (d *declarable) fill(v *values, with value) {
	for p := d.first; p <= d.last; p++ {
		v[p] = with
	}
}

// wideKeyword reads one of the values that every property takes.
func wideKeyword(text string) value {
	switch keywords(text) {
	case "initial":
		return initial
	case "inherit":
		return inherit
	case "unset":
		return unset
	case "revert":
		return revert
	case "revert-layer":
		return revertLayer
	}
	return undeclared
}

// keywords returns a value that consists of identifiers in small letters, with
// single spaces between them. For any other value it returns "".
func keywords(text string) string {
	plain := 0
	for plain < len(text) && (text[plain]-'a' < 26 || text[plain] == '-') {
		plain++
	}
	if plain == len(text) {
		return text
	}
	const most = 3 // in any value that is read this way
	var words [most]string
	z := syntax.Tokenizer{Source: text}
	for n := 0; ; n++ {
		t := z.NextSolid()
		if t.Kind == syntax.End {
			return strings.Join(words[:n], " ")
		}
		if t.Kind != syntax.Ident || n == most || strings.Contains(t.Value(), " ") {
			return ""
		}
		words[n] = ascii.Lower(t.Value())
	}
}

// longhand makes the parser for one property.
func longhand(parse func(text string) value) parser {
	return func(text string) (first, last value) {
		first = parse(text)
		return first, first
	}
}

// byKeywords is longhand for a function that takes the value's [keywords].
func byKeywords(parse func(words string) value) parser {
	return longhand(func(text string) value { return parse(keywords(text)) })
}

// oneOf makes the parser of a longhand whose keywords fall into two classes.
func oneOf(offWords, onWords string) parser {
	all, offCount := strings.Fields(offWords+" "+onWords), len(strings.Fields(offWords))
	return byKeywords(func(word string) value {
		for i := range all {
			if word == all[i] {
				return onIf(i >= offCount)
			}
		}
		return undeclared
	})
}

func displayValue(d Display) value { return enumerated + value(d) }

// https://drafts.csswg.org/css-display/#the-display-properties
func parseDisplay(words string) value {
	switch words {
	case "none":
		return displayValue(None)
	case "contents":
		return displayValue(Contents)
	case "block", "-webkit-box":
		return displayValue(Block)
	case "inline", "ruby", "ruby-text", "math":
		return displayValue(Inline)
	case "inline-block", "-webkit-inline-box":
		return displayValue(InlineBlock)
	case "flex", "-webkit-flex":
		return displayValue(Block) | withItems
	case "inline-flex", "inline-grid", "-webkit-inline-flex":
		return displayValue(InlineBlock) | withItems
	case "inline-table":
		return displayValue(InlineTable)
	case "table-caption":
		return displayValue(Caption)
	case "table-row-group", "table-header-group", "table-footer-group":
		return displayValue(RowGroup)
	case "table-row":
		return displayValue(Row)
	case "table-cell":
		return displayValue(Cell)
	case "table-column", "table-column-group":
		return displayValue(Column)
	case "":
		return undeclared
	}
	return parseDisplayPair(words)
}

// parseDisplayPair reads an outer and an inner type, either of which may be left out.
func parseDisplayPair(words string) value {
	var outer, inner, item string
	for word := range strings.SplitSeq(words, " ") {
		var part *string
		switch word {
		case "block", "inline":
			part = &outer
		case "flow", "flow-root", "table", "flex", "grid", "ruby", "math":
			part = &inner
		case "list-item":
			part = &item
		}
		if part == nil || *part != "" {
			return undeclared
		}
		*part = word
	}
	if item != "" && inner != "" && !strings.HasPrefix(inner, "flow") {
		return undeclared
	}
	d := InlineBlock
	switch inner {
	case "", "flow", "ruby", "math":
		d = Inline
	case "table":
		d = InlineTable
	}
	if outer != "inline" {
		d = d.blockified()
	}
	if inner == "flex" || inner == "grid" {
		return displayValue(d) | withItems
	}
	return displayValue(d)
}

// https://drafts.csswg.org/css-text-4/#white-space-property
func parseWhiteSpace(text string) (space, wrap value) {
	words := keywords(text)
	switch words {
	case "normal":
		words = "collapse"
	case "pre":
		words = "preserve nowrap"
	case "pre-wrap":
		words = "preserve"
	case "pre-line":
		words = "preserve-breaks"
	}
	for word := range strings.SplitSeq(words, " ") {
		part, parsed := &space, parseSpaceCollapse(word)
		if word == "wrap" || word == "nowrap" {
			part, parsed = &wrap, onIf(word == "nowrap")
		}
		if parsed == undeclared || *part != undeclared {
			return undeclared, undeclared
		}
		*part = parsed
	}
	return max(space, initial), max(wrap, initial)
}

func parseSpaceCollapse(word string) value {
	switch word {
	case "collapse":
		return enumerated + value(Collapse)
	case "preserve", "break-spaces":
		return enumerated + value(Preserve)
	case "preserve-breaks":
		return enumerated + value(PreserveBreaks)
	}
	return undeclared
}

func parseCase(word string) value {
	switch word {
	case "none":
		return enumerated + value(AsWritten)
	case "uppercase":
		return enumerated + value(Uppercase)
	case "lowercase":
		return enumerated + value(Lowercase)
	case "capitalize":
		return enumerated + value(Capitalize)
	case "math-auto":
		return enumerated + value(MathItalic)
	}
	return undeclared
}
