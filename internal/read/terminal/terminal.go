// Package terminal draws a page for a terminal.
//
// One walk turns the tree into a flat list of blocks whose text is ready to
// print (read.go, inline.go). Then the blocks are broken into lines (wrap.go,
// layout.go). Only tables nest, and only up to maxTableDepth.
package terminal

import (
	"fmt"
	"io"
	"sync"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

// Borders and padding cost up to a line of output for a few bytes of input, so
// MaxWidth keeps the output linear.
const (
	MinWidth     = 10
	DefaultWidth = 80
	MaxWidth     = 1000
)

// CheckWidth returns an error for a width that cannot be drawn.
func CheckWidth(width int) error {
	if width < MinWidth || width > MaxWidth {
		return fmt.Errorf("the width must be from %d to %d columns, not %d", MinWidth, MaxWidth, width)
	}
	return nil
}

// Options tell how to draw.
type Options struct {
	walk.Options
	Width      int
	Color      bool // use SGR escape sequences
	Hyperlinks bool // use OSC 8 for the links that a terminal can open
	Notes      bool // number the other links and list them at the end
}

// page is what the walk makes of a tree.
type page struct {
	Options
	text   []byte // without control characters, but for hardSpace
	marks  []mark // in the order of text
	blocks []block
	links  []string // the targets of hyperlinks
	notes  []string
}

// hardSpace stands in the text for a space at which no line ends.
const hardSpace = 0x1f

// block is a paragraph, a line of preformatted text, a rule or a table.
type block struct {
	table      *table // the blocks inside it follow this one
	margin     string // of the first line, a byte for each column
	start, end int    // in the text
	gapMargin  uint16 // how much of the margin a blank line above shares
	gap        bool   // whether there is such a line
	kind       blockKind
	heading    uint8 // its level, on a heading's last block
}

type blockKind uint8

const (
	paragraph blockKind = iota
	preformatted
	rule
)

// walkers keep what they know of a page, so that drawing each of its parts takes linear time.
var walkers = sync.Pool{New: func() any { return new(walk.Walker) }}

// Write draws each of the roots, one below the other.
func Write(w io.Writer, t *tree.Tree, roots []tree.ID, options Options) error {
	r := reader{page: page{Options: options}, tree: t, walker: walkers.Get().(*walk.Walker)}
	r.walker.Options = options.Options
	for _, root := range roots {
		r.read(root)
	}
	err := r.walker.Err()
	r.walker.Release()
	if walkers.Put(r.walker); err != nil {
		return err
	}
	c := &canvas{page: &r.page, out: w}
	c.drawBlocks(0, len(r.blocks), r.Width)
	c.drawNotes()
	return c.flush()
}
