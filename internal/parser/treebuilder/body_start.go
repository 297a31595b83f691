package treebuilder

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

func (b *Builder) startTagInBody(t *tokenizer.Token) step {
	switch t.Name {
	case name.HTML:
		return b.repeatedStartTag(bottom, t)
	case name.Base, name.Basefont, name.Bgsound, name.Link, name.Meta, name.Noframes, name.Script,
		name.Style, name.Template, name.Title:
		return b.inHead(t)
	case name.Body:
		return b.repeatedStartTag(b.open.find(htmlKey(name.Body)), t)
	case name.Frameset:
		return b.framesetInBody(t)

	case name.Address, name.Article, name.Aside, name.Blockquote, name.Center, name.Details, name.Dialog,
		name.Dir, name.Div, name.Dl, name.Fieldset, name.Figcaption, name.Figure, name.Footer, name.Header,
		name.Hgroup, name.Main, name.Menu, name.Nav, name.Ol, name.P, name.Search, name.Section,
		name.Summary, name.Ul:
		b.closeParagraph(t)
		b.insertElement(t)
	case name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
		b.closeParagraph(t)
		if current := b.open.current(); current.class&heading != 0 {
			b.errors.addNested(current, t)
			b.pop()
		}
		b.insertElement(t)
	case name.Pre, name.Listing:
		b.closeParagraph(t)
		b.insertElement(t)
		b.skipNewline, b.interrupted, b.framesetOK = true, true, false
	case name.Form:
		if b.form != 0 && !b.inTemplateContents() {
			return b.ignore(t)
		}
		b.closeParagraph(t)
		b.pointToForm(b.insertElement(t))
	case name.Li:
		b.insertListItem(t, name.Li, name.Li)
	case name.Dd, name.Dt:
		b.insertListItem(t, name.Dd, name.Dt)
	case name.Plaintext:
		b.closeParagraph(t)
		b.insertElement(t)
		b.lexer.Switch(tokenizer.Plaintext, "")
	case name.Button:
		b.closeNested(name.Button, t)
		b.reconstruct(t)
		b.insertElement(t)
		b.framesetOK = false

	case name.A:
		if outer := b.formatting.last(name.A); outer != 0 {
			b.closeOuterLink(outer, t)
		}
		b.reconstruct(t)
		b.insertFormatting(t)
	case name.B, name.Big, name.Code, name.Em, name.Font, name.I, name.S, name.Small, name.Strike,
		name.Strong, name.Tt, name.U:
		b.reconstruct(t)
		b.insertFormatting(t)
	case name.Nobr:
		b.reconstruct(t)
		if outer := b.open.inScope(name.Nobr, scope); outer != 0 {
			b.errors.addNested(&b.open.entries[outer], t)
			b.adoptionAgency(t)
			b.reconstruct(t)
		}
		b.insertFormatting(t)
	case name.Applet, name.Marquee, name.Object:
		b.reconstruct(t)
		b.insertElement(t)
		b.formatting.pushMarker()
		b.framesetOK = false
	case name.Table:
		if b.tree.Mode != tree.Quirks {
			b.closeParagraph(t)
		}
		b.insertElement(t)
		b.framesetOK = false
		return b.switchTo(inTable)

	case name.Image:
		b.errors.add(diag.ImageTag, t)
		t.Name = name.Img
		return reprocess
	case name.Area, name.Br, name.Embed, name.Img, name.Keygen, name.Wbr:
		b.reconstruct(t)
		b.insertEmpty(t)
		b.framesetOK = false
	case name.Input:
		if b.contextIs(name.Select) {
			return b.ignore(t)
		}
		b.closeNested(name.Select, t)
		b.reconstruct(t)
		b.insertEmpty(t)
		b.framesetOK = b.framesetOK && b.isHiddenInput(t)
	case name.Param, name.Source, name.Track:
		b.insertEmpty(t)
	case name.Hr:
		b.closeParagraph(t)
		b.closeOptions(t)
		b.insertEmpty(t)
		b.framesetOK = false

	case name.Textarea:
		b.skipNewline, b.interrupted, b.framesetOK = true, true, false
		return b.insertTextElement(t)
	case name.Xmp:
		b.closeParagraph(t)
		b.reconstruct(t)
		b.framesetOK = false
		return b.insertTextElement(t)
	case name.Iframe:
		b.framesetOK = false
		return b.insertTextElement(t)
	case name.Noembed:
		return b.insertTextElement(t)
	case name.Noscript:
		if b.Scripting {
			return b.insertTextElement(t)
		}
		b.reconstruct(t)
		b.insertElement(t)

	case name.Select:
		if b.contextIs(name.Select) {
			return b.ignore(t)
		}
		if !b.closeNested(name.Select, t) {
			b.reconstruct(t)
			b.insertElement(t)
			b.framesetOK = false
		}
	case name.Option, name.Optgroup:
		if !b.closeOptions(t) && b.open.current().is(name.Option) {
			b.pop()
		}
		b.reconstruct(t)
		b.insertElement(t)
		if b.selects.states != nil && t.Name == name.Option {
			b.optionInserted()
		}
	case name.Selectedcontent:
		b.reconstruct(t)
		b.insertElement(t)
		b.selectedcontentInserted()
	case name.Rb, name.Rtc:
		b.insertRubyPart(t, 0)
	case name.Rp, name.Rt:
		b.insertRubyPart(t, name.Rtc)

	case name.Math:
		b.reconstruct(t)
		b.insertForeign(t, tree.MathML)
	case name.SVG:
		b.reconstruct(t)
		b.insertForeign(t, tree.SVG)
	case name.Caption, name.Col, name.Colgroup, name.Frame, name.Head, name.Tbody, name.Td, name.Tfoot,
		name.Th, name.Thead, name.Tr:
		return b.ignore(t)
	default:
		b.reconstruct(t)
		b.insertElement(t)
	}
	return done
}

// repeatedStartTag handles <html> and <body> once those elements exist.
func (b *Builder) repeatedStartTag(element Slot, t *tokenizer.Token) step {
	node := b.open.entries[element].node
	if node <= tree.Root || b.open.has(name.Template) {
		return b.ignore(t)
	}
	b.errors.add(diag.RepeatedStartTag, t)
	b.framesetOK = b.framesetOK && t.Name != name.Body
	b.mergeAttributes(element, t)
	return done
}

func (b *Builder) framesetInBody(t *tokenizer.Token) step {
	body := b.open.find(htmlKey(name.Body))
	if body == 0 || !b.framesetOK {
		return b.ignore(t)
	}
	b.errors.add(diag.FramesetReplacesBody, t)
	b.repairing(ReplacedBody, body, body)
	b.gate.remove(b.open.entries[body].node)
	for b.open.top != bottom {
		b.pop()
	}
	b.insertElement(t)
	return b.switchTo(inFrameset)
}

// insertListItem inserts an li, dd or dt, after closing an open element named item or
// other.
func (b *Builder) insertListItem(t *tokenizer.Token, item, other name.ID) {
	b.framesetOK = false
	if b.open.has(item) || b.open.has(other) {
		if at := b.open.nearest(stopsListItem); b.open.entries[at].is(item) || b.open.entries[at].is(other) {
			b.popThrough(at, t)
		}
	}
	b.closeParagraph(t)
	b.insertElement(t)
}

// closeNested closes an element in scope that t cannot stand in, and reports
// whether there was one.
func (b *Builder) closeNested(outer name.ID, t *tokenizer.Token) bool {
	at := b.open.inScope(outer, scope)
	if at != 0 {
		b.errors.addNested(&b.open.entries[at], t)
		b.popThrough(at, t)
	}
	return at != 0
}

// closeOptions closes the elements that <option>, <optgroup> or <hr> ends inside a select,
// and reports whether a select is in scope.
func (b *Builder) closeOptions(t *tokenizer.Token) bool {
	if b.open.inScope(name.Select, scope) == 0 {
		return false
	}
	except := name.ID(0)
	if t.Name == name.Option {
		except = name.Optgroup
	}
	b.generateImpliedEndTags(except)
	outer := b.open.inScope(name.Option, scope)
	if outer == 0 && except == 0 {
		outer = b.open.inScope(name.Optgroup, scope)
	}
	if outer != 0 {
		b.errors.addInside(diag.MisplacedOption, t, &b.open.entries[outer])
	}
	return true
}

func (b *Builder) insertRubyPart(t *tokenizer.Token, except name.ID) {
	if b.open.inScope(name.Ruby, scope) != 0 {
		b.generateImpliedEndTags(except)
	}
	if current := b.open.current(); !current.is(name.Ruby) && !current.is(except) {
		b.errors.add(diag.MisplacedRubyPart, t)
	}
	b.insertElement(t)
}

func (b *Builder) isHiddenInput(t *tokenizer.Token) bool {
	kind, _ := b.attr(t, name.Type)
	return ascii.EqualFold(kind, "hidden")
}
