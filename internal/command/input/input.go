// Package input turns a command's arguments into pages: standard input, files,
// the HTML files in folders, gzip and zstd, and the HTML responses in WARC
// archives. Formats are told by their first bytes; names only decide which
// files of a folder are read.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"sync/atomic"
)

// StdinName is what messages and output call standard input.
const StdinName = "(standard input)"

// Page is one HTML page that has not been read yet.
type Page struct {
	Name        string // for output: the path, StdinName, or an archived page's URL
	Path        string // of the page's own file; "" on standard input and in an archive
	Archive     string // the name of the WARC that holds the page, or ""
	URL         string // where an archived page was fetched from, or ""
	ContentType string // as an archived page's server sent it, or ""
	Several     bool   // other pages may come too, so output should name this one

	open func() (*Stream, error)
}

// Open returns the page's bytes, decompressed. It may be called once, from any
// goroutine.
func (p *Page) Open() (*Stream, error) { return p.open() }

// Place names the page in a message: an archived page needs its archive too.
func (p *Page) Place() string {
	if p.Archive != "" {
		return p.Archive + ": " + p.Name
	}
	return p.Name
}

// Set is the inputs of one run.
type Set struct {
	Args     []string // none, or "-", is standard input
	Stdin    io.Reader
	MaxBytes int64 // archived pages above this size are skipped with ErrTooLarge

	consumed atomic.Int64
}

// ErrTooLarge is the error for an archived page above [Set.MaxBytes].
var ErrTooLarge = errors.New("the page is larger than the size limit")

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
	page := &Page{Name: f.name(), Path: f.path, Several: f.several}
	if isPageName(f.path) {
		// Whoever takes the page opens it, so that this too runs on all cores.
		page.open = func() (*Stream, error) { return s.open(f, newGzip) }
		return yield(page, nil)
	}
	stream, err := s.open(f, newMembers)
	if err != nil {
		return yield(nil, named(page.Name, err))
	}
	if !stream.startsWith(warcMagic) {
		page.open = func() (*Stream, error) { return stream, nil }
		return yield(page, nil)
	}
	defer stream.Close()
	return newArchive(page.Name, stream, s.MaxBytes).pages(yield)
}

func (s *Set) open(f file, gunzip decompressor) (*Stream, error) {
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
	if err := stream.decompress(gunzip); err != nil {
		stream.Close()
		return nil, err
	}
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
