package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const (
	warcMagic = "WARC/"
	arcMagic  = "filedesc://"
	utf8BOM   = "\xef\xbb\xbf"

	// maxHeader bounds a record's WARC header, and its HTTP header.
	maxHeader = 256 << 10
	// maxHeldBody bounds the bodies that wait in memory for a core. A larger one is
	// read straight from the archive, which waits meanwhile.
	maxHeldBody = 2 << 20
)

var (
	errBadRecord  = errors.New("not a WARC record")
	errLongHeader = fmt.Errorf("the header is larger than %d KiB", maxHeader>>10)
	errSegmented  = errors.New("the response is split over several records, which namu does not join")
)

// startsAsWARC allows for what an editor or a script may have put before the first record.
func startsAsWARC(s *Stream) bool {
	for _, before := range [...]string{"", utf8BOM, "\n", "\r\n", "\r\n\r\n"} {
		if s.startsWith(before + warcMagic) {
			return true
		}
	}
	return false
}

// holdsWARC reports whether a record starts soon, in a stream that has lost its start.
func holdsWARC(s *Stream) bool { return bytes.Contains(s.Peek(maxUnpacked), []byte("\n"+warcMagic)) }

// archive reads the HTML pages of a WARC. It passes over other blocks unread.
//
// https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/
type archive struct {
	name     string
	source   io.Reader
	r        *bufio.Reader // over source
	statuses func(int) bool
	records  int  // how many have been met
	lost     bool // an error has been reported, and the next record is being sought

	left int64 // of the present record's block
	err  error // that reading the block has met
}

func newArchive(name string, r io.Reader, statuses func(int) bool) *archive {
	// The buffer fills in small steps, so that most of a body can go past it uncopied.
	inSteps := readerFunc(func(p []byte) (int, error) { return r.Read(p[:min(len(p), 32<<10)]) })
	return &archive{name: name, source: r, r: bufio.NewReaderSize(inSteps, maxHeader), statuses: statuses}
}

// pages yields the pages, after the error that the start of the stream had, if any.
func (a *archive) pages(err error, yield func(*Page, error) bool) bool {
	if err != nil {
		a.records++
	}
	for more := true; more; {
		if err == nil {
			more, err = a.next(yield)
			continue
		}
		if err == io.EOF {
			return true
		}
		skippable := errors.Is(err, errBadRecord) || errors.Is(err, errLongHeader) || isDamage(err)
		if !skippable || !a.lost {
			more = yield(nil, fmt.Errorf("%s: record %d: %w", a.name, a.records, err))
		}
		if !skippable {
			return more
		}
		if isDamage(err) {
			_, _ = a.r.Discard(a.r.Buffered()) // the start of a record whose rest is gone
		}
		a.lost, err = true, nil
	}
	return false
}

// next reads one record, and yields it if it is a page.
func (a *archive) next(yield func(*Page, error) bool) (more bool, err error) {
	if !a.lost {
		a.records++
	}
	if err := a.seekRecord(); err != nil {
		return true, err
	}
	record, err := a.readHeader()
	if err != nil {
		return true, cutOffIfEnded(err)
	}
	a.lost = false
	more = a.readBlock(record, yield)
	if more {
		a.skip(a.left)
	}
	return more, cutOffIfEnded(a.err)
}

func cutOffIfEnded(err error) error {
	if err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	return err
}

// seekRecord passes the white space between records, and whatever else lies
// before the next record once the place has been lost.
func (a *archive) seekRecord() error {
	for {
		_, err := a.r.Peek(len(warcMagic))
		ahead, _ := a.r.Peek(a.r.Buffered())
		rest := bytes.TrimLeft(ahead, " \t\r\n\x00\ufeff")
		switch {
		case err == io.EOF && len(rest) > 0 && !a.lost:
			return errCutOff
		case err != nil:
			return err
		case len(rest) < len(ahead):
		case bytes.HasPrefix(ahead, []byte(warcMagic)):
			return nil
		case !a.lost:
			return errBadRecord
		default:
			at := bytes.Index(ahead, []byte(warcMagic))
			if at < 0 {
				at = len(ahead) - len(warcMagic) + 1
			}
			rest = ahead[at:]
		}
		_, _ = a.r.Discard(len(ahead) - len(rest))
	}
}

// recordHeader is what matters of a WARC header.
type recordHeader struct {
	kind, contentType, url, date string
	truncated, segmented         bool
}

func (a *archive) readHeader() (record recordHeader, err error) {
	// A page may speak of "WARC/" too, and what follows that must not be consumed.
	version, err := a.r.Peek(len("WARC/1.0\r\n"))
	if err != nil {
		return record, err
	}
	if rest := bytes.TrimLeft(version[len(warcMagic):], "0123456789."); len(rest) > 0 && rest[0] > ' ' {
		_, _ = a.r.Discard(len(warcMagic))
		return record, errBadRecord
	}
	header, err := a.peekHeader(maxHeader + 1)
	_, _ = a.r.Discard(len(header))
	if err != nil {
		return record, err
	}
	length := ""
	for name, value := range fields(header) {
		switch strings.ToLower(name) {
		case "content-length":
			length = value
		case "content-type":
			record.contentType = value
		case "warc-type":
			record.kind = strings.ToLower(value)
		case "warc-date":
			record.date = value
		case "warc-truncated":
			record.truncated = true
		case "warc-segment-number":
			record.segmented = true
		case "warc-target-uri":
			record.url = value
			if strings.HasPrefix(value, "<") { // as WARC 1.0's grammar has it
				record.url = strings.TrimSuffix(value[1:], ">")
			}
		}
	}
	a.err = nil
	if a.left, err = strconv.ParseInt(length, 10, 64); err != nil || a.left < 0 {
		return record, errBadRecord
	}
	return record, nil
}

// peekHeader returns the lines up to and with an empty one, or the next limit
// bytes if those come first. It waits for no input beyond them.
func (a *archive) peekHeader(limit int64) (string, error) {
	for lineStart, searched := 0, 0; ; {
		ahead, _ := a.r.Peek(int(min(int64(a.r.Buffered()), limit)))
		at := bytes.IndexByte(ahead[searched:], '\n')
		switch {
		case at >= 0:
			searched += at + 1
			if len(bytes.TrimRight(ahead[lineStart:searched], "\r\n")) == 0 {
				return string(ahead[:searched]), nil
			}
			lineStart = searched
		case int64(len(ahead)) == limit:
			return string(ahead), nil
		case len(ahead) == maxHeader:
			return string(ahead), errLongHeader
		default:
			searched = len(ahead)
			if _, err := a.r.Peek(searched + 1); err != nil {
				return "", err
			}
		}
	}
}

// peekBlock returns the next n bytes of the block, or as many as it has.
func (a *archive) peekBlock(n int) (start []byte) {
	if a.err == nil {
		start, a.err = a.r.Peek(int(min(int64(n), a.left)))
	}
	return start
}

// Read reads the rest of the present record's block.
func (a *archive) Read(p []byte) (n int, err error) {
	if a.left == 0 {
		return 0, io.EOF
	}
	from := a.source
	if a.r.Buffered() > 0 {
		from = a.r
	}
	if a.err == nil {
		n, a.err = from.Read(p[:min(int64(len(p)), a.left)])
		a.left -= int64(n)
	}
	if a.err == io.EOF && a.left == 0 {
		a.err = nil
	}
	return n, cutOffIfEnded(a.err)
}

// skip passes some of the block.
func (a *archive) skip(size int64) {
	for end := a.left - size; a.left > end && a.err == nil; {
		var n int
		n, a.err = a.r.Discard(int(min(a.left-end, 1<<30)))
		a.left -= int64(n)
	}
}

// readResponse reads the HTTP header if the block has one, and passes any interim responses.
func (a *archive) readResponse(record recordHeader) (*response, error) {
	r := &response{contentType: record.contentType, truncated: record.truncated}
	if mediaType(record.contentType) == "application/http" {
		r.contentType = ""
	} else if record.kind == "resource" || record.kind == "conversion" {
		return r, nil
	}
	for r.status < 200 {
		at := statusLineStart(a.peekBlock(16))
		if at < 0 || a.err != nil {
			break
		}
		a.skip(int64(at))
		header, err := a.peekHeader(a.left)
		if errors.Is(err, errLongHeader) {
			return r, err
		}
		a.err = err
		a.skip(int64(len(header)))
		r.setHeader(header)
	}
	return r, nil
}

// readBlock yields the record's page, if it has one. It may leave any of the block unread.
func (a *archive) readBlock(record recordHeader, yield func(*Page, error) bool) bool {
	switch record.kind {
	case "response", "resource", "conversion", "":
	default:
		return true
	}
	r, err := a.readResponse(record)
	isPage := err != nil || r.hasStatus(a.statuses) && r.isHTML(a.peekBlock)
	if !isPage || a.err != nil {
		return true
	}
	page := &Page{
		Name: record.url, Several: true,
		Archive: a.name, URL: record.url, Date: record.date, Status: r.status, ContentType: r.contentType,
	}
	if page.Name == "" {
		page.Name = fmt.Sprintf("(record %d)", a.records)
	}
	if record.segmented {
		err = errSegmented
	}
	size := a.left
	switch {
	case err != nil:
		return yield(nil, named(page.Place(), err))
	case size > maxHeldBody:
		closed := make(chan struct{})
		defer func() { <-closed }()
		page.open = func() (*Stream, error) { return r.open(a, size) }
		page.closed = func() { close(closed) }
		return yield(page, nil)
	}
	body := newBuffer(int(size))
	if _, err := io.ReadFull(a, *body); err != nil {
		return true // with a.err set
	}
	page.open = func() (*Stream, error) { return r.open(bytes.NewReader(*body), size) }
	page.closed = func() { freeBuffer(body) }
	return yield(page, nil)
}
