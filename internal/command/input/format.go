package input

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// format is a compression whose files are a series of members.
type format interface {
	name() string
	magic() string // starts each member
	// unpackedSize returns the room that a piece needs if it is one member, or noMember.
	unpackedSize(piece []byte) uint64
	// hasFooter reports whether a piece seems to end as a member does.
	hasFooter(piece []byte) bool
	// unpack fills and cuts a buffer, and reports whether the piece was one sound member.
	unpack(buffer *[]byte, piece []byte) bool
	// open returns a reader of the next member alone. It ends that of the call before.
	open(r *bufio.Reader) (io.Reader, error)
}

const noMember = math.MaxUint64

// formatMaker prepares to read a stream on some cores. It may consume a preamble.
type formatMaker func(s *Stream, cores int) (format, error)

// formatOf returns the format that a stream starts in, or nil.
func formatOf(s *Stream) formatMaker {
	switch {
	case s.startsWith(gzipMagic):
		return newGzipFormat
	case startsAsZstd(s):
		return newZstdFormat
	}
	return nil
}

// formatNamed returns the format that a file's extension stands for, or nil.
func formatNamed(extension string) formatMaker {
	switch strings.ToLower(extension) {
	case ".gz":
		return newGzipFormat
	case ".zst":
		return newZstdFormat
	}
	return nil
}

const gzipMagic = "\x1f\x8b\x08"

type gzipFormat struct{ stream gzip.Reader }

func newGzipFormat(*Stream, int) (format, error) { return new(gzipFormat), nil }

func (*gzipFormat) name() string  { return "gzip" }
func (*gzipFormat) magic() string { return gzipMagic }

func (*gzipFormat) unpackedSize(piece []byte) uint64 {
	const smallestMember, highestRatio = 20, 1032
	if len(piece) < smallestMember || !bytes.HasPrefix(piece, []byte(gzipMagic)) {
		return noMember
	}
	size := uint64(binary.LittleEndian.Uint32(piece[len(piece)-4:])) // a member ends with its length
	if size > highestRatio*uint64(len(piece)) {
		return noMember
	}
	return size
}

func (f *gzipFormat) hasFooter(piece []byte) bool {
	size := f.unpackedSize(piece)
	return size > 0 && size <= maxUnpacked
}

var inflaters = sync.Pool{New: func() any { return new(gzip.Reader) }}

func (*gzipFormat) unpack(buffer *[]byte, piece []byte) bool {
	z := inflaters.Get().(*gzip.Reader)
	defer inflaters.Put(z)
	packed := bytes.NewReader(piece)
	if z.Reset(packed) != nil {
		return false
	}
	z.Multistream(false)
	if _, err := io.ReadFull(z, *buffer); err != nil {
		return false
	}
	n, err := z.Read(make([]byte, 1))
	return n == 0 && err == io.EOF && packed.Len() == 0
}

func (f *gzipFormat) open(r *bufio.Reader) (io.Reader, error) {
	err := f.stream.Reset(r)
	f.stream.Multistream(false)
	return &f.stream, err
}
