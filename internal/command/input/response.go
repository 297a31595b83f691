package input

import (
	"bytes"
	"cmp"
	"io"
	"iter"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// response is the header of an archived HTTP response, read as a browser reads
// it. net/http would refuse much of what real servers send.
type response struct {
	status      int      // 0 if there is no HTTP header
	contentType string   // repeated headers are joined by commas
	codings     []string // content and transfer codings, in the order they were applied
	truncated   bool     // the crawler kept only the start, and said so
}

// statusLineStart returns where an HTTP status line starts in a block, or -1.
// Browsers allow a few stray bytes before it.
func statusLineStart(block []byte) int {
	const mostStrays = 4
	for at := range min(len(block), mostStrays+1) {
		if ascii.HasPrefixFold(string(block[at:]), "http/") {
			return at
		}
	}
	return -1
}

// fields yields the names and values of an HTTP or WARC header, after its first
// line. A line that starts with white space goes on with the value before it.
func fields(header string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		_, rest, _ := strings.Cut(header, "\n")
		for rest != "" {
			end, folded := 0, false
			for line := range strings.Lines(rest) {
				if end > 0 && line[0] != ' ' && line[0] != '\t' {
					break
				}
				end, folded = end+len(line), end > 0
			}
			name, value, ok := strings.Cut(rest[:end], ":")
			if folded {
				value = strings.Join(strings.Fields(value), " ")
			}
			if ok && !yield(ascii.TrimSpace(name), ascii.TrimSpace(value)) {
				return
			}
			rest = rest[end:]
		}
	}
}

func (r *response) setHeader(header string) {
	statusLine, _, _ := strings.Cut(header, "\n")
	_, code, _ := strings.Cut(statusLine, " ")
	code = ascii.SkipSpace(code)
	status, err := strconv.Atoi(code[:min(len(code), 3)])
	if err != nil || status < 100 {
		status = http.StatusOK
	}
	var types, content, transfer []string
	for name, value := range fields(header) {
		switch {
		case ascii.EqualFold(name, "content-type"):
			types = append(types, value)
		case ascii.EqualFold(name, "content-encoding"):
			content = appendCodings(content, value)
		case ascii.EqualFold(name, "transfer-encoding"):
			transfer = appendCodings(transfer, value)
		}
	}
	r.status, r.contentType, r.codings = status, strings.Join(types, ", "), append(content, transfer...)
}

// hasStatus takes a record that did not come by HTTP for a success.
func (r *response) hasStatus(wanted func(int) bool) bool {
	return wanted == nil || wanted(cmp.Or(r.status, http.StatusOK))
}

// mediaType returns the last well-formed type of a Content-Type header in lower case, or "".
//
// https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
func mediaType(contentType string) (last string) {
	quoted := false
	for value := range strings.SplitSeq(contentType, ",") {
		essence := ascii.SkipSpace(value)
		// Chromium also reads "text/html charset=utf-8".
		if end := strings.IndexAny(essence, "; \t("); end >= 0 {
			essence = essence[:end]
		}
		kind, subtype, _ := strings.Cut(essence, "/")
		if !quoted && isToken(kind) && isToken(subtype) && essence != "*/*" {
			last = ascii.Lower(essence)
		}
		quoted = quoted != (strings.Count(value, `"`)%2 == 1)
	}
	return last
}

func isToken(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool { return c <= ' ' || c > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, c) })
}

// isHTML reports whether a browser would show the response as a page. Where the
// type does not tell, it looks at the start of the stored body.
//
// https://mimesniff.spec.whatwg.org/#determining-the-computed-mime-type-of-a-resource
func (r *response) isHTML(peek func(n int) []byte) bool {
	declared := mediaType(r.contentType)
	isXML := declared == "text/xml" || declared == "application/xml"
	switch {
	case declared == "text/html", declared == "application/xhtml+xml":
		return true
	case !isXML && declared != "" && declared != "unknown/unknown" && declared != "application/unknown":
		return false
	}
	stored := peek(maxHeader) // more than a block of zstd, which decodes only whole
	stream, err := r.open(bytes.NewReader(stored), int64(len(stored)))
	if err != nil {
		return true // the page's reader gets the error too, and reports it
	}
	defer stream.Close()
	start, err := io.ReadAll(io.LimitReader(stream, 1024))
	text := ascii.SkipSpace(strings.TrimPrefix(string(start), utf8BOM))
	if isXML || strings.HasPrefix(text, "<?xml") {
		return isXHTML(start)
	}
	return err != nil || slices.ContainsFunc(htmlStarts, func(tag string) bool { return ascii.HasPrefixFold(text, tag) })
}

// htmlStarts are the standard's signs of HTML. Chromium does not ask for a space
// or ">" after them, as the standard and http.DetectContentType do, so it shows
// "<!--x-->" and an html tag with a line break as pages too.
var htmlStarts = []string{
	"<!doctype html", "<html", "<head", "<script", "<iframe", "<h1", "<div", "<font", "<table", "<a", "<style", "<title", "<b", "<p", "<!--",
}

// isXHTML reports whether the first element of an XML document is html.
func isXHTML(start []byte) bool {
	for {
		var found bool
		if _, start, found = bytes.Cut(start, []byte("<")); !found {
			return false
		}
		if !bytes.HasPrefix(start, []byte("?")) && !bytes.HasPrefix(start, []byte("!")) {
			return bytes.HasPrefix(start, []byte("html"))
		}
	}
}
