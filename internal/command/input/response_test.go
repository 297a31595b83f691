package input

import (
	"io"
	"net/http/httputil"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zlib"
)

const samplePage = "\n<p>a page"

func chunked(text string) string { return packed(httputil.NewChunkedWriter, text) + "\r\n" }

func deflated(level int, text string) string {
	return packed(func(w io.Writer) *flate.Writer {
		fw, _ := flate.NewWriter(w, level)
		return fw
	}, text)
}

func readBody(header, body string) []string {
	return readArchive(responseRecord("u", "Content-Type: text/html\r\n"+header, body))
}

func TestBodiesAreDecoded(t *testing.T) {
	const page = samplePage
	const chunks, coded = "Transfer-Encoding: chunked", "Content-Encoding: "
	zlibbed, brotlied := packed(zlib.NewWriter, page), packed(brotli.NewWriter, page)
	for _, c := range []struct{ header, body string }{
		{chunks, chunked(page)},
		{chunks, "4  \r\n\n<p>\r\n006\t;a=b\r\na page\r\n0\r\nExpires: 0\r\n\r\njunk"},
		{chunks, "4\n\n<p>\n6\na page\n0\n\n"},
		{chunks, "\r\nA\r\n" + page + "\r\n0"},
		{chunks + "\r\n" + coded + "GZIP", chunked(gzipped(page))},
		{"Transfer-Encoding: gzip,\r\n chunked", chunked(gzipped(page))},
		{coded + "x-gzip", gzipped(page) + "\r\n<!-- 0.2 s -->"},
		{coded + "gzip", gzipped(page) + "\n"},
		{coded + "gzip", gzipped(page[:3]) + gzipped("") + gzipped(page[3:])},
		{coded + "zstd, br", packed(brotli.NewWriter, zstded(page))},
		{coded + "zstd", zstded(page) + "and some junk"},
		{coded + "br", brotlied + "junk"},
		{coded + "deflate", zlibbed + "junk"},
		{coded + "deflate", "\x48\x89" + zlibbed[2:]},
		{coded + "deflate", "\x08\x1d" + zlibbed[2:]},
		{coded + "deflate", deflated(flate.DefaultCompression, page)},
		{coded + "deflate", deflated(flate.NoCompression, page)},
		{coded + "deflate", gzipped(page)},
		{coded + "none\r\nContent-Length: 2", page},
		{"X-Crawler-Content-Encoding: gzip", gzipped(page)},
	} {
		expect(t, readBody(c.header, c.body), "u="+page)
	}
}

func TestABodyThatIsDecodedAlreadyStaysAsItIs(t *testing.T) {
	for _, coding := range []string{"chunked", "gzip", "deflate", "br", "zstd", "gzip, chunked"} {
		for _, page := range []string{
			"", samplePage, "\r\n\r\n<meta charset=utf-8>", utf8BOM + "<html>", "  <div>", "Warning: x<p>", "x^2 <b>",
			"0\n<p>", "cafe au lait", "\xff\xfe<\x00p\x00>\x00", "나무 <p>",
		} {
			expect(t, readBody("Transfer-Encoding: "+coding, page), "u="+page)
		}
	}
}

func TestAStoredBrotliBlockIsNotTakenForText(t *testing.T) {
	page := "<p>" + strings.Repeat("x", 600)
	header := 0x0b | (len(page)-1)<<7 | 1<<23 // a window, and the length of an uncompressed block
	body := string([]byte{byte(header) | 0x04, byte(header >> 8), byte(header >> 16)}) + page + "\x03"
	expect(t, readBody("Content-Encoding: br", body), "u="+page)
}

func TestAFlawedBodyIsReadAsFarAsItGoes(t *testing.T) {
	const early = " data that ends early; read as far as it goes)"
	whole := gzipped(samplePage)
	for _, c := range []struct{ coding, body, want string }{
		{"chunked", "ff\r\nstart", "start (has chunked" + early},
		{"chunked", "5\r\nstart\r\n", "start (has chunked" + early},
		{"chunked", "2\r\nstart\r\nrest", "start\r\nrest (has a chunk with a wrong size; what follows it is read as it is)"},
		{"gzip", whole[:len(whole)-8], samplePage + " (has gzip" + early},
		{"gzip", whole[:len(whole)-8] + "12345678", samplePage + " (has a wrong gzip checksum, so it may be damaged; read as it is)"},
	} {
		flawed := responseRecord("u", "Content-Type: text/html\r\nTransfer-Encoding: "+c.coding, c.body)
		meant := strings.Replace(flawed, "\r\n", "\r\nWARC-Truncated: length\r\n", 1)
		content, _, _ := strings.Cut(c.want, " (")
		expect(t, readArchive(flawed+meant), "u="+c.want, "u="+content)
	}
}

func TestABodyCannotGrowWithoutBound(t *testing.T) {
	refusal := StdinName + ": u: " + errGrowth.Error()
	emptyMembers := gzipped(strings.Repeat(gzipped(strings.Repeat(gzipped(""), 10_000)), 1000))
	expect(t, readBody("Content-Encoding: gzip, gzip, gzip", emptyMembers), refusal)
	expect(t, readBody("Content-Encoding: zstd", zstded(strings.Repeat("x", 2*freePage))), refusal)
	expect(t, readBody("Content-Encoding: zstd", zstdMagic+"\x00\x80\x09\x00\x00x"),
		StdinName+": u: bad zstd data: its window is above the limit of 8 MiB")
	expect(t, readBody("Content-Encoding: br"+strings.Repeat(", gzip", maxCodings), "x"),
		StdinName+": u: the response has more than 5 encodings")

	repetitive := strings.Repeat("<p>", 1<<20)
	expect(t, readBody("Content-Encoding: gzip, gzip", gzipped(gzipped(repetitive))), "u="+repetitive)
}

func TestTypesAreReadAsInABrowser(t *testing.T) {
	const html, xhtml = "<!doctype html>a", `<?xml version="1.0"?><!DOCTYPE html><html xmlns="http://www.w3.org/1999/xhtml"/>`
	for _, c := range []struct {
		contentType, body string
		isPage            bool
	}{
		{"text/html, text/html", "words", true},
		{"text/plain\r\nContent-Type: text/html", "words", true},
		{"text/html\r\nContent-Type: */*\r\nContent-Type:", "words", true},
		{"text/html charset=utf-8", "words", true},
		{"\r\n\ttext/html;\r\n charset=utf-8", "words", true},
		{`text/html; a="b, image/png, c"`, "words", true},
		{"text/html\r\nContent-Type: image/png", html, false},
		{"text/plain", html, false},
		{"unknown/unknown", html, true}, {"application/unknown", html, true}, {"*/*", html, true},
		{"html", html, true}, {`"text/html"`, html, true}, {"; charset=utf-8", utf8BOM + html, true},
		{"unknown/unknown", "words", false}, {"", "<svg>", false},
		{"", "\n<HTML\nlang=en>", true}, {"", "<!--saved--><p>", true}, {"", "<br/>", true},
		{"\r\nContent-Encoding: gzip", gzipped(html), true},
		{"application/xml", xhtml, true}, {"", xhtml, true},
		{"text/xml", `<?xml version="1.0"?><feed><html/></feed>`, false},
	} {
		if got := readArchive(responseRecord("u", "Content-Type: "+c.contentType, c.body)); len(got) == 1 != c.isPage {
			t.Errorf("%q: got %q", c.contentType, got)
		}
	}
}

func TestTheFinalResponseIsFound(t *testing.T) {
	const final = "HTTP/1.1 200 OK\r\nContent-Type : text/html\r\n\r\n<p>a"
	for _, block := range []string{
		"HTTP/1.1 100 Continue\r\n\r\n" + final,
		"HTTP/1.1 103 Early Hints\nContent-Encoding: br\n\nHTTP/1.1 102\r\n\r\n\r\n" + final,
		"\r\n" + final,
		"HTTP/2 200\ncontent-type: text/html\n\n<p>a",
		"<p>a",
	} {
		for _, fields := range []string{"WARC-Type: response", "Content-Type: application/http;msgtype=response"} {
			expect(t, readArchive(record(fields+"\r\nwarc-target-uri: u", block)), "u=<p>a")
		}
	}
}
