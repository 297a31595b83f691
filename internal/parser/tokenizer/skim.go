package tokenizer

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/tree"
)

// NameSet is indexed by known name. Its last entry stands for all other names.
type NameSet [name.Known + 1]bool

// Skim lets the lexer leave out work whose result nobody reads. Tags whose names are in
// unread may come without their attributes. Text may come undecoded, unless decoding could
// change its leading whitespace. Nil turns skimming off.
func (l *Lexer) Skim(unread *NameSet) { l.unread = unread }

// skipAttributes emits the tag whose name ends at pos without its attributes, and reports
// whether it did. The name must be in unread, and the rest of the tag plain enough for
// simd.PlainTagEnd.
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

// readsAlikeUndecoded reports whether tree construction takes the same steps for some text
// whether it is decoded or not. The rules look only at where the leading whitespace ends,
// which "&#32;" or a NUL could change.
func readsAlikeUndecoded(text string) bool {
	rest := ascii.SkipSpace(text)
	return rest == "" || rest[0] != '&' && rest[0] != 0
}
