package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// mode is an insertion mode.
type mode uint8

const (
	initial mode = iota
	beforeHTML
	beforeHead
	inHead
	inHeadNoscript
	afterHead
	inBody
	inText
	inTable
	inTableText
	inCaption
	inColumnGroup
	inTableBody
	inRow
	inCell
	inTemplate
	afterBody
	inFrameset
	afterFrameset
	afterAfterBody
	afterAfterFrameset
)

func (b *Builder) inCurrentMode(t *tokenizer.Token) step {
	switch b.mode {
	case initial:
		return b.initial(t)
	case beforeHTML:
		return b.beforeHTML(t)
	case beforeHead:
		return b.beforeHead(t)
	case inHead:
		return b.inHead(t)
	case inHeadNoscript:
		return b.inHeadNoscript(t)
	case afterHead:
		return b.afterHead(t)
	case inText:
		return b.inText(t)
	case inTable:
		return b.inTable(t)
	case inTableText:
		return b.inTableText(t)
	case inCaption:
		return b.inCaption(t)
	case inColumnGroup:
		return b.inColumnGroup(t)
	case inTableBody:
		return b.inTableBody(t)
	case inRow:
		return b.inRow(t)
	case inCell:
		return b.inCell(t)
	case inTemplate:
		return b.inTemplate(t)
	case afterBody, afterAfterBody:
		return b.afterBody(t)
	case inFrameset:
		return b.inFrameset(t)
	case afterFrameset, afterAfterFrameset:
		return b.afterFrameset(t)
	default:
		return b.inBody(t)
	}
}

func (b *Builder) switchTo(m mode) step {
	b.mode = m
	return done
}

func (b *Builder) reprocessIn(m mode) step {
	b.mode = m
	return reprocess
}

// https://html.spec.whatwg.org/#reset-the-insertion-mode-appropriately
func (b *Builder) resetMode() {
	setter := b.open.nearest(setsMode)
	element := b.open.entries[setter].name()
	if setter == bottom && b.Context != nil {
		element = b.Context.htmlName()
		switch element {
		case name.Td, name.Th, name.Head:
			element = name.Body
		}
	}
	switch element {
	case name.Td, name.Th:
		b.mode = inCell
	case name.Tr:
		b.mode = inRow
	case name.Tbody, name.Thead, name.Tfoot:
		b.mode = inTableBody
	case name.Caption:
		b.mode = inCaption
	case name.Colgroup:
		b.mode = inColumnGroup
	case name.Table:
		b.mode = inTable
	case name.Template:
		b.mode = b.templateModes[len(b.templateModes)-1]
	case name.Head:
		b.mode = inHead
	case name.Frameset:
		b.mode = inFrameset
	case name.HTML:
		b.mode = afterHead
		if b.head == 0 {
			b.mode = beforeHead
		}
	default:
		b.mode = inBody
	}
}
