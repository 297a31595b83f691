package render

import (
	"io"
	"sync"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/innertext"
)

// InnerText returns the DOM's innerText of n, as a browser gives it in a window
// of 1280 by 720 with scripts off. The page's style elements apply.
//
// Use it to agree with a browser. [Text] gives what a reader can get from the
// page, which includes closed details and tells 10³ from 103.
//
// As in a browser, a node that is itself not rendered, such as title or a
// hidden element, gives its [namu.Node.TextContent].
func InnerText(n namu.Node) string {
	c := collectInnerText(n, style.Sheets{})
	defer c.release()
	return string(c.out)
}

// WriteInnerText writes the [InnerText] of n to w. It takes the options
// [StyleSheet] and [NoStyleSheets]. Past [ErrStyleLimit] it writes nothing.
func WriteInnerText(w io.Writer, n namu.Node, opts ...Option) error {
	s := settingsOf(opts)
	if err := s.check(forExact); err != nil {
		return err
	}
	c := collectInnerText(n, s.sheets)
	defer c.release()
	if err := c.Err(); err != nil {
		return err
	}
	_, err := w.Write(c.out)
	return err
}

type innerTextCollector struct {
	innertext.Collector
	out []byte
}

var innerTextCollectors = sync.Pool{New: func() any { return new(innerTextCollector) }}

func collectInnerText(n namu.Node, sheets style.Sheets) *innerTextCollector {
	c := innerTextCollectors.Get().(*innerTextCollector)
	t, id := tree.Open(n)
	c.Sheets = sheets
	c.out = c.Append(c.out[:0], t, id)
	return c
}

func (c *innerTextCollector) release() {
	if c.Reset(); cap(c.out) <= tree.MaxScratch {
		innerTextCollectors.Put(c)
	}
}
