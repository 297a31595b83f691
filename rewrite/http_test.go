package rewrite_test

import (
	"bufio"
	"compress/gzip"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/namu-html/namu/rewrite"
)

func linkRewriter(t *testing.T) *rewrite.Rewriter {
	return mustRewriter(t, set("a", "title", "日本"), rewrite.Element("fail", func(tag) error { return io.ErrShortBuffer }))
}

func serve(t *testing.T, handler http.Handler) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.Start()
	t.Cleanup(server.Close)
	return server
}

// eachFront puts a handler behind a reverse proxy, and behind the middleware.
func eachFront(t *testing.T, handler http.HandlerFunc, check func(t *testing.T, address string)) {
	t.Run("proxy", func(t *testing.T) {
		origin, _ := url.Parse(serve(t, handler).URL)
		proxy := httputil.NewSingleHostReverseProxy(origin)
		proxy.ModifyResponse, proxy.ErrorLog = linkRewriter(t).ModifyResponse(), log.New(io.Discard, "", 0)
		check(t, serve(t, proxy).URL)
	})
	t.Run("middleware", func(t *testing.T) { check(t, serve(t, linkRewriter(t).Middleware(handler)).URL) })
}

func fetch(t *testing.T, method, address string, header ...string) *http.Response {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, address, nil)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	resp, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = resp.Body.Close() })
	return resp
}

func bodyOf(t *testing.T, r io.Reader) string {
	t.Helper()
	body, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

func TestClientGetsTheHeadBeforeTheBodyIsSent(t *testing.T) {
	const head, body = "<title>\x93\xfa</title></head>\n", "<body><a>\x96\x7b</a>"
	for _, coding := range []string{"identity", "gzip"} {
		goOn := make(chan bool)
		eachFront(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=Shift_JIS")
			out, flush := io.Writer(w), func() error { return nil }
			if r.Header.Get("Accept-Encoding") == "gzip" {
				w.Header().Set("Content-Encoding", "gzip")
				packed := gzip.NewWriter(w)
				defer packed.Close()
				out, flush = packed, packed.Flush
			}
			_, _ = io.WriteString(out, head)
			_ = flush()
			w.(http.Flusher).Flush()
			select {
			case <-goOn:
				_, _ = io.WriteString(out, body)
			case <-r.Context().Done():
			}
		}, func(t *testing.T, address string) {
			page := io.Reader(fetch(t, http.MethodGet, address, "Accept-Encoding", coding).Body)
			if coding == "gzip" {
				var err error
				if page, err = gzip.NewReader(page); err != nil {
					t.Fatal(err)
				}
			}
			lines := bufio.NewReader(page)
			if got, err := lines.ReadString('\n'); got != head {
				t.Fatalf("got %q and %v", got, err)
			}
			goOn <- true
			if got := bodyOf(t, lines); got != "<body><a title=\"\x93\xfa\x96\x7b\">\x96\x7b</a>" {
				t.Errorf("got %q", got)
			}
		})
	}
}

const page, rewritten = "<!DOCTYPE html><a>x</a>", `<!DOCTYPE html><a title="日本">x</a>`

func files(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("ETag", `"v1"`)
	switch r.URL.Path {
	case "/empty":
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(http.StatusNoContent)
	case "/untyped":
		_, _ = io.WriteString(w, page)
	case "/brotli":
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Encoding", "br")
		_, _ = io.WriteString(w, page)
	case "/late-failure":
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, strings.Repeat(page, 10_000))
		w.(http.Flusher).Flush()
		_, _ = io.WriteString(w, "<fail>")
	default:
		http.ServeContent(w, r, r.URL.Path, time.Time{}, strings.NewReader(page))
	}
}

func TestHeadersAndStatuses(t *testing.T) {
	eachFront(t, files, func(t *testing.T, address string) {
		for _, c := range []struct {
			method, path string
			header       []string
			status       int
			body, tag    string
		}{
			{"GET", "/a.html", nil, 200, rewritten, `W/"v1"`},
			{"GET", "/untyped", nil, 200, rewritten, `W/"v1"`},
			{"HEAD", "/a.html", nil, 200, "", `W/"v1"`},
			{"GET", "/a.html", []string{"If-None-Match", `W/"v1"`}, 304, "", `W/"v1"`},
			{"GET", "/empty", nil, 204, "", `"v1"`},
			{"GET", "/a.txt", nil, 200, page, `"v1"`},
			{"GET", "/a.txt", []string{"Range", "bytes=0-1"}, 206, "<!", `"v1"`},
		} {
			resp := fetch(t, c.method, address+c.path, c.header...)
			if body := bodyOf(t, resp.Body); resp.StatusCode != c.status || body != c.body || resp.Header.Get("ETag") != c.tag {
				t.Errorf("%s %s: got %d %q %v", c.method, c.path, resp.StatusCode, body, resp.Header)
			}
			if c.path == "/a.html" && (resp.ContentLength == int64(len(page)) || resp.Header.Get("Accept-Ranges") != "") {
				t.Errorf("%s %s: the header is that of the original: %v", c.method, c.path, resp.Header)
			}
		}
	})
}

func TestNoPageIsPassedHalfRewritten(t *testing.T) {
	eachFront(t, files, func(t *testing.T, address string) {
		if resp := fetch(t, http.MethodGet, address+"/brotli"); resp.StatusCode < 500 {
			t.Errorf("a page in another coding: got status %d", resp.StatusCode)
		}
		if _, err := io.ReadAll(fetch(t, http.MethodGet, address+"/late-failure").Body); err == nil {
			t.Error("a failure went unnoticed")
		}
	})
}

func TestMiddlewareGivesNoPartOfAPage(t *testing.T) {
	address := serve(t, linkRewriter(t).Middleware(http.HandlerFunc(files))).URL
	for _, ranges := range []string{"bytes=0-", "bytes=0-3,10-"} {
		resp := fetch(t, http.MethodGet, address+"/a.html", "Range", ranges)
		if body := bodyOf(t, resp.Body); resp.StatusCode != http.StatusOK || body != rewritten || resp.Header.Get("Content-Range") != "" {
			t.Errorf("%s: got %d %q %v", ranges, resp.StatusCode, body, resp.Header)
		}
	}
}

func TestAcceptOnlyGzip(t *testing.T) {
	for accepted, want := range map[string]string{"br, GZIP;q=0.5, zstd": "GZIP;q=0.5", "br": "identity"} {
		header := http.Header{"Accept-Encoding": {accepted}}
		if rewrite.AcceptOnlyGzip(header); header.Get("Accept-Encoding") != want {
			t.Errorf("%s: got %v", accepted, header)
		}
	}
}
