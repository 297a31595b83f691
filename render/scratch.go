package render

import (
	"sync"

	"github.com/namu-html/namu/internal/read/innertext"
	"github.com/namu-html/namu/internal/read/markdown"
)

// scratch is the memory that one call works in.
type scratch struct {
	out      []byte
	text     innertext.Collector
	markdown markdown.Converter
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func newScratch() *scratch {
	s := scratches.Get().(*scratch)
	s.out = s.out[:0]
	return s
}

func (s *scratch) release() {
	const mostKept = 4 << 20
	if cap(s.out) <= mostKept {
		scratches.Put(s)
	}
}
