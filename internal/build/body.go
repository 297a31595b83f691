package build

import (
	"github.com/namu-html/namu/internal/lex"
)

// https://html.spec.whatwg.org/#parsing-main-inbody
func (b *Builder) inBody(t *lex.Token) step {
	switch t.Kind {
	case lex.Text:
		return b.textInBody(t)
	case lex.StartTag:
		return b.startTagInBody(t)
	case lex.EndTag:
		return b.endTagInBody(t)
	case lex.Comment, lex.Instruction:
		return b.insertComment(t)
	case lex.Doctype:
		return b.ignore(t)
	}
	if len(b.templateModes) > 0 {
		return b.inTemplate(t)
	}
	b.reportAllUnclosed(t)
	return b.stopParsing()
}

func (b *Builder) textInBody(t *lex.Token) step {
	if t.Flags != 0 {
		if t.Flags&lex.HasNUL != 0 {
			b.replaceNULs(t, "")
		}
		if t.Data.Len == 0 {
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
