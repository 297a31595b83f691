package tokenizer

import "github.com/namu-html/namu/internal/dom/tree"

// The methods in this file let the reader of an endless stream keep only the end of the
// source. They are for use after Next has returned false, on a lexer without an error log.

// MaxHeldText bounds the bytes of text that the lexer holds back because they may start a
// closing delimiter, like "</scrip".
const MaxHeldText = 64

// Pending returns where the source starts that no token has covered yet.
func (l *Lexer) Pending() int {
	if l.state == Data {
		return l.pos
	}
	if l.inText() {
		return l.runStart
	}
	return int(l.Token.Raw.Start)
}

func (l *Lexer) inText() bool {
	return DataRun <= l.state && l.state < CDATASection || l.state == CDATASection && l.Token.Flags&InCDATA != 0
}

// Restart prepares for a new Source that starts with the byte at Pending. An unfinished
// token other than text is read again from its start, so the caller may also clear the
// store's attributes, names and decoded text.
func (l *Lexer) Restart() {
	if l.inText() {
		l.pos, l.heldTo = l.pos-l.runStart, max(l.heldTo-l.runStart, 0)
	} else {
		l.progress = progress{host: l.host, unread: l.unread}
	}
	l.runStart, l.base, l.view = 0, l.pos, ""
	l.resets++
}

// NamesChanged tells the lexer that the store has another pool of names.
func (l *Lexer) NamesChanged() { l.seen = tree.Extend(l.seen, l.store.Names.Len()) }

// Follow copies the state of other, on which Restart was just called, into a lexer that
// was just Reset.
func (l *Lexer) Follow(other *Lexer) {
	host := l.host
	l.progress, l.Token = other.progress, other.Token
	l.host = host
	l.NamesChanged()
}
