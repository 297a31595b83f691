package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	gzipMagic = "\x1f\x8b\x08"
	zstdMagic = "\x28\xb5\x2f\xfd"
	// pzstd starts its output with a frame that decoders skip.
	zstdSkipMagic = "\x50\x2a\x4d\x18"
	warcMagic     = "WARC/"
)

var errCutOff = errors.New("the data is cut off")

// Stream is the decompressed content of a page or an archive.
type Stream struct {
	Size       int64 // in bytes, or -1 if only reading can tell
	Compressed bool  // the stored bytes are not the ones that Read returns

	r       io.Reader
	closers []io.Closer
}

func streamOf(data []byte) *Stream {
	return &Stream{r: bytes.NewReader(data), Size: int64(len(data))}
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

// peek returns the next n bytes, or fewer at the end, without consuming them.
// An error that it meets comes from Read.
func (s *Stream) peek(n int) []byte {
	l, ok := s.r.(*lookahead)
	if !ok {
		l = &lookahead{r: s.r}
		s.r = l
	}
	for len(l.head) < n && l.err == nil {
		var buf [16]byte
		var read int
		read, l.err = l.r.Read(buf[:])
		l.head = append(l.head, buf[:read]...)
	}
	return l.head[:min(n, len(l.head))]
}

func (s *Stream) startsWith(magic string) bool { return string(s.peek(len(magic))) == magic }

// decompressor wraps a reader of compressed data.
type decompressor func(io.Reader) (io.ReadCloser, error)

func newGzip(r io.Reader) (io.ReadCloser, error) {
	return gzip.NewReader(bufio.NewReaderSize(r, 32<<10))
}

func newZstd(r io.Reader) (io.ReadCloser, error) {
	d, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	return d.IOReadCloser(), nil
}

// decompress undoes gzip or zstd if the stream starts as one of them does.
func (s *Stream) decompress(gunzip decompressor) error {
	switch {
	case s.startsWith(gzipMagic):
		return s.decode("gzip", gunzip)
	case s.startsWith(zstdMagic), s.startsWith(zstdSkipMagic):
		return s.decode("zstd", newZstd)
	}
	return nil
}

func (s *Stream) decode(format string, open decompressor) error {
	r, err := open(s.r)
	if err != nil {
		return decodingError(format, err)
	}
	s.r, s.Size, s.Compressed = &decodingReader{format, r}, -1, true
	s.closers = append(s.closers, r)
	return nil
}

// decodingReader puts a decompressor's errors in plain words.
type decodingReader struct {
	format string
	r      io.Reader
}

func (d *decodingReader) Read(p []byte) (int, error) {
	n, err := d.r.Read(p)
	if err != nil && err != io.EOF {
		err = decodingError(d.format, err)
	}
	return n, err
}

func decodingError(format string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, errCutOff) {
		return errCutOff
	}
	return fmt.Errorf("bad %s data: %w", format, err)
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
	if l.err != nil {
		return 0, l.err
	}
	return l.r.Read(p)
}
