package rewrite

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"log"
	"maps"
	"net/http"
	"strings"
)

// Middleware rewrites the HTML pages that next serves, as [Rewriter.ModifyResponse]
// does, and passes on each flush. It asks next for gzip or no content coding. If
// next answers a Range request with a part of a page, it is asked again for all of it.
//
// If the copy fails, the error goes to the server's log. The client gets status
// 500, or a broken connection if the page has begun, and never a part as the whole.
func (r *Rewriter) Middleware(next http.Handler, opts ...Option) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		inner, header := request.Clone(request.Context()), w.Header().Clone()
		if inner.Header.Get("Accept-Encoding") != "" {
			AcceptOnlyGzip(inner.Header)
		}
		serve := func() *responseWriter {
			page := &responseWriter{ResponseWriter: w, rewriter: r, opts: opts, request: inner, outerHeader: header}
			defer page.stopCopy()
			next.ServeHTTP(page, inner)
			page.finish()
			return page
		}
		if serve().state == partial {
			inner.Header.Del("Range")
			serve()
		}
	})
}

// responseWriter passes what a handler writes through a copy.
type responseWriter struct {
	http.ResponseWriter
	rewriter    *Rewriter
	opts        []Option
	request     *http.Request
	outerHeader http.Header // as it was before the handler ran

	state  responseState
	status int
	isSent bool // the header
	err    error

	// A copy reads, and a handler writes. So the copy runs as a coroutine, which
	// pauses whenever it has taken all that was written.
	resume  func() (struct{}, bool)
	stop    func()
	pending []byte
	ended   bool
}

type responseState uint8

const (
	undecided responseState = iota
	untouched
	rewriting
	discarding // the body of a HEAD request
	partial    // a part of a page, which is discarded
)

// Unwrap is for [http.ResponseController].
func (w *responseWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *responseWriter) WriteHeader(status int) {
	if status < http.StatusOK && status != http.StatusSwitchingProtocols {
		w.ResponseWriter.WriteHeader(status)
		return
	}
	if w.status != 0 {
		return
	}
	w.status = status
	// Without a type, the first bytes of the body decide.
	if _, typed := w.Header()["Content-Type"]; typed || !hasWholeBody(status) {
		w.decide(nil)
	}
}

func (w *responseWriter) decide(start []byte) {
	if w.state != undecided {
		return
	}
	h := w.Header()
	w.status = cmp.Or(w.status, http.StatusOK)
	if _, typed := h["Content-Type"]; !typed && contentCoding(h) == "" && len(start) > 0 && hasWholeBody(w.status) {
		if sniffed := http.DetectContentType(start); strings.HasPrefix(sniffed, "text/html") {
			h.Set("Content-Type", sniffed) // as the server would
		}
	}
	if w.status == http.StatusNotModified {
		matchWeakTag(h, w.request.Header)
	}
	mayBePage := isHTML(h) || mediaType(h) == "multipart/byteranges"
	switch {
	case w.status == http.StatusPartialContent && mayBePage && w.request.Header.Get("Range") != "" &&
		(w.request.Method == http.MethodGet || w.request.Method == http.MethodHead):
		w.state = partial
	case hasWholeBody(w.status) && isHTML(h):
		w.startCopy()
	default:
		w.state = untouched
		w.sendHeader()
	}
}

func (w *responseWriter) startCopy() {
	copyBody, err := w.rewriter.bodyCopier(w.Header(), w.opts)
	if err != nil || w.request.Method == http.MethodHead {
		w.state, w.err = discarding, err
		return
	}
	w.state = rewriting
	w.resume, w.stop = iter.Pull(func(pause func(struct{}) bool) {
		w.err = copyBody(writerFunc(w.send), readerFunc(func(p []byte) (int, error) { return w.take(p, pause) }))
	})
}

// take hands the copy what the handler has written, and waits if that is nothing.
func (w *responseWriter) take(p []byte, pause func(struct{}) bool) (int, error) {
	for len(w.pending) == 0 {
		if w.ended {
			return 0, io.EOF
		}
		if !pause(struct{}{}) {
			return 0, io.ErrUnexpectedEOF
		}
	}
	n := copy(p, w.pending)
	w.pending = w.pending[n:]
	return n, nil
}

func (w *responseWriter) send(p []byte) (int, error) {
	w.sendHeader()
	n, err := w.ResponseWriter.Write(p)
	if err != nil {
		err = clientError{err}
	}
	return n, err
}

// clientError is a failure to write, which is no fault of the page.
type clientError struct{ error }

func (e clientError) Unwrap() error { return e.error }

func (w *responseWriter) sendHeader() {
	if !w.isSent {
		w.isSent = true
		w.ResponseWriter.WriteHeader(w.status)
	}
}

func (w *responseWriter) Write(p []byte) (int, error) {
	if len(p) == 0 && w.state == undecided {
		return 0, nil
	}
	w.decide(p)
	switch {
	case w.state == untouched:
		return w.ResponseWriter.Write(p)
	case w.state == rewriting && w.err == nil:
		w.pending = p
		w.resume()
	}
	if w.err != nil {
		return 0, w.err
	}
	return len(p), nil
}

// Flush sends all of the page that no rule holds back.
func (w *responseWriter) Flush() { _ = w.FlushError() }

// FlushError is for [http.ResponseController].
func (w *responseWriter) FlushError() error {
	w.decide(nil)
	if w.err != nil || w.state == partial {
		return w.err
	}
	w.sendHeader()
	return http.NewResponseController(w.ResponseWriter).Flush()
}

func (w *responseWriter) stopCopy() {
	if w.stop != nil {
		w.stop()
	}
}

// finish follows the handler's return.
func (w *responseWriter) finish() {
	if w.status == 0 {
		return // it wrote nothing, or took over the connection
	}
	w.decide(nil)
	if w.state == rewriting {
		w.ended = true
		w.resume()
	}
	if w.state != partial && w.err == nil {
		w.sendHeader()
		return
	}
	if !w.isSent {
		clear(w.Header())
		maps.Copy(w.Header(), w.outerHeader.Clone())
	}
	if w.err != nil {
		w.abort()
	}
}

func (w *responseWriter) abort() {
	if _, gone := errors.AsType[clientError](w.err); !gone {
		logf := log.Printf
		if server, ok := w.request.Context().Value(http.ServerContextKey).(*http.Server); ok && server.ErrorLog != nil {
			logf = server.ErrorLog.Printf
		}
		logf("rewrite: %q: %v", w.request.URL.Path, w.err)
	}
	if w.isSent {
		panic(http.ErrAbortHandler)
	}
	http.Error(w.ResponseWriter, http.StatusText(http.StatusInternalServerError), http.StatusInternalServerError)
}

type (
	readerFunc func([]byte) (int, error)
	writerFunc func([]byte) (int, error)
)

func (f readerFunc) Read(p []byte) (int, error)  { return f(p) }
func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
