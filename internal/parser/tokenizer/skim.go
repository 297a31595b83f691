package tokenizer

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/tree"
)

// NameSet has an entry for each fixed name, and a last one for all others.
type NameSet [name.Known + 1]bool

// Skim lets the lexer leave out work whose result a stream does not look at. The
// start tags in unread may come without their attributes. Text may come as it is
// written, if decoding could not change which white space it starts with.
func (l *Lexer) Skim(unread *NameSet) { l.unread = unread }

// skipAttributes ends the tag whose name ends at pos, if it may and easily can.
func (l *Lexer) skipAttributes(pos int) bool {
	if !l.unread[min(l.Token.Name, name.Known)] {
		return false
	}
	source := l.store.Source
	size := simd.PlainTagEnd(source[pos:])
	if size < 0 {
		return false
	}
	if source[pos+size-1] == '/' {
		l.Token.Flags = SelfClosing
	}
	l.state, l.pos = Data, pos+size+len(">")
	l.Token.Data, l.Token.Raw.End = tree.Span{}, uint32(l.pos)
	return true
}

// readsAlikeUndecoded reports whether tree construction takes the same steps for
// some text whether it is decoded or not.
func readsAlikeUndecoded(text string) bool {
	rest := ascii.SkipSpace(text)
	return rest == "" || rest[0] != '&' && rest[0] != 0
}
