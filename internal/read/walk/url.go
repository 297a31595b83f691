package walk

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// resolver makes the URLs of one job absolute.
type resolver struct {
	*weburl.Resolver // made for the first URL
	base             *weburl.Base
	address          string
}

// Link returns where the link just entered leads, or "" if it is not safe to follow.
func (w *Walker) Link() string { return w.safeURL(w.attr(w.ID, name.Href)) }

// safeURL makes a URL absolute if the base is known. Otherwise it only drops
// what a browser would ignore. It returns "" for one that is not harmless.
func (w *Walker) safeURL(ref string) string {
	r := &w.job.urls
	if r.Resolver == nil || r.address != w.Address {
		r.base, r.address = weburl.NewBase(w.tree, w.Address), w.Address
		r.Resolver = r.base.Resolver(w.tree)
	}
	url, ok := "", false
	if r.Known() {
		if len(ref) > weburl.MaxSegments && weburl.Scheme(ref) != "" {
			url, ok = r.base.Parse(ref) // if it is too long for that, it is right as it stands
		} else {
			url, ok = r.Parse(ref)
		}
	}
	if !ok {
		url = weburl.Clean(ref)
	}
	if !w.isHarmless(url) {
		return ""
	}
	return url
}

// harmlessSchemes run no code and read no local file when they are followed.
// The first three are those that lead to nothing but a browser or a mail client.
var harmlessSchemes = []string{
	"https", "http", "mailto", "tel", "sms", "ftp", "ftps", "sftp", "irc", "ircs", "xmpp", "matrix", "news", "nntp",
	"geo", "magnet", "webcal", "gemini", "gopher",
}

// isHarmless reports whether a URL is relative or has a harmless scheme. Files
// are allowed to a page that the caller says is a file.
func (w *Walker) isHarmless(url string) bool {
	if strings.HasPrefix(url, "https:") || strings.HasPrefix(url, "http:") {
		return true
	}
	scheme := weburl.Scheme(url)
	return scheme == "" || slices.Contains(harmlessSchemes, scheme) || scheme == "file" && ascii.HasPrefixFold(w.Address, "file:")
}

// IsClickable reports whether a safe URL may be opened by a click that no
// browser stands behind. Any other could start a program of the page's choosing.
func IsClickable(url string) bool {
	return slices.Contains(harmlessSchemes[:3], weburl.Scheme(url))
}

// isInlinePicture reports whether a URL holds an image of a type without scripts.
func isInlinePicture(url string) bool {
	const prefix = "data:image/"
	if !ascii.HasPrefixFold(url, prefix) {
		return false
	}
	kind, _, _ := strings.Cut(url[len(prefix):], ";")
	return slices.Contains([]string{"png", "gif", "jpeg", "jpg", "webp", "avif"}, ascii.Lower(kind))
}
