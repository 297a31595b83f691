package cli

import (
	"sync"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu/internal/read/innertext"
	"github.com/namu-html/namu/internal/read/text"
)

func init() { register("text", textCommand) }

func textCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "text [FILE...]",
		Short: "Print the text that a reader gets from the page",
		Long: `Text prints the text of the body, or of each part that --select matches, and a
newline. What the page's styles hide is left out. Closed details, formulas and
ruby are kept, and a power is written 10^3.`,
		Example: `  namu text page.html
  namu text --exclude 'nav, footer' --out-dir texts site/
  namu text --main --status 200 --format json crawl.warc.gz`,
	}
	c := &conversion{member: "text", extension: ".txt", omits: true, convert: printText}
	c.define(a, cmd, "text")
	exact := cmd.Flags().Bool("inner-text", false, "print the DOM's innerText, exactly as a browser gives it")
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		if *exact {
			c.omits, c.convert = false, printInnerText
		}
		return c.run(a, files)
	}
	return cmd
}

// textCollector is kept from page to page, for its memory.
type textCollector struct {
	text.Collector
	out []byte
}

var textCollectors = sync.Pool{New: func() any { return new(textCollector) }}

func (c *textCollector) release() {
	c.Release()
	textCollectors.Put(c)
}

func printText(w *output, s *source) error {
	c := textCollectors.Get().(*textCollector)
	defer c.release()
	c.Options, c.out = s.options, c.out[:0]
	for _, root := range s.roots {
		c.out = append(c.Append(c.out, s.tree, root), '\n')
	}
	return w.writeUnless(c.Err(), c.out)
}

func printInnerText(w *output, s *source) error {
	var c innertext.Collector
	c.Sheets = s.options.Sheets
	var out []byte
	for _, root := range s.roots {
		out = append(c.Append(out, s.tree, root), '\n')
	}
	return w.writeUnless(c.Err(), out)
}
