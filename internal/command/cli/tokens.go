package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/token"
)

func init() { register("tokens", tokensCommand) }

func tokensCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tokens [FILE...]",
		Short: "Print the tags, text and comments as they come, without a tree",
		Long: `Print the tags, text and comments as they come, one a line, with their places.
No tree is built, so a page may have any size: --max-input does not apply.`,
		Example: `  namu tokens page.html
  namu tokens --format json huge.html.gz | jq -r 'select(.name == "a").attrs.href'`,
	}
	format := choiceFlag(cmd, "format", "how to write the tokens", "text", "json")
	maxToken := byteCount(token.DefaultMaxTokenSize)
	cmd.Flags().Var(&maxToken, "max-token-size", "refuse a tag or comment above this size")
	cmd.PreRunE = a.flags.refuseBase
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		if maxToken > token.HighestMaxTokenSize {
			return errors.New("--max-token-size can be at most 512M")
		}
		endPacing()
		return a.run(files, job{page: func(p *page, w *output) error {
			return (&tokenPrinter{page: p, w: w, json: *format == "json"}).print(int(maxToken))
		}})
	}
	return cmd
}

// longestText is the size at which a run of text goes on in another line.
const longestText = 1 << 20

// tokenPrinter prints the tokens of one page. It joins pieces of text, so that
// the output does not depend on how the input arrives.
type tokenPrinter struct {
	page    *page
	w       *output
	json    bool
	opening []byte // of every line

	text     []byte
	textSpan namu.Span
}

// flushingReader passes the output on before it waits for input.
type flushingReader struct {
	io.Reader
	w *output
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.w.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

func (tp *tokenPrinter) print(maxToken int) error {
	r, err := tp.page.stream()
	if err != nil {
		return err
	}
	tp.opening = tp.w.capture(func(w *output) {
		if tp.json {
			w.startObject(tp.page)
		} else {
			tp.page.prefix(w)
		}
	})
	z := token.New(flushingReader{r, tp.w}, append(tp.page.tokenOptions(), token.MaxTokenSize(maxToken))...)
	defer tp.endText()
	for t, err := range z.All() {
		if tooLarge, ok := errors.AsType[*token.SizeError](err); ok {
			return errors.New(tooLarge.Problem() + " (raise the limit with --max-token-size)")
		}
		if err != nil {
			return err
		}
		tp.token(t)
	}
	tp.page.noteDoubt(z)
	return nil
}

func (tp *tokenPrinter) token(t *token.Token) {
	if t.Kind() == token.Text {
		span := t.Span()
		if tp.textSpan.IsZero() {
			tp.textSpan.Start = span.Start
		}
		if tp.text, tp.textSpan.End = append(tp.text, t.Data()...), span.End; len(tp.text) >= longestText {
			tp.endText()
		}
		return
	}
	tp.endText()
	tp.start(t.Kind(), t.Span())
	switch t.Kind() {
	case token.StartTag:
		tp.name(t.Name())
		tp.attrs(t)
		tp.flag("selfClosing", t.SelfClosing())
	case token.EndTag:
		tp.name(t.Name())
	case token.Doctype:
		tp.name(t.Name())
		if id, ok := t.PublicID(); ok {
			tp.pair("publicId", id)
		}
		if id, ok := t.SystemID(); ok {
			tp.pair("systemId", id)
		}
		tp.flag("forceQuirks", t.ForceQuirks())
	case token.ProcessingInstruction:
		tp.name(t.Name())
		tp.data(t.Data(), styleComment)
	case token.Dropped:
		tp.data(t.Raw(), styleProblem)
	default:
		tp.data(t.Data(), styleComment)
	}
	tp.end()
}

func (tp *tokenPrinter) endText() {
	if !tp.textSpan.IsZero() {
		tp.start(token.Text, tp.textSpan)
		tp.data(unsafeview.String(tp.text), stylePlain)
		tp.end()
		tp.text, tp.textSpan = tp.text[:0], namu.Span{}
	}
}

func (tp *tokenPrinter) start(kind token.Kind, span namu.Span) {
	w := tp.w
	if tp.json {
		w.keep(append(w.borrow(), tp.opening...))
		w.spanFields(span)
		w.keep(append(append(append(w.borrow(), `,"kind":"`...), kind.String()...), '"'))
		return
	}
	w.keep(append(w.borrow(), tp.opening...))
	w.setStyle(styleFaint)
	w.keep(appendNumber(append(appendNumber(w.borrow(), span.Start.Line), ':'), span.Start.Column))
	w.setStyle(stylePlain)
	w.keep(append(append(w.borrow(), '\t'), kind.String()...))
}

func (tp *tokenPrinter) end() {
	b := tp.w.borrow()
	if tp.json {
		b = append(b, '}')
	}
	tp.w.keep(append(b, '\n'))
}

func (tp *tokenPrinter) name(name string) {
	if tp.json {
		tp.w.field("name", name)
		return
	}
	tp.word(name, styleTag)
}

// word writes a space and a name from the page.
func (tp *tokenPrinter) word(name string, s style) {
	if w := tp.w; w.guarded || len(name) > chunkSize {
		w.text(" ")
		w.styled(s, name)
	} else {
		w.keep(append(append(w.borrow(), ' '), name...))
	}
}

func (tp *tokenPrinter) data(data string, s style) {
	if tp.json {
		tp.w.field("data", data)
		return
	}
	tp.quoted(' ', data, s)
}

func (tp *tokenPrinter) quoted(before byte, text string, s style) {
	tp.w.keep(append(tp.w.borrow(), before))
	tp.w.setStyle(s)
	tp.w.quoted(text)
	tp.w.setStyle(stylePlain)
}

func (tp *tokenPrinter) attrs(t *token.Token) {
	if tp.json {
		b, count := append(tp.w.borrow(), `,"attrs":{`...), 0
		for name, value := range t.Attrs() {
			b = tp.w.appendMember(b, count, name, value)
			count++
		}
		tp.w.keep(append(b, '}'))
		return
	}
	for name, value := range t.Attrs() {
		tp.pair(name, value)
	}
}

func (tp *tokenPrinter) pair(name, value string) {
	if tp.json {
		tp.w.field(name, value)
		return
	}
	tp.word(name, styleAttr)
	tp.quoted('=', value, styleValue)
}

func (tp *tokenPrinter) flag(name string, set bool) {
	switch {
	case !set:
	case tp.json:
		tp.w.text(`,"`, name, `":true`)
	default:
		tp.w.text(" ", name)
	}
}
