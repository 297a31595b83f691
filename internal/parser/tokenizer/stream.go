package tokenizer

import "github.com/namu-html/namu/internal/dom/tree"

// These let a reader of an endless stream keep only the end of the source.
// They are for use after Next returned false, and without a log.

// MaxHeldText is more than text holds back while it looks for its end, as at "</scrip".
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

// Restart goes on with a Source that starts at what was Pending. A token under
// way is read again, so the store's attributes, names and decoded text may go too.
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

// Follow starts a lexer that was just Reset where other, just restarted, stands.
func (l *Lexer) Follow(other *Lexer) {
	host := l.host
	l.progress, l.Token = other.progress, other.Token
	l.host = host
	l.NamesChanged()
}
