package input

import (
	"fmt"
	"strings"
	"testing"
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
	return readAll(&Set{Stdin: strings.NewReader(content)})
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
	for page, err := range (&Set{Stdin: strings.NewReader(whole)}).Pages() {
		if err != nil {
			t.Fatal(err)
		}
		expect(t, []string{page.URL, page.ContentType, page.Place()},
			"http://a/", "TEXT/HTML; charset=koi8-r", StdinName+": http://a/")
		page.Close()
		break
	}
}

func TestStatusesChooseResponses(t *testing.T) {
	gone := strings.Replace(htmlRecord("gone", "b"), "200 OK", "404 No", 1)
	file := record("WARC-Type: resource\r\nContent-Type: text/html", "c")
	content := htmlRecord("ok", "a") + gone + file
	for status, want := range map[int][]string{200: {"ok=a", "(record 3)=c"}, 404: {"gone=b"}} {
		expect(t, readAll(&Set{Stdin: strings.NewReader(content), Statuses: func(s int) bool { return s == status }}), want...)
	}
}

func TestTargetURLsStayAsTheyAre(t *testing.T) {
	for _, url := range []string{"http://a/?s==?utf-8?q?abc?=", "http://a/b c>", "http://a/\xe9%zz"} {
		expect(t, readArchive(htmlRecord(url, "a")), url+"=a")
	}
}

func TestALargeBodyIsReadStraightFromTheArchive(t *testing.T) {
	large := strings.Repeat("x", maxHeldBody+1)
	content := htmlRecord("a", large) + htmlRecord("b", large) + htmlRecord("c", "small")
	expect(t, readArchive(content), "a="+large, "b="+large, "c=small")

	var names []string
	for page, err := range (&Set{Stdin: strings.NewReader(content)}).Pages() {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, page.Name)
		go page.Close() // unread
	}
	expect(t, names, "a", "b", "c")
}

func TestWhatCannotBeReadIsReported(t *testing.T) {
	segment := strings.Replace(htmlRecord("a", "half"), "\r\n", "\r\nWARC-Segment-Number: 1\r\n", 1)
	long := strings.Repeat("x", maxHeader)
	expect(t, readArchive(segment+responseRecord("b", "X: "+long, "b")+htmlRecord(long, "c")+htmlRecord("d", "d")),
		StdinName+": a: "+errSegmented.Error(), StdinName+": b: "+errLongHeader.Error(),
		StdinName+": record 3: "+errLongHeader.Error(), "d=d")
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
	for _, bad := range []string{"junk about WARC/ between records", strings.Replace(b, "Content-Length", "Length", 1)} {
		expect(t, readArchive(a+bad+c), "a=one", StdinName+": record 2: "+errBadRecord.Error(), "c=three")
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(htmlRecord("a", "one") + responseRecord("b", "Transfer-Encoding: chunked", "1\r\nx\r\n0\r\n\r\n"))
	f.Add(gzipped(htmlRecord("a", "one")) + gzipped(htmlRecord("b", "two")))
	f.Add(zstded(htmlRecord("a", "one")) + rawFrame(responseRecord("b", "Content-Encoding: br, deflate", "x")))
	f.Fuzz(func(t *testing.T, content string) {
		whole := htmlRecord("first", "page")
		if got := readArchive(whole + content); len(got) == 0 || got[0] != "first=page" {
			t.Errorf("what follows a record changed it: %q", got)
		}
		if len(readArchive(gzipped(whole)+content)) == 0 || len(readArchive(zstded(whole)+content)) == 0 {
			t.Error("neither a page nor an error")
		}
	})
}
