package cli

import (
	"github.com/spf13/cobra"

	"github.com/namu-html/namu/render"
)

func init() { register(htmlCommand) }

func htmlCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "html [FILE...]",
		Short: "Print the page as repaired HTML in UTF-8",
		Example: `  namu html broken.html > repaired.html
  namu html --pretty minified.html
  namu html --encoding euc-kr old.html`,
	}
	pretty := cmd.Flags().Bool("pretty", false, "indent where white space cannot change how the page renders")
	a.flags.defineExclude(cmd)
	a.flags.defineFragment(cmd)
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		return a.run(files, job{headed: true, page: func(p *page, w *output) error {
			doc, err := p.parse()
			if err != nil {
				return err
			}
			if err := p.resolveURLs(doc.Root()); err != nil {
				return err
			}
			if *pretty {
				return render.WritePretty(w, doc.Root())
			}
			if _, err = doc.WriteTo(w); w.guarded || p.Several {
				w.line() // not in a file of its own, where it would read back as more text
			}
			return err
		}})
	}
	return cmd
}
