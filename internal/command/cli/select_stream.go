package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/rewrite"
	"github.com/namu-html/namu/token"
	"github.com/namu-html/namu/xpath"
)

// streamFlags are those of select --stream.
type streamFlags struct {
	on                   bool
	maxSubtree, maxToken byteCount
}

func (f *streamFlags) define(cmd *cobra.Command) {
	f.maxSubtree, f.maxToken = rewrite.DefaultMaxSubtree, rewrite.DefaultMaxTokenSize
	cmd.Flags().BoolVar(&f.on, "stream", false, "hold only one match at a time, so that a page may have any size")
	cmd.Flags().Var(&f.maxSubtree, "max-match-size", "with --stream, refuse a match above this size")
	cmd.Flags().Var(&f.maxToken, "max-token-size", "with --stream, refuse a tag or comment above this size")
}

func (f *streamFlags) check(cmd *cobra.Command) error {
	needless := []string{"max-match-size", "max-token-size"}
	if f.on {
		needless = []string{"xpath", "fragment", "shadow-roots", "css"}
	}
	for _, flag := range needless {
		switch {
		case !cmd.Flags().Changed(flag):
		case f.on:
			return usageError{fmt.Errorf("--%s needs the whole page, so it does not go with --stream", flag)}
		default:
			return usageError{fmt.Errorf("--%s needs --stream", flag)}
		}
	}
	if max(f.maxSubtree, f.maxToken) > token.HighestMaxTokenSize {
		return errors.New("--max-match-size and --max-token-size can be at most 512M")
	}
	return nil
}

// streamJob returns the job of select --stream, or why a selector cannot be matched in a stream.
func (s *selection) streamJob(a *app, css string) (job, error) {
	if _, err := (&streamPrinter{matchPrinter: matchPrinter{selection: s}}).rewriter(&a.flags, css); err != nil {
		return job{}, err
	}
	endPacing()
	return job{failsWhen: nothingFound, page: func(p *page, w *output) error {
		printer := &streamPrinter{matchPrinter: s.printer(p, w)}
		defer printer.release()
		return printer.run(css)
	}}, nil
}

// streamPrinter prints the matches of one page as they end.
type streamPrinter struct {
	matchPrinter
	matches int

	resolves bool    // URLs are to be made absolute
	baseHref *string // of the first base element

	subtree *tree.Tree // that holds the latest match
	allowed repetition // in that
}

var errEnough = errors.New("no more matches are wanted")

func (m *streamPrinter) rewriter(flags *sharedFlags, css string) (*rewrite.Rewriter, error) {
	var rules []rewrite.Rule
	if flags.exclude.selector != nil {
		rules = append(rules, rewrite.Element(flags.exclude.String(), (*rewrite.Tag).Remove))
	}
	m.resolves = flags.wantsAbsoluteURLs() && !m.text && !m.count
	if m.resolves {
		rules = append(rules, rewrite.Element("base[href]", m.noteBase))
	} else if m.count || m.attrs != nil {
		return rewrite.New(append(rules, rewrite.Element(css, m.tag))...)
	}
	return rewrite.New(append(rules, rewrite.Subtree(css, m.element))...)
}

func (m *streamPrinter) run(css string) error {
	p := m.p
	rewriter, err := m.rewriter(&p.runner.flags, css)
	if err != nil {
		return err
	}
	in, err := p.stream()
	if err != nil {
		return err
	}
	var repaired error
	options := append(p.rewriteOptions(m.stream.maxToken), rewrite.MaxSubtree(int(m.stream.maxSubtree)),
		rewrite.OnRepair(func(repair rewrite.Repair) error {
			if repaired == nil {
				repaired = fmt.Errorf("%v, so the matches may differ from a browser's (select without --stream)", repair)
			}
			return nil
		}))
	if err := rewriter.Copy(io.Discard, flushingReader{in, m.w}, options...); err != nil && !errors.Is(err, errEnough) {
		return err
	}
	if m.count {
		p.prefix(m.w)
		m.w.line(strconv.Itoa(m.matches))
	}
	return repaired
}

func (m *streamPrinter) noteBase(t *rewrite.Tag) error {
	if m.baseHref == nil {
		m.baseHref = new(strings.Clone(t.Attr("href")))
	}
	return nil
}

// tag serves what needs no more of a match than its start tag.
func (m *streamPrinter) tag(t *rewrite.Tag) error {
	matched := m.count
	for _, key := range m.attrs {
		if value, ok := t.LookupAttr(key); ok {
			m.p.prefix(m.w)
			m.w.line(value)
			matched = true
		}
	}
	if !matched {
		return nil
	}
	return m.matched()
}

func (m *streamPrinter) element(n namu.Node) error {
	t, id := tree.Open(n)
	if t != m.subtree {
		m.subtree, m.allowed = t, repetitionOf(t)
	} else if err := m.allowed.spendOnMatch(t, id); err != nil {
		return err
	}
	if m.attrs != nil && !slices.ContainsFunc(m.attrs, n.HasAttr) {
		return nil
	}
	if m.resolves {
		// A copy is changed, or else the rewriter would work the change into the page.
		owner := new(tree.Owner)
		owner.Tree().ResetLike(t)
		twin, err := owner.Tree().Copy(t, id, m.attrs == nil)
		if err != nil {
			return err
		}
		base := weburl.BaseAt(m.p.address(), t.Origin.Encoding)
		if m.baseHref != nil {
			base = base.WithElement(*m.baseHref)
		}
		n, m.urls, m.resolved = tree.NodeOf[namu.Node](owner.Ref(twin)), base.Resolver(t), 0
	}
	if err := m.print(xpath.Item{Node: n}); err != nil {
		return err
	}
	return m.matched()
}

func (m *streamPrinter) matched() error {
	m.p.found()
	m.matches++
	if m.first {
		return errEnough
	}
	return m.w.err
}
