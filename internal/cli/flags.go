package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/charset"
	"github.com/namu-html/namu/internal/parse"
	"github.com/namu-html/namu/internal/weburl"
)

// sharedFlags are the flags that every command takes.
type sharedFlags struct {
	encoding               string
	scripting, shadowRoots bool
	base                   string
	absolute               bool
	withName, noName       bool
	color                  choice
	jobs                   int

	maxInput, maxCloneBytes byteCount
	maxNodes, maxDepth      int

	options []namu.Option // what they ask of the parser
}

func (f *sharedFlags) define(root *cobra.Command) {
	f.color = choice{"auto", []string{"auto", "always", "never"}}
	f.maxInput = parse.DefaultMaxInput
	flags := root.PersistentFlags()
	flags.StringVar(&f.encoding, "encoding", "", "read pages in the encoding with this `LABEL`, whatever they declare")
	flags.BoolVar(&f.scripting, "scripting", false, "parse as with scripts on: <noscript> holds text")
	flags.BoolVar(&f.shadowRoots, "shadow-roots", false, "turn <template shadowrootmode> into shadow roots")
	flags.StringVar(&f.base, "base", "", "print URLs absolute, taking this `URL` as the page's address")
	flags.BoolVar(&f.absolute, "absolute", false, "print URLs absolute by the page's <base> or its address in a WARC")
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
func (a *app) applyFlags() error {
	f := &a.flags
	if f.encoding != "" && charset.Lookup(f.encoding) == charset.None {
		return fmt.Errorf("--encoding: unknown encoding label %q (try utf-8, windows-1252, shift_jis or euc-kr)", f.encoding)
	}
	if f.base != "" {
		if err := weburl.CheckAddress(f.base); err != nil {
			return fmt.Errorf("--base: %w", err)
		}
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
	add(f.encoding != "", namu.Encoding(f.encoding))
	add(f.scripting, namu.Scripting())
	add(f.shadowRoots, namu.ShadowRoots())
	add(true, namu.MaxInput(int(f.maxInput)))
	add(f.maxNodes > 0, namu.MaxNodes(f.maxNodes))
	add(f.maxCloneBytes > 0, namu.MaxCloneBytes(int(f.maxCloneBytes)))
	add(f.maxDepth > 0, namu.MaxDepth(f.maxDepth))
	return options
}

// choiceFlag adds a flag that takes one of some values. The first is the default.
func choiceFlag(cmd *cobra.Command, name, usage string, values ...string) *string {
	c := &choice{values[0], values}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}

type choice struct {
	value  string
	values []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.values, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.values, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.values, ", "))
	}
	c.value = value
	return nil
}

// byteCount is a flag's number of bytes, such as 500 or 2M.
type byteCount int

const sizeUnits = "KMG"

func (*byteCount) Type() string { return "SIZE" }

func (b *byteCount) String() string {
	n, unit := int(*b), ""
	for i := 0; i < len(sizeUnits) && n > 0 && n%1024 == 0; i++ {
		n, unit = n/1024, sizeUnits[i:i+1]
	}
	return strconv.Itoa(n) + unit
}

func (b *byteCount) Set(value string) error {
	digits, scale := strings.TrimRight(strings.ToUpper(value), "IB"), 1
	for i := range len(sizeUnits) {
		if rest, ok := strings.CutSuffix(digits, sizeUnits[i:i+1]); ok {
			digits, scale = rest, 1024<<(10*i)
			break
		}
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n <= 0 || n > math.MaxInt/scale {
		return errors.New("write a whole number of bytes above 0, or one with K, M or G, such as 20M")
	}
	*b = byteCount(n * scale)
	return nil
}
