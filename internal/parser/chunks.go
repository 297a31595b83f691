package parser

import (
	"cmp"
	"errors"
	"io"
	"io/fs"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Write parses one more chunk.
func (p *Parser) Write(chunk []byte) error {
	if p.Err != nil {
		return p.Err
	}
	chunk = chunk[:min(len(chunk), p.room())]
	p.grown(append(p.growable(len(chunk)), chunk...))
	return p.advance()
}

// room is how much more to take in: just enough to go past the limit.
func (p *Parser) room() int { return max(p.InputLimit()-len(p.in.raw), -1) + 1 }

// growable returns the input with room for n more bytes.
func (p *Parser) growable(n int) []byte {
	if p.in.raw == nil && p.owner == nil {
		p.in.raw, p.borrowed = p.buffer[:0], true
	}
	raw := p.in.raw
	if n > cap(raw)-len(raw) && len(raw) > p.InputLimit()/4 {
		// Doubling twice more would hold three times the limit.
		return append(make([]byte, 0, len(raw)+p.room()), raw...)
	}
	if len(raw) == 0 && n > cap(raw) {
		// Unlike append, make leaves fresh pages untouched, so room for later inputs is free.
		return make([]byte, 0, max(n, min(4*cap(raw), tree.MaxScratch)))
	}
	return tree.Grow(raw, n)
}

func (p *Parser) grown(raw []byte) {
	if p.in.raw = raw; p.borrowed {
		p.buffer = raw
	}
}

const readSize = 16 << 10

// Read takes in all of r, and returns its size. If eager, or if there are hooks,
// it parses each piece as it comes; otherwise it leaves that to Close.
func (p *Parser) Read(r io.Reader, eager bool) (total int64, err error) {
	if r == nil {
		p.Err = cmp.Or(p.Err, errors.New("the reader is nil"))
	}
	eager, p.ownsInput = eager || p.hasHooks(), true
	size := readSize
	if !eager {
		size = max(sizeOf(r)+1, readSize)
	}
	if size > readSize && p.in.raw == nil && p.Err == nil {
		// The document keeps its input, so reading into scratch memory would take a second copy.
		p.in.raw = make([]byte, 0, min(size, p.room()))
	}
	for ; p.Err == nil && p.room() > 0; size = 1 {
		raw := p.growable(min(size, p.room()))
		space := raw[len(raw):cap(raw)]
		if space = space[:min(len(space), p.room())]; eager {
			space = space[:min(len(space), readSize)]
		}
		n, err := r.Read(space)
		total += int64(n)
		p.grown(raw[:len(raw)+n])
		if eager {
			p.Err = p.advance()
		} else if p.Cancel != nil {
			p.Err = p.Cancel.Err()
		}
		if err == io.EOF { // An error that only wraps EOF is a failure, not the end.
			break
		}
		if p.Err == nil {
			p.Err = err
		}
	}
	return total, p.Err
}

// sizeOf returns how much a file or a buffer is likely to yield, or 0.
func sizeOf(r io.Reader) int {
	switch r := r.(type) {
	case interface{ Len() int }:
		return r.Len()
	case interface{ Stat() (fs.FileInfo, error) }:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return int(min(info.Size(), DefaultMaxInput))
		}
	}
	return 0
}
