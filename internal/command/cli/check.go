package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/parser"
)

func init() { register("check", checkCommand) }

func checkCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Report the mistakes that a browser has to repair",
		Long: `Report the mistakes in the markup that a browser has to repair: tags that are
never closed or close nothing, broken quotes and references, content in the wrong
place. The exit status is 1 if there are any. The code of a Go, Jinja, ERB or PHP
template is passed over.`,
		Example: `  namu check site/
  namu check --summary site/
  namu check --ignore obsolete-doctype,missing-doctype old.html
  namu check --fragment body partials/
  namu check --format sarif site/ > namu.sarif`,
	}
	format := choiceFlag(cmd, "format", "how to write the findings", "text", "json", "sarif")
	summary := cmd.Flags().Bool("summary", false, "count the findings by code, in place of listing them")
	ignored := cmd.Flags().StringSlice("ignore", nil, "leave out the findings with this `CODE`; repeat it, or use commas")
	limit := cmd.Flags().Int("max-errors", parser.DefaultMaxErrors, "report at most `N` findings a page")
	a.flags.defineFragment(cmd)
	_ = cmd.RegisterFlagCompletionFunc("ignore", completeCodes)
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		if *limit <= 0 {
			return errors.New("--max-errors must be at least 1")
		}
		for _, code := range *ignored {
			if _, ok := diag.Lookup(code); !ok {
				return fmt.Errorf("--ignore: no finding has the code %q (a code is in brackets after each message, as in unclosed-element)", code)
			}
		}
		c := &checker{options: []namu.Option{namu.Errors(), namu.MaxErrors(*limit), namu.IgnoreErrors(*ignored...)}}
		switch {
		case *format == "sarif" && *summary:
			return usageError{errors.New("--summary goes with --format text or json")}
		case *format == "sarif":
			return c.runSARIF(a, files)
		case *summary:
		case *format == "json":
			c.write = writeFindingJSON
		default:
			c.write = writeFinding
		}
		if err := a.run(files, job{failsWhen: anythingFound, page: c.check}); err != nil {
			return err
		}
		switch {
		case *summary && *format == "json":
			c.summary.writeJSON(a.out)
		case *summary:
			c.summary.write(a.out)
		case *format == "text" && a.stdout.terminal && c.summary.total >= manyFindings:
			a.out.line()
			c.summary.write(a.out)
		}
		return nil
	}
	return cmd
}

func completeCodes(*cobra.Command, []string, string) (codes []cobra.Completion, _ cobra.ShellCompDirective) {
	for code := range diag.Codes {
		codes = append(codes, code.String())
	}
	return codes, cobra.ShellCompDirectiveNoFileComp
}

// manyFindings is the number from which a terminal gets a summary after them.
const manyFindings = 10

// checker is one run of check.
type checker struct {
	options []namu.Option
	write   func(w *output, f *finding) // nil if they are only counted
	between string                      // goes between the findings of a page
	summary summary
}

// finding is a parse error of a page.
type finding struct {
	namu.ParseError
	page *page
	doc  *namu.Document
}

func (c *checker) check(p *page, w *output) error {
	doc, err := p.parse(c.options...)
	if err != nil {
		return err
	}
	found, omitted, err := c.findings(p, doc)
	if err != nil || found == nil {
		return err
	}
	p.found()
	c.summary.add(found)
	for i := 0; i < len(found) && c.write != nil; i++ {
		if i > 0 {
			w.text(c.between)
		}
		c.write(w, &finding{found[i], p, doc})
	}
	if omitted > 0 {
		_ = w.Flush() // the note comes after the findings; the frame sees a failure again
		p.note(fmt.Sprintf("has %d findings; only the first %d are reported (raise the limit with --max-errors)", len(found)+omitted, len(found)))
	}
	return nil
}

// findings returns a page's errors, but for those that only a template's code causes.
func (c *checker) findings(p *page, doc *namu.Document) (found []namu.ParseError, omitted int, err error) {
	all, allOmitted := doc.Errors()
	if all == nil {
		return nil, 0, nil
	}
	standIn := misread.NewPage(doc, append(p.options(), c.options...))
	if err := standIn.MaskCode(); err != nil || standIn.Template == nil {
		return all, allOmitted, err
	}
	found, omitted = standIn.Findings()
	if !slices.EqualFunc(found, all, func(a, b namu.ParseError) bool { return a.Code == b.Code }) {
		p.note("is a template (" + standIn.FirstCode() + "); what only its code causes is not reported")
	}
	return found, omitted, nil
}

func writeFinding(w *output, f *finding) {
	if !f.page.runner.flags.noName {
		w.styled(styleFile, f.page.Name)
		w.text(":")
	}
	w.number(f.Span.Start.Line)
	w.text(":")
	w.number(f.Span.Start.Column)
	w.text(": ")
	w.styled(styleBold, f.Message)
	w.text(" ")
	w.styled(styleFaint, "[", f.Code, "]")
	w.line()
	if screen := f.page.runner.stdout; screen.terminal {
		writeExcerpts(w, f, screen.width)
	}
}

func writeFindingJSON(w *output, f *finding) {
	w.startObject(f.page)
	w.spanFields(f.Span)
	w.field("code", f.Code)
	w.field("message", f.Message)
	if related := f.Related; !related.IsZero() {
		w.text(`,"related":{"start":`)
		w.number(related.Start.Offset)
		w.numberField("end", related.End.Offset)
		w.numberField("line", related.Start.Line)
		w.numberField("column", related.Start.Column)
		w.text("}")
	}
	w.line("}")
}
