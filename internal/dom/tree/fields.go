package tree

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// AppendFieldHashes is [ascii.AppendFieldHashes] for a span's text, such as a list of classes.
func AppendFieldHashes[H ~uint32](hashes []H, s *Store, span Span) []H {
	text, start := s.Source, int(span.Off&^inExtra)
	if !span.InSource() {
		text = unsafeview.String(s.Extra)
	}
	return ascii.AppendFieldHashes(hashes, text, start, start+int(span.Len))
}
