package treebuilder

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// BelongsInHead reports whether later modes leave a start tag to the "in head" rules.
func BelongsInHead(tag name.ID) bool {
	switch tag {
	case name.Base, name.Basefont, name.Bgsound, name.Link, name.Meta, name.Noframes, name.Script,
		name.Style, name.Template, name.Title:
		return true
	}
	return false
}

// https://html.spec.whatwg.org/#parsing-main-inhead
func (b *Builder) inHead(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Text:
		if b.insertSpace(t) {
			return done
		}
	case tokenizer.Comment, tokenizer.Instruction, tokenizer.Doctype:
		return b.inBody(t)
	case tokenizer.StartTag:
		switch t.Name {
		case name.HTML:
			return b.inBody(t)
		case name.Base, name.Basefont, name.Bgsound, name.Link:
			b.insertEmpty(t)
			return done
		case name.Meta:
			b.insertEmpty(t)
			if b.tentative {
				b.readDeclaration(t)
			}
			return done
		case name.Title, name.Noframes, name.Style, name.Script:
			return b.insertTextElement(t)
		case name.Noscript:
			if b.Scripting {
				return b.insertTextElement(t)
			}
			b.insertElement(t)
			return b.switchTo(inHeadNoscript)
		case name.Template:
			return b.startTemplate(t)
		case name.Head:
			return b.ignore(t)
		}
	case tokenizer.EndTag:
		switch {
		case t.Name == name.Head:
			b.pop()
			return b.switchTo(afterHead)
		case t.Name == name.Template:
			return b.endTemplate(t)
		case !impliesContent(t):
			return b.ignore(t)
		}
	}
	b.pop()
	return b.reprocessIn(afterHead)
}

// readDeclaration pauses for the encoding that a meta element declares.
func (b *Builder) readDeclaration(t *tokenizer.Token) {
	if declared := declaredEncoding(t, &b.tree.Store); declared != charset.None {
		b.pause.Encoding, b.tentative, b.interrupted = declared, false, true
	}
}

// declaredEncoding returns the encoding that a meta tag names, or None.
func declaredEncoding(t *tokenizer.Token, s *tree.Store) charset.Encoding {
	label, _ := s.AttrIn(t.Data, name.Charset)
	declared := charset.Lookup(label)
	if equiv, _ := s.AttrIn(t.Data, name.HTTPEquiv); declared == charset.None && ascii.EqualFold(equiv, "content-type") {
		content, _ := s.AttrIn(t.Data, name.Content)
		declared = charset.FromMetaContent(content)
	}
	return declared
}

// https://html.spec.whatwg.org/#parsing-main-inheadnoscript
func (b *Builder) inHeadNoscript(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Text:
		if b.insertSpace(t) {
			return done
		}
	case tokenizer.Comment, tokenizer.Instruction, tokenizer.Doctype:
		return b.inBody(t)
	case tokenizer.StartTag:
		switch t.Name {
		case name.HTML, name.Basefont, name.Bgsound, name.Link, name.Meta, name.Noframes, name.Style:
			return b.inHead(t)
		case name.Head, name.Noscript:
			return b.ignore(t)
		}
	case tokenizer.EndTag:
		if t.Name == name.Noscript {
			b.pop()
			return b.switchTo(inHead)
		}
		if t.Name != name.Br {
			return b.ignore(t)
		}
	}
	if t.Kind == tokenizer.EOF {
		b.errors.addUnclosed(b.open.current(), t)
	} else {
		b.errors.add(diag.ContentInHeadNoscript, t)
	}
	b.pop()
	return b.reprocessIn(inHead)
}

// https://html.spec.whatwg.org/#the-after-head-insertion-mode
func (b *Builder) afterHead(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Text:
		if b.insertSpace(t) {
			return done
		}
	case tokenizer.Comment, tokenizer.Instruction, tokenizer.Doctype:
		return b.inBody(t)
	case tokenizer.StartTag:
		switch {
		case t.Name == name.HTML:
			return b.inBody(t)
		case t.Name == name.Body:
			b.insertElement(t)
			b.framesetOK = false
			return b.switchTo(inBody)
		case t.Name == name.Frameset:
			b.insertElement(t)
			return b.switchTo(inFrameset)
		case BelongsInHead(t.Name):
			return b.reopenHead(t)
		case t.Name == name.Head:
			return b.ignore(t)
		}
	case tokenizer.EndTag:
		if t.Name == name.Template {
			return b.inHead(t)
		}
		if !impliesContent(t) {
			return b.ignore(t)
		}
	}
	b.insertElement(implied(name.Body, t))
	b.framesetOK = true
	return b.reprocessIn(inBody)
}

func (b *Builder) reopenHead(t *tokenizer.Token) step {
	b.errors.add(diag.HeadContentAfterHead, t)
	b.gate.reenter(b.head)
	b.open.push(b.head, htmlKey(name.Head), b.classOf(b.head, htmlKey(name.Head)))
	head := b.open.top
	b.repairing(ReopenedHead, head, head)
	next := b.inHead(t)
	b.open.remove(head)
	return next
}
