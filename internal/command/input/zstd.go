package input

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

const (
	zstdMagic = "\x28\xb5\x2f\xfd"
	// A frame that decoders skip starts with one of 0x50 to 0x5f and this. pzstd
	// starts its output with one.
	zstdSkipMagic = "\x2a\x4d\x18"
	// A .warc.zst may start with its dictionary in such a frame.
	//
	// https://iipc.github.io/warc-specifications/specifications/warc-zstd/
	zstdDictionaryMagic = "\x5d" + zstdSkipMagic

	maxDictionary = 16 << 20
	// maxFileWindow is what the zstd command accepts unasked.
	maxFileWindow = 128 << 20
	// A frame fills twice its window of memory. Above freeWindow it must earn that
	// by its size, or a few kilobytes could take 256 MiB.
	freeWindow      = 32 << 20
	largeFrameRatio = 1000
)

var errLargeFrame = fmt.Errorf("with a window above %d MiB, the limit is %d times the stored size", freeWindow>>20, largeFrameRatio)

func startsAsZstd(s *Stream) bool {
	first := s.Peek(1)
	return s.startsWith(zstdMagic) || len(first) == 1 && first[0]&0xf0 == 0x50 && s.startsWith(string(first)+zstdSkipMagic)
}

// zstdFormat has decoders that start no goroutines, so they need no Close.
type zstdFormat struct{ pieces, stream *zstd.Decoder }

func newZstdFormat(s *Stream, cores int) (format, error) {
	var dictionaries [][]byte
	if s.startsWith(zstdDictionaryMagic) {
		dictionary, err := readDictionary(s)
		if err != nil {
			return nil, fmt.Errorf("bad zstd dictionary: %w", err)
		}
		dictionaries = append(dictionaries, dictionary)
	}
	dictionary, window := zstd.WithDecoderDicts(dictionaries...), zstd.WithDecoderMaxMemory(maxFileWindow)
	pieces, err := zstd.NewReader(nil, dictionary, window, zstd.WithDecoderConcurrency(cores), zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return nil, fmt.Errorf("bad zstd dictionary: %w", err)
	}
	stream, err := zstd.NewReader(nil, dictionary, window, zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderLowmem(false)) // which would move the whole window for each megabyte
	return &zstdFormat{pieces, stream}, err
}

// readDictionary reads the frame with the dictionary, which may be compressed itself.
func readDictionary(r io.Reader) ([]byte, error) {
	var header [8]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, cutOffIfEnded(err)
	}
	size := binary.LittleEndian.Uint32(header[4:])
	if size > maxDictionary {
		return nil, fmt.Errorf("it is larger than %d MiB", maxDictionary>>20)
	}
	dictionary := make([]byte, size)
	if _, err := io.ReadFull(r, dictionary); err != nil || !bytes.HasPrefix(dictionary, []byte(zstdMagic)) {
		return dictionary, cutOffIfEnded(err)
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxDictionary))
	if err != nil {
		return nil, err
	}
	return decoder.DecodeAll(dictionary, nil)
}

func (*zstdFormat) name() string  { return "zstd" }
func (*zstdFormat) magic() string { return zstdMagic }

func (*zstdFormat) unpackedSize(piece []byte) uint64 {
	// Few pages shrink more than this. One that does is read as a stream.
	const usualRatio, highestRatio = 16, 32 << 10
	var header zstd.Header
	switch {
	case header.Decode(piece) != nil, header.Skippable, header.FrameContentSize > highestRatio*uint64(len(piece)):
		return noMember
	case header.HasFCS:
		return header.FrameContentSize
	}
	return usualRatio * uint64(len(piece))
}

func (*zstdFormat) hasFooter([]byte) bool { return false }

func (f *zstdFormat) unpack(buffer *[]byte, piece []byte) bool {
	unpacked, err := f.pieces.DecodeAll(piece, (*buffer)[:0])
	if err == nil {
		*buffer = unpacked
	}
	return err == nil
}

func (f *zstdFormat) open(r *bufio.Reader) (io.Reader, error) {
	frame, err := newZstdFrame(r)
	if err != nil {
		return nil, err
	}
	if err := f.stream.Reset(frame); err != nil {
		return nil, err
	}
	var unpacked int64
	return readerFunc(func(p []byte) (int, error) {
		n, err := f.stream.Read(p)
		unpacked += int64(n)
		if frame.window > freeWindow && unpacked > freeWindow+largeFrameRatio*frame.size {
			return n, errLargeFrame
		}
		return n, explainWindow(err, maxFileWindow)
	}), nil
}

func explainWindow(err error, window int) error {
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fmt.Errorf("its window is above the limit of %d MiB", window>>20)
	}
	return err
}

// zstdFrame reads the stored bytes of one frame. The decoder has no way to stop
// after a frame, so this follows the sizes of its blocks.
//
// https://www.rfc-editor.org/rfc/rfc8878#name-frames
type zstdFrame struct {
	r        *bufio.Reader
	left     int64 // to pass on before the next block
	last     bool  // there is no next block
	checksum bool
	window   uint64
	size     int64 // passed on so far
}

func newZstdFrame(r *bufio.Reader) (*zstdFrame, error) {
	var header zstd.Header
	// To peek past the frame's end would take from the piece after it.
	for n := len(zstdMagic); ; n++ {
		start, err := r.Peek(n)
		if err != nil {
			return nil, err
		}
		if err := header.Decode(start); err == nil {
			return &zstdFrame{
				r: r, left: int64(header.HeaderSize) + int64(header.SkippableSize),
				last: header.Skippable, checksum: header.HasCheckSum,
				window: cmp.Or(header.WindowSize, header.FrameContentSize),
			}, nil
		} else if !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, err
		}
	}
}

func (f *zstdFrame) Read(p []byte) (int, error) {
	const blockHeader, repeatedByte, checksumSize = 3, 1, 4
	if f.left == 0 {
		if f.last {
			return 0, io.EOF
		}
		b, err := f.r.Peek(blockHeader)
		if err != nil {
			return 0, err
		}
		bits := int64(b[0]) | int64(b[1])<<8 | int64(b[2])<<16
		f.left, f.last = blockHeader+bits>>3, bits&1 == 1
		if bits>>1&3 == repeatedByte {
			f.left = blockHeader + 1
		}
		if f.last && f.checksum {
			f.left += checksumSize
		}
	}
	n, err := f.r.Read(p[:min(int64(len(p)), f.left)])
	f.left, f.size = f.left-int64(n), f.size+int64(n)
	return n, err
}
