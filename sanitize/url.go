package sanitize

import (
	"slices"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/write/relink"
)

// syntaxOf tells how an attribute of the element at hand holds URLs.
func (g *gate) syntaxOf(key string) relink.Syntax {
	return relink.Element{NS: g.t.Node(g.element).NS(), Name: g.t.Name(g.element), Attr: g.allowedValue}.Syntax(key)
}

// checkURLs takes from a list the URLs that may not stay. Any other value goes whole with one.
func (g *gate) checkURLs(syntax relink.Syntax, key, value string) (string, reason) {
	if syntax == relink.Href || syntax == relink.Single {
		url, why := g.checkURL(key, value)
		if why == none && g.rules.idPrefix != "" && isFragment(url) && strings.HasSuffix(key, "href") {
			g.ids.linkAt = len(g.kept)
		}
		return url, why
	}
	if syntax == relink.CSS {
		value = prefixPaint(g.rules.idPrefix, value)
	}
	cause, anyLeft := none, false
	value = syntax.Map(value, func(u relink.URL) string {
		url, why := g.checkURL(key, u.Text)
		cause, anyLeft = max(cause, why), anyLeft || url != ""
		return url
	})
	switch {
	case cause == none:
		return value, none
	case !anyLeft || syntax != relink.Srcset && syntax != relink.List:
		return "", cause
	}
	g.noteAttribute(TrimmedAttribute, cause)
	if syntax == relink.List {
		return ascii.Collapse(value), none
	}
	return strings.TrimRight(value, ","+ascii.Spaces), none
}

func (g *gate) checkURL(key, url string) (string, reason) {
	r := g.rules
	if r.urlFilters != nil {
		var why reason
		if url, why = g.ask(r.urlFilters, key, weburl.Clean(url)); why != none {
			return "", why
		}
	}
	if g.keepsHTTPS && strings.HasPrefix(url, "https:") { // most are
		return url, none
	}
	var allowed bool
	switch scheme := weburl.Scheme(url); scheme {
	case "javascript":
		allowed = r.javaScriptURLs && r.schemes.allows(scheme)
	case "data":
		allowed = r.schemes.allows(scheme) || r.dataImages && g.showsImage(key) && isDataImage(url)
	case relative:
		allowed = isFragment(url) || g.keepsRelative && (g.keepsHTTPS || !namesHost(url))
	default:
		allowed = r.schemes.allows(scheme)
	}
	if !allowed {
		return "", wrongURL
	}
	return url, none
}

func isFragment(url string) bool { return strings.HasPrefix(url, "#") }

// isWebAddress reports whether a URL leads to a page on a host that it names.
func isWebAddress(url string) bool {
	scheme := weburl.Scheme(url)
	return scheme == "http" || scheme == "https" || namesHost(url)
}

// namesHost reports whether a relative URL is like "//example.com", and so borrows only a scheme.
func namesHost(url string) bool {
	url = weburl.Clean(url)
	return len(url)-len(strings.TrimLeft(url, `/\`)) >= 2
}

func (g *gate) showsImage(key string) bool {
	n := g.t.Node(g.element)
	return key == "srcset" || key == "poster" || key == "src" && n.Is(name.Img)
}

// isDataImage leaves out SVG, which runs its scripts when it is opened by itself.
func isDataImage(url string) bool {
	url = weburl.Clean(url)
	end := strings.IndexAny(url, ";,")
	return end >= 0 && slices.Contains([]string{
		"data:image/png", "data:image/jpeg", "data:image/jpg", "data:image/gif", "data:image/webp", "data:image/avif",
	}, ascii.Lower(url[:end]))
}

// holdsJavaScript reports whether a javascript: URL starts anywhere in a value.
func holdsJavaScript(value string) bool {
	return strings.Contains(ascii.Lower(weburl.Clean(value)), "javascript:")
}

// nowhere is the page against which a frame's URL is read: one on no host that can be listed.
var nowhere = sync.OnceValue(func() *weburl.Base { return weburl.BaseAt("https://"+noHost+"/", charset.UTF8) })

const noHost = "invalid"

// frameHost returns the host and port of an https URL as a browser has them, or "".
func frameHost(url string) string {
	absolute, ok := nowhere().Parse(url)
	rest, secure := strings.CutPrefix(absolute, "https://")
	host, _, _ := strings.Cut(rest, "/")
	if !ok || !secure || host == noHost || strings.Contains(host, "@") {
		return ""
	}
	return host
}
