package cli

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/xpath"
)

func init() { register("select", selectCommand) }

// selection is the job of namu select.
type selection struct {
	text, inner, count, json, first, xpath bool
	attrs                                  []string

	stream   streamFlags
	sheets   *sheetFlags
	selector *namu.Selector
	path     *xpath.Expr
}

func selectCommand(a *app) *cobra.Command {
	var s selection
	cmd := &cobra.Command{
		Use:   "select SELECTOR [FILE...]",
		Short: "Print what a CSS selector or an XPath expression matches",
		Long: `Select prints the outer HTML of each match, and a newline. With several pages,
each match starts with its page's name. The exit status is 1 if nothing matches.

With --stream, the selector cannot depend on what follows a start tag, as :has()
and :last-child do. --text then knows only the style sheets inside a match, JSON
has no places, and --count and --attr may pass over the copies that the parser
makes of an unclosed <a> or <b>.`,
		Example: `  namu select 'article h2' page.html
  namu select --attr href --base https://example.com/ 'a:has(img)' page.html
  namu select --text --first 'td:contains("total") + td' reports/
  namu select --xpath '//a[@rel="next"]/@href' page.html
  namu select --stream --text 'table.log tr' page.html`,
	}
	flags := cmd.Flags()
	flags.BoolVarP(&s.text, "text", "t", false, "print the text, as \"namu text\" does")
	flags.StringArrayVarP(&s.attrs, "attr", "a", nil, "print the attribute `NAME` of the matches that have it; repeated, a line for each")
	flags.BoolVar(&s.inner, "inner", false, "print the inner HTML")
	flags.BoolVarP(&s.count, "count", "c", false, "print the number of matches in each page")
	format := choiceFlag(cmd, "format", "json is an object a line, with the match's place in the file", "text", "json")
	flags.BoolVar(&s.json, "json", false, "the same as --format json")
	flags.BoolVar(&s.first, "first", false, "stop at each page's first match")
	flags.BoolVarP(&s.xpath, "xpath", "x", false, "read SELECTOR as XPath 1.0")
	s.stream.define(cmd)
	s.sheets = defineSheetFlags(cmd)
	a.flags.defineExclude(cmd)
	a.flags.defineFragment(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen := slices.DeleteFunc([]string{"text", "attr", "inner", "count", "json"}, func(flag string) bool {
			return !flags.Changed(flag)
		})
		if *format == "json" && !s.json {
			s.json, chosen = true, append(chosen, "format json")
		}
		if err := checkSelectorArgument(cmd, args); err != nil {
			return err
		}
		switch {
		case len(chosen) > 1:
			return usageError{fmt.Errorf("choose either --%s or --%s", chosen[0], chosen[1])}
		case s.sheets.given() && !s.text:
			return usageError{errors.New("--css and --no-css matter only to --text")}
		case slices.Contains(s.attrs, ""):
			return usageError{errors.New("--attr needs an attribute's name")}
		}
		if err := s.stream.check(cmd); err != nil {
			return err
		}
		if err := s.sheets.load(); err != nil {
			return err
		}
		if err := s.compile(args[0], a.flags.base); err != nil {
			return err
		}
		if !s.stream.on {
			return a.run(args[1:], job{failsWhen: nothingFound, page: s.page})
		}
		j, err := s.streamJob(a, args[0])
		if err != nil {
			return err
		}
		return a.run(args[1:], j)
	}
	return cmd
}

func (s *selection) compile(source, address string) (err error) {
	if s.xpath {
		s.path, err = xpath.Compile(source)
		return err
	}
	if s.selector, err = compileSelector(source); err != nil {
		return err
	}
	if _, fragment, ok := strings.Cut(address, "#"); ok {
		s.selector = s.selector.WithTarget(fragment)
	}
	return nil
}

func (s *selection) page(p *page, w *output) error {
	var options []namu.Option
	if s.json {
		options = append(options, namu.Positions())
	}
	doc, err := p.parse(options...)
	if err != nil {
		return err
	}
	matches, err := s.find(doc.Root())
	if err != nil {
		return err
	}
	if !s.count && s.attrs == nil && !s.first {
		collected := slices.Collect(matches)
		if err := checkNesting(doc, collected); err != nil {
			return err
		}
		matches = slices.Values(collected)
	}
	printer := s.printer(p, w)
	defer printer.release()
	if p.wantsAbsoluteURLs() && !s.text && !s.count {
		t, _ := tree.Open(doc.Root())
		printer.urls = weburl.NewResolver(t, p.address())
	}
	count := 0
	for match := range matches {
		if s.attrs != nil && !slices.ContainsFunc(s.attrs, match.Node.HasAttr) {
			continue
		}
		p.found()
		count++
		if !s.count {
			if err := printer.print(match); err != nil {
				return err
			}
		}
		if s.first || w.err != nil {
			break
		}
	}
	if s.count {
		p.prefix(w)
		w.number(count)
		w.line()
	}
	return nil
}

func (s *selection) find(root namu.Node) (iter.Seq[xpath.Item], error) {
	if s.xpath {
		items, err := s.path.Evaluate(root)
		return slices.Values(items), err
	}
	return func(yield func(xpath.Item) bool) {
		for n := range root.QueryAll(s.selector) {
			if !yield(xpath.Item{Node: n}) {
				return
			}
		}
	}, nil
}

// checkNesting refuses a page, before any output, whose matches lie so deep in
// each other that printing them would take the square of its size.
func checkNesting(doc *namu.Document, matches []xpath.Item) error {
	t, _ := tree.Open(doc.Root())
	allowed := repetitionOf(t)
	var last tree.ID
	for _, match := range matches {
		_, id := tree.Open(match.Node)
		switch {
		case match.Value != nil:
		case id > last:
			last = lastDescendant(t, id)
		default:
			if err := allowed.spendOnMatch(t, id); err != nil {
				return err
			}
		}
	}
	return nil
}
