package render

import (
	"sync"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/markdown"
	"github.com/namu-html/namu/internal/read/text"
)

// scratch is the memory that one call works in.
type scratch struct {
	out      []byte
	text     text.Collector
	markdown markdown.Converter
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func newScratch() *scratch {
	s := scratches.Get().(*scratch)
	s.out = s.out[:0]
	return s
}

func (s *scratch) release() {
	if cap(s.out) <= tree.MaxScratch {
		scratches.Put(s)
	}
}
