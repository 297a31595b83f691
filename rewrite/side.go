package rewrite

import (
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// sideLexer reads a tag or a text again, decoded. The stream itself is read as
// bytes, so only what a rule asks for is ever decoded.
type sideLexer struct {
	tokenizer.Lexer
	store   tree.Store
	places  diag.Map
	foreign bool
}

// InForeignContent is for the lexer.
func (l *sideLexer) InForeignContent() bool { return l.foreign }

func (l *sideLexer) forget() {
	l.Forget()
	l.places.Raw, l.places.Text, l.store.Source = "", "", ""
	if max(cap(l.store.Extra), 16*cap(l.store.Attrs), l.store.Names.Size()) > maxKept {
		l.store = tree.Store{}
	}
}

// start begins to read text, and voids all strings from the text before.
func (l *sideLexer) start(text string, state tokenizer.State) {
	s := &l.store
	s.Source, s.Extra = text, s.Extra[:0]
	s.TruncateAttrs(0)
	if s.Names.Size() > 4<<10 {
		s.Names.Reset()
	}
	l.Reset(s, l, nil, true)
	l.Switch(state, "")
	l.Extend(true)
}

// tag reads a start tag, and returns its attributes, whose positions the store has.
func (l *sideLexer) tag(text string) []tree.Attr {
	l.start(text, tokenizer.Data)
	l.Next()
	return l.store.AttrsIn(l.Token.Data)
}

// isText reports whether some bytes of the page are their own decoding.
func (s *session) isText(raw string) bool {
	if s.encoding == charset.UTF8 {
		return simd.ValidUTF8(raw)
	}
	return simd.IsASCII(raw)
}

func (s *session) decode(raw string) string {
	if s.isText(raw) {
		return raw
	}
	return unsafeview.String(s.encoding.Decode(unsafeview.Bytes(raw)))
}

// importAttrs decodes the attributes of some start tags into the stream's store.
// Of those with one name, the first counts.
func (s *session) importAttrs(tags ...string) tree.Span {
	store, side := &s.tree.Store, &s.side.store
	run := tree.Span{Off: uint32(len(store.Attrs))}
	var seen map[name.ID]bool
	if len(tags) > 1 {
		seen = map[name.ID]bool{}
	}
	for _, raw := range tags {
		for _, attr := range s.side.tag(s.decode(raw)) {
			key := store.Names.Intern(side.Names.String(attr.Name))
			if seen[key] {
				continue
			}
			if seen != nil {
				seen[key] = true
			}
			store.PushAttr(tree.Attr{Name: key, Value: store.Add(side.Text(attr.Value))})
			run.Len++
		}
	}
	return run
}

// storeMark is the size of the stream's store before something was imported.
type storeMark struct{ attrs, extra int }

func (s *session) markStore() storeMark { return storeMark{len(s.tree.Attrs), len(s.tree.Extra)} }

func (m storeMark) apply(s *session) { s.tree.Truncate(m.attrs, m.extra) }

// share returns a string of the stream's store as a handler may have it. In a page
// in UTF-8, nothing has looked for invalid bytes yet.
func (s *session) share(text string) string { return s.strings.clone(valid(text)) }

// valid is charset.ToValidUTF8, but quicker on the short strings of a tag.
func valid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return charset.ToValidUTF8(text)
}

// arena makes copies of small strings in blocks. Handlers may keep what they are
// given, while the buffers that it comes from are used again.
type arena struct{ block []byte }

func (a *arena) clone(s string) string {
	const blockSize = 4 << 10
	if len(s) > blockSize/4 {
		return strings.Clone(s)
	}
	if len(s) > cap(a.block)-len(a.block) {
		a.block = make([]byte, 0, blockSize)
	}
	a.block = append(a.block, s...)
	return unsafeview.String(a.block[len(a.block)-len(s):])
}
