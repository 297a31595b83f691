package parser

import (
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// input turns the bytes that have arrived into text. Whole buffers and chunks
// end up with the same encoding; chunks may just learn of it later.
//
// https://html.spec.whatwg.org/#determining-the-character-encoding
type input struct {
	raw   []byte
	ended bool

	// What the bytes are like.
	ascii   int // the length of their ASCII prefix
	valid   int // and of a prefix known to be whole UTF-8 characters
	notUTF8 bool

	// What is known of the encoding.
	started   bool // the first bytes have been checked for a byte order mark
	bom       int
	declared  charset.Encoding // None means that it is a guess
	certain   bool
	prescanAt int // len(raw) at the latest prescan

	// How they have been decoded so far. Until there is a decoder, the text is raw[bom:used].
	encoding charset.Encoding
	used     int
	decoder  *charset.Decoder
	plain    int // the length of the text before the decoder took over
	decoded  []byte
}

// survey looks at the bytes that are new. It reports whether there are enough to start.
func (in *input) survey(given charset.Encoding, isText bool) bool {
	if !in.started {
		if !in.ended && charset.Undecided(in.raw) {
			return false
		}
		in.started = true
		// Text has no encoding, but a file read into a string still has its mark.
		if in.declared, in.bom = charset.BOM(in.raw); in.bom == 0 || isText && in.declared != charset.UTF8 {
			in.declared, in.bom = given, 0
		}
		in.certain, in.used = in.declared != charset.None, in.bom
	}
	if !in.certain && in.prescanAt < min(len(in.raw), charset.PrescanSize) {
		in.declared, in.prescanAt = charset.Prescan(in.raw), len(in.raw)
		in.certain = in.declared == charset.UTF16LE || in.declared == charset.UTF16BE
	}
	in.validate()
	return true
}

func (in *input) validate() {
	if in.ascii == in.valid {
		in.ascii += simd.ASCIIPrefix(unsafeview.String(in.raw[in.ascii:]))
		in.valid = in.ascii
	}
	end := len(in.raw)
	if !in.ended {
		end = in.valid + charset.UncutSize(in.raw[in.valid:])
	}
	if !in.notUTF8 && in.valid < end {
		if in.notUTF8 = !simd.ValidUTF8(unsafeview.String(in.raw[in.valid:end])); !in.notUTF8 {
			in.valid = end
		}
	}
}

func (in *input) looksLikeUTF8() bool { return in.ascii < len(in.raw) && !in.notUTF8 }

// choose settles on the best encoding for what is known. It returns false if
// text was already decoded otherwise, so that the parse must start over.
func (in *input) choose() bool {
	best := in.declared
	if best == charset.None {
		if best = charset.Windows1252; in.looksLikeUTF8() {
			best = charset.UTF8
		}
	}
	if best == in.encoding {
		return true
	}
	in.encoding = best
	if in.used == in.bom || in.decoder == nil && in.used <= in.ascii && best.KeepsASCII(in.raw[:in.used]) {
		in.decoder = nil
		return true
	}
	in.used, in.decoder, in.decoded = in.bom, nil, nil
	return false
}

// decode makes more text, and reports whether that is all for now. While the
// encoding is open it stops before the first non-ASCII byte, since a meta
// element up to there changes it for free.
func (in *input) decode(positions *diag.Map) (caughtUp bool) {
	end := len(in.raw)
	if !in.certain && in.used < in.ascii && in.encoding != charset.UTF8 {
		end = in.ascii
	}
	switch {
	case in.decoder != nil:
	case in.encoding == charset.UTF8 && !in.notUTF8:
		in.used = max(in.valid, in.bom)
		return true
	case end <= in.ascii && in.encoding.KeepsASCII(in.raw[in.used:end]):
		in.used = end
		return end == len(in.raw)
	default:
		in.decoder, in.plain = in.encoding.NewDecoder(), in.used-in.bom
		in.decoded = append(make([]byte, 0, len(in.raw)+len(in.raw)/16), in.raw[in.bom:in.used]...)
		if positions != nil {
			in.decoder.Track(&positions.Offsets)
		}
	}
	in.decoded = in.decoder.Append(tree.Grow(in.decoded, end-in.used), in.raw[in.used:end], in.ended && end == len(in.raw))
	in.used = end
	return end == len(in.raw)
}

func (in *input) text() string {
	if in.decoder != nil {
		return unsafeview.String(in.decoded)
	}
	return unsafeview.String(in.raw[in.bom:in.used])
}

// describe records in a tree what is known of the input so far.
func (in *input) describe(origin *tree.Origin) {
	origin.Encoding, origin.Declared, origin.Doubt = in.encoding, in.declared != charset.None, tree.NoDoubt
	invalidAt, invalid := int64(0), false
	if in.decoder != nil {
		invalidAt, invalid = in.decoder.Invalid()
	}
	switch {
	case charset.LooksLikeUTF32(in.raw):
		origin.Doubt = tree.UTF32Like
	case in.encoding != charset.UTF16LE && in.encoding != charset.UTF16BE && charset.LooksLikeUTF16(in.raw):
		origin.Doubt = tree.UTF16Like
	case !origin.Declared && in.notUTF8:
		origin.Doubt = tree.Undeclared
	case in.encoding != charset.UTF8 && in.bom == 0 && in.looksLikeUTF8():
		origin.Doubt = tree.LegacyButUTF8Like
	case invalid:
		origin.Doubt, origin.InvalidAt = tree.InvalidBytes, in.bom+in.plain+int(invalidAt)
	}
	if m := origin.Map; m != nil {
		m.Raw, m.Text, m.BOM, m.Plain = unsafeview.String(in.raw), in.text(), in.bom, in.plain
		if in.decoder == nil {
			m.Plain = len(m.Text)
		}
	}
}
