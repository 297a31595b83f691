package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/sanitize"
)

func init() { register("sanitize", sanitizeCommand) }

// sanitizer is what the flags of the command come to.
type sanitizer struct {
	policy             *sanitize.Policy
	text, page, report bool
}

func sanitizeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sanitize [FILE...]",
		Short: "Print untrusted HTML without what a policy does not allow",
		Long: `Sanitize prints markup that is safe to put into a div: it runs no script, and
neither closes nor swallows the markup around it.

The policy "user" keeps formatting, links, images, tables, code and details.
"standard" is that of a browser's setHTML. "text" prints plain text, which is not
escaped and so is not for a page. --config takes a policy in the JSON of the
standard's SanitizerConfig, and removes scripts whatever that says.`,
		Example: `  namu sanitize page.html
  namu sanitize --report --base https://example.com/blog/ page.html
  namu sanitize --page page.html > safe.html`,
	}
	var s sanitizer
	named := choiceFlag(cmd, "policy", "what to keep", "user", "standard", "text")
	config := cmd.Flags().String("config", "", "take the policy from this JSON `FILE`")
	cmd.Flags().BoolVar(&s.page, "page", false, "print a whole document, with html, head and body")
	cmd.Flags().BoolVar(&s.report, "report", false, "list on standard error what is removed, and where it stood")
	cmd.RunE = func(_ *cobra.Command, files []string) (err error) {
		configured := cmd.Flags().Changed("config")
		switch s.text = *named == "text"; {
		case configured && cmd.Flags().Changed("policy"):
			return usageError{errors.New("give --policy or --config, not both")}
		case s.text && (s.page || s.report || a.flags.wantsAbsoluteURLs()):
			return usageError{errors.New("--policy text prints no markup, so --page, --report, --base and --absolute do not apply")}
		case a.flags.scripting || a.flags.shadowRoots:
			return usageError{errors.New("the output is safe with and without --scripting and --shadow-roots, so they do not apply")}
		case configured:
			if s.policy, err = a.readPolicy(*config); err != nil {
				return fmt.Errorf("--config: %w", err)
			}
		case s.text:
			s.policy = sanitize.TextOnly()
		case *named == "standard":
			s.policy = sanitize.Standard()
		default:
			s.policy = sanitize.UserContent()
		}
		if s.policy, err = s.policy.With(a.flags.sanitizerLimits()...); err != nil {
			return err
		}
		return a.run(files, job{headed: true, page: s.print})
	}
	return cmd
}

func (a *app) readPolicy(path string) (*sanitize.Policy, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var config sanitize.Config
	if err := json.Unmarshal(data, &config); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("%s is not JSON: %w, at byte %d", path, err, syntax.Offset)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, key := range config.UnknownKeys {
		a.warn(path + " has the key " + strconv.Quote(key) + ", which the standard does not define; ignored")
	}
	policy, err := sanitize.New(config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return policy, nil
}

func (f *sharedFlags) sanitizerLimits() []sanitize.Adjustment {
	// --max-input has been applied to the bytes, and decoding can add to them.
	limits := []sanitize.Adjustment{sanitize.MaxInput(tree.MaxText)}
	if f.maxNodes > 0 {
		limits = append(limits, sanitize.MaxNodes(f.maxNodes))
	}
	if f.maxCloneBytes > 0 {
		limits = append(limits, sanitize.MaxCloneBytes(int(f.maxCloneBytes)))
	}
	if f.maxDepth > 0 {
		limits = append(limits, sanitize.MaxDepth(f.maxDepth))
	}
	return limits
}

func (s *sanitizer) print(p *page, w *output) error {
	// Only a parse of the page as it is finds its encoding and its base.
	doc, err := p.parse()
	if err != nil {
		return err
	}
	t, _ := tree.Open(doc.Root())
	policy := s.policy
	if base := weburl.NewBase(t, p.address()); p.wantsAbsoluteURLs() && base.Known() {
		if policy, err = policy.With(sanitize.ResolveURLs(base.String())); err != nil {
			return err
		}
	}
	out, removed, err := s.apply(policy, t.Source)
	if err != nil {
		return err
	}
	for _, removal := range removed {
		_ = p.send(part{message: p.Place() + ":" + removal.String()})
	}
	// In a file of its own, a newline would read back as more text.
	if _, err = w.WriteString(out); (w.guarded || p.Several) && out != "" && out[len(out)-1] != '\n' {
		w.line()
	}
	return err
}

func (s *sanitizer) apply(policy *sanitize.Policy, markup string) (out string, removed []sanitize.Removal, err error) {
	switch {
	case s.text:
		out, err = policy.Text(markup)
	case s.page && s.report:
		return policy.ReportPage(markup)
	case s.page:
		out, err = policy.Page(markup)
	case s.report:
		return policy.Report(markup)
	default:
		out, err = policy.HTML(markup)
	}
	return out, nil, err
}
