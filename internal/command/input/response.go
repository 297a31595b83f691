package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zlib"
)

// response is an archived HTTP response, with its body as it was stored.
type response struct {
	contentType string
	codings     []string // content and transfer codings, in the order they were applied
	truncated   bool     // the crawler kept only the start, and said so
	data        []byte
}

// setHeader takes what matters from an HTTP header. net/http would refuse many
// of the headers that real servers send and browsers accept.
func (r *response) setHeader(header string) {
	r.contentType = ""
	var transfer []string
	for line := range strings.Lines(header) {
		name, value, _ := strings.Cut(line, ":")
		switch value = strings.TrimSpace(value); {
		case strings.EqualFold(name, "Content-Type"):
			r.contentType = value
		case strings.EqualFold(name, "Content-Encoding"):
			r.codings = append(r.codings, strings.Split(value, ",")...)
		case strings.EqualFold(name, "Transfer-Encoding"):
			transfer = append(transfer, strings.Split(value, ",")...)
		}
	}
	r.codings = append(r.codings, transfer...)
}

func mediaType(contentType string) string {
	essence, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(essence))
}

func (r *response) mayBeHTML() bool {
	t := mediaType(r.contentType)
	return r.contentType == "" || t == "text/html" || t == "application/xhtml+xml"
}

// looksLikeHTML sniffs a response without a type, as a browser does.
func (r *response) looksLikeHTML() bool {
	stream, err := r.open()
	if err != nil {
		return false
	}
	defer stream.Close()
	start, _ := io.ReadAll(io.LimitReader(stream, 512))
	return mediaType(http.DetectContentType(start)) == "text/html"
}

// maxCodings is more than servers use, and bounds the decompressors of a page.
const maxCodings = 5

func (r *response) open() (*Stream, error) {
	if len(r.codings) > maxCodings {
		return nil, fmt.Errorf("the response has more than %d encodings", maxCodings)
	}
	stream := streamOf(r.data)
	for _, coding := range slices.Backward(r.codings) {
		if err := undo(stream, strings.ToLower(strings.TrimSpace(coding))); err != nil {
			stream.Close()
			return nil, err
		}
	}
	if r.truncated {
		stream.r = truncatedReader{stream.r}
	}
	return stream, nil
}

// undo removes one coding. Some crawlers store the decoded body under the
// original header, so a body that plainly lacks its coding is taken as it is.
func undo(s *Stream, coding string) error {
	if start := s.peek(2); len(start) == 0 || string(start) == "<!" || string(start) == "<h" {
		return nil
	}
	switch coding {
	case "chunked":
		if startsWithChunk(s) {
			return s.decode(coding, func(r io.Reader) (io.ReadCloser, error) {
				return io.NopCloser(httputil.NewChunkedReader(r)), nil
			})
		}
	case "gzip", "x-gzip", "zstd":
		return s.decompress(newGzip)
	case "deflate":
		if s.startsWith("\x78") {
			return s.decode(coding, zlib.NewReader)
		}
		// Many servers leave out the zlib wrapper, and browsers accept that.
		return s.decode(coding, func(r io.Reader) (io.ReadCloser, error) { return flate.NewReader(r), nil })
	case "br":
		return s.decode("brotli", func(r io.Reader) (io.ReadCloser, error) {
			return io.NopCloser(brotli.NewReader(r)), nil
		})
	}
	return nil // browsers ignore an unknown coding too, such as "utf-8" or "none"
}

func startsWithChunk(s *Stream) bool {
	head := s.peek(16)
	rest := bytes.TrimLeft(head, "0123456789abcdefABCDEF")
	return len(rest) < len(head) && len(rest) > 0 && strings.IndexByte("\r;", rest[0]) >= 0
}

// truncatedReader ends quietly where a crawler stopped keeping a body.
type truncatedReader struct{ r io.Reader }

func (t truncatedReader) Read(p []byte) (int, error) {
	n, err := t.r.Read(p)
	if errors.Is(err, errCutOff) {
		err = io.EOF
	}
	return n, err
}
