package treebuilder

import (
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// https://html.spec.whatwg.org/#parsing-main-inbody
func (b *Builder) inBody(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.Text:
		return b.textInBody(t)
	case tokenizer.StartTag:
		return b.startTagInBody(t)
	case tokenizer.EndTag:
		return b.endTagInBody(t)
	case tokenizer.Comment, tokenizer.Instruction:
		return b.insertComment(t)
	case tokenizer.Doctype:
		return b.ignore(t)
	}
	if len(b.templateModes) > 0 {
		return b.inTemplate(t)
	}
	b.errors.addAllUnclosed(t)
	return b.stopParsing()
}

func (b *Builder) textInBody(t *tokenizer.Token) step {
	if t.Flags != 0 {
		if t.Flags&tokenizer.HasNUL != 0 {
			b.replaceNULs(t, "")
		}
		if t.Data.Len == 0 {
			b.passedEmptyText(t)
			return done
		}
	}
	b.reconstruct(t)
	b.insertText(t)
	if b.framesetOK {
		b.framesetOK = b.isBlank(t)
	}
	return done
}
