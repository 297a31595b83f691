package cli

import (
	"errors"
	"sync"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu/internal/read/markdown"
)

func init() { register("markdown", markdownCommand) }

func markdownCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "markdown [FILE...]",
		Short: "Convert the page to Markdown",
		Long: `Markdown prints what "namu text" does as CommonMark, with GitHub's tables,
strikethrough and task lists. URLs are absolute if --base, the page's <base> or
its address in a WARC gives a base.`,
		Example: `  namu markdown page.html > page.md
  namu markdown --select main --base https://example.com/docs/ page.html
  namu markdown --exclude nav --out-dir markdown site/
  namu markdown --main --no-images --format json crawl.warc.gz`,
	}
	var m markdownFlags
	c := &conversion{member: "markdown", extension: ".md", omits: true, convert: m.print}
	c.define(a, cmd, "markdown")
	cmd.Flags().BoolVar(&m.noLinks, "no-links", false, "write only the text of links")
	cmd.Flags().BoolVar(&m.noImages, "no-images", false, "leave out images")
	cmd.Flags().BoolVar(&m.dataImages, "data-images", false, "keep large images that are embedded as data: URLs")
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		if m.noImages && m.dataImages {
			return usageError{errors.New("choose either --no-images or --data-images")}
		}
		return c.run(a, files)
	}
	return cmd
}

type markdownFlags struct{ noLinks, noImages, dataImages bool }

// markdownConverter is kept from page to page, for its memory.
type markdownConverter struct {
	markdown.Converter
	part, out []byte
}

var markdownConverters = sync.Pool{New: func() any { return new(markdownConverter) }}

func (m *markdownFlags) print(w *output, s *source) error {
	c := markdownConverters.Get().(*markdownConverter)
	defer markdownConverters.Put(c)
	defer c.Release()
	c.Options, c.out = s.options, c.out[:0]
	c.NoLinks, c.NoImages, c.DataImages = m.noLinks, m.noImages, m.dataImages
	for _, root := range s.roots {
		c.part = c.Append(c.part[:0], s.tree, root)
		if len(c.out) > 0 && len(c.part) > 0 {
			c.out = append(c.out, '\n')
		}
		c.out = append(c.out, c.part...)
	}
	return w.writeUnless(c.Err(), c.out)
}
