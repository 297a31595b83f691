package token

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
)

const (
	// pieceSize is the most input that is decoded at once.
	pieceSize = 64 << 10
	// lookAhead is how much input, from its first non-ASCII byte on, decides an
	// encoding that is still open there.
	lookAhead = 64 << 10
)

// input turns bytes into text. Tokens cannot be taken back, so it leaves the
// encoding open for as long as the bytes are ASCII, and then settles it for good.
type input struct {
	r      io.Reader
	buffer []byte // that r is read into
	rest   []byte // not decoded yet
	err    error  // that comes after rest; io.EOF at the end

	given, transport charset.Encoding
	isText           bool
	// lent is a string's bytes, for as long as they are valid and so need no copy.
	lent []byte

	head     string // the first of the ASCII bytes, for the prescan
	passed   int    // the number of those bytes
	decoder  *charset.Decoder
	encoding charset.Encoding
	declared bool
	places   *diag.Map

	nonASCII, notUTF8 bool // found only for legacy encodings
}

// fill reads until rest has n bytes, or the reader has no more.
func (in *input) fill(n int) {
	const maxEmptyReads = 100
	for empty := 0; len(in.rest) < n && in.err == nil; {
		if len(in.rest) == 0 || cap(in.rest) < max(n, pieceSize) {
			in.rest = append(in.buffer[:0], in.rest...)
		}
		var size int
		size, in.err = in.r.Read(in.rest[len(in.rest):cap(in.rest)])
		if in.rest = in.rest[:len(in.rest)+size]; size > 0 {
			empty = 0
		} else if empty++; empty == maxEmptyReads && in.err == nil {
			in.err = io.ErrNoProgress
		}
	}
}

// atEOF is false for an error that only wraps io.EOF: that is a failure.
func (in *input) atEOF() bool { return in.err == io.EOF }

// start settles the encoding if the first bytes or the caller name it.
func (in *input) start(places *diag.Map) {
	for charset.Undecided(in.rest) && in.err == nil {
		in.fill(len(in.rest) + 1)
	}
	in.places, places.Plain = places, math.MaxInt
	known, size := charset.BOM(in.rest)
	switch {
	case in.isText && known != charset.UTF8:
		known, size = charset.UTF8, 0
	case known == charset.None:
		// Six bytes can only declare UTF-16, by spelling "<?x" in it.
		known = cmp.Or(in.given, in.transport, charset.Prescan(in.rest[:min(len(in.rest), 6)]))
	}
	if in.rest, places.BOM = in.rest[size:], size; known != charset.None {
		in.settle(known, true)
	}
	if in.isText {
		in.lent = in.rest
	}
}

func (in *input) isOpen() bool { return in.decoder == nil }

func (in *input) settle(encoding charset.Encoding, declared bool) {
	in.encoding, in.declared, in.decoder, in.head = encoding, declared, encoding.NewDecoder(), ""
	in.places.Plain = in.passed
	in.decoder.Track(&in.places.Offsets)
}

// upTo returns the next n bytes or fewer, and cuts no UTF-8 character that may go on.
func (in *input) upTo(n int) []byte {
	if len(in.rest) <= n && in.atEOF() {
		return in.rest
	}
	return in.rest[:charset.UncutSize(in.rest[:min(len(in.rest), n)])]
}

// piece returns the bytes to decode next. There are none at the end, after a
// failure, or where an open encoding has to be settled.
func (in *input) piece() []byte {
	piece := in.upTo(pieceSize)
	for len(piece) == 0 && in.err == nil {
		in.fill(len(in.rest) + 1)
		piece = in.upTo(pieceSize)
	}
	if in.isOpen() {
		const escape = 0x1B // starts what is not ASCII in ISO-2022-JP
		piece, _, _ = bytes.Cut(piece[:simd.ASCIIPrefix(unsafeview.String(piece))], []byte{escape})
	}
	return piece
}

// decode appends the text of what piece returned.
func (in *input) decode(text, piece []byte) []byte {
	in.rest = in.rest[len(piece):]
	if in.lent != nil {
		if simd.ValidUTF8(unsafeview.String(piece)) {
			return in.lend(text, len(piece))
		}
		text, in.lent = slices.Clip(text), nil
	}
	if in.isOpen() {
		text = append(text, piece...)
		in.head += unsafeview.String(text[len(text)-len(piece):][:min(len(piece), charset.PrescanSize-len(in.head))])
		in.passed += len(piece)
		return text
	}
	if in.encoding != charset.UTF8 && !in.notUTF8 {
		other := unsafeview.String(piece[simd.ASCIIPrefix(unsafeview.String(piece)):])
		in.nonASCII, in.notUTF8 = in.nonASCII || other != "", !simd.ValidUTF8(other)
	}
	return in.decoder.Append(text, piece, in.ended())
}

// lend extends text by n bytes of the string. Its capacity grows as append's
// would, which spaces out the discarding.
func (in *input) lend(text []byte, n int) []byte {
	start := in.passed - len(text)
	in.passed += n
	if in.places.Plain = in.passed; n <= cap(text)-len(text) {
		return text[:len(text)+n]
	}
	return in.lent[start:in.passed:min(len(in.lent), in.passed+len(text))]
}

func (in *input) ended() bool { return len(in.rest) == 0 && in.atEOF() }

// guess settles the encoding by the bytes ahead, and by what a meta element among them declares.
func (in *input) guess(ahead []byte, meta charset.Encoding) {
	if meta == charset.None {
		meta = charset.Prescan(append([]byte(in.head), ahead[:min(len(ahead), charset.PrescanSize)]...))
	}
	switch {
	case meta != charset.None && meta != charset.Replacement:
		in.settle(meta, true)
	case simd.ValidUTF8(unsafeview.String(ahead)):
		in.settle(charset.UTF8, false)
	default:
		in.settle(charset.Windows1252, false)
	}
}

// describe returns what is known of the encoding so far.
func (in *input) describe() *charset.Reading {
	if in.isOpen() {
		return &charset.Reading{Encoding: cmp.Or(charset.Prescan(unsafeview.Bytes(in.head)), charset.Windows1252)}
	}
	origin := &charset.Reading{Encoding: in.encoding}
	switch invalidAt, invalid := in.decoder.Invalid(); {
	case !in.declared && in.notUTF8:
		origin.Doubt = charset.Undeclared
	case in.nonASCII && !in.notUTF8 && in.places.BOM == 0:
		origin.Doubt = charset.UTF8Like
	case invalid:
		origin.Doubt, origin.InvalidAt = charset.InvalidBytes, in.places.BOM+in.passed+int(invalidAt)
	}
	return origin
}
