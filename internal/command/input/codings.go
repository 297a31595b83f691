package input

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/namu-html/namu/internal/base/ascii"
)

const (
	// maxCodings is more than servers use, and bounds the decompressors of a page.
	maxCodings = 5
	// maxBodyWindow is the zstd window that RFC 9659 lets a server use.
	maxBodyWindow = 8 << 20

	// A body may grow to maxGrowth times its stored size, plus freePage. What is
	// still compressed after one coding is undone gets only freeLayer, since it
	// need not hold a byte of the page: empty gzip members cost time for nothing.
	maxGrowth = 100
	freePage  = 16 << 20
	freeLayer = 64 << 10
)

var errGrowth = fmt.Errorf("the response unpacks to too much: the limit is %d times its stored size, plus %d MiB", maxGrowth, freePage>>20)

// appendCodings appends the codings of a header's value. As in browsers, unknown
// ones such as "utf-8" or "none" are ignored.
func appendCodings(codings []string, value string) []string {
	for coding := range strings.SplitSeq(value, ",") {
		switch coding = strings.TrimPrefix(ascii.Lower(ascii.TrimSpace(coding)), "x-"); coding {
		case "chunked", "gzip", "deflate", "br", "zstd":
			codings = append(codings, coding)
		}
	}
	return codings
}

// open returns the page in a stored body of this size.
func (r *response) open(body io.Reader, size int64) (*Stream, error) {
	if len(r.codings) > maxCodings {
		return nil, fmt.Errorf("the response has more than %d encodings", maxCodings)
	}
	s := &Stream{r: body, Size: size}
	var last *layer
	// A crawler that rewrites headers may have dropped the name of the innermost gzip.
	for _, declared := range slices.Backward(append([]string{"gzip"}, r.codings...)) {
		coding := codingOf(s, declared)
		if coding == "" {
			continue
		}
		last = &layer{coding: coding, stream: s, quiet: r.truncated, room: freeLayer + maxGrowth*min(size, 1<<40)}
		last.open(s.r)
		s.decode(last)
	}
	if last != nil && last.room >= 0 {
		last.room += freePage - freeLayer
	}
	return s, nil
}

// codingOf returns the coding that a stream is in, or "". Some crawlers store the
// decoded body under the original header, so the declared one is only a hint.
func codingOf(s *Stream, declared string) string {
	switch {
	case declared == "chunked":
		if startsWithChunk(s.Peek(256)) {
			return declared
		}
		return ""
	case s.startsWith(gzipMagic):
		return "gzip"
	case startsAsZstd(s):
		return "zstd"
	case declared == "gzip", declared == "zstd":
		return ""
	}
	// The others have no signature.
	start, coding := s.Peek(512), declared
	if declared == "deflate" && startsAsZlib(start) { // many servers leave that wrapper out
		coding = "zlib"
	}
	if isText(start) && !decodesToText(start, coding) {
		return ""
	}
	return coding
}

// https://www.rfc-editor.org/rfc/rfc1950#section-2.2
func startsAsZlib(start []byte) bool {
	return len(start) >= 2 && start[0]&0x8f == 8 && (int(start[0])<<8|int(start[1]))%31 == 0
}

func isText(start []byte) bool { return strings.HasPrefix(http.DetectContentType(start), "text/") }

// decodesToText tells a block that a compressor has stored as it was from plain text.
func decodesToText(start []byte, coding string) bool {
	trial := &layer{coding: coding, stream: new(Stream), room: freeLayer}
	trial.open(bytes.NewReader(start))
	decoded, err := io.ReadAll(io.LimitReader(trial, 512))
	return err == nil && bytes.Contains(decoded, []byte("<")) && isText(decoded)
}

// layer undoes one coding of a body. Like a browser, it gives what there is of
// data that ends early, and ignores what follows the end.
type layer struct {
	coding string
	stream *Stream // whose Flaw it sets
	quiet  bool    // an early end is expected
	room   int64   // how much more it may give

	decoder io.Reader
	zstd    *zstd.Decoder
	err     error
	failed  error // of the layer below, which has put it in words already
}

var bodyDecoders = sync.Pool{New: func() any {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBodyWindow))
	return decoder
}}

func (l *layer) open(below io.Reader) {
	source := bufio.NewReader(readerFunc(func(p []byte) (int, error) {
		n, err := below.Read(p)
		if err != nil && err != io.EOF {
			l.failed = err
		}
		return n, err
	}))
	var err error
	switch l.coding {
	case "chunked":
		l.decoder = &chunks{r: source}
	case "gzip":
		l.decoder = &gzipBody{source: source}
	case "zlib":
		l.decoder, err = zlib.NewReader(source)
	case "deflate":
		l.decoder = flate.NewReader(source)
	case "br":
		l.decoder = brotli.NewReader(source)
	case "zstd":
		l.zstd = bodyDecoders.Get().(*zstd.Decoder)
		l.decoder, err = l.zstd, l.zstd.Reset(source)
	}
	l.err = l.judge(err)
}

func (l *layer) Close() error {
	if l.zstd != nil {
		_ = l.zstd.Reset(nil)
		bodyDecoders.Put(l.zstd)
	}
	return nil
}

func (l *layer) Read(p []byte) (int, error) {
	if l.err != nil {
		return 0, l.err
	}
	n, err := l.decoder.Read(p)
	l.room -= int64(n)
	l.err = l.judge(err)
	return n, l.err
}

// judge returns what a decoder's error means for the page.
func (l *layer) judge(err error) error {
	flaw := ""
	switch {
	case l.room < 0:
		return errGrowth
	case err == nil:
		return nil
	case l.failed != nil:
		return l.failed
	case err == io.EOF, errors.Is(err, zstd.ErrMagicMismatch), err.Error() == "brotli: excessive input":
	case errors.Is(err, io.ErrUnexpectedEOF):
		flaw = "has " + l.coding + " data that ends early; read as far as it goes"
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		flaw = "has a wrong " + l.coding + " checksum, so it may be damaged; read as it is"
	case errors.Is(err, errBadChunks):
		flaw = "has a chunk with a wrong size; what follows it is read as it is"
	default:
		return fmt.Errorf("bad %s data: %w", l.coding, explainWindow(err, maxBodyWindow))
	}
	if !l.quiet {
		l.stream.Flaw = cmp.Or(l.stream.Flaw, flaw)
	}
	return io.EOF
}

// gzipBody reads gzip members for as long as there are any.
type gzipBody struct {
	source *bufio.Reader
	member gzip.Reader
	inside bool
}

func (g *gzipBody) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		if !g.inside {
			if start, err := g.source.Peek(len(gzipMagic)); string(start) != gzipMagic {
				return 0, cmp.Or(err, io.EOF)
			}
			if err := g.member.Reset(g.source); err != nil {
				return 0, err
			}
			g.member.Multistream(false)
		}
		n, err = g.member.Read(p)
		g.inside = err != io.EOF
		if !g.inside {
			err = nil
		}
	}
	return n, err
}
