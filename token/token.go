package token

import (
	"iter"
	"strconv"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// Kind tells what a token is.
type Kind uint8

// The kinds of token.
const (
	Text Kind = iota
	StartTag
	EndTag
	Comment
	ProcessingInstruction
	Doctype
	// Dropped is source that makes no token: "</>", or a tag or processing
	// instruction that the end of the input cuts off.
	Dropped
)

var kindNames = [...]string{
	Text: "text", StartTag: "start-tag", EndTag: "end-tag", Comment: "comment",
	ProcessingInstruction: "processing-instruction", Doctype: "doctype", Dropped: "dropped",
}

// String returns a name such as "start-tag".
func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return "Kind(" + strconv.Itoa(int(k)) + ")"
}

// Token is a view of the current token. It is valid until the loop goes on.
type Token struct {
	current     *tokenizer.Token
	identifiers *tokenizer.Identifiers
	store       *tree.Store
	places      diag.Map // only its offsets are used

	discarded int         // the size of the text before store.Source
	counted   uint32      // how much of store.Source the cursor has passed
	cursor    diag.Cursor // lines and columns are counted only when asked for
	span      namu.Span   // the latest that was asked for, which ends at counted

	// original is nil while the source is the input's own bytes. Otherwise it
	// holds the input from the offset originalAt on.
	original   []byte
	originalAt int
	bom        string
	ended      bool // the source reaches the end of the input
}

// Kind tells what the token is.
func (t *Token) Kind() Kind { return Kind(t.current.Kind) } // the two lists of kinds are in one order

// Name returns the name of a tag or a doctype in lower case, or the target of a
// processing instruction. For other tokens it is "".
func (t *Token) Name() string {
	if kind := t.Kind(); kind == Text || kind == Comment {
		return ""
	}
	return t.store.Names.String(t.current.Name)
}

// Data returns the content of a text, a comment or a processing instruction,
// with character references decoded and line ends turned into LF. For other
// tokens it is "".
func (t *Token) Data() string {
	if kind := t.Kind(); kind == StartTag || kind == EndTag {
		return ""
	}
	return t.store.Text(t.current.Data)
}

// Attrs yields a start tag's attributes in source order: names in lower case,
// values decoded. Of attributes with one name, only the first counts.
func (t *Token) Attrs() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, attr := range t.attrs() {
			if !yield(t.store.Names.String(attr.Name), t.store.Text(attr.Value)) {
				return
			}
		}
	}
}

func (t *Token) attrs() []tree.Attr {
	if t.Kind() != StartTag {
		return nil
	}
	return t.store.AttrsIn(t.current.Data)
}

// Attr returns the value of a start tag's attribute, or "" if it has none of that
// name. The name may be in any case.
func (t *Token) Attr(name string) string {
	value, _ := t.LookupAttr(name)
	return value
}

// LookupAttr is Attr, but tells a missing attribute from an empty one.
func (t *Token) LookupAttr(name string) (value string, ok bool) {
	for _, attr := range t.attrs() {
		if ascii.EqualFold(t.store.Names.String(attr.Name), name) {
			return t.store.Text(attr.Value), true
		}
	}
	return "", false
}

// SelfClosing reports whether a start tag ends in "/>". That closes the element
// only in SVG and MathML.
func (t *Token) SelfClosing() bool {
	return t.Kind() == StartTag && t.current.Flags&tokenizer.SelfClosing != 0
}

// PublicID returns a doctype's public identifier, and whether there is one.
func (t *Token) PublicID() (id string, ok bool) {
	return t.identifier(tokenizer.HasPublic, t.identifiers.Public)
}

// SystemID returns a doctype's system identifier, and whether there is one.
func (t *Token) SystemID() (id string, ok bool) {
	return t.identifier(tokenizer.HasSystem, t.identifiers.System)
}

func (t *Token) identifier(present tokenizer.Flags, text tree.Span) (id string, ok bool) {
	if t.current.Flags&present == 0 {
		return "", false
	}
	return t.store.Text(text), true
}

// ForceQuirks reports whether a doctype is so malformed that it means quirks mode.
func (t *Token) ForceQuirks() bool { return t.current.Flags&tokenizer.ForceQuirks != 0 }

// Raw returns the token as it was written, in UTF-8. Joined, the Raw of all
// tokens is the whole input, decoded and without a byte order mark.
func (t *Token) Raw() string { return t.store.Source[t.current.Raw.Start:t.current.Raw.End] }

// Original returns the token as it was written, byte for byte, whatever the
// encoding. Joined, the Original of all tokens is the whole input: the first has
// the byte order mark.
func (t *Token) Original() string {
	raw := t.current.Raw
	text := t.Raw()
	if t.original != nil {
		text = unsafeview.String(t.original[t.originalIndex(raw.Start):t.originalIndex(raw.End)])
	}
	if t.discarded == 0 && raw.Start == 0 {
		return t.bom + text
	}
	return text
}

// originalIndex turns an offset of the source into an index of original.
func (t *Token) originalIndex(offset uint32) int {
	switch {
	case offset == 0:
		return 0
	case int(offset) == len(t.store.Source) && t.ended:
		return len(t.original)
	}
	return t.places.RawOffset(t.discarded+int(offset)) - t.originalAt
}

// Span returns where the token stands. Offsets are bytes of the input as it
// came, whatever its encoding.
func (t *Token) Span() namu.Span {
	if raw := t.current.Raw; t.counted != raw.End {
		if t.span.Start = t.span.End; t.counted != raw.Start || t.counted == 0 {
			t.span.Start = t.advance(raw.Start)
		}
		t.span.End = t.advance(raw.End)
	}
	return t.span
}

func (t *Token) advance(to uint32) namu.Position {
	t.cursor.Advance(t.store.Source[t.counted:to])
	t.counted = to
	return namu.Position{Offset: t.places.RawOffset(t.discarded + int(to)), Line: t.cursor.Line + 1, Column: t.cursor.Column + 1}
}

// extend takes the source after one more piece of the input was decoded.
func (t *Token) extend(source string, piece []byte, in *parser.Stream) {
	if t.original == nil && !in.Verbatim() {
		t.original, t.originalAt = append([]byte{}, t.store.Source...), t.places.BOM+t.discarded
	}
	if t.original != nil {
		t.original = append(t.original, piece...)
	}
	t.store.Source, t.ended = source, in.Ended()
}

// discard lets go of the first n bytes of the source, and of all that was made
// from it. Callers may have kept strings, so no text is ever overwritten.
func (t *Token) discard(n uint32) {
	if t.original != nil {
		size := t.originalIndex(n)
		t.original, t.originalAt = t.original[size:], t.originalAt+size
	}
	t.advance(n)
	t.counted, t.discarded = 0, t.discarded+int(n)
	t.places.Offsets.Forget(int64(t.discarded - t.places.Plain))
	s := t.store
	s.Source, s.Extra = s.Source[n:], s.Extra[len(s.Extra):]
}

var (
	noText        tree.Store
	noIdentifiers tokenizer.Identifiers
)

// end makes the token an empty one.
func (t *Token) end(empty *tokenizer.Token) {
	t.current, t.store, t.identifiers = empty, &noText, &noIdentifiers
	t.counted, t.original, t.bom = 0, nil, ""
}
