package input

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http/httputil"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

func record(fields, block string) string {
	return fmt.Sprintf("WARC/1.0\r\n%s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", fields, len(block), block)
}

func responseRecord(url, header, body string) string {
	return record("WARC-Type: response\r\nContent-Type: application/http; msgtype=response\r\nWARC-Target-URI: "+url,
		"HTTP/1.1 200 OK\r\n"+header+"\r\n\r\n"+body)
}

func htmlRecord(url, body string) string { return responseRecord(url, "Content-Type: text/html", body) }

func readArchive(content string) []string {
	return readAll(&Set{Stdin: strings.NewReader(content), MaxBytes: 16 << 20})
}

func TestOnlyHTMLResponsesArePages(t *testing.T) {
	records := []string{
		record("WARC-Type: warcinfo\r\nContent-Type: application/warc-fields", "software: test\r\n"),
		record("WARC-Type: request\r\nContent-Type: application/http", "GET / HTTP/1.1\r\nContent-Type: text/html\r\n\r\n"),
		responseRecord("<http://a/>", "bad line\r\ncontent-type: TEXT/HTML; charset=koi8-r", "a"),
		responseRecord("png", "Content-Type: image/png", htmlRecord("inner", "not a record")),
		responseRecord("untyped", "Server: x", "<!DOCTYPE html>b"),
		responseRecord("untyped text", "Server: x", "words"),
		record("WARC-Type: response\r\nContent-Type: text/dns", "a. 1 IN A 192.0.2.1"),
		record("WARC-Type: revisit\r\nContent-Type: application/http", "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"),
		record("WARC-Type: resource\r\nContent-Type: application/xhtml+xml\r\nWARC-Target-URI: file:c", "c"),
	}
	whole, perRecord := strings.Join(records, ""), ""
	for _, r := range records {
		perRecord += gzipped(r)
	}
	for _, content := range []string{whole, perRecord, gzipped(whole), zstded(whole)} {
		expect(t, readArchive(content), "http://a/=a", "untyped=<!DOCTYPE html>b", "file:c=c")
	}
	for page, err := range (&Set{Stdin: strings.NewReader(whole), MaxBytes: 100}).Pages() {
		if err != nil {
			t.Fatal(err)
		}
		expect(t, []string{page.URL, page.ContentType, page.Place()},
			"http://a/", "TEXT/HTML; charset=koi8-r", StdinName+": http://a/")
		break
	}
}

func TestBodiesAreDecoded(t *testing.T) {
	const page = "\n<p>a page"
	chunked := func(text string) string { return packed(httputil.NewChunkedWriter, text) + "\r\n" }
	rawDeflate := func(w io.Writer) *flate.Writer {
		fw, _ := flate.NewWriter(w, flate.DefaultCompression)
		return fw
	}
	for _, c := range []struct{ header, body string }{
		{"Transfer-Encoding: chunked", chunked(page)},
		{"Transfer-Encoding: chunked\r\nContent-Encoding: GZIP", chunked(gzipped(page))},
		{"Content-Encoding: zstd, br", packed(brotli.NewWriter, zstded(page))},
		{"Content-Encoding: deflate", packed(zlib.NewWriter, page)},
		{"Content-Encoding: deflate", packed(rawDeflate, page)},
		{"Content-Encoding: none\r\nContent-Length: 2", page},
		{"Transfer-Encoding: chunked\r\nContent-Encoding: gzip", page},
	} {
		expect(t, readArchive(responseRecord("u", "Content-Type: text/html\r\n"+c.header, c.body)), "u="+page)
	}
}

func TestACutBodyIsAnErrorUnlessTheCrawlerMeantIt(t *testing.T) {
	cut := responseRecord("u", "Content-Type: text/html\r\nTransfer-Encoding: chunked", "ff\r\nstart")
	meant := strings.Replace(cut, "\r\n", "\r\nWARC-Truncated: length\r\n", 1)
	expect(t, readArchive(cut+meant), StdinName+": u: "+errCutOff.Error(), "u=start")
}

func TestAnOversizedPageIsSkipped(t *testing.T) {
	content := htmlRecord("a", "12345") + htmlRecord("b", "1234") + responseRecord("c", "Content-Type: video/mp4", "12345")
	expect(t, readAll(&Set{Stdin: strings.NewReader(content), MaxBytes: 4}), StdinName+": a: "+ErrTooLarge.Error(), "b=1234")
}

func TestACutOffArchiveYieldsEveryWholeRecord(t *testing.T) {
	for _, pack := range []func(string) string{strings.Clone, gzipped} {
		first, second := pack(htmlRecord("a", "one")), pack(htmlRecord("b", "two"))
		// Past this, the second record has all its bytes but for the closing ones.
		for cut := 1; cut < len(second)-20; cut++ {
			expect(t, readArchive(first+second[:cut]), "a=one", StdinName+": record 2: "+errCutOff.Error())
		}
	}
}

func TestReadingGoesOnAfterABadRecord(t *testing.T) {
	a, b, c := htmlRecord("a", "one"), htmlRecord("b", "two"), htmlRecord("c", "three")
	for _, bad := range []string{"junk between records", strings.Replace(b, "Content-Length", "Length", 1)} {
		expect(t, readArchive(a+bad+c), "a=one", StdinName+": record 2: "+errBadRecord.Error(), "c=three")
	}
	damaged := []byte(gzipped(b))
	damaged[len(damaged)-6]++
	expect(t, readArchive(gzipped(a)+string(damaged)+gzipped(c)),
		"a=one", StdinName+": record 2: bad gzip data: "+errDamagedMember.Error(), "c=three")
}

// Stored blocks keep the magic number visible, so these members are cut wrongly.
func TestMembersSurviveWrongCuts(t *testing.T) {
	stored := func(w io.Writer) *gzip.Writer {
		gw, _ := gzip.NewWriterLevel(w, gzip.NoCompression)
		return gw
	}
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"text", gzipMagic, gzipped("a whole member"), "\x00\x00\x00\x00", "\x05\x00\x00\x00"}
	var content, want strings.Builder
	for i := range 300 {
		text := ""
		for range random.IntN(5) {
			text += parts[random.IntN(len(parts))]
		}
		switch i {
		case 100:
			text = strings.Repeat("x", 2*maxPiece)
		case 200:
			content.WriteString(gzipped(strings.Repeat("y", maxInflatedPiece+1)))
			want.WriteString(strings.Repeat("y", maxInflatedPiece+1))
		}
		content.WriteString(packed(stored, text))
		want.WriteString(text)
	}
	expect(t, readArchive(content.String()), StdinName+"="+want.String())
}

func FuzzArchive(f *testing.F) {
	f.Add(htmlRecord("a", "one") + responseRecord("b", "Transfer-Encoding: chunked", "1\r\nx\r\n0\r\n\r\n"))
	f.Add(gzipped(htmlRecord("a", "one")) + gzipped(htmlRecord("b", "two")))
	f.Fuzz(func(t *testing.T, content string) {
		whole := htmlRecord("first", "page")
		if got := readArchive(whole + content); len(got) == 0 || got[0] != "first=page" {
			t.Errorf("what follows a record changed it: %q", got)
		}
		if len(readArchive(gzipped(whole)+content)) == 0 {
			t.Error("neither a page nor an error")
		}
	})
}
