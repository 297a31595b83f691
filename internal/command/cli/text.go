package cli

import (
	"github.com/spf13/cobra"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/innertext"
)

func init() { register(textCommand) }

func textCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "text [FILE...]",
		Short: "Print the text that a browser shows",
		Long: `Text prints the inner text of the body, or of each part that --select matches,
and a newline. The default style sheet and style attributes decide what is
visible. The page's own style sheets are not applied.`,
		Example: `  namu text page.html
  namu text --select article crawl.warc.gz`,
	}
	parts := selectFlag(cmd)
	a.flags.defineExclude(cmd)
	a.flags.defineFragment(cmd)
	cmd.RunE = func(_ *cobra.Command, files []string) error { return a.run(files, parts.job(printText)) }
	return cmd
}

func printText(_ *page, w *output, t *tree.Tree, parts []tree.ID) error {
	var collector innertext.Collector
	var text []byte
	for _, part := range parts {
		text = append(collector.Append(text[:0], t, part), '\n')
		_, _ = w.Write(text)
	}
	return nil
}
