package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/internal/command/input"
	cascade "github.com/namu-html/namu/internal/css/style"
)

// sheetFlags tell which style sheets decide what a page shows.
type sheetFlags struct {
	cascade.Sheets // complete after load
	files          []string
	texts          []string // of the files
}

func defineSheetFlags(cmd *cobra.Command) *sheetFlags {
	f := new(sheetFlags)
	cmd.Flags().StringArrayVar(&f.files, "css", nil, "apply the style sheet in `FILE`, in the place of a link to that name (may be repeated)")
	cmd.Flags().BoolVar(&f.Off, "no-css", false, "do not apply the page's <style> elements")
	return f
}

func (f *sheetFlags) given() bool { return f.Off || f.files != nil }

func (f *sheetFlags) load() error {
	for _, file := range f.files {
		css, err := os.ReadFile(file)
		if err == nil {
			// A byte order mark decides, since Windows tools write UTF-16 with one.
			css, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), css)
		}
		if err != nil {
			return fmt.Errorf("--css: %s: %w", file, input.Cause(err))
		}
		f.Supplied = append(f.Supplied, cascade.NewSheet(filepath.ToSlash(file), string(css)))
		f.texts = append(f.texts, string(css))
	}
	return nil
}

// forExtract returns the loaded sheets as options of package extract.
func (f *sheetFlags) forExtract() (opts []extract.Option) {
	for i, file := range f.files {
		opts = append(opts, extract.StyleSheet(filepath.ToSlash(file), f.texts[i]))
	}
	if f.Off {
		opts = append(opts, extract.NoStyleSheets())
	}
	return opts
}
