package cli

import (
	"github.com/spf13/cobra"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/markdown"
)

func init() { register(markdownCommand) }

func markdownCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "markdown [FILE...]",
		Short: "Convert the page to Markdown",
		Long: `Markdown prints what "namu text" does as CommonMark, with GitHub's tables,
strikethrough and task lists. URLs are absolute if --base, the page's <base> or
its address in a WARC gives a base. The page's own style sheets are not applied.`,
		Example: `  namu markdown page.html > page.md
  namu markdown --select main --base https://example.com/docs/ page.html`,
	}
	parts := selectFlag(cmd)
	a.flags.defineExclude(cmd)
	a.flags.defineFragment(cmd)
	cmd.RunE = func(_ *cobra.Command, files []string) error { return a.run(files, parts.job(printMarkdown)) }
	return cmd
}

func printMarkdown(p *page, w *output, t *tree.Tree, parts []tree.ID) error {
	var converter markdown.Converter
	converter.Address = p.address()
	var text []byte
	between := ""
	for _, part := range parts {
		if text = converter.Append(text[:0], t, part); len(text) > 0 {
			w.text(between)
			_, _ = w.Write(text)
			between = "\n"
		}
	}
	return nil
}
