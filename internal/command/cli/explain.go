package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu/internal/command/explain"
)

func init() { register("explain", explainCommand) }

// explainMaxInput is low, since every parse error is kept and a step takes far more room than its token.
const explainMaxInput = 8 << 20

func explainCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [FILE]",
		Short: "Show how a page is parsed, token by token",
		Long: `Explain shows for each token the tokenizer's states, what the tree builder did
in which insertion mode, and afterwards the stack of open elements and the active
formatting elements. For this command --max-input is 8M by default.`,
		Example: `  echo '<b>one<p>two</b>three' | namu explain
  namu explain --html steps.html page.html`,
	}
	out := cmd.Flags().String("html", "", "write a page to step through to the file `OUT`, or - for standard output")
	cmd.PreRunE = a.flags.refuseBase
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if !cmd.Flags().Changed("max-input") {
			a.flags.maxInput = explainMaxInput
			a.flags.options = a.flags.parserOptions()
		}
		if !cmd.Flags().Changed("html") {
			return a.run(files, job{headed: true, page: func(p *page, w *output) error {
				doc, err := p.parse(explain.Options()...)
				if err != nil {
					return err
				}
				return explain.Steps(doc, a.flags.shadowRoots, func(step *explain.Step) error { return writeStep(w, step) })
			}})
		}
		if len(files) > 1 {
			return usageError{errOnePage}
		}
		if err := checkReplaceable(*out); err != nil {
			return fmt.Errorf("--html: %w", err)
		}
		return a.run(files, job{page: func(p *page, w *output) error { return writeExplainPage(p, w, *out) }})
	}
	return cmd
}

var errOnePage = errors.New("--html explains one page, not several, a folder or an archive")

// checkReplaceable protects the input from "explain --html page.html", and any other file from a slip.
func checkReplaceable(path string) error {
	if path == "" {
		return errors.New("name a file, or - for standard output")
	}
	if info, err := os.Stat(path); path == "-" || err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // if it cannot be written, writing says why
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	start, err := io.ReadAll(io.LimitReader(f, int64(len(explain.Signature))))
	if err == nil && string(start) != explain.Signature {
		err = fmt.Errorf("%s exists, and namu explain did not write it; remove it or choose another name", path)
	}
	return err
}

func writeExplainPage(p *page, w *output, path string) error {
	if p.Several {
		return errOnePage
	}
	doc, err := p.parse(explain.Options()...)
	if err != nil {
		return err
	}
	content, err := explain.Page(doc, p.runner.flags.shadowRoots, p.Name)
	switch {
	case err != nil:
	case path == "-":
		_, err = w.Write(content)
	default:
		err = os.WriteFile(path, content, 0o666)
	}
	return err
}

func writeStep(w *output, step *explain.Step) error {
	if step.Line > 1 || step.Column > 1 {
		w.line()
	}
	w.styled(styleFaint, strconv.Itoa(step.Line), ":", strconv.Itoa(step.Column), " ")
	w.styled(styleBold, step.Kind)
	if step.Token != "" {
		w.styled(styleTag, " ", step.Token)
	}
	w.line()

	writeHeading(w, styleFaint, "states")
	for i, stretch := range step.States {
		if i > 0 {
			w.text(", ")
			w.setStyle(styleValue)
			w.quoted(explain.Clip(stretch.Source, 24))
			w.setStyle(stylePlain)
			w.styled(styleFaint, " → ")
		}
		w.text(stretch.State)
	}
	w.line()
	for i, note := range step.Notes {
		if i > 0 && note.Rules == step.Notes[i-1].Rules {
			note.Rules = ""
		}
		writeHeading(w, styleAttr, note.Rules)
		w.line(note.Text)
	}
	for _, e := range step.Errors {
		writeHeading(w, styleProblem, "parse error")
		w.line(e.Message, " [", e.Code, "]")
	}
	if step.Kind == explain.EndOfInput {
		return w.err
	}
	writeHeading(w, styleFaint, "next mode")
	w.line(step.Mode)
	writeElements(w, "open", step.Open, step.Depth)
	writeElements(w, "formatting", step.Formatting, 0)
	return w.err
}

func writeHeading(w *output, s style, heading string) {
	const width = 18
	w.styled(s, "  ", heading)
	w.text(strings.Repeat(" ", max(width-len(heading), 1)))
}

// writeElements writes the end of a list, whose size is total if that is known.
func writeElements(w *output, heading string, elements []explain.Element, total int) {
	const most = 12
	if len(elements) == 0 {
		return
	}
	writeHeading(w, styleFaint, heading)
	if total > most {
		w.styled(styleFaint, "(", strconv.Itoa(total-most), " more) ")
	} else if len(elements) > most {
		w.styled(styleFaint, "… ")
	}
	var names []string
	for _, e := range elements[max(len(elements)-most, 0):] {
		names = append(names, cmp.Or(e.Name, "(marker)"))
	}
	w.line(strings.Join(names, " "))
}
