package render

import (
	"fmt"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/read/walk"
)

// Option changes how a node is rendered. One that means nothing for a result,
// such as [Width] for [Markdown], is an error there. A nil Option does nothing.
type Option func(*settings)

type settings struct {
	base     string
	sheets   style.Sheets
	excluded []func(namu.Node) bool
	markdown markdownSettings
	view     viewSettings

	// For each result, an option that was given and does not apply to it.
	misplaced [results]string
}

// result is something that options apply to.
type result uint8

const (
	forText result = iota
	forMarkdown
	forView
	forExact // InnerText and Pretty, which only take style sheets
	results
)

var resultNames = [results]string{"Text", "Markdown", "View", "InnerText or Pretty"}

// option returns an Option that applies only to some results.
func option(name string, set func(*settings), applies ...result) Option {
	return func(s *settings) {
		set(s)
		for r := range results {
			if !slices.Contains(applies, r) {
				s.misplaced[r] = name
			}
		}
	}
}

func settingsOf(opts []Option) settings {
	if len(opts) == 0 {
		return settings{} // without the allocation
	}
	var s settings
	for _, opt := range opts {
		if opt != nil {
			opt(&s)
		}
	}
	return s
}

// check returns an error for an option that cannot take effect.
func (s *settings) check(r result) error {
	if s.misplaced[r] != "" {
		return fmt.Errorf("the option %s has no effect on %s", s.misplaced[r], resultNames[r])
	}
	if s.base != "" {
		return weburl.CheckAddress(s.base)
	}
	return nil
}

// reading returns the options for a walk from n.
func (s *settings) reading(n namu.Node) walk.Options {
	options := walk.Options{Address: s.base, Sheets: s.sheets}
	if excluded := s.excluded; len(excluded) > 0 {
		options.Omit = func(id tree.ID) bool {
			return slices.ContainsFunc(excluded, func(is func(namu.Node) bool) bool { return is(tree.At(n, id)) })
		}
	}
	return options
}

// Absolute makes the URLs in [Markdown] or a [View] absolute. The address is
// where the page came from. Without one, only the page's base element can tell.
func Absolute(address string) Option {
	return option("Absolute", func(s *settings) { s.base = address }, forMarkdown, forView)
}

// Exclude leaves the elements that match, and all that is in them, out of text,
// Markdown or a view. The document does not change. It can be given several times.
func Exclude(selector *namu.Selector) Option {
	return exclude("Exclude", func(n namu.Node) bool { return n.Matches(selector) })
}

// ExcludeNodes is [Exclude] for given nodes, which may also be text.
func ExcludeNodes(nodes ...namu.Node) Option {
	set := make(map[namu.Node]bool, len(nodes))
	for _, n := range nodes {
		set[n] = true
	}
	return exclude("ExcludeNodes", func(n namu.Node) bool { return set[n] })
}

func exclude(name string, is func(namu.Node) bool) Option {
	return option(name, func(s *settings) { s.excluded = append(s.excluded, is) }, forText, forMarkdown, forView)
}
