package build

import (
	"github.com/namu-html/namu/internal/diag"
	"github.com/namu-html/namu/internal/lex"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/store"
)

// reporter remembers what was reported, so that one mistake gives one error.
type reporter struct {
	active bool
	// expected counts, by name, the elements that were closed or dropped with an
	// error. Their end tags may still come, and are no new mistake.
	expected map[name.ID]int
	bodyTag  bool // likewise for <body>, once an error has ended the head
	textEnd  uint32
}

func (r *reporter) closedEarly(element name.ID) {
	if !r.active {
		return
	}
	if r.expected == nil {
		r.expected = map[name.ID]int{}
	}
	r.expected[element]++
}

func (r *reporter) leftHeadEarly() {
	r.closedEarly(name.Noscript)
	r.closedEarly(name.Head)
	r.bodyTag = true
}

// followsOn reports whether an error about t only continues an earlier one.
func (r *reporter) followsOn(code diag.Code, t *lex.Token) bool {
	switch {
	case code == diag.MisplacedText || code == diag.TextInTable:
		follows := r.textEnd == t.Raw.Start && r.textEnd != 0
		r.textEnd = t.Raw.End
		return follows
	case code == diag.RepeatedStartTag && t.Name == name.Body && r.bodyTag:
		r.bodyTag = false
		return true
	}
	return false
}

func tagName(t *lex.Token) name.ID {
	if t.Kind == lex.StartTag || t.Kind == lex.EndTag {
		return t.Name
	}
	return 0
}

// report records an error at a token.
func (b *Builder) report(code diag.Code, t *lex.Token) {
	if b.Log != nil && !b.reporter.followsOn(code, t) {
		b.Log.Add(diag.Error{Code: code, Subject: tagName(t), At: t.Raw})
	}
}

// reportInside records an error at a token that an open element explains.
func (b *Builder) reportInside(code diag.Code, t *lex.Token, e *openElement) {
	if b.Log != nil {
		related := diag.Place{Kind: diag.StartTag, Name: b.tree.Nodes[e.node].Name, At: b.startTag(e)}
		b.Log.Add(diag.Error{Code: code, Subject: tagName(t), At: t.Raw, Related: related})
	}
}

func (b *Builder) startTag(e *openElement) store.Range {
	at := b.tree.Position(e.node)
	return store.Range{Start: at.Start, End: at.TagEnd}
}

// reportNested records that a start tag closes the element that it stands in.
func (b *Builder) reportNested(outer *openElement, t *lex.Token) {
	b.reportInside(diag.NestedElement, t, outer)
	b.reporter.closedEarly(outer.name())
}

// reportStray records an error for an end tag, unless it was expected.
func (b *Builder) reportStray(code diag.Code, t *lex.Token) {
	if b.reporter.expected[t.Name] > 0 {
		b.reporter.expected[t.Name]--
		return
	}
	b.report(code, t)
}

// ignore is the standard's "Parse error. Ignore the token."
func (b *Builder) ignore(t *lex.Token) step {
	switch {
	case b.Log == nil:
	case t.Kind == lex.StartTag:
		b.report(diag.MisplacedStartTag, t)
		b.reporter.closedEarly(t.Name)
		b.acknowledged = true
	case t.Kind == lex.EndTag:
		b.reportStray(diag.StrayEndTag, t)
	case t.Kind == lex.Doctype:
		b.report(diag.MisplacedDoctype, t)
	default:
		b.report(diag.MisplacedText, t)
	}
	return done
}

// ignoreEndTag is ignore for the adoption agency, which start tags run too.
func (b *Builder) ignoreEndTag(t *lex.Token) {
	if t.Kind == lex.EndTag {
		b.ignore(t)
	}
}

// reportFostered records the outermost of the nodes that are moved out of a table.
func (b *Builder) reportFostered(t *lex.Token) {
	switch {
	case b.Log == nil || b.open.current().class&setsMode == 0:
	case t.Kind == lex.Text:
		b.report(diag.TextInTable, t)
	case t.Kind == lex.StartTag:
		b.report(diag.ElementInTable, t)
	}
}

// reportUnclosed records that t ends an element, unless its end tag is optional.
func (b *Builder) reportUnclosed(e *openElement, t *lex.Token) {
	if b.Log == nil || e.class&(impliedEnd|tablePart|reported) != 0 || e.is(name.Body) || e.is(name.HTML) {
		return
	}
	e.class |= reported
	cause := diag.Place{Kind: diag.Text, Name: tagName(t), At: t.Raw}
	switch t.Kind {
	case lex.StartTag:
		cause.Kind = diag.StartTag
	case lex.EndTag:
		cause.Kind = diag.EndTag
	case lex.EOF:
		cause.Kind = diag.EndOfInput
	}
	b.Log.Add(diag.Error{Code: diag.UnclosedElement, Subject: b.tree.Nodes[e.node].Name, At: b.startTag(e), Related: cause})
	b.reporter.closedEarly(e.name())
}

// reportAllUnclosed is for the end of the body, which may come many times.
func (b *Builder) reportAllUnclosed(t *lex.Token) {
	if b.Log == nil {
		return
	}
	for e := b.open.current(); e.node != 0 && e.class&reviewed == 0; e = &b.open.entries[e.below] {
		b.reportUnclosed(e, t)
		e.class |= reviewed
	}
}
