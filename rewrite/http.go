package rewrite

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// ModifyResponse returns a function for [net/http/httputil.ReverseProxy], or to
// call on a client's response, that rewrites the body of an HTML page as it is
// read. Other types of content, and responses with status 204 or 206, pass as
// they are; use [Rewriter.Middleware] to keep clients from getting parts of pages.
//
// The charset in Content-Type is heeded, and gzip is undone and applied again. A
// page in another content coding is an error: see [AcceptOnlyGzip]. The response
// loses its length, digests and Accept-Ranges, and its ETag becomes weak.
//
// If the copy fails, so does reading the body. A [Repair] is no failure here,
// unless an [OnRepair] function makes it one.
func (r *Rewriter) ModifyResponse(opts ...Option) func(*http.Response) error {
	return func(resp *http.Response) error {
		request := cmp.Or(resp.Request, new(http.Request))
		if resp.StatusCode == http.StatusNotModified {
			matchWeakTag(resp.Header, request.Header)
		}
		if !hasWholeBody(resp.StatusCode) || resp.Body == nil {
			return nil
		}
		if _, typed := resp.Header["Content-Type"]; !typed && contentCoding(resp.Header) == "" {
			resp.Body = sniff(resp)
		}
		if !isHTML(resp.Header) {
			return nil
		}
		own := opts
		if request.URL != nil && request.URL.Host != "" && request.URL.Scheme != "" {
			address := *request.URL
			address.User = nil
			own = slices.Concat([]Option{Address(address.String())}, opts)
		}
		copyBody, err := r.bodyCopier(resp.Header, own)
		if err != nil {
			return err
		}
		resp.ContentLength = -1
		if request.Method == http.MethodHead {
			return nil
		}
		original := resp.Body
		out, in := io.Pipe()
		go func() { in.CloseWithError(recovering(func() error { return copyBody(in, original) })) }()
		resp.Body = readCloser{out, func() error { return errors.Join(out.Close(), original.Close()) }}
		return nil
	}
}

// recovering turns a handler's panic into an error. On a goroutine that no server
// guards, it would end the program.
func recovering(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a rule panicked: %v", cause)
		}
	}()
	return work()
}

type readCloser struct {
	io.Reader
	close func() error
}

func (r readCloser) Close() error { return r.close() }

// sniff gives a response without a type the one that a browser would take, if that is HTML.
func sniff(resp *http.Response) io.ReadCloser {
	const sniffSize = 512
	body := bufio.NewReaderSize(resp.Body, sniffSize)
	start, _ := body.Peek(sniffSize) // an error comes again with the next read
	typeIfHTML(resp.Header, start)
	return readCloser{body, resp.Body.Close}
}

func typeIfHTML(h http.Header, start []byte) {
	if strings.HasPrefix(http.DetectContentType(start), "text/html") && h.Get("X-Content-Type-Options") != "nosniff" {
		h.Set("Content-Type", "text/html")
	}
}

// AcceptOnlyGzip changes the header of a request so that a server answers in no
// content coding that a rewriter cannot undo.
func AcceptOnlyGzip(request http.Header) {
	var kept []string
	for _, line := range request.Values("Accept-Encoding") {
		for item := range strings.SplitSeq(line, ",") {
			if coding, _, _ := strings.Cut(item, ";"); ascii.EqualFold(ascii.TrimSpace(coding), "gzip") {
				kept = append(kept, ascii.TrimSpace(item))
			}
		}
	}
	request.Set("Accept-Encoding", cmp.Or(strings.Join(kept, ", "), "identity"))
}

func hasWholeBody(status int) bool {
	return status >= http.StatusOK && !slices.Contains([]int{
		http.StatusNoContent, http.StatusResetContent, http.StatusPartialContent, http.StatusNotModified,
	}, status)
}

// contentType returns the header as a browser takes it: of several, the last.
func contentType(h http.Header) string {
	values := h.Values("Content-Type")
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

func mediaType(h http.Header) string {
	essence, _, _ := strings.Cut(contentType(h), ";")
	return ascii.Lower(ascii.TrimSpace(essence[strings.LastIndexByte(essence, ',')+1:]))
}

func isHTML(h http.Header) bool { return mediaType(h) == "text/html" }

func contentCoding(h http.Header) string {
	switch coding := ascii.Lower(ascii.TrimSpace(strings.Join(h.Values("Content-Encoding"), ", "))); coding {
	case "identity":
		return ""
	case "x-gzip":
		return "gzip"
	default:
		return coding
	}
}

// matchWeakTag keeps a 304 from giving a rewritten page back its strong ETag.
func matchWeakTag(response, request http.Header) {
	if tag := response.Get("ETag"); tag != "" && strings.Contains(request.Get("If-None-Match"), "W/"+tag) {
		response.Set("ETag", "W/"+tag)
		response.Del("Content-Length")
	}
}

// bodyCopier changes the header of a page to fit what is written by the function
// that it returns.
func (r *Rewriter) bodyCopier(h http.Header, opts []Option) (func(io.Writer, io.Reader) error, error) {
	coding := contentCoding(h)
	if coding != "" && coding != "gzip" {
		return nil, fmt.Errorf("a page in the content coding %q cannot be rewritten; ask for it with AcceptOnlyGzip", coding)
	}
	for _, key := range []string{"Content-Length", "Accept-Ranges", "Content-MD5", "Digest", "Content-Digest", "Repr-Digest"} {
		h.Del(key)
	}
	if tag := h.Get("ETag"); tag != "" && !strings.HasPrefix(tag, "W/") {
		h.Set("ETag", "W/"+tag)
	}
	opts = slices.Concat([]Option{ContentType(contentType(h)), OnRepair(func(Repair) error { return nil })}, opts)
	if coding == "" {
		return func(dst io.Writer, src io.Reader) error { return r.Copy(dst, src, opts...) }, nil
	}
	return func(dst io.Writer, src io.Reader) error {
		plain, err := gzip.NewReader(src)
		if err == io.EOF { // an empty body
			return nil
		}
		if err != nil {
			return err
		}
		packed, _ := gzip.NewWriterLevel(dst, gzip.BestSpeed) // only a level can be wrong
		if err := r.Copy(flushingWriter{packed}, plain, opts...); err != nil {
			return err
		}
		return packed.Close()
	}, nil
}

// flushingWriter lets the reader unpack all that was written.
type flushingWriter struct{ *gzip.Writer }

func (w flushingWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err == nil {
		err = w.Flush()
	}
	return n, err
}
