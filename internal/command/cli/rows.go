package cli

import "github.com/spf13/cobra"

// fileField is the field or column that names a page.
const fileField = "file"

func formulasFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("keep-formulas", false, "in CSV, put no apostrophe before what a spreadsheet would run")
}

// namesRows reports whether rows of data start with their page's name. Unlike
// lines of text they do only on request, so that their shape never depends on
// the number of inputs.
func (a *app) namesRows() bool { return a.flags.withName && !a.flags.noName }
