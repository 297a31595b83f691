package style

import (
	"strings"

	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/css/syntax"
)

// Generated tells what a ::before or an ::after puts into its line. Such content
// is not text of the page, but it keeps or swallows the spaces beside it.
type Generated uint8

// The kinds of generated content. Solid is combined with the two that follow it.
const (
	Nothing Generated = iota
	Blank             // only collapsible white space
	LineEnd           // a block

	Solid       Generated = 4
	SpaceBefore Generated = 1
	SpaceAfter  Generated = 2
)

// IsSolid reports whether the content takes up room in its line.
func (g Generated) IsSolid() bool { return g >= Solid }

// Before returns what stands before the element's children.
func (b Box) Before() Generated { return Generated(b.flags >> beforeShift & 7) }

// After returns what stands after them.
func (b Box) After() Generated { return Generated(b.flags >> afterShift & 7) }

// firstLetter returns the text-transform of the element's ::first-letter.
func (b Box) firstLetter() Case { return Case(b.flags >> firstLetterShift & 3) }

// pseudoFlags returns the flags for a pseudo-element that has these values, and
// which flags they replace.
func pseudoFlags(pseudo selector.PseudoElement, v *values) (_, mask flags) {
	switch {
	case pseudo == selector.FirstLetter:
		if c := Case(v[textTransform] - enumerated); c <= Capitalize {
			return flags(c) << firstLetterShift, 3 << firstLetterShift
		}
	case v[content] == undeclared:
	case pseudo == selector.Before:
		return flags(generatedBy(v)) << beforeShift, 7 << beforeShift
	default:
		return flags(generatedBy(v)) << afterShift, 7 << afterShift
	}
	return 0, 0
}

func generatedBy(v *values) Generated {
	c, plain := computed{Box: Box{Display: Inline}}, Box{Display: Inline}
	c.apply(v, plain, plain)
	switch {
	case v[content] < on, c.Display == None, c.OutOfFlow():
		return Nothing
	case c.Display.IsBlock():
		return LineEnd
	case c.Display.IsAtomic():
		return Solid
	case v[content] == on:
		return Nothing
	case c.Space == Preserve:
		return Solid
	}
	return Generated(v[content] - enumerated)
}

// parseContent returns off if there is no box, on for an empty one, or else
// enumerated plus a Generated.
//
// https://drafts.csswg.org/css-content/#content-property
func parseContent(text string) value {
	if words := keywords(text); words == "none" || words == "normal" {
		return off
	}
	var all strings.Builder
	z := syntax.Tokenizer{Source: text}
	for t := z.NextSolid(); t.Kind != syntax.End && !t.IsDelim('/'); t = z.NextSolid() {
		z.SkipBlock(t)
		switch w := word(t); {
		case t.Kind == syntax.String:
			all.WriteString(t.Value())
		case t.Kind == syntax.Function, t.Kind == syntax.URL, w == "open-quote", w == "close-quote":
			all.WriteByte('x') // an image, a counter, an attribute's value or a quotation mark
		case w != "no-open-quote" && w != "no-close-quote":
			return undeclared
		}
	}
	shown := all.String()
	switch {
	case text == "":
		return undeclared
	case shown == "":
		return on
	case IsBlank(shown):
		return enumerated + value(Blank)
	}
	g := Solid
	if IsCollapsible(shown[0]) {
		g |= SpaceBefore
	}
	if IsCollapsible(shown[len(shown)-1]) {
		g |= SpaceAfter
	}
	return enumerated + value(g)
}
