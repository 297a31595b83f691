package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// https://html.spec.whatwg.org/#the-initial-insertion-mode
func (b *Builder) initial(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Text:
		if b.dropSpace(t) {
			return done
		}
	case tokenizer.Comment, tokenizer.Instruction:
		return b.appendComment(Document, t)
	case tokenizer.Doctype:
		b.insertDoctype(t)
		return b.switchTo(beforeHTML)
	}
	if !b.Srcdoc {
		b.errors.add(diag.MissingDoctype, t)
		b.tree.Mode = tree.Quirks
	}
	return b.reprocessIn(beforeHTML)
}

func (b *Builder) insertDoctype(t *tokenizer.Token) {
	ids := b.lexer.Identifiers
	node := b.gate.createDoctype(t.Name, ids.Public, ids.System)
	b.created(node, t)
	b.gate.judge(node)
	b.gate.put(location{parent: tree.Root}, node)

	public, system := b.tree.Text(ids.Public), b.tree.Text(ids.System)
	if t.Name != name.HTML || t.Flags&tokenizer.HasPublic != 0 || t.Flags&tokenizer.HasSystem != 0 && system != "about:legacy-compat" {
		b.errors.add(diag.ObsoleteDoctype, t)
	}
	switch {
	case b.Srcdoc:
	case t.Flags&tokenizer.ForceQuirks != 0 || t.Name != name.HTML:
		b.tree.Mode = tree.Quirks
	default:
		b.tree.Mode = tree.ModeOf(public, system)
	}
}

// impliesContent reports whether an end tag before the body is treated as
// content, not dropped.
func impliesContent(t *tokenizer.Token) bool {
	return t.Name == name.Body || t.Name == name.HTML || t.Name == name.Br
}

// https://html.spec.whatwg.org/#the-before-html-insertion-mode
func (b *Builder) beforeHTML(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Doctype:
		return b.ignore(t)
	case tokenizer.Comment, tokenizer.Instruction:
		return b.appendComment(Document, t)
	case tokenizer.Text:
		if b.dropSpace(t) {
			return done
		}
	case tokenizer.StartTag:
		if t.Name == name.HTML {
			b.insertRoot(t)
			return b.switchTo(beforeHead)
		}
	case tokenizer.EndTag:
		if t.Name != name.Head && !impliesContent(t) {
			return b.ignore(t)
		}
	}
	b.insertRoot(implied(name.HTML, t))
	return b.reprocessIn(beforeHead)
}

func (b *Builder) insertRoot(t *tokenizer.Token) {
	node, k := b.create(t, tree.Element, tree.HTML, name.HTML), htmlKey(name.HTML)
	b.gate.put(location{parent: tree.Root}, node)
	b.open.push(node, k, b.classOf(node, k))
	b.opened(t, 0)
}

// https://html.spec.whatwg.org/#the-before-head-insertion-mode
func (b *Builder) beforeHead(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Text:
		if b.dropSpace(t) {
			return done
		}
	case tokenizer.Comment, tokenizer.Instruction, tokenizer.Doctype:
		return b.inBody(t)
	case tokenizer.StartTag:
		switch t.Name {
		case name.HTML:
			return b.inBody(t)
		case name.Head:
			b.head = b.insertElement(t)
			return b.switchTo(inHead)
		}
	case tokenizer.EndTag:
		if t.Name != name.Head && !impliesContent(t) {
			return b.ignore(t)
		}
	}
	b.head = b.insertElement(implied(name.Head, t))
	return b.reprocessIn(inHead)
}
