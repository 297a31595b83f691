package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// https://html.spec.whatwg.org/#parsing-main-inframeset
func (b *Builder) inFrameset(t *tokenizer.Token) step {
	switch {
	case t.Starts(name.Frameset):
		b.insertElement(t)
	case t.Ends(name.Frameset) && b.open.top != bottom:
		b.pop()
		if b.Context == nil && !b.open.current().is(name.Frameset) {
			return b.switchTo(afterFrameset)
		}
	case t.Starts(name.Frame):
		b.insertEmpty(t)
	default:
		return b.aroundFrameset(t)
	}
	return done
}

// afterFrameset is the "after frameset" and the "after after frameset" mode.
//
// https://html.spec.whatwg.org/#parsing-main-afterframeset
func (b *Builder) afterFrameset(t *tokenizer.Token) step {
	switch {
	case b.mode == afterFrameset && t.Ends(name.HTML):
		b.sawEndTag(bottom, t)
		return b.switchTo(afterAfterFrameset)
	case b.mode == afterFrameset:
	case t.Kind == tokenizer.Comment || t.Kind == tokenizer.Instruction:
		return b.appendComment(Document, t)
	case t.Kind == tokenizer.Text && b.spaceInBody(t):
		return done
	}
	return b.aroundFrameset(t)
}

// aroundFrameset has the rules that the frameset modes share.
func (b *Builder) aroundFrameset(t *tokenizer.Token) step {
	switch {
	case t.Kind == tokenizer.Text:
		if b.insertSpace(t) {
			return done
		}
		return b.ignoreWord(t)
	case t.Kind == tokenizer.Comment || t.Kind == tokenizer.Instruction || t.Starts(name.HTML) || t.Starts(name.Noframes):
		return b.inBody(t)
	case t.Kind == tokenizer.EOF:
		b.errors.addAllUnclosed(t)
		return b.stopParsing()
	}
	return b.ignore(t)
}
