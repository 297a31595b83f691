package relink

import (
	"fmt"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// Map returns value with each URL replaced by what change returns for it. A URL
// that comes back as its Text keeps its spelling. Any other is escaped so that it
// stays one URL, and in CSS so that it cannot end a style element. An empty one
// takes its candidate out of a srcset.
func (s Syntax) Map(value string, change func(URL) string) string {
	var out []byte
	copied, changed := 0, false
	for u := range s.URLs(value) {
		url := change(u)
		if url == u.Text {
			continue
		}
		if s == Href || s == Single {
			return url
		}
		url = weburl.Clean(url)
		out = append(out, value[copied:u.start]...)
		out, copied, changed = s.appendURL(out, url, u), u.end, true
		if s == Srcset && url == "" {
			copied = len(value) - len(strings.TrimLeft(value[u.itemEnd:], ","+ascii.Spaces))
		}
	}
	if !changed {
		return value
	}
	return string(append(out, value[copied:]...))
}

// appendURL writes a clean URL in the place of old.
func (s Syntax) appendURL(out []byte, url string, old URL) []byte {
	switch {
	case s == CSS:
		return appendCSS(out, url, old.quote)
	case url == "":
		return out
	case s == Refresh && old.quote == 0 && !old.named && strings.ContainsAny(url[:1], "uU;,"):
		out = append(out, "url="...)
	}
	for i := range len(url) {
		c := url[i]
		escape := ascii.IsSpace(c) || s == Srcset && c == ',' && (i == 0 || i == len(url)-1)
		if s == Refresh {
			escape = old.quote != 0 && c == old.quote || old.quote == 0 && i == 0 && (c == '"' || c == '\'')
		}
		if escape {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return out
}

// appendCSS writes a string in these quotes, or without any the rest of a url( token.
func appendCSS(out []byte, url string, quote byte) []byte {
	special := `\"'() `
	if quote != 0 {
		special = `\` + string(quote)
		out = append(out, quote)
	}
	for i := range len(url) {
		switch c := url[i]; {
		case c < ' ' || c == 0x7f || c == '<':
			out = fmt.Appendf(out, `\%x `, c)
		case strings.IndexByte(special, c) >= 0:
			out = append(out, '\\', c)
		default:
			out = append(out, c)
		}
	}
	if quote == 0 {
		return append(out, ')')
	}
	return append(out, quote)
}
