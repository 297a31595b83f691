package syntax

import "strings"

// Item is what a Reader has come to.
type Item uint8

// The items. After a Rule or an AtRule the reader is within its block.
const (
	Done      Item = iota
	Rule           // Text is the selector
	AtRule         // Name is without the "@", and Text is what stands before the block
	Statement      // an at-rule without a block
	Property       // a declaration; Text is its value, with any "!important"
	BlockEnd
)

// Reader goes once through the rules of a style sheet, and what is nested in them.
//
// https://drafts.csswg.org/css-syntax/#parser-algorithms
type Reader struct {
	Name, Text string // of the current item

	z     Tokenizer
	depth int
}

// NewReader returns a reader that stands before the first rule.
func NewReader(sheet string) Reader { return Reader{z: Tokenizer{Source: sheet}} }

// Offset returns how much of the sheet has been read.
func (r *Reader) Offset() int { return r.z.Pos }

// Next moves to the next item. Declarations are read only if withProperties is
// set, as it should be anywhere within a style rule. Every block gets its BlockEnd.
func (r *Reader) Next(withProperties bool) Item {
	z := &r.z
	s := z.Source
	var closer Stops
	if r.depth > 0 {
		closer = AtCloseBrace
	}
	for {
		z.Pos = blankEnd(s, z.Pos)
		switch c := at(s, z.Pos); {
		case z.Pos == len(s) && r.depth == 0:
			return Done
		case z.Pos == len(s), c == '}' && r.depth > 0:
			z.stepOver()
			r.depth--
			return BlockEnd
		case c == '@' && startsIdent(s, z.Pos+1):
			r.Name = z.Next().Value()
			if r.prelude(AtSemicolon | closer) {
				return AtRule
			}
			if at(s, z.Pos) == ';' {
				z.stepOver()
			}
			return Statement
		case withProperties && c == ';':
			z.stepOver()
		case withProperties && r.property():
			return Property
		case withProperties:
			if r.prelude(AtSemicolon | closer) {
				return Rule
			}
		case r.depth == 0 && (strings.HasPrefix(s[z.Pos:], "<!--") || strings.HasPrefix(s[z.Pos:], "-->")):
			z.Next()
		case r.prelude(closer):
			return Rule
		}
	}
}

// prelude reads up to a block, and reports whether it came to one and entered it.
func (r *Reader) prelude(stops Stops) bool {
	start := r.z.Pos
	stop := r.z.SkipTo(stops | AtOpenBrace)
	if r.Text = r.z.Source[start:r.z.Pos]; stop != '{' {
		return false
	}
	r.z.stepOver()
	r.depth++
	return true
}

// property reads a declaration if one is next. In "a:hover {" the brace tells
// that it is a rule; only a custom property can have braces in its value.
func (r *Reader) property() bool {
	z := r.z
	name, ok := z.propertyName()
	if !ok {
		return false
	}
	start, stops := z.Pos, AtSemicolon|AtCloseBrace|AtOpenBrace
	if strings.HasPrefix(name, "--") {
		stops &^= AtOpenBrace
	}
	if z.SkipTo(stops) == '{' {
		return false
	}
	r.z, r.Name, r.Text = z, name, z.Source[start:z.Pos]
	return true
}

// FlatBlock returns the rest of the innermost block and leaves the block, unless
// another is nested in it.
func (r *Reader) FlatBlock() (declarations string, ok bool) {
	z := r.z
	if z.SkipTo(AtOpenBrace|AtCloseBrace) == '{' {
		return "", false
	}
	declarations = z.Source[r.z.Pos:z.Pos]
	z.stepOver()
	r.z, r.depth = z, r.depth-1
	return declarations, true
}

// SkipBlock passes over the rest of the innermost block, its BlockEnd included.
func (r *Reader) SkipBlock() {
	r.z.SkipTo(AtCloseBrace)
	r.z.stepOver()
	r.depth--
}
