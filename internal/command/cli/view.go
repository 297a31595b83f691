package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/terminal"
)

func init() { register(viewCommand) }

func viewCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "view [FILE...]",
		Short: "Draw the page in the terminal",
		Long: `View draws the page with its headings, lists, quotes and tables, wrapped to the
width. Links are clickable on a terminal with colour, and numbered notes
elsewhere. The page's own style sheets are not applied.`,
		Example: `  namu view page.html
  namu view --select article --color always page.html | less -R
  curl -s https://example.com | namu view --base https://example.com --width 60`,
	}
	width := cmd.Flags().IntP("width", "w", 0, "wrap at `N` columns (default the terminal's, or else 80)")
	links := choiceFlag(cmd, "links", "how to show where links lead", "auto", "notes", "hyperlinks", "none")
	parts := selectFlag(cmd)
	a.flags.defineExclude(cmd)
	a.flags.defineFragment(cmd)
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		options := terminal.Options{
			Width:      terminal.DefaultWidth,
			Color:      a.out.color,
			Hyperlinks: *links == "hyperlinks" || *links == "auto" && a.out.color && a.stdout.terminal,
			Notes:      *links != "none",
		}
		if cmd.Flags().Changed("width") {
			options.Width = *width
		} else if a.stdout.width > 0 {
			options.Width = min(max(a.stdout.width, terminal.MinWidth), terminal.MaxWidth)
		}
		if err := terminal.CheckWidth(options.Width); err != nil {
			return fmt.Errorf("--width: %w", err)
		}
		return a.paged(func() error {
			return a.run(files, parts.job(func(p *page, w *output, t *tree.Tree, roots []tree.ID) error {
				own := options
				own.Address = p.address()
				return terminal.Write(w.trusted(), t, roots, own)
			}))
		})
	}
	return cmd
}
