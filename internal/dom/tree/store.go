package tree

import (
	"math"
	"math/bits"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
)

// MaxText is the most bytes that Source or Extra can hold.
const MaxText = math.MaxInt32

// inExtra is set in the offset of a span of Extra.
const inExtra = 1 << 31

// Span is a run of text in Source or Extra, or a run of Attrs.
type Span struct{ Off, Len uint32 }

// InSource reports whether the span's text is the source's, unchanged.
func (s Span) InSource() bool { return s.Off < inExtra }

// From drops the first n bytes.
func (s Span) From(n int) Span { return Span{s.Off + uint32(n), s.Len - uint32(n)} }

// Namespace is that of an element or an attribute. Values from FirstCustom on
// are numbered by the tree.
type Namespace uint8

// The namespaces that the parser knows. An attribute usually has none.
const (
	NoNamespace Namespace = iota
	HTML
	SVG
	MathML
	XLink
	XML
	XMLNS
	FirstCustom
)

// Attr is an attribute. Name is its qualified name, such as "xlink:href".
type Attr struct {
	Name  name.ID
	NS    Namespace
	Value Span
}

// AttrPosition tells where an attribute was written.
type AttrPosition struct {
	Name  diag.Range
	Value diag.Range // without quotes; empty, at the name's end, if there is no "="
	End   uint32     // after the closing quote
}

// Store holds the strings and attributes of one document. The tokenizer fills
// it and the nodes refer to it, so nothing is copied between them.
//
// It is append-only as far as text goes: bytes that a span covers never change.
type Store struct {
	Source string // the input as valid UTF-8
	Extra  []byte // text that differs from the source
	Attrs  []Attr
	Names  name.Pool

	// AttrPositions is empty unless positions are kept. It runs parallel to Attrs
	// but may be shorter; a zero entry means that there is no position.
	AttrPositions []AttrPosition

	// Full is set once text was dropped because Extra would have passed MaxText.
	Full bool
}

// Text returns the text of a span.
func (s *Store) Text(span Span) string {
	if span.Off < inExtra {
		return s.Source[span.Off : span.Off+span.Len]
	}
	return unsafeview.String(s.Extra)[span.Off-inExtra : span.Off-inExtra+span.Len]
}

// Fits reports whether n more bytes of text can be added.
func (s *Store) Fits(n int) bool { return n <= MaxText-len(s.Extra) }

// Reserve makes room for n more bytes in Extra, or sets Full and returns false.
func (s *Store) Reserve(n int) bool {
	return n <= min(cap(s.Extra), MaxText)-len(s.Extra) || s.growExtra(n)
}

func (s *Store) growExtra(n int) bool {
	if !s.Fits(n) {
		s.Full = true
		return false
	}
	s.Extra = Grow(s.Extra, n)
	return true
}

// Since returns the span of what was appended to Extra since it had length start.
func (s *Store) Since(start int) Span {
	return Span{uint32(start) | inExtra, uint32(len(s.Extra) - start)}
}

// Add stores text, which must be valid UTF-8.
func (s *Store) Add(text string) Span {
	if text == "" || !s.Reserve(len(text)) {
		return Span{}
	}
	start := len(s.Extra)
	s.Extra = append(s.Extra, text...)
	return s.Since(start)
}

// Concat returns a span for the text of head followed by that of tail. When it has to
// copy, it leaves spare room up to the next power of two, so that repeated appends take
// linear time. roomy says that head has such room, and nowRoomy that joined does. Only one
// node may write into that room.
func (s *Store) Concat(head Span, roomy bool, tail Span) (joined Span, nowRoomy bool) {
	total := uint64(head.Len) + uint64(tail.Len)
	switch {
	case roomy && total <= Room(uint64(head.Len)):
		copy(s.Extra[head.Off-inExtra+head.Len:], s.Text(tail))
		return Span{head.Off, uint32(total)}, true
	case !roomy && head.Off+head.Len == tail.Off:
		return Span{head.Off, uint32(total)}, false
	case total > MaxText/2 || !s.Reserve(int(Room(total))):
		s.Full = true
		return head, roomy
	}
	start := len(s.Extra)
	s.Extra = append(append(s.Extra, s.Text(head)...), s.Text(tail)...)
	joined = s.Since(start)
	s.Extra = s.Extra[:start+int(Room(total))]
	return joined, true
}

// Room returns the capacity that a growing run of n items gets: n rounded up to a power of
// two.
func Room(n uint64) uint64 { return 1 << bits.Len64(max(n, 1)-1) }

// Grow is slices.Grow, but at least doubles: append's gentler growth would
// copy a large array five times over.
func Grow[T any](s []T, n int) []T {
	if n <= cap(s)-len(s) {
		return s
	}
	return regrow(s, n)
}

func regrow[T any](s []T, n int) []T {
	// Unlike append, make does not touch fresh pages to zero the spare room.
	grown := make([]T, len(s), len(s)+max(n, len(s), 8))
	copy(grown, s)
	return grown
}

// Extend appends zeros to s until it has at least n items.
func Extend[T any](s []T, n int) []T {
	missing := max(n-len(s), 0)
	return append(Grow(s, missing), make([]T, missing)...)
}
