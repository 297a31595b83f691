package parser

import (
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// input turns the bytes that have arrived into text. It keeps them all, so a
// parse can start over: whole buffers and chunks end up with the same encoding,
// and chunks may just learn of it later.
type input struct {
	raw   []byte
	ended bool

	// What the bytes are like.
	ascii   int // the length of their ASCII prefix
	valid   int // and of a prefix known to be whole UTF-8 characters
	notUTF8 bool

	decision
	started  bool             // the decision has had the first bytes
	observed int              // how many it has had
	heeded   charset.Encoding // what was declared when the encoding was last chosen

	// How they have been decoded so far. Until there is a decoder, the text is raw[bom:used].
	encoding       charset.Encoding
	used           int
	decoder        *charset.Decoder
	plain          int // the length of the text before the decoder took over
	decoded        []byte
	normalizesText bool // see normalizeLineEnds
}

// survey looks at the bytes that are new. It reports whether there are enough to start.
func (in *input) survey(c *Config, isText bool) bool {
	if !in.started {
		if !in.ended && charset.Undecided(in.raw) {
			return false
		}
		in.begin(in.raw, c.given(), isText)
		in.started, in.asDeclared, in.used = true, c.AsDeclared, in.bom
	}
	in.prescan(in.raw)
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
	if in.notUTF8 || in.valid == end {
		return
	}
	in.notUTF8 = !simd.ValidUTF8(unsafeview.String(in.raw[in.valid:end]))
	if !in.notUTF8 {
		in.valid = end
	}
}

// choose settles on the best encoding for what is known. It returns false if
// text was already decoded otherwise, so that the parse must start over.
func (in *input) choose() bool {
	in.observed = max(in.observed, in.ascii)
	in.observed += in.observe(in.raw[in.observed:], in.ended)
	best, newlyDeclared := in.best(), in.heeded != in.declared()
	in.heeded = in.declared()
	switch {
	case best == in.encoding:
		return true
	case in.used == in.bom || in.decoder == nil && in.used <= in.ascii && best.KeepsASCII(in.raw[:in.used]):
		in.encoding, in.decoder = best, nil
		return true
	case !in.ended && !newlyDeclared && !in.evidence.BeatsAny() && !in.evidence.MostlyInvalid():
		// Were a narrow lead enough, a page could make the parse start over at every chunk.
		return true
	}
	in.encoding, in.used, in.decoder, in.decoded = best, in.bom, nil, nil
	return false
}

// decode makes more text, and reports whether that is all for now. While a meta
// element would be heeded it stops before the first non-ASCII byte, since one up
// to there changes the encoding for free.
func (in *input) decode(positions *diag.Map) (caughtUp bool) {
	available := len(in.raw)
	if !in.ended && !in.settled() {
		// The character may yet show that the page is UTF-8.
		available = max(charset.UncutSize(in.raw), in.used)
	}
	end := available
	if in.tentative() && in.used < in.ascii && in.encoding != charset.UTF8 {
		end = in.ascii
	}
	switch {
	case in.decoder != nil:
	case in.encoding == charset.UTF8 && !in.notUTF8:
		in.used = max(in.valid, in.bom)
		return true
	case end <= in.ascii && in.encoding.KeepsASCII(in.raw[in.used:end]):
		in.used = end
		return end == available
	default:
		in.decoder, in.plain = in.encoding.NewDecoder(), in.used-in.bom
		in.decoded = append(make([]byte, 0, len(in.raw)+len(in.raw)/16), in.raw[in.bom:in.used]...)
		if positions != nil {
			in.decoder.Track(&positions.Offsets)
		}
	}
	start := len(in.decoded)
	in.decoded = in.decoder.Append(tree.Grow(in.decoded, end-in.used), in.raw[in.used:end], in.ended && end == len(in.raw))
	if in.normalizesText {
		in.decoded = in.decoded[:start+len(simd.NormalizeLineEnds(in.decoded[start:]))]
	}
	in.used = end
	return end == available
}

func (in *input) text() string {
	if in.decoder != nil {
		return unsafeview.String(in.decoded)
	}
	return unsafeview.String(in.raw[in.bom:in.used])
}

// describe records in a tree what is known of the input so far.
func (in *input) describe(origin *tree.Origin) {
	origin.Reading = in.reading(in.encoding, in.decoder, in.bom+in.plain)
	if m := origin.Map; m != nil {
		m.Raw, m.Text, m.BOM, m.Plain = unsafeview.String(in.raw), in.text(), in.bom, in.plain
		if in.decoder == nil {
			m.Plain = len(m.Text)
		}
	}
}
