package input

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/klauspost/compress/gzip"
)

const (
	maxPiece         = 1 << 20 // compressed bytes
	maxInflatedPiece = 8 << 20
)

// errDamagedMember is the one read error after which reading can go on.
var errDamagedMember = errors.New("a damaged part was skipped")

// members reads gzip data on all cores. A WARC compresses each record as a gzip
// member of its own, and inflating costs more than parsing, so one inflater
// would starve the parsers.
//
// Nothing but inflating a member tells where it ends. So the input is cut
// wherever a member seems to start, and a piece that inflates to its last byte
// with the right checksum was cut rightly. Any other member, cut wrongly or too
// large to hold, is inflated as a stream across its pieces.
type members struct {
	pieces chan *piece // in order
	stop   chan struct{}
	err    error // why there are no more pieces; set before pieces is closed

	inflated []byte       // what is left of the current piece
	stream   *gzip.Reader // or the member that is being streamed
	packed   []byte       // and what is left of the piece that it has reached
}

type piece struct {
	packed   []byte
	done     chan struct{} // closed when inflated and err are set
	inflated []byte
	err      error
}

func newMembers(r io.Reader) (io.ReadCloser, error) {
	cores := runtime.GOMAXPROCS(0)
	m := &members{pieces: make(chan *piece, 16*cores), stop: make(chan struct{})}
	go m.cut(r)
	return m, nil
}

func (m *members) Close() error {
	close(m.stop)
	return nil
}

func (m *members) cut(r io.Reader) {
	defer close(m.pieces)
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, 128<<10), 2*maxPiece)
	scanner.Split(splitAtMember)
	for scanner.Scan() {
		p := &piece{packed: bytes.Clone(scanner.Bytes()), done: make(chan struct{})}
		go p.inflate()
		select {
		case m.pieces <- p:
		case <-m.stop:
			return
		}
	}
	if m.err = scanner.Err(); m.err == nil {
		m.err = io.EOF
	}
}

func splitAtMember(data []byte, atEOF bool) (int, []byte, error) {
	if len(data) == 0 {
		return 0, nil, nil
	}
	if end := bytes.Index(data[1:], []byte(gzipMagic)) + 1; end > 0 {
		return end, data[:end], nil
	}
	if atEOF || len(data) >= maxPiece {
		return len(data), data, nil
	}
	return 0, nil, nil
}

var (
	inflaters   = sync.Pool{New: func() any { return new(gzip.Reader) }}
	errNotWhole = errors.New("the piece is not one small member")
)

func (p *piece) inflate() {
	defer close(p.done)
	p.err = errNotWhole
	if len(p.packed) < 4 {
		return
	}
	size := binary.LittleEndian.Uint32(p.packed[len(p.packed)-4:]) // a member ends with its length
	if size > maxInflatedPiece {
		return
	}
	z := inflaters.Get().(*gzip.Reader)
	defer inflaters.Put(z)
	packed := bytes.NewReader(p.packed)
	if z.Reset(packed) != nil {
		return
	}
	z.Multistream(false)
	inflated := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	switch n, err := inflated.ReadFrom(io.LimitReader(z, maxInflatedPiece)); {
	case err == nil && n < maxInflatedPiece && packed.Len() == 0:
		p.inflated, p.err = inflated.Bytes(), nil
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF): // which a wrong cut would explain
		p.err = errDamagedMember
	}
}

func (m *members) Read(p []byte) (int, error) {
	for len(m.inflated) == 0 {
		if m.stream == nil {
			if err := m.nextMember(); err != nil {
				return 0, err
			}
			continue
		}
		n, err := m.stream.Read(p)
		if err != nil {
			err = m.endStream(err)
		}
		if n > 0 || err != nil || len(p) == 0 {
			return n, err
		}
	}
	n := copy(p, m.inflated)
	m.inflated = m.inflated[n:]
	return n, nil
}

func (m *members) nextMember() error {
	if len(m.packed) == 0 {
		p, ok := <-m.pieces
		if !ok {
			return m.err
		}
		if <-p.done; !errors.Is(p.err, errNotWhole) {
			m.inflated = p.inflated
			return p.err
		}
		m.packed = p.packed
	}
	// Tapes and some uploaders pad a file with zeros, which gzip ignores too.
	if m.packed = bytes.TrimLeft(m.packed, "\x00"); len(m.packed) == 0 {
		return nil
	}
	var err error
	if m.stream, err = gzip.NewReader((*packedReader)(m)); err != nil {
		return m.endStream(err)
	}
	m.stream.Multistream(false)
	return nil
}

func (m *members) endStream(err error) error {
	m.stream = nil
	switch {
	case err == io.EOF:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return err
	}
	m.packed = nil
	return errDamagedMember
}

// packedReader reads the pieces as they are stored. It is an io.ByteReader so
// that the inflater takes nothing beyond the member's end.
type packedReader members

func (m *packedReader) fill() error {
	if len(m.packed) > 0 {
		return nil
	}
	p, ok := <-m.pieces
	if !ok {
		return m.err
	}
	m.packed = p.packed
	return nil
}

func (m *packedReader) Read(p []byte) (int, error) {
	err := m.fill()
	n := copy(p, m.packed)
	m.packed = m.packed[n:]
	return n, err
}

func (m *packedReader) ReadByte() (byte, error) {
	if err := m.fill(); err != nil {
		return 0, err
	}
	b := m.packed[0]
	m.packed = m.packed[1:]
	return b, nil
}
