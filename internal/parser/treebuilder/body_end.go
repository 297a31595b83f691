package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

func (b *Builder) endTagInBody(t *tokenizer.Token) step {
	// For the end tag of the current node, most rules below come down to a pop.
	if b.open.current().is(t.Name) && b.open.class&ownEndRule == 0 {
		b.pop()
		return done
	}
	switch t.Name {
	case name.Template:
		return b.inHead(t)
	case name.Body, name.HTML:
		return b.endBody(t)
	case name.Address, name.Article, name.Aside, name.Blockquote, name.Button, name.Center, name.Details,
		name.Dialog, name.Dir, name.Div, name.Dl, name.Fieldset, name.Figcaption, name.Figure, name.Footer,
		name.Header, name.Hgroup, name.Listing, name.Main, name.Menu, name.Nav, name.Ol, name.Pre,
		name.Search, name.Section, name.Select, name.Summary, name.Ul, name.Dd, name.Dt:
		b.closeInScope(t, scope)
	case name.Form:
		b.endForm(t)
	case name.P:
		if b.open.inScope(name.P, buttonScope) == 0 {
			b.errors.addStray(diag.EndTagMakesElement, t)
			b.insertElement(implied(name.P, t))
		}
		b.closeParagraph(t)
	case name.Li:
		b.closeInScope(t, listItemScope)
	case name.H1, name.H2, name.H3, name.H4, name.H5, name.H6:
		at := b.open.nearest(heading)
		if !b.open.reaches(at, scope) {
			return b.ignore(t)
		}
		if e := &b.open.entries[at]; !e.is(t.Name) {
			b.errors.addInside(diag.MismatchedHeading, t, e)
		}
		b.popThrough(at, t)
	case name.A, name.B, name.Big, name.Code, name.Em, name.Font, name.I, name.Nobr, name.S, name.Small,
		name.Strike, name.Strong, name.Tt, name.U:
		b.adoptionAgency(t)
	case name.Applet, name.Marquee, name.Object:
		if b.closeInScope(t, scope) {
			b.formatting.clearToMarker()
		}
	case name.Br:
		b.errors.add(diag.EndTagMakesElement, t)
		return b.startTagInBody(&tokenizer.Token{Kind: tokenizer.StartTag, Name: name.Br, Raw: t.Raw})
	default:
		b.anyOtherEndTag(t)
	}
	return done
}

func (b *Builder) anyOtherEndTag(t *tokenizer.Token) { b.closeInScope(t, special) }

// endBody handles </body> and </html>, which close nothing.
func (b *Builder) endBody(t *tokenizer.Token) step {
	body := b.open.inScope(name.Body, scope)
	if body == 0 {
		return b.ignore(t)
	}
	b.errors.addAllUnclosed(t)
	b.bodyEnd = t.Raw.Start
	if t.Name == name.HTML {
		return b.reprocessIn(afterBody)
	}
	b.sawEndTag(body, t)
	return b.switchTo(afterBody)
}

// pointToForm sets the form element pointer, except in template contents.
func (b *Builder) pointToForm(form tree.ID) {
	if !b.inTemplateContents() {
		b.form = form
	}
}

func (b *Builder) endForm(t *tokenizer.Token) {
	if b.inTemplateContents() {
		b.closeInScope(t, scope)
		return
	}
	// The pointer is to the newest form, so if that is open it is the topmost.
	form, at := b.form, b.open.inScope(name.Form, scope)
	b.form = 0
	if at == 0 || b.open.entries[at].node != form {
		b.ignore(t)
		return
	}
	b.generateImpliedEndTags(0)
	if b.open.top != at {
		b.errors.addInside(diag.FormEndsEarly, t, b.open.current())
	}
	b.remove(at)
}

// afterBody is the "after body" and the "after after body" mode.
//
// https://html.spec.whatwg.org/#parsing-main-afterbody
func (b *Builder) afterBody(t *tokenizer.Token) step {
	switch {
	case t.Kind == tokenizer.Text && b.spaceInBody(t):
		return done
	case t.Kind == tokenizer.Comment || t.Kind == tokenizer.Instruction:
		if b.mode == afterAfterBody {
			return b.appendComment(Document, t)
		}
		return b.appendComment(bottom, t)
	case t.Kind == tokenizer.Doctype || t.Starts(name.HTML):
		return b.inBody(t)
	case t.Ends(name.HTML) && b.mode == afterBody:
		if b.Context != nil {
			return b.ignore(t)
		}
		b.sawEndTag(bottom, t)
		return b.switchTo(afterAfterBody)
	case t.Kind == tokenizer.EOF:
		return b.stopParsing()
	}
	b.errors.add(diag.ContentAfterBody, t)
	b.bodyEnd = 0
	b.repairing(ResumedBody, bottom, bottom)
	return b.reprocessIn(inBody)
}
