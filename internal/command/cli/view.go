package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu/internal/read/terminal"
)

func init() { register("view", viewCommand) }

func viewCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "view [FILE...]",
		Short: "Draw the page in the terminal",
		Long: `View draws the page with its headings, lists, quotes and tables, wrapped to the
width. Links are clickable on a terminal with colour, and numbered notes
elsewhere. A terminal gets the result through $PAGER, if that is set.`,
		Example: `  namu view page.html
  namu view --main page.html
  curl -s https://example.com | namu view --base https://example.com --width 60`,
	}
	width := cmd.Flags().IntP("width", "w", 0, "wrap at `N` columns (default the terminal's, or else 80)")
	links := choiceFlag(cmd, "links", "how to show where links lead", "auto", "notes", "hyperlinks", "none")
	c := &conversion{member: "text", omits: true}
	c.define(a, cmd, "view")
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		color := a.out.color && *c.format != "json"
		options := terminal.Options{
			Width:      terminal.DefaultWidth,
			Color:      color,
			Hyperlinks: *links == "hyperlinks" || *links == "auto" && color && a.stdout.terminal,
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
		c.convert = func(w *output, s *source) error {
			own := options
			own.Options = s.options
			return terminal.Write(w.trusted(), s.tree, s.roots, own)
		}
		return a.paged(func() error { return c.run(a, files) })
	}
	return cmd
}
