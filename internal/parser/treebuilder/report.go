package treebuilder

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// nearby bounds the searches that only make errors better.
const nearby = 32

func tagName(t *tokenizer.Token) name.ID {
	if t.Kind == tokenizer.StartTag || t.Kind == tokenizer.EndTag {
		return t.Name
	}
	return 0
}

// placeOfToken takes of a text only where it starts, since its end depends on the chunks.
func placeOfToken(t *tokenizer.Token) diag.Place {
	switch t.Kind {
	case tokenizer.StartTag:
		return diag.Place{Kind: diag.StartTag, Name: t.Name, At: t.Raw}
	case tokenizer.EndTag:
		return diag.Place{Kind: diag.EndTag, Name: t.Name, At: t.Raw}
	case tokenizer.EOF:
		return diag.Place{Kind: diag.EndOfInput, At: t.Raw}
	case tokenizer.Text:
		return diag.Place{Kind: diag.Text, At: diag.Point(t.Raw.Start)}
	}
	return diag.Place{At: t.Raw}
}

// placeOfNode is nowhere for an element without a start tag.
func (b *Builder) placeOfNode(node tree.ID) diag.Place {
	switch n, at := b.tree.Node(node), b.tree.Position(node); {
	case at.Start == at.TagEnd:
	case n.Kind() == tree.Element:
		return diag.Place{Kind: diag.StartTag, Name: n.Name(), At: diag.Range{Start: at.Start, End: at.TagEnd}}
	case n.Kind() == tree.Text:
		return diag.Place{Kind: diag.Text, At: diag.Point(at.Start)}
	}
	return diag.Place{}
}

// errorAt describes an error at a token, which a node may explain.
func (b *Builder) errorAt(code diag.Code, t *tokenizer.Token, cause tree.ID) diag.Error {
	return diag.Error{Code: code, Subject: tagName(t), At: placeOfToken(t).At, Related: b.placeOfNode(cause)}
}

// report records an error at a token.
func (b *Builder) report(code diag.Code, t *tokenizer.Token) {
	if b.Log == nil || b.followsOn(code, t) {
		return
	}
	err := b.errorAt(code, t, b.causeOf(code, t))
	if code == diag.ElementInTable || code == diag.TextInTable || code == diag.ControlInTable {
		// If the table lacks its end tag, all the rest of the page stands in it.
		table := &b.open.entries[b.open.nearest(tableScope)]
		if table.class&holding != 0 {
			b.holdUntilClosed(table, err)
			return
		}
		table.class |= holding
	}
	b.Log.Add(err)
}

// causeOf returns the node that explains an error, or 0.
func (b *Builder) causeOf(code diag.Code, t *tokenizer.Token) tree.ID {
	switch {
	case code == diag.ElementInTable || code == diag.TextInTable:
		return b.open.entries[b.open.nearest(tableScope)].nodeIf(name.Table)
	case code == diag.MisplacedStartTag && t.Name == name.Form:
		return b.form
	case code == diag.EndTagMakesElement && t.Name == name.P:
		return b.paragraphEnder()
	case code == diag.StrayEndTag && t.Name == name.Head, code == diag.RepeatedStartTag && t.Name == name.Body:
		// What implied the body is the real mistake.
		body := b.open.entries[b.open.find(htmlKey(name.Body))].node
		if at := b.tree.Position(body); at.Start == at.TagEnd && (t.Name == name.Body || b.tree.Position(b.head).End == at.Start) {
			return b.tree.Node(body).First()
		}
	}
	return 0
}

func (e *openElement) nodeIf(local name.ID) tree.ID {
	if e.is(local) {
		return e.node
	}
	return 0
}

// paragraphEnder returns the block that ended a recent paragraph of the current node.
func (b *Builder) paragraphEnder() tree.ID {
	node := b.tree.Last(b.open.current().node)
	for range nearby {
		before := b.tree.Prev(node)
		if before == 0 || b.tree.Node(node).Is(name.P) && b.tree.Position(node).EndTag.End == 0 {
			break
		}
		if b.tree.Node(before).Is(name.P) && b.tree.Position(before).EndTag.End == 0 {
			return node
		}
		node = before
	}
	return 0
}

// reportInside records an error at a token that an open element explains.
func (b *Builder) reportInside(code diag.Code, t *tokenizer.Token, e *openElement) {
	if b.Log == nil {
		return
	}
	b.reporter.blamed = t.Raw.End
	switch err := b.errorAt(code, t, e.node); {
	case code == diag.FormEndsEarly && b.reporter.names[name.Form].expected > 0: // it is that of a dropped inner form
	case code == diag.FormEndsEarly, code == diag.MisnestedFormatting:
		b.holdUntilClosed(e, err)
	default:
		b.Log.Add(err)
	}
}

// reportNested records that a start tag closes the element that it stands in.
func (b *Builder) reportNested(outer *openElement, t *tokenizer.Token) {
	if b.Log != nil && b.accuse(outer, t) {
		b.reportInside(diag.NestedElement, t, outer)
	}
}

// reportLeavingForeign records that a tag closes the SVG or MathML around it.
func (b *Builder) reportLeavingForeign(t *tokenizer.Token) {
	if b.Log == nil {
		return
	}
	outermost := slot(0)
	for at := b.open.top; at != bottom && b.open.entries[at].class&(foreign|mathText|htmlPoint) == foreign; at = b.open.entries[at].below {
		outermost = at
	}
	b.reportInside(diag.HTMLInForeignContent, t, &b.open.entries[outermost])
}

// reportStray records an error for an end tag, unless it was expected.
func (b *Builder) reportStray(code diag.Code, t *tokenizer.Token) {
	if b.Log == nil || b.arrives(t) {
		return
	}
	target, blocker := b.open.find(htmlKey(t.Name)), b.open.nearest(scope)
	if !b.open.isAbove(blocker, target) {
		blocker = b.open.nearest(special)
	}
	if code != diag.StrayEndTag || target == 0 || !b.open.isAbove(blocker, target) {
		b.report(code, t)
		return
	}
	// Cells need no end tags, so it is their table that is still open.
	if table := b.open.nearest(tableScope); b.open.entries[blocker].class&tablePart != 0 && b.open.isAbove(table, target) {
		blocker = table
	}
	// Each blocked end tag accounts for one more element.
	for range nearby {
		e := &b.open.entries[target]
		if target = e.sameBelow; e.class&reported == 0 || target == 0 {
			e.class |= reported
			break
		}
	}
	b.holdUntilClosed(&b.open.entries[blocker], b.errorAt(diag.BlockedEndTag, t, b.open.entries[blocker].node))
}

// ignore is the standard's "Parse error. Ignore the token."
func (b *Builder) ignore(t *tokenizer.Token) step {
	switch {
	case b.Log == nil:
	case t.Kind == tokenizer.StartTag:
		b.report(diag.MisplacedStartTag, t)
		b.reporter.expect(t.Name)
	case t.Kind == tokenizer.EndTag:
		b.reportStray(diag.StrayEndTag, t)
	case t.Kind == tokenizer.Doctype:
		b.report(diag.MisplacedDoctype, t)
	default:
		b.report(diag.MisplacedText, t)
	}
	return done
}

// ignoreEndTag is ignore for the adoption agency, which start tags run too.
func (b *Builder) ignoreEndTag(t *tokenizer.Token) {
	if t.Kind == tokenizer.EndTag {
		b.ignore(t)
	}
}

// reportFostered records the outermost of the nodes that are moved out of a table.
func (b *Builder) reportFostered(t *tokenizer.Token) {
	if b.Log == nil || b.open.current().class&setsMode == 0 {
		return
	}
	switch t.Kind {
	case tokenizer.Text:
		text := b.text(t)
		if word := strings.TrimLeft(text, ascii.Spaces+"\x00"); word != "" {
			rest := *t
			b.cut(&rest, len(text)-len(word))
			b.report(diag.TextInTable, &rest)
		}
	case tokenizer.StartTag:
		switch t.Name {
		case name.HTML, name.Head, name.Body, name.Frameset, name.Frame: // these make no element
		default:
			b.report(diag.ElementInTable, t)
		}
	}
}

// reportNULsInCDATA records what the tokenizer leaves to tree construction.
func (b *Builder) reportNULsInCDATA(t *tokenizer.Token) {
	for at := t.Raw.Start; b.Log != nil && at < t.Raw.End; at++ {
		if b.tree.Source[at] == 0 {
			b.Log.AddLexical(diag.NullCharacterInCDATA, 0, at, 0)
		}
	}
}

// checkSelfClosing records a "/>" that does not close the element just made.
func (b *Builder) checkSelfClosing(element tree.ID, t *tokenizer.Token) {
	formInTable := t.Name == name.Form && (b.mode == inTable || b.mode == inTableBody || b.mode == inRow)
	if b.Log != nil && t.Kind == tokenizer.StartTag && b.tree.Node(element).NS() == tree.HTML && !name.IsVoid(t.Name) && !formInTable {
		b.report(diag.NonVoidHTMLElementStartTagWithTrailingSolidus, t)
	}
}

// reportUnclosed records that t ends an element, unless its end tag is optional.
func (b *Builder) reportUnclosed(e *openElement, t *tokenizer.Token) {
	if b.Log != nil && e.class&(impliedEnd|tablePart) == 0 && !e.is(name.Body) && !e.is(name.HTML) {
		b.reportEnded(e, t)
	}
}

// reportEnded is reportUnclosed for a token that implies no end tags.
func (b *Builder) reportEnded(e *openElement, t *tokenizer.Token) {
	if b.Log == nil {
		return
	}
	if at := b.placeOfNode(e.node); b.accuse(e, t) {
		b.Log.Add(diag.Error{Code: diag.UnclosedElement, Subject: at.Name, At: at.At, Related: placeOfToken(t)})
	}
	b.Log.CutOff = b.Log.CutOff || b.mode == inText
}

// reportAllUnclosed is for the end of the body, which may come many times.
func (b *Builder) reportAllUnclosed(t *tokenizer.Token) {
	if b.Log == nil {
		return
	}
	for e := b.open.current(); e.node != 0 && e.class&reviewed == 0; e = &b.open.entries[e.below] {
		b.reportUnclosed(e, t)
		e.class |= reviewed
	}
}
