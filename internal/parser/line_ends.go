package parser

import (
	"bytes"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// The tokenizer copies each text that holds a CR, to turn that into LF. Where no
// offset into the input is needed, doing so for a whole page at once is several
// times faster, and the tokenizer then finds nothing to do.
//
// https://html.spec.whatwg.org/#preprocessing-the-input-stream

// hasCRs looks only at the start of a page, so that other pages pay next to nothing.
func hasCRs(page []byte) bool { return bytes.IndexByte(page[:min(len(page), 2<<10)], '\r') >= 0 }

// normalizeLineEnds is for a whole input that is the parser's own, once its encoding
// has been chosen and before any of it is decoded.
func (in *input) normalizeLineEnds() {
	if !hasCRs(in.raw) {
		return
	}
	// The bytes must stay if a doubt may name an offset, or if a CR may be a part
	// of another character, as after an escape sequence of ISO-2022-JP.
	const escape = 0x1B
	if in.notUTF8 || in.encoding.IsUTF16() || in.encoding == charset.Replacement || bytes.IndexByte(in.raw, escape) >= 0 {
		in.normalizesText = true
		return
	}
	isASCII := in.ascii == len(in.raw)
	evidenceIsWhole := in.observed == len(in.raw)
	in.raw = simd.NormalizeLineEnds(in.raw)
	in.valid, in.ascii = len(in.raw), len(in.raw)
	if !isASCII {
		in.ascii = simd.ASCIIPrefix(unsafeview.String(in.raw))
	}
	in.observed, in.scanned = in.ascii, max(in.scanned, charset.PrescanSize)
	if evidenceIsWhole {
		in.observed = len(in.raw)
	}
}
