package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/pretty"
)

func init() { register("html", htmlCommand) }

func htmlCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "html [FILE...]",
		Short: "Print the page as repaired HTML in UTF-8",
		Example: `  namu html broken.html > repaired.html
  namu html --pretty minified.html
  namu html --main --exclude img page.html
  namu html --encoding euc-kr old.html`,
	}
	c := &conversion{member: "html"}
	c.define(a, cmd, "html")
	indents := cmd.Flags().Bool("pretty", false, "indent where white space cannot change how the page renders")
	c.convert = func(w *output, s *source) error {
		if c.parts.selector == nil {
			s.roots = []tree.ID{tree.Root}
		}
		if c.main {
			if err := addHead(s.doc, s.title); err != nil {
				return err
			}
		}
		for _, root := range s.roots {
			if err := printHTML(w, s, root, *indents); err != nil {
				return err
			}
		}
		return nil
	}
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		if c.sheets.given() && !*indents && !c.main {
			return usageError{errors.New("--css and --no-css matter only to --pretty and --main")}
		}
		return c.run(a, files)
	}
	return cmd
}

// addHead lets a document that holds only a page's content stand as a file.
func addHead(doc *namu.Document, title string) error {
	doctype, err := doc.CreateDoctype("html", "", "")
	if err != nil {
		return err
	}
	if err := doc.Root().InsertBefore(doctype, doc.DocumentElement()); err != nil {
		return err
	}
	if err := doc.Head().InsertAdjacentHTML(namu.AfterBegin, `<meta charset="utf-8"><title></title>`); err != nil {
		return err
	}
	return doc.Head().FirstChild().NextSibling().SetTextContent(title)
}

func printHTML(w *output, s *source, root tree.ID, indents bool) (err error) {
	n := tree.At(s.doc.Root(), root)
	if err := s.page.resolveURLs(n); err != nil {
		return err
	}
	switch {
	case indents:
		return pretty.Write(w, s.tree, root, s.options.Sheets)
	case root == tree.Root:
		if _, err = s.doc.WriteTo(w); errors.Is(err, namu.ErrUnwritable) {
			s.page.note(strings.TrimPrefix(err.Error(), "the page "))
			err = nil // malformed markup is never trouble
		}
	default:
		err = n.WriteHTML(w)
	}
	if w.guarded || s.page.Several || root != tree.Root {
		w.line() // not after a page in a file of its own, where it would read back as more text
	}
	return err
}
