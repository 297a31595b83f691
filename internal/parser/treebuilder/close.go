package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// pop closes the current node.
func (b *Builder) pop() {
	if b.open.class&b.watched != 0 {
		b.closing(b.open.top)
	}
	b.open.pop()
}

// remove closes an element that need not be the current node.
func (b *Builder) remove(at Slot) {
	if b.open.entries[at].class&b.watched != 0 {
		b.closing(at)
	}
	b.open.remove(at)
}

// popAbove closes everything above an entry. Where the standard generates
// implied end tags first, that only decides what is an error; here each element
// that needed an end tag of its own is reported.
func (b *Builder) popAbove(at Slot, t *tokenizer.Token) {
	for b.open.top != at {
		b.errors.addUnclosed(b.open.current(), t)
		b.pop()
	}
}

// popThrough closes an entry and everything above it.
func (b *Builder) popThrough(at Slot, t *tokenizer.Token) {
	b.popAbove(at, t)
	b.pop()
}

// closeInScope closes the element that an end tag names, and reports whether
// there was one to close.
func (b *Builder) closeInScope(t *tokenizer.Token, boundary class) bool {
	at := b.open.inScope(t.Name, boundary)
	if at == 0 {
		b.ignore(t)
		return false
	}
	b.popThrough(at, t)
	return true
}

// https://html.spec.whatwg.org/#close-a-p-element
func (b *Builder) closeParagraph(t *tokenizer.Token) {
	if b.open.has(name.P) {
		b.closeOpenParagraph(t)
	}
}

func (b *Builder) closeOpenParagraph(t *tokenizer.Token) {
	if at := b.open.inScope(name.P, buttonScope); at != 0 {
		b.popThrough(at, t)
	}
}

// https://html.spec.whatwg.org/#generate-implied-end-tags
func (b *Builder) generateImpliedEndTags(except name.ID) {
	for e := b.open.current(); e.class&impliedEnd != 0 && !e.is(except); e = b.open.current() {
		b.pop()
	}
}

// closeBefore calls closing for an element that the adoption agency ends, and records that
// the element ends at an offset before the current token.
func (b *Builder) closeBefore(element Slot, end uint32) {
	e := &b.open.entries[element]
	if e.class&b.watched == 0 {
		return
	}
	b.closing(element)
	if b.Positions {
		at := &b.tree.Origin.Positions[e.node]
		at.EndTag, at.End = diag.Range{}, max(end, at.TagEnd)
	}
}
