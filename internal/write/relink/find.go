package relink

import (
	"iter"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/syntax"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// URL is one URL in a value.
type URL struct {
	Text        string // as the URL parser gets it: without quotes, escapes or the white space that it ignores
	Descriptors string // in a srcset, such as "2x"

	start, end int  // what a new URL replaces
	itemEnd    int  // in a srcset: the end of the descriptors
	quote      byte // what the URL stands in, or 0
	named      bool // in a refresh: "url=" comes before it
}

// URLs yields the URLs in a value. In CSS, url(#id) refers to an element and
// url() to nothing, so neither is among them.
func (s Syntax) URLs(value string) iter.Seq[URL] {
	return func(yield func(URL) bool) { s.find(value, yield) }
}

func (s Syntax) find(value string, yield func(URL) bool) {
	switch s {
	case Href, Single:
		if text := weburl.Clean(value); text != "" || s == Href {
			yield(URL{Text: text, end: len(value)})
		}
	case List:
		findInList(value, yield)
	case Srcset:
		for c := range weburl.Srcset(value) {
			if !yield(URL{Text: weburl.Clean(c.URL), Descriptors: c.Descriptors, start: c.Start, end: c.Start + len(c.URL), itemEnd: c.End}) {
				return
			}
		}
	case Refresh:
		if u := findInRefresh(value); u.Text != "" {
			yield(u)
		}
	case CSS:
		findInCSS(value, yield)
	}
}

func findInList(list string, yield func(URL) bool) {
	end := 0
	for ref := range ascii.Fields(list) {
		start := end + ascii.SpacePrefix(list[end:])
		end = start + len(ref)
		if !yield(URL{Text: weburl.Clean(ref), start: start, end: end}) {
			return
		}
	}
}

// https://html.spec.whatwg.org/#shared-declarative-refresh-steps
func findInRefresh(content string) (u URL) {
	delay := ascii.SkipSpace(content)
	rest := strings.TrimLeft(delay, "0123456789.")
	if len(rest) == len(delay) || rest == "" || !strings.ContainsAny(rest[:1], ";,"+ascii.Spaces) {
		return u
	}
	rest = ascii.SkipSpace(rest)
	if rest != "" && (rest[0] == ';' || rest[0] == ',') {
		rest = ascii.SkipSpace(rest[1:])
	}
	if ascii.HasPrefixFold(rest, "url") {
		if after, ok := strings.CutPrefix(ascii.SkipSpace(rest[len("url"):]), "="); ok {
			rest, u.named = ascii.SkipSpace(after), true
		}
	}
	u.start = len(content) - len(rest)
	if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
		u.quote = rest[0]
		u.start++
		rest, _, _ = strings.Cut(rest[1:], rest[:1])
	}
	u.Text, u.end = weburl.Clean(rest), u.start+len(rest)
	return u
}

func findInCSS(css string, yield func(URL) bool) {
	if strings.IndexByte(css, '(') < 0 && strings.IndexByte(css, '@') < 0 {
		return
	}
	for t := range syntax.URLs(css) {
		u := URL{Text: weburl.Clean(t.Value()), start: t.Start, end: t.End()}
		if t.Kind == syntax.String {
			u.quote = t.Raw[0]
		} else {
			u.start += strings.IndexByte(t.Raw, '(') + 1
		}
		if u.Text != "" && t.Value()[0] != '#' && !yield(u) {
			return
		}
	}
}
