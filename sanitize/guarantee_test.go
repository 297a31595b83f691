package sanitize_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/internal/testing/untrusted"
	"github.com/namu-html/namu/internal/write/serialize"
	"github.com/namu-html/namu/sanitize"
)

var soups = flag.Uint64("soups", 30_000, "how many generated inputs to sanitize")

var policies = sync.OnceValue(func() []untrusted.Policy { return untrusted.Policies(64) })

func TestGuaranteeOnSoup(t *testing.T) {
	count, failures := *soups, 0
	if testing.Short() {
		count /= 10
	}
	for seed := range count {
		// The built-in policies get a share of their own.
		p := policies()[seed/2%uint64(len(policies()))]
		if seed%2 == 0 {
			p = policies()[seed/2%5]
		}
		soup := untrusted.Soup(seed)
		if seed%101 == 0 { // near the depth at which elements are unwrapped
			soup = strings.Repeat("<span>", 393+int(seed%7)) + soup
		}
		if err := checkGuarantee(p, soup); err != nil {
			t.Errorf("seed %d: %v", seed, err)
			if failures++; failures == 5 {
				return
			}
		}
	}
}

func TestGuaranteeOnPages(t *testing.T) {
	for i, page := range suite.Pages(t) {
		if i%16 == 0 || i%3 == 0 && !testing.Short() {
			if err := checkGuarantee(policies()[i%5], string(page.Data)); err != nil {
				t.Errorf("%s: %.300v", page.Name, err)
			}
		}
	}
}

func FuzzGuarantee(f *testing.F) {
	for seed := range uint64(256) {
		f.Add(untrusted.Soup(seed), uint8(seed))
	}
	policies := policies() // off the clock of the first input
	f.Fuzz(func(t *testing.T, markup string, policy uint8) {
		err := checkGuarantee(policies[int(policy)%len(policies)], markup)
		if _, pastLimit := errors.AsType[*namu.LimitError](err); err != nil && !pastLimit {
			t.Fatal(err)
		}
	})
}

func checkGuarantee(p untrusted.Policy, markup string) error {
	out, err := p.HTML(markup)
	if err == nil {
		err = checkFragment(p, markup, out)
	}
	if err == nil {
		if out, err = p.Page(markup); err == nil {
			err = checkPage(p, out)
		}
	}
	if err != nil {
		return fmt.Errorf("%w\n input %q\noutput %q\npolicy %.1500s", err, markup, out, p.Description)
	}
	return nil
}

func checkFragment(p untrusted.Policy, markup, out string) error {
	if reported, _, err := p.Report(markup); reported != out {
		return fmt.Errorf("Report gives %q, %w", reported, err)
	}
	if again, removed, err := p.Report(out); again != out || len(removed) > 0 {
		return fmt.Errorf("a second time gives %q and removes %v (%w)", again, removed, err)
	}
	if p.Description == "UserContent" && letters(p, markup) != letters(p, out) {
		return errors.New("mending has lost text")
	}
	surroundings := []string{"<!DOCTYPE html><b><section>", "<table><tr><td>"}
	if p.FromUser {
		surroundings[0] = "<!DOCTYPE html><dl><dd><ul><li>"
	}
	for i, around := range surroundings {
		for _, opts := range [][]namu.Option{{namu.ShadowRoots()}, {namu.ShadowRoots(), namu.Scripting()}} {
			if err := checkInPage(p, around, out, opts); err != nil {
				return fmt.Errorf("in %s, with %d options: %w", surroundings[i], len(opts), err)
			}
		}
	}
	return nil
}

// letters returns those of the text, in no particular order.
func letters(p untrusted.Policy, markup string) string {
	text, _ := p.Text(markup)
	return string(slices.Sorted(slices.Values([]byte(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)))))
}

// checkInPage puts the output into a page, all the rest of which must be as it is without it.
func checkInPage(p untrusted.Policy, around, out string, opts []namu.Option) error {
	const after = `</div>after<form><input></form><p>`
	doc, err := namu.ParseString(around+`<div id=frame>`+out+after, opts...)
	if err != nil {
		return err
	}
	frame := doc.Root().ElementByID("frame")
	if err := checkInside(p, frame, false); err != nil {
		return err
	}
	t, id := tree.Open(frame)
	// A parser fills selectedcontent, with copies that have just been checked.
	if read := serialize.Inner(t, id, serialize.Faithful); read != out && !strings.Contains(out, "<selectedcontent") {
		return fmt.Errorf("it reads back as %q", read)
	}
	t.RemoveChildren(id)
	empty, _ := namu.ParseString(around+`<div id=frame>`+after, opts...)
	if got, want := doc.HTML(), empty.HTML(); got != want {
		return fmt.Errorf("the page around it is %q", got)
	}
	return nil
}

func checkPage(p untrusted.Policy, out string) error {
	if again, err := p.Page(out); again != out {
		return fmt.Errorf("a second time gives %q (%w)", again, err)
	}
	for _, opts := range [][]namu.Option{{namu.ShadowRoots()}, {namu.ShadowRoots(), namu.Scripting()}} {
		doc, err := namu.ParseString(out, opts...)
		if err != nil {
			return err
		}
		doc.Head().FirstChild().Remove() // the declaration of UTF-8
		if err := checkInside(p, doc.Root(), true); err != nil {
			return err
		}
	}
	return nil
}

// checkInside judges a tree without the package's help, and then with it.
func checkInside(p untrusted.Policy, root namu.Node, isPage bool) error {
	t, top := tree.Open(root)
	for id := t.FollowingAll(top, top); id != 0; id = t.FollowingAll(id, top) {
		n := tree.At(root, id)
		if isFrame := slices.Contains([]string{"html", "head", "body"}, n.Name()); !isPage || !isFrame {
			if p.Config != nil && !configAllows(p.Config, n) {
				return fmt.Errorf("the configuration does not allow %.80s", n.OuterHTML())
			}
		}
		if n.Kind() == namu.ElementNode && canRunScript(n) {
			return fmt.Errorf("%.80s can run a script", n.OuterHTML())
		}
	}
	if isPage {
		return nil
	}
	clone := root.Clone()
	if err := p.Clean(clone); err != nil || clone.InnerHTML() != root.InnerHTML() {
		return fmt.Errorf("Clean leaves %q (%w)", clone.InnerHTML(), err)
	}
	return nil
}

func configAllows(c *sanitize.Config, n namu.Node) bool {
	switch n.Kind() {
	case namu.CommentNode:
		return c.Comments != nil && *c.Comments
	case namu.ProcessingInstructionNode:
		return c.RemoveProcessingInstructions != nil
	case namu.ElementNode:
	default:
		return true
	}
	is := func(local, namespace string) bool {
		return local == n.Name() && (namespace == n.Namespace() || namespace == "" && n.Namespace() == sanitize.HTMLNamespace)
	}
	at := slices.IndexFunc(c.Elements, func(e sanitize.Element) bool { return is(e.Local, e.Namespace) })
	if c.Elements != nil && at < 0 || slices.ContainsFunc(slices.Concat(c.RemoveElements, c.ReplaceWithChildrenElements),
		func(e sanitize.Name) bool { return is(e.Local, e.Namespace) }) {
		return false
	}
	for key := range n.Attrs() {
		attribute := sanitize.Name{Local: key}
		listed := slices.Contains(c.Attributes, attribute) || at >= 0 && slices.Contains(c.Elements[at].Attributes, attribute)
		if c.Attributes != nil && !listed || slices.Contains(c.RemoveAttributes, attribute) {
			return false
		}
	}
	return true
}

func canRunScript(n namu.Node) bool {
	switch n.Name() {
	case "script", "object", "embed", "frame", "base":
		return true
	case "iframe":
		if src, err := url.NewParser().ParseRef("https://page.invalid/", n.Attr("src")); err != nil || src.Host() != untrusted.FrameHost || n.HasAttr("srcdoc") {
			return true
		}
	case "use":
		return n.Namespace() == sanitize.SVGNamespace
	case "set", "animate":
		if n.Attr("attributeName") == "href" && n.Namespace() == sanitize.SVGNamespace {
			return true
		}
	}
	for key, value := range n.Attrs() {
		ref := strings.ToLower(strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(value))
		ref = strings.TrimLeftFunc(ref, func(r rune) bool { return r <= ' ' })
		isURL := slices.Contains([]string{"href", "xlink:href", "src", "action", "formaction"}, key)
		if strings.HasPrefix(key, "on") || isURL && strings.HasPrefix(ref, "javascript:") {
			return true
		}
	}
	return false
}
