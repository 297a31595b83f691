package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// isTablePart reports whether a tag belongs to a table's structure.
func isTablePart(tag name.ID) bool { return tag == name.Col || htmlKey(tag).class()&tablePart != 0 }

func isRowGroup(tag name.ID) bool { return tag == name.Tbody || tag == name.Tfoot || tag == name.Thead }

func isCell(tag name.ID) bool { return tag == name.Td || tag == name.Th }

// isStrayInTable reports whether t is an end tag that the table modes drop
// where they have no rule for it.
func isStrayInTable(t *tokenizer.Token) bool {
	return t.Kind == tokenizer.EndTag && (isTablePart(t.Name) || t.Name == name.Body || t.Name == name.HTML)
}

// https://html.spec.whatwg.org/#parsing-main-intable
func (b *Builder) inTable(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Text:
		if current := b.open.current(); current.class&holdsRows != 0 || current.is(name.Template) {
			b.originalMode = b.mode
			return b.reprocessIn(inTableText)
		}
	case tokenizer.Comment, tokenizer.Instruction, tokenizer.Doctype, tokenizer.EOF:
		return b.inBody(t)
	case tokenizer.StartTag:
		return b.startTagInTable(t)
	case tokenizer.EndTag:
		switch {
		case t.Name == name.Table:
			if b.closeInScope(t, tableScope) {
				b.resetMode()
			}
			return done
		case isStrayInTable(t):
			return b.ignore(t)
		case t.Name == name.Template:
			return b.inHead(t)
		}
	}
	return b.fosterParent(t)
}

func (b *Builder) startTagInTable(t *tokenizer.Token) step {
	switch t.Name {
	case name.Caption:
		b.clearToTable(t)
		b.formatting.pushMarker()
		b.insertElement(t)
		return b.switchTo(inCaption)
	case name.Colgroup:
		b.clearToTable(t)
		b.insertElement(t)
		return b.switchTo(inColumnGroup)
	case name.Col:
		b.clearToTable(t)
		b.insertElement(implied(name.Colgroup, t))
		return b.reprocessIn(inColumnGroup)
	case name.Tbody, name.Tfoot, name.Thead:
		b.clearToTable(t)
		b.insertElement(t)
		return b.switchTo(inTableBody)
	case name.Td, name.Th, name.Tr:
		b.clearToTable(t)
		b.insertElement(implied(name.Tbody, t))
		return b.reprocessIn(inTableBody)
	case name.Table:
		outer := b.open.inScope(name.Table, tableScope)
		if outer == 0 {
			return b.ignore(t)
		}
		b.errors.addNested(&b.open.entries[outer], t)
		b.popThrough(outer, t)
		b.resetMode()
		return reprocess
	case name.Style, name.Script, name.Template:
		return b.inHead(t)
	case name.Input:
		if b.isHiddenInput(t) {
			b.errors.add(diag.ControlInTable, t)
			b.insertEmpty(t)
			return done
		}
	case name.Form:
		if b.form != 0 && !b.inTemplateContents() {
			return b.ignore(t)
		}
		b.errors.add(diag.ControlInTable, t)
		b.pointToForm(b.insertEmpty(t))
		return done
	}
	return b.fosterParent(t)
}

// https://html.spec.whatwg.org/#clear-the-stack-back-to-a-table-context
func (b *Builder) clearToTable(t *tokenizer.Token) { b.popAbove(b.open.nearest(tableScope), t) }

// clearToPart clears the stack back to a table body or row context. In those
// modes that is the element which set the mode.
func (b *Builder) clearToPart(t *tokenizer.Token) { b.popAbove(b.open.nearest(setsMode), t) }

// fosterParent is the "anything else" rule of "in table".
func (b *Builder) fosterParent(t *tokenizer.Token) step {
	b.errors.addFostered(t)
	b.redirecting |= holdsRows
	next := b.inBody(t)
	b.redirecting &^= holdsRows
	return next
}

// https://html.spec.whatwg.org/#parsing-main-intabletext
func (b *Builder) inTableText(t *tokenizer.Token) step {
	if t.Kind == tokenizer.Text {
		b.errors.addFostered(t)
		if t.Flags&tokenizer.HasNUL != 0 {
			b.replaceNULs(t, "")
		}
		switch {
		case t.Data.Len == 0:
		case b.Streamed:
			b.streamTableText(t)
		default:
			b.holdTableText(t)
		}
		return done
	}
	b.stream.fostering = false
	blank := true
	for i := range b.tableText {
		blank = blank && b.isBlank(&b.tableText[i])
	}
	for i := range b.tableText {
		if blank {
			b.insertText(&b.tableText[i])
		} else {
			b.fosterParent(&b.tableText[i])
		}
	}
	b.tableText = b.tableText[:0]
	return b.reprocessIn(b.originalMode)
}

func (b *Builder) holdTableText(t *tokenizer.Token) {
	n := len(b.tableText)
	if n == cap(b.tableText) {
		b.tableText = tree.Grow(b.tableText, 1)
	}
	b.tableText = b.tableText[:n+1]
	// Copying the token whole is slower: a wide load stalls on the narrow stores with
	// which the lexer has just written its fields.
	held := &b.tableText[n]
	held.Data.Off, held.Data.Len, held.Raw.Start, held.Raw.End = t.Data.Off, t.Data.Len, t.Raw.Start, t.Raw.End
}

// https://html.spec.whatwg.org/#parsing-main-incaption
func (b *Builder) inCaption(t *tokenizer.Token) step {
	switch {
	case t.Ends(name.Caption), t.Ends(name.Table), t.Kind == tokenizer.StartTag && isTablePart(t.Name):
		caption := b.open.inScope(name.Caption, tableScope)
		if caption == 0 {
			return b.ignore(t)
		}
		b.popThrough(caption, t)
		b.formatting.clearToMarker()
		if t.Ends(name.Caption) {
			return b.switchTo(inTable)
		}
		return b.reprocessIn(inTable)
	case isStrayInTable(t):
		return b.ignore(t)
	}
	return b.inBody(t)
}

// https://html.spec.whatwg.org/#parsing-main-incolgroup
func (b *Builder) inColumnGroup(t *tokenizer.Token) step {
	switch {
	case t.Kind == tokenizer.Text && b.insertSpace(t):
		return done
	case t.Kind >= tokenizer.Comment, t.Starts(name.HTML), t.Starts(name.Template), t.Ends(name.Template):
		return b.inBody(t)
	case t.Starts(name.Col):
		b.insertEmpty(t)
		return done
	case t.Ends(name.Col):
		return b.ignore(t)
	case b.open.top == bottom && b.Context != nil && b.Context.Implied:
		// The caller named no context. With a real template as context, all that follows a
		// leading <col> but other cols would be dropped.
		b.templateModes[0] = inTable
		return b.reprocessIn(inTable)
	case !b.open.current().is(name.Colgroup):
		if t.Kind == tokenizer.Text {
			return b.ignoreWord(t)
		}
		return b.ignore(t)
	}
	b.pop()
	if t.Ends(name.Colgroup) {
		return b.switchTo(inTable)
	}
	return b.reprocessIn(inTable)
}
