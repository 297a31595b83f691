package lossless

import (
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/patch"
)

// newOutput returns an output in the encoding of a tree's input.
func newOutput(t *tree.Tree, xml bool) *patch.Output {
	raw := t.Origin.Map.Raw
	return &patch.Output{
		Encoding:  t.Origin.Encoding,
		ASCIIOnly: !t.Origin.Declared && simd.IsASCII(raw),
		XML:       xml || strings.HasPrefix(t.Source, "<?xml"),
		Bytes:     make([]byte, 0, len(raw)+len(raw)/8+64),
	}
}

// restart leaves only the byte order mark in an output.
func restart(out *patch.Output, t *tree.Tree) {
	m := t.Origin.Map
	out.From(m)
	out.Bytes = append(out.Bytes[:0], m.Raw[:m.BOM]...)
}

// readsAlike reports whether the output is the same text in another encoding.
func readsAlike(out *patch.Output, other charset.Encoding) bool {
	return simd.IsASCII(unsafeview.String(out.Bytes)) && out.Encoding.KeepsASCII(out.Bytes) && other.KeepsASCII(out.Bytes)
}
