package input

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
)

var errCutOff = errors.New("the data is cut off")

// Stream is the decompressed content of a page or an archive.
type Stream struct {
	Size       int64 // in bytes, or -1 if only reading can tell
	Compressed bool  // the stored bytes are not the ones that Read returns
	// Flaw is set by reading an archived response that a browser would show, but
	// perhaps not whole. It is a sentence without its subject.
	Flaw string

	r       io.Reader
	closers []io.Closer
}

func (s *Stream) Read(p []byte) (int, error) { return s.r.Read(p) }

// Len returns Size, or 0 if that is unknown. A parser sizes its buffer by it.
func (s *Stream) Len() int { return int(min(max(s.Size, 0), math.MaxInt32-1)) }

// Close releases the file and the decompressors. Nothing was written, so
// nothing can fail.
func (s *Stream) Close() {
	for _, c := range slices.Backward(s.closers) {
		_ = c.Close()
	}
	s.closers = nil
}

// decode makes the stream read from a decoder of what it has read from so far.
func (s *Stream) decode(decoder io.ReadCloser) {
	s.r, s.Size, s.Compressed = decoder, -1, true
	s.closers = append(s.closers, decoder)
}

func (s *Stream) lookahead() *lookahead {
	l, ok := s.r.(*lookahead)
	if !ok {
		l = &lookahead{r: s.r}
		s.r = l
	}
	return l
}

// Peek returns the next n bytes, or fewer at the end, without consuming them.
// An error that it meets comes from Read.
func (s *Stream) Peek(n int) []byte {
	l := s.lookahead()
	for len(l.head) < n && l.err == nil {
		l.head = slices.Grow(l.head, max(n-len(l.head), 4<<10))
		var read int
		read, l.err = l.r.Read(l.head[len(l.head):cap(l.head)])
		l.head = l.head[:len(l.head)+read]
	}
	return l.head[:min(n, len(l.head))]
}

// startsWith waits for no more input than it takes to tell.
func (s *Stream) startsWith(magic string) bool {
	for n := 1; n <= len(magic); n++ {
		if string(s.Peek(n)) != magic[:n] {
			return false
		}
	}
	return true
}

// skipDamage passes the damaged members at the start, and returns the error of the first.
func (s *Stream) skipDamage() (first error) {
	for l := s.lookahead(); len(s.Peek(1)) == 0 && isDamage(l.err); l.err = nil {
		first = cmp.Or(first, l.err)
	}
	return first
}

// lookahead is a reader whose first bytes can be inspected. Unlike a
// bufio.Reader it keeps an error for the next Read.
type lookahead struct {
	r    io.Reader
	head []byte
	err  error
}

func (l *lookahead) Read(p []byte) (int, error) {
	if len(l.head) > 0 {
		n := copy(p, l.head)
		l.head = l.head[n:]
		return n, nil
	}
	if err := l.err; err != nil {
		if isDamage(err) {
			l.err = nil
		}
		return 0, err
	}
	return l.r.Read(p)
}
