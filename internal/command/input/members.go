package input

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/semaphore"
)

const (
	maxPiece    = 1 << 20 // compressed bytes
	maxUnpacked = 4 << 20 // the most of one member that is held in memory
	// Reading runs ahead by this many pieces and bytes for each core.
	piecesAhead = 16
	bytesAhead  = maxPiece + maxUnpacked
)

// damageError is the one read error after which reading can go on.
type damageError struct {
	format string
	cause  error
}

func (e *damageError) Error() string {
	return fmt.Sprintf("skipped %s data that cannot be read (%v)", e.format, e.cause)
}

func isDamage(err error) bool {
	_, ok := errors.AsType[*damageError](err)
	return ok
}

// members reads gzip or zstd data on all cores. A WARC compresses each record as
// a member of its own, and inflating costs more than parsing, so one inflater
// would starve the parsers.
//
// Nothing but inflating a member tells where it ends. So the input is cut
// wherever a member seems to start, and a piece that unpacks to its last byte
// with the right checksum was cut rightly. Any other member, cut wrongly, damaged
// or too large to hold, is unpacked as a stream across its pieces.
type members struct {
	format format
	pieces chan *piece // in order
	room   *semaphore.Weighted
	stop   context.CancelFunc
	err    error // why there are no more pieces; set before pieces is closed

	unpacked []byte  // what Read returns next
	buffer   *[]byte // that it lies in, if that is from the pool
	stream   *streamedMember
	again    []*piece // a stack of those to be read before the next from pieces
	// credit is how many bytes may still be read again. Each new piece adds its
	// size, so no arrangement of damage can more than double the work.
	credit int
}

type piece struct {
	packed []byte
	size   int           // of the buffer that it may be unpacked into
	done   chan struct{} // closed when whole is set; nil if there is no attempt
	sound  bool          // on a piece that is read again: it was whole
	whole  *[]byte       // what it unpacks to, or nil if it is not one small, sound member
}

func newMembers(r io.Reader, f format, cores int) *members {
	ctx, stop := context.WithCancel(context.Background())
	m := &members{
		format: f, stop: stop,
		pieces: make(chan *piece, piecesAhead*cores), room: semaphore.NewWeighted(int64(bytesAhead * cores)),
	}
	go m.cut(ctx, r)
	return m
}

func (m *members) Close() error {
	m.stop()
	return nil
}

func (m *members) cut(ctx context.Context, r io.Reader) {
	defer close(m.pieces)
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, 128<<10), 2*maxPiece)
	scanner.Split(splitBefore([]byte(m.format.magic())))
	for scanner.Scan() {
		p := &piece{packed: bytes.Clone(scanner.Bytes())}
		if size := m.format.unpackedSize(p.packed); size <= maxUnpacked {
			p.size, p.done = int(size), make(chan struct{})
		}
		if m.err = m.room.Acquire(ctx, p.weight()); m.err != nil {
			return
		}
		if p.done != nil {
			go m.attempt(p)
		}
		select {
		case m.pieces <- p:
		case <-ctx.Done():
			m.err = ctx.Err()
			return
		}
	}
	if m.err = scanner.Err(); m.err == nil {
		m.err = io.EOF
	}
}

func (p *piece) weight() int64 { return int64(len(p.packed) + p.size) }

func splitBefore(magic []byte) bufio.SplitFunc {
	searched := 1 // so that input which comes in small reads is searched once
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if len(data) == 0 {
			return 0, nil, nil
		}
		end := min(len(data), maxPiece)
		if at := bytes.Index(data[searched:], magic); at >= 0 {
			end = min(searched+at, maxPiece)
		} else if !atEOF && len(data) < maxPiece+len(magic) {
			searched = max(1, len(data)-len(magic))
			return 0, nil, nil
		}
		searched = 1
		return end, data[:end], nil
	}
}

func (m *members) attempt(p *piece) {
	defer close(p.done)
	buffer := newBuffer(p.size)
	if m.format.unpack(buffer, p.packed) {
		p.whole = buffer
	} else {
		freeBuffer(buffer)
	}
}

// next returns the next piece, once the attempt at it has ended.
func (m *members) next() (*piece, error) {
	if len(m.again) > 0 {
		p := m.again[len(m.again)-1]
		m.again = m.again[:len(m.again)-1]
		return p, nil
	}
	p, ok := <-m.pieces
	if !ok {
		return nil, m.err
	}
	if p.done != nil {
		<-p.done
	}
	m.room.Release(p.weight())
	m.credit += len(p.packed)
	return p, nil
}

func (m *members) Read(p []byte) (int, error) {
	for len(m.unpacked) == 0 {
		freeBuffer(m.buffer)
		m.buffer = nil
		if err := m.fill(); err != nil {
			return 0, err
		}
	}
	n := copy(p, m.unpacked)
	m.unpacked = m.unpacked[n:]
	return n, nil
}

// fill sets unpacked, which may turn out empty.
func (m *members) fill() error {
	if m.stream != nil {
		return m.fillFromStream(256 << 10)
	}
	p, err := m.next()
	if err != nil {
		return err
	}
	if p.whole != nil {
		m.unpacked, m.buffer = *p.whole, p.whole
		return nil
	}
	// Tapes and some uploaders pad a file with zeros, which gzip ignores too.
	if packed := bytes.TrimLeft(p.packed, "\x00"); len(packed) > 0 {
		m.stream = newStreamedMember(m, packed)
		// A member's start is held back, so that nothing of a small damaged one is taken for a page.
		return m.fillFromStream(maxUnpacked)
	}
	return nil
}

func (m *members) fillFromStream(size int) error {
	s := m.stream
	var err error
	m.unpacked, err = s.read(size)
	// Damage too can make a member run on to the end of the input.
	cutOff := s.ended && !s.passedMember && !m.format.hasFooter(s.packed)
	switch {
	case err == nil:
		return nil
	case err == io.EOF:
		m.stream = nil
		if rest := s.rest(); len(rest) > 0 {
			m.again = append(m.again, &piece{packed: rest})
		}
		return nil
	case (cutOff || s.failed != nil) && len(m.unpacked) > 0:
		return nil // the error comes again
	case s.failed != nil:
		return s.failed
	case cutOff:
		return errCutOff
	}
	// The damage may have made the member run on into sound ones.
	m.stream, m.unpacked = nil, nil
	affordable := s.passedSize <= m.credit
	if affordable {
		m.credit -= s.passedSize
	}
	for _, p := range slices.Backward(s.passed) {
		if affordable || p.sound { // a sound one runs into no other
			m.again = append(m.again, p)
		}
	}
	return &damageError{m.format.name(), err}
}

// streamedMember is a member that is unpacked across its pieces.
type streamedMember struct {
	members *members
	source  *bufio.Reader // which an inflater reads no further than the member's end
	decoder io.Reader
	buf     bytes.Buffer
	err     error // of the decoder
	failed  error // of the input
	ended   bool  // the decoder has asked for more than the input has

	packed   []byte // the piece that the source has reached
	consumed int    // how much of it the source has taken

	passed       []*piece // the latest pieces after the first
	passedSize   int
	passedMember bool // one of them was a sound member
}

func newStreamedMember(m *members, packed []byte) *streamedMember {
	s := &streamedMember{members: m, packed: packed}
	s.source = bufio.NewReaderSize(readerFunc(s.readPacked), min(max(len(packed), 64), 32<<10))
	s.decoder, s.err = m.format.open(s.source)
	return s
}

// read unpacks up to size bytes, which hold until the next call.
func (s *streamedMember) read(size int) ([]byte, error) {
	s.buf.Reset()
	if s.err == nil {
		_, s.err = io.CopyN(&s.buf, s.decoder, int64(size))
	}
	return s.buf.Bytes(), s.err
}

func (s *streamedMember) readPacked(b []byte) (int, error) {
	if s.consumed == len(s.packed) {
		p, err := s.members.next()
		if err == io.EOF {
			s.ended = true
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			s.failed = err
			return 0, err
		}
		s.packed, s.consumed = p.packed, 0
		s.pass(p)
	}
	n := copy(b, s.packed[s.consumed:])
	s.consumed += n
	return n, nil
}

func (s *streamedMember) pass(p *piece) {
	freeBuffer(p.whole)
	p.sound, p.whole = p.sound || p.whole != nil, nil
	s.passedMember = s.passedMember || p.sound
	s.passed, s.passedSize = append(s.passed, p), s.passedSize+len(p.packed)
	for s.passedSize > maxPiece {
		s.passedSize -= len(s.passed[0].packed)
		s.passed = s.passed[1:]
	}
}

// rest returns what follows the member in its last piece.
func (s *streamedMember) rest() []byte { return s.packed[s.consumed-s.source.Buffered():] }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
