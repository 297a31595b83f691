package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/internal/base/unsafeview"
	cascade "github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/read/content"
	"github.com/namu-html/namu/internal/read/walk"
)

// conversion is what text, markdown, view and html have in common: the flags that
// choose what of a page is converted, and where the result goes.
type conversion struct {
	// member is the result's name in JSON.
	member string
	// extension is that of a result in --out-dir, or "" if there is no such flag.
	extension string
	// omits tells that convert heeds the options' Omit. Otherwise what is excluded
	// is taken out of the tree, and no longer counts for the style sheets.
	omits   bool
	convert func(w *output, s *source) error

	parts               *partsFlag
	exclude             selectorFlag
	main, why, comments bool
	sheets              *sheetFlags
	format              *string
	folder              string
}

// source is what is to be converted of one page.
type source struct {
	page    *page
	doc     *namu.Document // with --main, a new one that holds only the content
	tree    *tree.Tree
	roots   []tree.ID
	options walk.Options

	meta                     *extract.Metadata // if JSON or --main needs it
	title, author, published string
}

// define adds the flags to a command, whose own format has this name.
func (c *conversion) define(a *app, cmd *cobra.Command, format string) {
	flags := cmd.Flags()
	flags.BoolVarP(&c.main, "main", "m", false, "take only the main content, without menus, link lists and the like")
	flags.BoolVar(&c.comments, "comments", false, "with --main, keep the comments under an article")
	flags.BoolVar(&c.why, "why", false, "with --main, print the blocks that it keeps and drops, and their scores")
	c.parts = selectFlag(cmd)
	c.exclude.defineAsExclude(cmd)
	a.flags.defineFragment(cmd)
	c.sheets = defineSheetFlags(cmd)
	c.format = choiceFlag(cmd, "format", "json is a line for each page, with its name, title and language", format, "json")
	if c.extension != "" {
		flags.StringVarP(&c.folder, "out-dir", "o", "", "write each page to a "+c.extension+" file of its own under `DIR`")
	}
}

func (c *conversion) run(a *app, files []string) error {
	switch json := *c.format == "json"; {
	case (c.why || c.comments) && !c.main:
		return usageError{errors.New("--why and --comments need --main")}
	case c.main && a.flags.fragment != "":
		return usageError{errors.New("--main needs a whole page, not --fragment")}
	case c.why && (json || c.folder != "" || c.parts.selector != nil):
		return usageError{errors.New("--why prints a report, so it goes with no --format json, --out-dir or --select")}
	case json && c.folder != "":
		return usageError{errors.New("choose either --format json or --out-dir")}
	}
	if err := c.sheets.load(); err != nil {
		return err
	}
	j, emit := job{headed: true}, c.convert
	switch {
	case c.why:
		j.headed = false
	case *c.format == "json":
		j.headed, emit = false, c.printJSON
	case c.folder != "":
		folder, err := openOutDir(c.folder, c.extension)
		if err != nil {
			return err
		}
		defer folder.root.Close()
		j.prepare = folder.name
		emit = func(_ *output, s *source) error {
			result, err := c.result(s)
			if err != nil {
				return err
			}
			return folder.write(s.page, result)
		}
	}
	j.page = func(p *page, w *output) error {
		s, err := c.read(p, w)
		if err != nil || len(s.roots) == 0 {
			return err
		}
		return emit(w, s)
	}
	return a.run(files, c.parts.narrow(j))
}

// read parses a page and applies the flags. It gives no roots if nothing is left to convert.
func (c *conversion) read(p *page, w *output) (*source, error) {
	doc, err := p.parse()
	if err != nil {
		return nil, err
	}
	s := &source{page: p, doc: doc, options: walk.Options{Address: p.address(), Sheets: c.sheets.Sheets}}
	s.tree, _ = tree.Open(doc.Root())
	if c.main || *c.format == "json" {
		if s.meta, err = extract.Meta(doc); err != nil {
			return nil, err
		}
		s.title = s.meta.Title
	}
	if c.omits || c.main {
		s.options.Omit = c.exclude.within(doc)
	} else {
		c.exclude.removeFrom(doc)
	}
	if c.main {
		found, err := content.Find(s.tree, content.Options{
			Base: weburl.NewBase(s.tree, p.address()), JSONLD: s.meta.JSONLD, Sheets: s.options.Sheets, Omit: s.options.Omit, Comments: c.comments,
		})
		if err != nil {
			return nil, err
		}
		defer found.Release()
		if c.why {
			printWhy(p, w, s.tree, found)
			return s, nil
		}
		if err := s.narrowTo(found); err != nil {
			return nil, err
		}
	}
	s.roots = slices.DeleteFunc(c.parts.in(s.doc), func(id tree.ID) bool {
		return c.parts.selector != nil && s.options.Omit != nil && s.options.Omit(id)
	})
	if len(s.roots) > 0 {
		p.found()
	}
	return s, nil
}

func (s *source) narrowTo(found *content.Page) error {
	owner := new(tree.Owner)
	body, err := found.CopyTo(owner.Tree())
	if err != nil {
		return err
	}
	s.doc, s.tree = tree.NodeOf[namu.Node](owner.Ref(body)).Document(), owner.Tree()
	s.title, s.author, s.published = found.Title(), found.Author(), found.Published()
	s.options.Sheets, s.options.Omit = cascade.Sheets{}, nil // they have had their effect
	return nil
}

// result returns what convert writes for a file.
func (c *conversion) result(s *source) (result []byte, err error) {
	result = new(output).capture(func(w *output) { err = c.convert(w, s) })
	return result, err
}

func (c *conversion) printJSON(w *output, s *source) error {
	result, err := c.result(s)
	if err != nil {
		return err
	}
	w.startObject(s.page)
	if s.page.Status != 0 {
		w.numberField("status", s.page.Status)
	}
	optional := func(name, value string) {
		if value != "" {
			w.field(name, value)
		}
	}
	optional("date", s.page.Date)
	w.field("title", s.title)
	w.field("language", s.meta.Language)
	optional("author", s.author)
	optional("published", s.published)
	w.field(c.member, strings.TrimSuffix(unsafeview.String(result), "\n"))
	w.line("}")
	return nil
}
