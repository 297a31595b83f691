package parser

import (
	"github.com/namu-html/namu/internal/base/charset"
)

// These serve a caller that reads a Stream's bytes as they are, and never decodes.

// Pass moves on from what Next returned, in the place of Decode.
func (s *Stream) Pass(piece []byte) { s.next += len(piece) }

// Encoding returns the encoding for what has been read so far.
func (s *Stream) Encoding() charset.Encoding { return s.encoding }

// IsCertain reports whether text in the Encoding may be added to the page. If all
// is ASCII so far, it may not: the page could still turn out to be UTF-8.
func (s *Stream) IsCertain() bool {
	if s.settled() || s.decoder != nil {
		return true
	}
	if s.declared() == charset.None {
		return false
	}
	s.observed = max(s.observed, s.next)
	s.observed += s.observe(s.held[s.observed:], s.atEOF())
	return s.best() == s.encoding && (s.atEOF() || !s.evidence.Empty() && s.isClear())
}
