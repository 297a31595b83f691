package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/namu-html/namu/internal/command/input"
)

// barDelay keeps the bar out of short runs.
const barDelay = 500 * time.Millisecond

// progressBar is one line on standard error, if that is a terminal. It shares
// the screen with messages and results, which erase it first.
type progressBar struct {
	device
	inputs *input.Set
	start  time.Time
	pages  int

	measure sync.Once
	total   atomic.Int64 // 0 while unknown
	visible bool
	gaveWay bool
}

func (b *progressBar) draw() {
	elapsed := time.Since(b.start)
	if !b.terminal || b.gaveWay || b.pages < 2 || elapsed < barDelay {
		return
	}
	b.measure.Do(func() { go func() { b.total.Store(b.inputs.Size()) }() })
	line := progressLine(b.pages, b.inputs.Consumed(), b.total.Load(), elapsed)
	if b.width > 0 {
		line = line[:min(len(line), b.width-1)] // a line that wraps cannot be erased
	}
	_, _ = io.WriteString(b, "\r"+line+"\x1b[K")
	b.visible = true
}

func (b *progressBar) erase() {
	if b.visible {
		_, _ = io.WriteString(b, "\r\x1b[K")
		b.visible = false
	}
}

// giveWay ends the bar, because results are scrolling by on the same screen.
func (b *progressBar) giveWay() {
	b.erase()
	b.gaveWay = true
}

func progressLine(pages int, done, total int64, elapsed time.Duration) string {
	const cells = 24
	megabytes := float64(done) / 1e6
	counts := fmt.Sprintf("%d pages, %.0f MB, %.0f MB/s", pages, megabytes, megabytes/elapsed.Seconds())
	if total == 0 || done == 0 {
		return counts
	}
	share := min(1, float64(done)/float64(total))
	left := time.Duration(float64(elapsed) * (1 - share) / share).Round(time.Second)
	return fmt.Sprintf("[%-*s] %3.0f%%  %s, %v left", cells, strings.Repeat("=", int(share*cells)), 100*share, counts, left)
}
