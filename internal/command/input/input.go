// Package input turns a command's arguments into pages: standard input, files,
// the HTML files in folders, gzip and zstd, and the HTML responses in WARC
// archives. Formats are told by their first bytes; names decide which files of a
// folder are read, and what a file with a damaged start was.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
)

// StdinName is what messages and output call standard input.
const StdinName = "(standard input)"

// Page is one HTML page that has not been read yet. Whoever takes a page must
// close it: an archive may wait for that before it yields the next.
type Page struct {
	Name    string // for output: the path, StdinName, or an archived page's URL
	Path    string // of the page's own file; "" on standard input and in an archive
	Several bool   // other pages may come too, so output should name this one

	// The rest is set for archived pages alone.
	Archive     string // the name of the WARC that holds the page
	URL         string // where it was fetched from
	Date        string // when, as the archive says it
	Status      int    // 0 if it did not come by HTTP
	ContentType string // as its server sent it

	folder string
	stream *Stream
	open   func() (*Stream, error) // makes the stream if there is none yet
	closed func()                  // may be nil
}

// Open returns the page's bytes, decompressed. It may be called once, from any
// goroutine.
func (p *Page) Open() (stream *Stream, err error) {
	if p.stream == nil {
		p.stream, err = p.open()
	}
	return p.stream, err
}

// Close releases the page, whether or not it was opened.
func (p *Page) Close() {
	if p.stream != nil {
		p.stream.Close()
	}
	if p.closed != nil {
		p.closed()
	}
}

// Place names the page in a message: an archived page needs its archive too.
func (p *Page) Place() string {
	if p.Archive != "" {
		return p.Archive + ": " + p.Name
	}
	return p.Name
}

// Stem returns the path of the page's file below the folder that was searched,
// or else its last element, without the extensions of a page and a compressor.
func (p *Page) Stem() string {
	stem := filepath.Base(p.Path)
	if below, err := filepath.Rel(p.folder, p.Path); p.folder != "" && err == nil {
		stem = below
	}
	return TrimExtension(stem)
}

// TrimExtension returns a path without the extensions of a page and a compressor.
func TrimExtension(path string) string {
	if !isPageName(path) {
		return path
	}
	path = unpackedName(path)
	return strings.TrimSuffix(path, filepath.Ext(path))
}

// Set is the inputs of one run.
type Set struct {
	Args  []string // none, or "-", is standard input
	Stdin io.Reader
	// Statuses chooses among archived responses by their HTTP status; nil takes all.
	Statuses func(status int) bool

	consumed atomic.Int64
}

var (
	errARC      = errors.New("this is an ARC archive, and namu reads only WARC; convert it first")
	errMisnamed = errors.New("this is a web archive with the name of a page; rename it, or give it on standard input")
)

// Pages yields the pages in the order of the arguments, and of names within a
// folder. An error starts with the name of its input, and more pages may follow it.
func (s *Set) Pages() iter.Seq2[*Page, error] {
	return func(yield func(*Page, error) bool) {
		for f, err := range s.files() {
			if err != nil {
				if !yield(nil, err) {
					return
				}
			} else if !s.pagesOf(f, yield) {
				return
			}
		}
	}
}

// Consumed returns how many stored bytes have been read so far. It may be
// called while pages are being read.
func (s *Set) Consumed() int64 { return s.consumed.Load() }

// Size returns what Consumed will be at the end, or 0 if an input is a stream
// of unknown length. It searches the folders again.
func (s *Set) Size() (total int64) {
	for f, err := range s.files() {
		if err != nil {
			continue
		}
		info, err := os.Stat(f.path)
		if err != nil || !info.Mode().IsRegular() {
			return 0
		}
		total += info.Size()
	}
	return total
}

func (s *Set) pagesOf(f file, yield func(*Page, error) bool) bool {
	page := &Page{Name: f.name(), Path: f.path, Several: f.several, folder: f.folder}
	if isPageName(f.path) {
		// Whoever takes the page opens it, so that this too runs on all cores.
		page.open = func() (*Stream, error) { return s.openPage(f) }
		return yield(page, nil)
	}
	stream, err := s.open(f, runtime.GOMAXPROCS(0))
	if err != nil {
		return yield(nil, named(page.Name, err))
	}
	damage := stream.skipDamage()
	switch {
	case stream.startsWith(arcMagic):
		stream.Close()
		return yield(nil, named(page.Name, errARC))
	case startsAsWARC(stream), isArchiveName(f.path), damage != nil && holdsWARC(stream):
		defer stream.Close()
		return newArchive(page.Name, stream, s.Statuses).pages(damage, yield)
	case damage != nil:
		stream.Close()
		return yield(nil, named(page.Name, damage))
	}
	page.stream = stream
	return yield(page, nil)
}

func (s *Set) openPage(f file) (*Stream, error) {
	stream, err := s.open(f, 1)
	if err == nil && (startsAsWARC(stream) || stream.startsWith(arcMagic)) {
		stream.Close()
		return nil, errMisnamed
	}
	return stream, err
}

// open returns what a file holds, which this many cores may decompress.
func (s *Set) open(f file, cores int) (*Stream, error) {
	stream := &Stream{r: &countingReader{s.Stdin, &s.consumed}, Size: -1}
	osFile, _ := s.Stdin.(*os.File)
	if f.path != "" {
		var err error
		if osFile, err = os.Open(f.path); err != nil {
			return nil, Cause(err)
		}
		stream.r = &countingReader{osFile, &s.consumed}
		stream.closers = append(stream.closers, osFile)
	}
	if info, err := osFile.Stat(); err == nil && info.Mode().IsRegular() {
		stream.Size = info.Size()
	}
	newFormat := formatOf(stream)
	if newFormat == nil && isArchiveName(f.path) && !startsAsWARC(stream) && !stream.startsWith(arcMagic) {
		newFormat = formatNamed(filepath.Ext(f.path)) // its first bytes are damaged
	}
	if newFormat == nil {
		return stream, nil
	}
	format, err := newFormat(stream, cores)
	if err != nil {
		stream.Close()
		return nil, err
	}
	stream.decode(newMembers(stream.r, format, cores))
	return stream, nil
}

type countingReader struct {
	r     io.Reader
	total *atomic.Int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.total.Add(int64(n))
	return n, Cause(err)
}

func named(name string, err error) error { return fmt.Errorf("%s: %w", name, Cause(err)) }

// Cause drops the system call and the path from an error, since the message
// starts with the input's name already.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
