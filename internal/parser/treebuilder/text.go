package treebuilder

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// The standard has a token for each character. The functions in this file split a run of
// text where its rules treat some characters unlike others.

func (s *state) text(t *tokenizer.Token) string { return s.tree.Text(t.Data) }

func (b *Builder) attr(t *tokenizer.Token, key name.ID) (string, bool) {
	return b.tree.AttrIn(t.Data, key)
}

func (b *Builder) isBlank(t *tokenizer.Token) bool {
	return ascii.SpacePrefix(b.text(t)) == int(t.Data.Len)
}

// cut removes the first n bytes from a text token, and returns them as a token.
func (s *state) cut(t *tokenizer.Token, n int) tokenizer.Token {
	head := *t
	head.Data.Len, t.Data = uint32(n), t.Data.From(n)
	switch {
	case t.Data.Len == 0:
	case head.Data.InSource():
		head.Raw.End = t.Data.Off
	default:
		head.Raw.End = t.Raw.Start + uint32(tokenizer.SourceSize(s.tree.Source[t.Raw.Start:t.Raw.End], n))
	}
	t.Raw.Start = head.Raw.End
	return head
}

// dropNewline removes the newline that may follow <pre> or <textarea>, and reports
// whether that was the whole token.
func (b *Builder) dropNewline(t *tokenizer.Token) bool {
	b.skipNewline = false
	if t.Kind != tokenizer.Text {
		return false
	}
	text := b.text(t)
	rest := text
	if t.Data.InSource() { // a stream may leave line ends as they are written
		rest = strings.TrimPrefix(rest, "\r")
	}
	rest = strings.TrimPrefix(rest, "\n")
	if len(rest) == len(text) {
		return false
	}
	b.cut(t, len(text)-len(rest))
	return t.Data.Len == 0
}

// dropSpace removes a text token's leading whitespace, and reports whether that was all.
func (b *Builder) dropSpace(t *tokenizer.Token) bool {
	b.cut(t, ascii.SpacePrefix(b.text(t)))
	return t.Data.Len == 0
}

// insertSpace is dropSpace, but inserts the whitespace.
func (b *Builder) insertSpace(t *tokenizer.Token) bool {
	n := ascii.SpacePrefix(b.text(t))
	if n == int(t.Data.Len) {
		b.insertText(t)
		return true
	}
	if n > 0 {
		space := b.cut(t, n)
		b.insertText(&space)
	}
	return false
}

// spaceInBody is dropSpace, but hands the whitespace to the "in body" rules.
func (b *Builder) spaceInBody(t *tokenizer.Token) bool {
	if n := ascii.SpacePrefix(b.text(t)); n > 0 {
		space := b.cut(t, n)
		b.textInBody(&space)
	}
	return t.Data.Len == 0
}

// ignoreWord drops a text token up to its next whitespace.
func (b *Builder) ignoreWord(t *tokenizer.Token) step {
	n := strings.IndexAny(b.text(t), ascii.Spaces)
	if n < 0 {
		return b.ignore(t)
	}
	word := b.cut(t, n)
	b.ignore(&word)
	return reprocess
}

// replaceNULs rewrites the text of a token that has the HasNUL flag.
func (b *Builder) replaceNULs(t *tokenizer.Token, with string) {
	if t.Flags&tokenizer.InCDATA != 0 {
		b.errors.addNULsInCDATA(t)
	}
	t.Data = b.tree.Store.Add(strings.ReplaceAll(b.text(t), "\x00", with))
	t.Flags &^= tokenizer.HasNUL
	if with == "" && t.Data.Len > 0 {
		// Where the text stands must not depend on which NULs came in the same chunk.
		raw := strings.TrimRight(b.tree.Source[t.Raw.Start:t.Raw.End], "\x00")
		t.Raw.End = t.Raw.Start + uint32(len(raw))
		t.Raw.Start = t.Raw.End - uint32(len(strings.TrimLeft(raw, "\x00")))
	}
}
