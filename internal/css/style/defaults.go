package style

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// htmlDefaults applies the default style sheet to an inherited box. If final,
// no style attribute can change the result.
//
// https://html.spec.whatwg.org/#rendering
func htmlDefaults(t *tree.Tree, id tree.ID, b Box) (_ Box, final bool) {
	switch n := t.Node(id); n.Name() {
	case name.Area, name.Base, name.Basefont, name.Datalist, name.Head, name.Link, name.Meta,
		name.Noembed, name.Noframes, name.Param, name.Rp, name.Script, name.Style, name.Template,
		name.Title:
		b.Display = None
	case name.Article, name.Aside, name.Blockquote, name.Body, name.Center, name.Dd, name.Div, name.Dl,
		name.Dt, name.Fieldset, name.Figcaption, name.Figure, name.Footer, name.Header, name.Hgroup,
		name.Hr, name.HTML, name.Legend, name.Li, name.Main, name.Nav, name.P, name.Search, name.Section,
		name.Summary:
		b.Display = Block
	case name.Dir, name.Menu, name.Ol, name.Ul:
		b.Display = Block
		b.flags &^= markerMask
	case name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
		b.Display = Block
		b.flags |= bold
	case name.Address:
		b.Display = Block
		b.flags |= italic
	case name.B, name.Strong:
		b.flags |= bold
	case name.I, name.Em, name.Cite, name.Dfn, name.Var:
		b.flags |= italic
	case name.S, name.Strike, name.Del:
		b.flags |= struck
	case name.Q:
		b.flags |= flags(Solid)<<beforeShift | flags(Solid)<<afterShift // quotation marks
	case name.Sup:
		b.flags |= raised
	case name.Sub:
		b.flags |= lowered
	case name.Pre, name.Listing, name.Plaintext, name.Xmp:
		b.Display, b.Space = Block, Preserve
		b.set(noWrap, !t.HasAttr(id, name.Wrap))
	case name.Nobr:
		b.Space = Collapse
		b.flags |= noWrap
	case name.Br:
		b.Display = LineBreak
		b.show(noChildren)
	case name.Slot:
		b.Display = Contents
	case name.Noscript:
		if t.Scripting {
			return Box{}, true
		}
	case name.Details:
		b.Display = Block
		if !t.HasAttr(id, name.Open) {
			b.show(summaryOnly)
		}
	case name.Dialog:
		b.Display = None
		if t.HasAttr(id, name.Open) {
			b.Display = Block
		}
		b.flags |= positioned
	case name.Frameset, name.Frame:
		b.Display = Block
		b.show(noChildren)

	case name.Table:
		b.Display = Table
		b.set(floating, floatsByAlign(t, id))
		if t.Mode == tree.Quirks {
			b.Space = Collapse
			b.flags &^= noWrap | bold | italic
		}
	case name.Caption:
		b.Display = Caption
	case name.Colgroup, name.Col:
		b.Display = Column
	case name.Thead, name.Tbody, name.Tfoot:
		b.Display = RowGroup
	case name.Tr:
		b.Display = Row
	case name.Td, name.Th:
		b.Display = Cell
		if n.Name() == name.Th {
			b.flags |= bold
		}
		if t.HasAttr(id, name.Nowrap) {
			b.Space = Collapse
			b.flags |= noWrap
		}

	case name.Form:
		// The parser leaves a form that starts among rows there, empty.
		if p := t.Node(n.Parent()); p.Is(name.Table) || p.Is(name.Tbody) || p.Is(name.Thead) || p.Is(name.Tfoot) || p.Is(name.Tr) {
			return Box{}, true
		}
		b.Display = Block
	case name.Button:
		b.Display, b.Case = InlineBlock, AsWritten
	case name.Marquee:
		b.Display = InlineBlock
	case name.Select:
		b.Display, b.Case = InlineBlock, AsWritten
		b.show(optionsOnly)
	case name.Optgroup:
		b.Display = Block
		b.show(groupOptions)
	case name.Option:
		b.Display, b.Space = Block, Collapse
	case name.Input:
		kind, _ := t.Attr(id, name.Type)
		if ascii.EqualFold(kind, "hidden") {
			return Box{}, true
		}
		b.replace(ascii.EqualFold(kind, "image") && floatsByAlign(t, id))

	case name.Embed:
		if !t.HasAttr(id, name.Src) && !t.HasAttr(id, name.Type) {
			return Box{}, true
		}
		b.replace(floatsByAlign(t, id))
	case name.Img, name.Iframe, name.Object:
		b.replace(floatsByAlign(t, id))
	case name.Textarea, name.Video, name.Meter, name.Progress:
		b.replace(false)
	case name.Audio:
		if b.replace(false); !t.HasAttr(id, name.Controls) {
			b.Display = None
		}
	case name.Canvas:
		if t.Scripting {
			b.replace(false)
		}
	}
	return b, false
}

// replace makes b the box of an element that is drawn without its children.
func (b *Box) replace(floats bool) {
	b.Display = InlineBlock
	b.show(noChildren)
	b.set(floating, floats)
}

func floatsByAlign(t *tree.Tree, id tree.ID) bool {
	align, _ := t.Attr(id, name.Align)
	return ascii.EqualFold(align, "left") || ascii.EqualFold(align, "right")
}

// svgDefaults styles an SVG element by what its parent shows.
func svgDefaults(local name.ID, b Box, within flags) Box {
	switch {
	case within == svgSpans:
		if local != name.Tspan && local != name.A && local != name.TextPath {
			return Box{}
		}
		b.show(svgSpans)
		return b
	case within != svgShapes && within != firstShape:
		if local != name.SVG {
			return Box{}
		}
		b.Display = InlineBlock
		b.show(svgShapes)
		return b
	}
	switch local {
	case name.SVG, name.G, name.A:
		b.show(svgShapes)
	case name.Switch:
		b.show(firstShape)
	case name.Text:
		b.Display, b.Space = Block, Collapse
		b.show(svgSpans)
	case name.ForeignObject:
		b.Display = Block
	default:
		return Box{} // it holds no text that is drawn
	}
	return b
}

// mathDefaults styles a MathML element. Only token elements hold text.
//
// https://w3c.github.io/mathml-core/#user-agent-stylesheet
func mathDefaults(t *tree.Tree, id tree.ID, b Box) Box {
	b.Display = Block
	switch t.Node(id).Name() {
	case name.Mi:
		if variant, _ := t.Attr(id, name.Mathvariant); !ascii.EqualFold(variant, "normal") {
			b.Case = MathItalic
		}
		return b
	case name.Mn, name.Mo, name.Ms, name.Mtext:
		return b
	case name.Mtable:
		b.Display = Table
	case name.Mtr:
		b.Display = Row
	case name.Mtd:
		b.Display = Cell
		return b
	case name.Math:
		if display, _ := t.Attr(id, name.Display); !ascii.EqualFold(display, "block") {
			b.Display = InlineBlock
		}
	case name.Semantics, name.Maction:
		b.show(firstMathItem)
		return b
	case name.Mphantom:
		b.flags |= invisible
	}
	b.show(mathItems)
	return b
}
