package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// Nesting is what the rules would ask about the open elements at a place in a
// tree, if that tree were written with all its tags and parsed again. It tells
// without parsing whether a node would come back where it stands. In doubt it
// says no. What is in a raw text element or a selectedcontent is the caller's concern.
type Nesting uint32

// These hold for all descendants, up to an element that ends them.
const (
	inParagraph Nesting = 1 << iota
	inListItem
	inDefinition
	inLink
	inNobr
	inButton
	inSelect
	inRuby
	inForm
	unsheltered // a list item would look beyond the fragment for one to close
	inherited   = 1<<iota - 1
)

// These are about the parent.
const (
	closedByHeading Nesting = (inherited + 1) << iota
	closedByOption
	closedByOptgroup
	closedByHr
	closedByRubyBase
	closedByRubyText

	noTable
	noColgroup
	noRowGroup
	noRow
	holdsParts // of a table; anything else is foster parented
	holdsCols

	inSVG // and not at an integration point
	inMathML
	atMathText
	atAnnotation

	anywhere // always set

	ordinary = noTable | noColgroup | noRowGroup | noRow | anywhere
)

// InDiv is the nesting at the top of a fragment that goes into a div.
const InDiv = ordinary | unsheltered

// nestingRule says what keeps an element out of a place, and what it changes for its children.
type nestingRule struct{ conflicts, keeps, sets Nesting }

// nestingRules ends with the rule for the names that are not known.
var nestingRules [name.Known + 1]nestingRule

func (c class) keeps() Nesting {
	keeps := Nesting(inherited)
	if c&buttonScope != 0 {
		keeps &^= inParagraph
	}
	if c&stopsListItem != 0 {
		keeps &^= inListItem | inDefinition | unsheltered
	}
	if c&scope != 0 {
		keeps &^= inNobr | inButton | inSelect | inRuby
	}
	return keeps
}

// This runs after the init of class.go, since files are initialized in the order of their names.
func init() {
	for local := range name.ID(len(nestingRules)) {
		nestingRules[local] = nestingRule{holdsParts | inSVG | inMathML, htmlKey(local).class().keeps(), ordinary}
	}
	rule := func(conflicts, sets Nesting, names ...name.ID) {
		for _, local := range names {
			nestingRules[local].conflicts |= conflicts
			nestingRules[local].sets |= sets
		}
	}
	rule(anywhere, 0, name.HTML, name.Head, name.Body, name.Frameset, name.Frame, name.Image, name.Plaintext,
		name.SVG, name.Math)
	rule(inParagraph, 0, name.Address, name.Article, name.Aside, name.Blockquote, name.Center, name.Details,
		name.Dialog, name.Dir, name.Div, name.Dl, name.Fieldset, name.Figcaption, name.Figure, name.Footer,
		name.Header, name.Hgroup, name.Listing, name.Main, name.Menu, name.Nav, name.Ol, name.Pre, name.Search,
		name.Section, name.Summary, name.Table, name.Ul, name.Xmp)
	rule(inParagraph, inParagraph, name.P)
	rule(inParagraph|closedByHeading, closedByHeading, name.H1, name.H2, name.H3, name.H4, name.H5, name.H6)
	rule(inParagraph|closedByHr, 0, name.Hr)
	rule(inParagraph|inForm, inForm, name.Form)
	rule(inParagraph|inListItem, inListItem, name.Li)
	rule(inParagraph|inDefinition, inDefinition, name.Dd, name.Dt)
	rule(inLink, inLink, name.A)
	rule(inNobr, inNobr, name.Nobr)
	rule(inButton, inButton, name.Button)
	rule(inSelect, inSelect, name.Select)
	rule(inSelect, 0, name.Input)
	rule(closedByOption, closedByOption|closedByOptgroup, name.Option)
	rule(closedByOptgroup, 0, name.Optgroup)
	rule(0, inRuby, name.Ruby)
	rule(closedByRubyBase, 0, name.Rb, name.Rtc)
	rule(closedByRubyText, 0, name.Rp, name.Rt)
	rule(atMathText, 0, name.Mglyph, name.Malignmark)

	// These put a marker into the list of active formatting elements.
	for _, local := range []name.ID{name.Applet, name.Marquee, name.Object, name.Td, name.Th, name.Caption, name.Template} {
		nestingRules[local].keeps &^= inLink
	}
	part := func(conflicts Nesting, names ...name.ID) {
		for _, local := range names {
			nestingRules[local].conflicts = conflicts | inSVG | inMathML
		}
	}
	part(noTable, name.Caption, name.Colgroup, name.Tbody, name.Tfoot, name.Thead)
	part(noColgroup, name.Col)
	part(noRowGroup, name.Tr)
	part(noRow, name.Td, name.Th)
	part(holdsCols, name.Script, name.Style)
	part(0, name.Template)
	nestingRules[name.Table].sets = partsOf(noTable)
	nestingRules[name.Colgroup].sets = partsOf(noColgroup)
	nestingRules[name.Tr].sets = partsOf(noRow)
	for _, local := range []name.ID{name.Tbody, name.Tfoot, name.Thead} {
		nestingRules[local].sets = partsOf(noRowGroup)
	}
}

// partsOf returns the nesting in the part of a table whose children have this conflict elsewhere.
func partsOf(conflict Nesting) Nesting {
	if conflict == noColgroup {
		return ordinary&^conflict | holdsParts | holdsCols
	}
	return ordinary&^conflict | holdsParts
}

// AdmitsHTML reports whether the start tag of an HTML element would make it the
// next child here, and close nothing.
func (n Nesting) AdmitsHTML(local name.ID) bool {
	return n&nestingRules[min(local, name.Known)].conflicts == 0
}

// InsideHTML returns the nesting in an HTML element that stands here.
func (n Nesting) InsideHTML(local name.ID) Nesting {
	rule := &nestingRules[min(local, name.Known)]
	if n&(inSelect|inRuby) != 0 {
		return n&rule.keeps | rule.sets | n.impliedEnds(local)
	}
	return n&rule.keeps | rule.sets
}

// impliedEnds returns the start tags that would generate an element's end tag.
func (n Nesting) impliedEnds(local name.ID) (closers Nesting) {
	if htmlKey(local).class()&impliedEnd == 0 {
		return 0
	}
	if n&inSelect != 0 {
		closers |= closedByOptgroup | closedByHr
		if local != name.Optgroup {
			closers |= closedByOption
		}
	}
	if n&inRuby != 0 {
		closers |= closedByRubyBase
		if local != name.Rtc {
			closers |= closedByRubyText
		}
	}
	return closers
}

// AdmitsForeign is AdmitsHTML for an element of SVG or MathML, which must also come
// back in its namespace.
func (n Nesting) AdmitsForeign(t *tree.Tree, element *tree.Node) bool {
	ns, local := element.NS(), element.Name()
	switch {
	case n&holdsParts != 0:
		return false
	case n&atMathText != 0 && (local == name.Mglyph || local == name.Malignmark):
		return ns == tree.MathML
	case n&(inSVG|inMathML) == 0, n&atAnnotation != 0 && local == name.SVG:
		return ns == tree.SVG && local == name.SVG || ns == tree.MathML && local == name.Math
	}
	tag := tokenizer.Token{Kind: tokenizer.StartTag, Name: local, Data: element.Span()}
	return (n&inSVG != 0 && ns == tree.SVG || n&inMathML != 0 && ns == tree.MathML) && !LeavesForeignContent(&tag, &t.Store)
}

// InsideForeign is InsideHTML for an element of SVG or MathML.
func (n Nesting) InsideForeign(t *tree.Tree, element *tree.Node) Nesting {
	local := element.Name()
	if local == name.ForeignObject {
		local = name.LowerForeignObject
	}
	c := keyOf(element.NS(), local).class()
	if c&annotation != 0 {
		encoding, _ := t.AttrIn(element.Span(), name.Encoding)
		c |= annotationClass(encoding)
	}
	inside := n&c.keeps() | ordinary
	switch {
	case c&htmlPoint != 0:
		return inside
	case c&mathText != 0:
		return inside | atMathText
	case c&annotation != 0:
		return inside | inMathML | atAnnotation
	case element.NS() == tree.SVG:
		return inside | inSVG
	}
	return inside | inMathML
}

// StartingWith returns the nesting in the contents of a template, given that inside
// the template and the name of an HTML element in them. The first element for
// which decides is true sets the insertion mode.
func (n Nesting) StartingWith(local name.ID) (contents Nesting, decides bool) {
	if isTablePart(local) {
		return n&inherited | partsOf(nestingRules[local].conflicts&ordinary), true
	}
	return n, !BelongsInHead(local)
}

// HoldsOnlyParts reports whether this is directly in a table, a row or a group,
// where all text but white space is moved elsewhere.
func (n Nesting) HoldsOnlyParts() bool { return n&holdsParts != 0 }

// ClosesParagraph reports whether an HTML element would close a p around it.
func (n Nesting) ClosesParagraph(local name.ID) bool {
	return n&nestingRules[min(local, name.Known)].conflicts&inParagraph != 0
}

// WithoutParagraph returns the nesting once that p has become a div.
func (n Nesting) WithoutParagraph() Nesting { return n &^ inParagraph }

// ClosesOuterItem reports whether an HTML element would close an li, dd or dt that
// is around the div which holds the fragment.
func (n Nesting) ClosesOuterItem(local name.ID) bool {
	return n&unsheltered != 0 && (local == name.Li || local == name.Dd || local == name.Dt)
}
