package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/nlnwa/gowarc/v3"
)

// maxHeader bounds a record's WARC header, and its HTTP header.
const maxHeader = 256 << 10

var errBadRecord = errors.New("not a WARC record")

// archive reads the HTML pages of a WARC.
//
// gowarc is given each record's header alone. Given a whole record it hashes the
// block and spools it to a temporary file, whatever its type and size, while
// most blocks can be passed over unread.
type archive struct {
	name     string
	r        *bufio.Reader
	maxBytes int64
	records  int  // how many have been met
	lost     bool // an error has been reported, and the next record is being sought

	headers   gowarc.Unmarshaler
	headerBuf *bufio.Reader
	lines     []byte
}

func newArchive(name string, r io.Reader, maxBytes int64) *archive {
	return &archive{
		name: name, r: bufio.NewReaderSize(r, maxHeader), maxBytes: maxBytes,
		headers: gowarc.NewUnmarshaler(gowarc.WithNoValidation()), headerBuf: bufio.NewReader(nil),
	}
}

func (a *archive) pages(yield func(*Page, error) bool) bool {
	for {
		page, err := a.next()
		if err == io.EOF {
			return true
		}
		if err == nil {
			if page != nil && !yield(page, nil) {
				return false
			}
			continue
		}
		skippable := errors.Is(err, errBadRecord) || errors.Is(err, errDamagedMember)
		if (!skippable || !a.lost) && !yield(nil, fmt.Errorf("%s: record %d: %w", a.name, a.records, err)) {
			return false
		}
		if !skippable {
			return true
		}
		a.lost = true
	}
}

// next reads one record, and returns no page if it holds no HTML.
func (a *archive) next() (*Page, error) {
	if !a.lost {
		a.records++
	}
	if err := a.seekRecord(); err != nil {
		return nil, err
	}
	record, length, err := a.readHeader()
	if err == nil {
		a.lost = false
		var page *Page
		if page, err = a.readBlock(record, length); err == nil {
			return page, nil
		}
	}
	if err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutOff
	}
	return nil, err
}

// seekRecord passes the line ends between records, and whatever else lies
// before the next record once the place has been lost.
func (a *archive) seekRecord() error {
	for {
		ahead, err := a.r.Peek(len(warcMagic))
		ahead = bytes.TrimLeft(ahead, "\r\n")
		switch {
		case err == io.EOF && len(ahead) > 0 && !a.lost:
			return errCutOff
		case err != nil:
			return err
		case string(ahead) == warcMagic:
			return nil
		case len(ahead) == len(warcMagic) && !a.lost:
			return errBadRecord
		}
		_, _ = a.r.Discard(1)
	}
}

func (a *archive) readHeader() (record gowarc.WarcRecord, length int64, err error) {
	header, err := a.readLines(maxHeader)
	if err != nil {
		return nil, 0, err
	}
	a.headerBuf.Reset(bytes.NewReader(header))
	if record, _, _, err = a.headers.Unmarshal(a.headerBuf); err == nil {
		length, err = record.ContentLength()
	}
	if err != nil || length < 0 {
		return nil, 0, errBadRecord
	}
	return record, length, nil
}

// readLines reads up to and with an empty line, or until it has limit bytes.
// The result holds until the next call.
func (a *archive) readLines(limit int64) ([]byte, error) {
	for a.lines = a.lines[:0]; int64(len(a.lines)) < limit; {
		line, err := a.r.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			return nil, errBadRecord
		} else if err != nil {
			return nil, err
		}
		a.lines = append(a.lines, line...)
		if len(bytes.TrimRight(line, "\r\n")) == 0 {
			break
		}
	}
	return a.lines, nil
}

func (a *archive) readBlock(record gowarc.WarcRecord, length int64) (*Page, error) {
	fields := record.WarcHeader()
	body := response{
		contentType: fields.Get(gowarc.ContentType),
		truncated:   fields.Has(gowarc.WarcTruncated),
	}
	switch {
	case record.Type() == gowarc.Response && mediaType(body.contentType) == gowarc.ApplicationHttp:
		header, err := a.readLines(min(length, maxHeader))
		if err != nil {
			return nil, err
		}
		length = max(0, length-int64(len(header)))
		body.setHeader(string(header))
	case record.Type() != gowarc.Resource:
		return nil, a.skip(length)
	}
	if !body.mayBeHTML() {
		return nil, a.skip(length)
	}

	url := fields.GetId(gowarc.WarcTargetURI)
	page := &Page{Name: url, Archive: a.name, URL: url, ContentType: body.contentType, Several: true}
	if length > a.maxBytes {
		if body.contentType == "" {
			return nil, a.skip(length)
		}
		page.open = func() (*Stream, error) { return nil, ErrTooLarge }
		return page, a.skip(length)
	}
	body.data = make([]byte, length)
	if _, err := io.ReadFull(a.r, body.data); err != nil {
		return nil, err
	}
	if body.contentType == "" && !body.looksLikeHTML() {
		return nil, nil
	}
	page.open = body.open
	return page, nil
}

func (a *archive) skip(n int64) error {
	_, err := io.CopyN(io.Discard, a.r, n)
	return err
}
