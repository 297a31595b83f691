package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	cascade "github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// sharedFlags are the flags that every command takes.
type sharedFlags struct {
	encoding, fragment     string
	asDeclared             bool
	scripting, shadowRoots bool
	base                   string
	absolute               bool
	withName, noName       bool
	color                  choice
	jobs                   int
	statuses               statusRanges
	exclude                selectorFlag

	maxInput, maxCloneBytes byteCount
	maxNodes, maxDepth      int

	options []namu.Option // what they ask of the parser
}

func (f *sharedFlags) define(root *cobra.Command) {
	f.color = choice{"auto", []string{"auto", "always", "never"}}
	f.maxInput = parser.DefaultMaxInput
	flags := root.PersistentFlags()
	flags.StringVar(&f.encoding, "encoding", "", "read pages in the encoding with this `LABEL`, whatever they declare")
	flags.BoolVar(&f.asDeclared, "as-declared", false, "believe a page's declared encoding, as browsers do, also if it is plainly UTF-8")
	flags.BoolVar(&f.scripting, "scripting", false, "parse as with scripts on: <noscript> holds text")
	flags.BoolVar(&f.shadowRoots, "shadow-roots", false, "turn <template shadowrootmode> into shadow roots")
	flags.StringVar(&f.base, "base", "", "print URLs absolute, taking this `URL` as the page's address")
	flags.BoolVar(&f.absolute, "absolute", false, "print URLs absolute by the page's <base> or its address in a WARC")
	flags.Var(&f.statuses, "status", "take only the archived responses with these HTTP statuses: 200, 2xx, 200-399")
	flags.BoolVarP(&f.withName, "with-filename", "H", false, "name the page in the output, also if it is the only one")
	flags.BoolVar(&f.noName, "no-filename", false, "do not name the pages in the output")
	flags.Var(&f.color, "color", "when to colour the output")
	flags.IntVarP(&f.jobs, "jobs", "j", 0, "use `N` cores (default all)")
	flags.Var(&f.maxInput, "max-input", "refuse a page above this size, after decompression")
	flags.IntVar(&f.maxNodes, "max-nodes", 0, "refuse a page of more than `N` nodes (default its bytes + 2^20)")
	flags.Var(&f.maxCloneBytes, "max-clone-bytes", "refuse a page whose repairs copy more (default 16 times its size + 16M)")
	flags.IntVar(&f.maxDepth, "max-depth", 0, "refuse a page nested more than `N` deep (default no limit)")
}

// applyFlags checks the shared flags once, so that a mistake is not reported for each page.
func (a *app) applyFlags(cmd *cobra.Command) error {
	f := &a.flags
	if f.encoding != "" {
		if _, err := charset.Named(f.encoding); err != nil {
			return fmt.Errorf("--encoding: %w", err)
		}
	}
	if f.encoding != "" && f.asDeclared {
		return usageError{errors.New("choose either --encoding or --as-declared")}
	}
	if f.base != "" {
		if err := weburl.CheckAddress(f.base); err != nil {
			return fmt.Errorf("--base: %w", err)
		}
	}
	if cmd.Flags().Changed("fragment") {
		if _, err := parser.ContextNamed(f.fragment); err != nil {
			return fmt.Errorf("--fragment: %w", err)
		}
	}
	if err := compileSelectorFlags(cmd); err != nil {
		return err
	}
	if min(f.jobs, f.maxNodes, f.maxDepth) < 0 {
		return errors.New("--jobs, --max-nodes and --max-depth cannot be negative")
	}
	if f.jobs > 0 {
		runtime.GOMAXPROCS(min(f.jobs, runtime.NumCPU()))
	}
	wanted := a.stdout.terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	a.out.color = f.color.value == "always" || f.color.value == "auto" && wanted
	a.out.guarded = a.stdout.terminal || a.out.color
	f.options = f.parserOptions()
	return nil
}

func (f *sharedFlags) parserOptions() (options []namu.Option) {
	add := func(given bool, option namu.Option) {
		if given {
			options = append(options, option)
		}
	}
	if f.encoding != "" {
		options = append(options, namu.Encoding(f.encoding))
	}
	if f.fragment != "" {
		options = append(options, namu.Context(f.fragment))
	}
	add(f.asDeclared, namu.AsDeclared())
	add(f.scripting, namu.Scripting())
	add(f.shadowRoots, namu.ShadowRoots())
	add(true, namu.MaxInput(int(f.maxInput)))
	add(f.maxNodes > 0, namu.MaxNodes(f.maxNodes))
	add(f.maxCloneBytes > 0, namu.MaxCloneBytes(int(f.maxCloneBytes)))
	add(f.maxDepth > 0, namu.MaxDepth(f.maxDepth))
	return options
}

// describe words an error for the command's user, whose remedies are flags.
func (f *sharedFlags) describe(err error) string {
	if errors.Is(err, errTooLarge) {
		err = parser.Public[namu.LimitError](&treebuilder.LimitError{Limit: treebuilder.InputLimit, Max: int(f.maxInput)})
	}
	if limit, ok := errors.AsType[*namu.LimitError](err); ok {
		switch limit.Option() {
		case "MaxInput":
			return limit.Problem() + " (raise the limit with --max-input)"
		case "MaxNodes":
			return limit.Problem() + " (raise the limit with --max-nodes)"
		case "MaxCloneBytes":
			return limit.Problem() + " (raise the limit with --max-clone-bytes)"
		case "MaxSubtree":
			return limit.Problem() + " (raise the limit with --max-match-size)"
		case "MaxTokenSize":
			return limit.Problem() + " (raise the limit with --max-token-size)"
		case "MaxDepth":
			return limit.Problem() + " (raise the limit with --max-depth)"
		}
	}
	if errors.Is(err, cascade.ErrLimit) {
		return err.Error() + " (read the page without them with --no-css)"
	}
	return err.Error()
}

// defineFragment adds --fragment to a command that can work on a part of a page.
func (f *sharedFlags) defineFragment(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.fragment, "fragment", "", `parse as the content of this `+"`CONTEXT`"+`: td, "svg path", "math mi"`)
}

// defineExclude adds --exclude, whose matches [page.parse] takes out of each page.
func (f *sharedFlags) defineExclude(cmd *cobra.Command) { f.exclude.defineAsExclude(cmd) }

// refuseBase is the PreRunE of a command that prints the source as it is.
func (f *sharedFlags) refuseBase(cmd *cobra.Command, _ []string) error {
	if f.wantsAbsoluteURLs() {
		return usageError{fmt.Errorf("%s leaves URLs as they are written, so --base and --absolute do not apply", cmd.Name())}
	}
	return nil
}

func (f *sharedFlags) wantsAbsoluteURLs() bool { return f.absolute || f.base != "" }
