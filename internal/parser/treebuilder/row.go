package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// https://html.spec.whatwg.org/#parsing-main-intbody
func (b *Builder) inTableBody(t *tokenizer.Token) step {
	switch {
	case t.Starts(name.Tr):
		b.clearToPart(t)
		b.insertElement(t)
		return b.switchTo(inRow)
	case t.Kind == tokenizer.StartTag && isCell(t.Name):
		b.errors.add(diag.CellOutsideRow, t)
		b.clearToPart(t)
		b.insertElement(implied(name.Tr, t))
		return b.reprocessIn(inRow)
	case t.Kind == tokenizer.EndTag && isRowGroup(t.Name):
		if b.closeInScope(t, tableScope) {
			b.mode = inTable
		}
		return done
	case t.Kind == tokenizer.StartTag && isTablePart(t.Name), t.Ends(name.Table):
		group := b.open.nearest(setsMode)
		if !isRowGroup(b.open.entries[group].name()) {
			return b.ignore(t)
		}
		b.popThrough(group, t)
		return b.reprocessIn(inTable)
	}
	return b.inTable(t)
}

// https://html.spec.whatwg.org/#parsing-main-intr
func (b *Builder) inRow(t *tokenizer.Token) step {
	switch {
	case t.Kind == tokenizer.StartTag && isCell(t.Name):
		b.clearToPart(t)
		b.insertElement(t)
		b.formatting.pushMarker()
		return b.switchTo(inCell)
	case t.Ends(name.Tr):
		if b.closeInScope(t, tableScope) {
			b.mode = inTableBody
		}
		return done
	case t.Kind == tokenizer.StartTag && isTablePart(t.Name), t.Ends(name.Table),
		t.Kind == tokenizer.EndTag && isRowGroup(t.Name) && b.open.inScope(t.Name, tableScope) != 0:
		row := b.open.inScope(name.Tr, tableScope)
		if row == 0 {
			return b.ignore(t)
		}
		b.popThrough(row, t)
		return b.reprocessIn(inTableBody)
	}
	return b.inTable(t)
}

// https://html.spec.whatwg.org/#parsing-main-intd
func (b *Builder) inCell(t *tokenizer.Token) step {
	switch {
	case t.Kind == tokenizer.StartTag && isTablePart(t.Name):
		b.closeCell(t)
		return reprocess
	case t.Kind != tokenizer.EndTag:
	case isCell(t.Name), isRowGroup(t.Name), t.Name == name.Table, t.Name == name.Tr:
		if b.open.inScope(t.Name, tableScope) == 0 {
			return b.ignore(t)
		}
		b.closeCell(t)
		if isCell(t.Name) {
			return done
		}
		return reprocess
	case isStrayInTable(t):
		return b.ignore(t)
	}
	return b.inBody(t)
}

// https://html.spec.whatwg.org/#close-the-cell
func (b *Builder) closeCell(t *tokenizer.Token) {
	b.popThrough(b.open.nearest(setsMode), t)
	b.formatting.clearToMarker()
	b.mode = inRow
}
