package edit

import (
	"errors"
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/write/patch"
	"github.com/namu-html/namu/internal/write/relink"
)

// The changes to a value leave any template code in it whole.

// replacer is --from and --to.
type replacer struct {
	from *regexp.Regexp
	to   string
}

func newReplacer(r *Request) (*replacer, error) {
	switch wanted := r.ReplaceURLs || r.ReplaceAttrs != nil; {
	case !wanted && r.From == nil && r.To == nil:
		return nil, nil
	case !wanted:
		return nil, errors.New("--from and --to go with --replace-attr or --replace-urls")
	case r.From == nil || r.To == nil:
		return nil, errors.New("--replace-attr and --replace-urls need both --from REGEXP and --to TEXT")
	}
	from, err := regexp.Compile(*r.From)
	if err != nil {
		return nil, fmt.Errorf("--from: %w", err)
	}
	// Expand would silently put nothing in the place of a group that does not exist.
	for _, match := range regexp.MustCompile(`\$(?:\$|\{(\w+)\}|(\w+))`).FindAllStringSubmatch(*r.To, -1) {
		group := match[1] + match[2]
		if number, err := strconv.Atoi(group); group != "" && from.SubexpIndex(group) < 0 && (err != nil || number > from.NumSubexp()) {
			return nil, fmt.Errorf("--to: --from has no group %s; write ${1} for the first group, and $$ for a dollar sign", match[0])
		}
	}
	return &replacer{from, *r.To}, nil
}

// all replaces each match that does not start or end inside template code.
func (r *replacer) all(value string) string {
	matches := r.from.FindAllStringSubmatchIndex(value, -1)
	if matches == nil {
		return value
	}
	codes := misread.FindCode(value)
	cuts := func(offset int) bool {
		i := sort.Search(len(codes), func(i int) bool { return codes[i].End > offset })
		return i < len(codes) && codes[i].Start < offset
	}
	var replaced []byte
	done := 0
	for _, match := range matches {
		if !cuts(match[0]) && !cuts(match[1]) {
			replaced, done = r.from.ExpandString(append(replaced, value[done:match[0]]...), r.to, value, match), match[1]
		}
	}
	return string(append(replaced, value[done:]...))
}

// inURLs replaces within each URL of a value.
func (r *replacer) inURLs(syntax relink.Syntax, value string) string {
	w := wordsFor(value)
	return w.show(syntax.Map(w.value, func(u relink.URL) string { return w.hide(r.all(w.show(u.Text))) }))
}

// inAttrs replaces within the URLs of an element's attributes.
func (r *replacer) inAttrs(el element) error {
	kind := relink.Element{NS: el.namespace(), Name: el.Name(), Attr: func(name string) string {
		value, _ := el.LookupAttr(name)
		return value
	}}
	var changed [][2]string
	for name, was := range el.Attrs() {
		if syntax := kind.Syntax(name); syntax != relink.None {
			if now := r.inURLs(syntax, was); now != was {
				changed = append(changed, [2]string{name, now})
			}
		}
	}
	for _, attr := range changed {
		if err := el.SetAttr(attr[0], attr[1]); err != nil {
			return err
		}
	}
	return nil
}

// words is a value in which each piece of template code has become one word, so
// that its spaces, commas and quotes separate nothing.
type words struct {
	value      string
	show, hide func(string) string
}

// The words start and end with a noncharacter, which is set aside for such uses.
const wordEdge = "\uFDD0"

func wordsFor(value string) words {
	codes := misread.FindCode(value)
	if codes == nil {
		same := func(s string) string { return s }
		return words{value, same, same}
	}
	var shown, hidden []string
	for i, code := range codes {
		source, word := value[code.Start:code.End], wordEdge+"#"+strconv.Itoa(i)+wordEdge
		shown, hidden = append(shown, word, source), append(hidden, source, word)
	}
	hide := strings.NewReplacer(hidden...).Replace
	return words{hide(value), strings.NewReplacer(shown...).Replace, hide}
}

// addTokens does not count a token between two pieces of code as present, since it may depend on them.
func addTokens(attr, value, tokens string) (string, error) {
	codes := misread.FindCode(value)
	if codes == nil {
		return patch.ListOf(attr, value).Add(tokens), nil
	}
	start, end := codes[0].Start, codes[len(codes)-1].End
	added := patch.ListOf(attr, value[:start]+wordEdge+value[end:]).Add(tokens)
	return added[:start] + value[start:end] + added[start+len(wordEdge):], nil
}

func removeTokens(attr, value, tokens string) (string, error) {
	w := wordsFor(value)
	left := patch.ListOf(attr, w.value).Remove(tokens)
	if apart := strings.ReplaceAll(left, wordEdge, " "); patch.ListOf(attr, apart).Remove(tokens) != apart {
		return "", fmt.Errorf("the file is a template, and %q is joined to its code in %s=%q", tokens, attr, misread.Quote(value))
	}
	return w.show(left), nil
}
