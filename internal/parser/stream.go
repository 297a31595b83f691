package parser

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
)

const (
	// PieceSize is the most input that a Stream gives at once.
	PieceSize = 64 << 10
	// LookAhead is the most input that a Stream waits for while its encoding is unclear.
	LookAhead = 64 << 10
)

// Choice is what the caller of a Stream chose.
type Choice struct {
	Encoding   charset.Encoding // named by the caller
	Transport  charset.Encoding // named by a Content-Type header
	AsDeclared bool
	Scripting  bool // which decides whether a meta tag in noscript is one
}

// Stream is the input of a parse that keeps nothing, and so cannot start over.
//
// ASCII passes at once. At other bytes it waits until the encoding is clear, and
// meanwhile looks ahead for a meta element. If it is proved wrong all the same,
// it reads the rest in the better encoding and records a doubt.
//
//	for !s.Ended() {
//		piece := s.Next()
//		if s.Err() != nil { ... }
//		text = s.Decode(text, piece)
//		... build, and pass on what a meta element declares to s.Declare
//	}
type Stream struct {
	r      io.Reader
	buffer *streamBuffer
	err    error // that comes after held; io.EOF at the end

	held     []byte
	dropped  int // the number of bytes of input before held
	next     int // held[next:] is not decoded yet
	observed int // held[observed:] is new to the decision

	decision
	scripting bool
	scout     *Parser // runs ahead to find a meta element
	scouted   int     // held[scouted:] is new to the scout
	foreseen  bool    // it found one, which stands in for the prescan's
	waited    bool    // a whole LookAhead did not make the encoding clear
	label     string  // an unknown one that the scout met

	encoding  charset.Encoding
	decoder   *charset.Decoder // nil while the text is the bytes themselves
	plain     int              // the length of the text before the decoder took over
	committed bool             // text was decoded that another encoding would read otherwise
	earlier   charset.Encoding // in which it was, if the encoding has changed since
	places    *diag.Map
	// lent is a string's bytes, for as long as they are valid and so need no copy.
	lent []byte
}

// streamBuffer has room for the start of a page, and for looking ahead from there.
type streamBuffer [PieceSize + LookAhead + 16]byte

var streamBuffers = sync.Pool{New: func() any { return new(streamBuffer) }}

// Open starts on r, and reads its first bytes. If places is not nil, it gets
// what its RawOffset needs.
func (s *Stream) Open(r io.Reader, choice Choice, places *diag.Map) {
	buffer := streamBuffers.Get().(*streamBuffer)
	*s = Stream{r: r, buffer: buffer, held: buffer[:0]}
	s.open(choice, false, places)
}

// OpenBytes is Open for an input in memory. No text will refer to b.
func (s *Stream) OpenBytes(b []byte, choice Choice, places *diag.Map) {
	*s = Stream{held: b, err: io.EOF}
	s.open(choice, false, places)
}

// OpenText is Open for text. Decode returns views of it where it can.
func (s *Stream) OpenText(text string, places *diag.Map) {
	*s = Stream{held: unsafeview.Bytes(text), err: io.EOF}
	s.open(Choice{Encoding: charset.UTF8}, true, places)
	s.lent = s.held[s.bom:]
}

func (s *Stream) open(choice Choice, isText bool, places *diag.Map) {
	for charset.Undecided(s.held) && s.err == nil {
		s.read()
	}
	s.begin(s.held, cmp.Or(choice.Encoding, choice.Transport), isText)
	s.prescan(s.held)
	s.asDeclared, s.scripting, s.next, s.observed = choice.AsDeclared, choice.Scripting, s.bom, s.bom
	s.places, s.encoding = places, s.streamBest()
	if places != nil {
		places.BOM, places.Plain = s.bom, math.MaxInt
	}
}

// Close lets go of the input. Reading still works afterwards.
func (s *Stream) Close() {
	s.dismissScout()
	if s.buffer != nil {
		streamBuffers.Put(s.buffer)
	}
	s.r, s.buffer, s.held, s.lent, s.next, s.observed = nil, nil, nil, nil, 0, 0
	s.err = cmp.Or(s.err, io.ErrClosedPipe)
}

// BOM returns the byte order mark that the input starts with. It is in no piece.
func (s *Stream) BOM() []byte {
	if s.bom == 0 {
		return nil
	}
	mark, _ := s.fixed.AppendEncoded(nil, "\uFEFF")
	return mark
}

// atEOF is false for an error that only wraps io.EOF: that is a failure.
func (s *Stream) atEOF() bool { return s.err == io.EOF }

// Ended reports whether all of the input has been decoded.
func (s *Stream) Ended() bool { return s.next == len(s.held) && s.atEOF() }

// Err returns the error of reading, once all that came before it has been decoded.
func (s *Stream) Err() error {
	if s.atEOF() || len(s.piece()) > 0 {
		return nil
	}
	return s.err
}

// read takes in more input, or else sets err.
func (s *Stream) read() {
	s.makeRoom()
	const maxEmptyReads = 100
	for range maxEmptyReads {
		var n int
		n, s.err = s.r.Read(s.held[len(s.held):cap(s.held)])
		s.held = s.held[:len(s.held)+n]
		if n > 0 || s.err != nil {
			return
		}
	}
	s.err = io.ErrNoProgress
}

// makeRoom drops what was decoded, unless the prescan or a scout may still need it.
func (s *Stream) makeRoom() {
	isNeeded := s.dropped == 0 && (s.next < charset.PrescanSize || s.next <= PieceSize && s.tentative())
	if isNeeded || s.next == 0 {
		return
	}
	s.held = append(s.held[:0], s.held[s.next:]...)
	s.dropped, s.observed, s.scouted = s.dropped+s.next, max(s.observed-s.next, 0), max(s.scouted-s.next, 0)
	s.next = 0
}

// piece returns the next bytes, and cuts no UTF-8 character that may go on.
func (s *Stream) piece() []byte {
	rest := s.held[s.next:]
	if len(rest) <= PieceSize && s.atEOF() {
		return rest
	}
	return rest[:charset.UncutSize(rest[:min(len(rest), PieceSize)])]
}

// Next returns the bytes to pass to Decode next. They are valid until Next is
// called again. There are none at the end, or after a failure.
func (s *Stream) Next() []byte {
	for len(s.piece()) == 0 && s.err == nil {
		s.read()
	}
	if s.dropped == 0 && !s.foreseen {
		s.prescan(s.held)
	}
	piece := s.piece()
	if s.decoder == nil && !s.settled() {
		const escape = 0x1B // starts what is not ASCII in ISO-2022-JP
		plain, _, _ := bytes.Cut(piece[:simd.ASCIIPrefix(unsafeview.String(piece))], []byte{escape})
		if len(plain) > 0 || len(piece) == 0 {
			s.follow()
			return plain
		}
	}
	s.await()
	s.follow()
	if s.decoder == nil && s.lent == nil {
		s.startDecoder()
	}
	return s.piece()
}

// await reads ahead until the encoding is clear, or for as far as it may.
func (s *Stream) await() {
	defer s.dismissScout()
	for {
		s.observed = max(s.observed, s.next)
		s.observed += s.observe(s.held[s.observed:], s.atEOF())
		if s.waited || s.isClear() {
			return
		}
		if s.tentative() && !s.foreseen && s.runScout() {
			continue
		}
		if s.err != nil || len(s.held)-s.next >= LookAhead {
			s.waited = true
			return
		}
		s.read()
		if s.dropped == 0 && !s.foreseen {
			s.prescan(s.held)
		}
	}
}

// isClear reports whether the bytes so far agree on an encoding well enough to go on.
func (s *Stream) isClear() bool {
	declared, evidence := s.declared(), &s.evidence
	switch {
	case s.settled(), !s.asDeclared && evidence.BeatsAny():
		return true
	case s.tentative() && !s.foreseen:
		return false
	}
	return s.asDeclared || declared == charset.UTF8 || evidence.Empty() || evidence.MostlyInvalid() || evidence.Beats(declared)
}

// runScout parses the bytes ahead, and reports whether it met a declaration.
// Only a parse can tell a meta tag from the same bytes in a title or a script.
func (s *Stream) runScout() bool {
	if s.scout == nil {
		s.scout, s.scouted = New(), s.next
		s.scout.Scripting, s.scout.Limits.Nodes = s.scripting, len(streamBuffer{})
		if s.dropped == 0 && s.next <= PieceSize {
			s.scouted = 0
		}
	}
	const step = 1 << 10
	for end := min(len(s.held), s.next+LookAhead); s.scouted < end && s.scout.Err == nil; {
		chunk := s.held[s.scouted:min(s.scouted+step, end)]
		s.scouted += len(chunk)
		_ = s.scout.Write(chunk) // past its limit, the scout just finds nothing
		if meta := s.scout.in.meta; meta != charset.None {
			s.prescanned, s.foreseen = meta, true
			return true
		}
	}
	return false
}

func (s *Stream) dismissScout() {
	if s.scout == nil {
		return
	}
	if t := s.scout.tree; t != nil && s.declared() == charset.None && s.label == "" {
		s.label = strings.Clone(unknownLabel(t))
	}
	s.scout.Release()
	s.scout = nil
}

// streamBest is best, but passes over a declaration that would make all of the
// page one U+FFFD: the stream has given a part of it already.
func (s *Stream) streamBest() charset.Encoding {
	if s.fixed == charset.None && s.declared() == charset.Replacement {
		return s.bestFor(charset.None)
	}
	return s.best()
}

// follow changes to the best encoding.
func (s *Stream) follow() {
	best := s.streamBest()
	if best == s.encoding {
		return
	}
	if s.committed {
		s.earlier = s.encoding
	}
	if s.decoder != nil {
		s.decoder.Switch(best)
	}
	s.encoding = best
}

func (s *Stream) startDecoder() {
	s.decoder, s.plain = s.encoding.NewDecoder(), s.dropped+s.next-s.bom
	if s.places != nil {
		s.places.Plain = s.plain
		s.decoder.Track(&s.places.Offsets)
	}
}

// Decode appends the text of what Next returned. Text must be empty, or the end
// of what the last call returned.
func (s *Stream) Decode(text, piece []byte) []byte {
	if s.lent != nil {
		if simd.ValidUTF8(unsafeview.String(piece)) {
			return s.lend(text, len(piece))
		}
		text, s.lent = slices.Clip(text), nil
		s.startDecoder()
	}
	s.next += len(piece)
	if s.decoder == nil {
		return append(text, piece...)
	}
	s.committed = s.committed || !simd.IsASCII(unsafeview.String(piece))
	return s.decoder.Append(text, piece, s.Ended())
}

// lend extends text by n bytes of the string. Its capacity grows as append's
// would, so that the caller discards text as seldom as with any other input.
func (s *Stream) lend(text []byte, n int) []byte {
	start := s.next - s.bom - len(text)
	s.next += n
	if n <= cap(text)-len(text) {
		return text[:len(text)+n]
	}
	end := s.next - s.bom
	return s.lent[start:end:min(len(s.lent), end+len(text))]
}

// Verbatim reports whether all text so far is the bytes that it was decoded from.
func (s *Stream) Verbatim() bool {
	if s.decoder == nil {
		return true
	}
	_, invalid := s.decoder.Invalid()
	return s.encoding == charset.UTF8 && !invalid && s.earlier == charset.None
}

// Tentative reports whether the builder should watch for a meta element.
func (s *Stream) Tentative() bool { return s.tentative() }

// Declare takes the encoding that the builder found in a meta element.
func (s *Stream) Declare(e charset.Encoding) {
	if s.tentative() {
		s.declare(e)
		s.follow()
	}
}

// Reading returns what is known of the encoding so far.
func (s *Stream) Reading() charset.Reading {
	r := s.reading(cmp.Or(s.encoding, charset.Windows1252), s.decoder, s.bom+s.plain)
	r.NameLabel(s.label)
	if s.earlier != charset.None && s.earlier != s.encoding {
		r.Doubt, r.Earlier = charset.Changed, s.earlier
	}
	return r
}
