// Package weburl resolves a page's URLs as a browser does. nlnwa/whatwg-url
// parses them; this package adds what HTML puts around that.
package weburl

import (
	"fmt"
	"strings"
	"sync"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A base is copied into every URL, and the library takes quadratic time in the
// length of a host or password and in the number of a path's segments. A URL
// past one of these does not resolve.
const (
	MaxBase      = 8 << 10
	MaxAuthority = 1 << 10
	MaxSegments  = 128
)

// The standard has added ^ to the characters that a path escapes.
var parser = sync.OnceValue(func() url.Parser {
	return url.NewParser(url.WithPathPercentEncodeSet(url.PathPercentEncodeSet.Set('^')))
})

// Base is what the URLs of one document are relative to. Any number of
// goroutines may use it. The nil Base leaves every URL as it is.
type Base struct {
	href     string // "" if unknown
	encoding charset.Encoding
	prefixes
	own *Base // what a base element's own href is relative to

	once   sync.Once
	parsed *url.Url
}

// CheckAddress returns an error unless a page can have this address.
func CheckAddress(address string) error {
	href, _ := new(Base).Parse(address)
	if _, rest := cutScheme(href); !strings.HasPrefix(rest, "/") {
		return fmt.Errorf("%q is not an absolute URL such as https://example.com/page", address)
	}
	return nil
}

// NewBase returns the base of a document that came from address, which may be
// empty. It looks through the whole tree, so call it once for a job.
//
// https://html.spec.whatwg.org/#document-base-url
func NewBase(t *tree.Tree, address string) *Base {
	if address != "" {
		address, _ = new(Base).Parse(address)
	}
	own := baseAt(address, t.Origin.Encoding)
	ref, ok := baseHref(t)
	if !ok {
		return own
	}
	// A base that is only past a limit is unknown; a malformed one is ignored.
	href, ok := own.Parse(ref)
	if scheme, _ := cutScheme(href); !ok && !tooLong(Clean(ref)) || scheme == "data" || scheme == "javascript" {
		href = address
	}
	b := baseAt(href, own.encoding)
	b.own = own
	return b
}

func baseAt(href string, encoding charset.Encoding) *Base {
	if withoutFragment, _, _ := strings.Cut(href, "#"); len(withoutFragment) > MaxBase || tooLong(href) {
		href = ""
	}
	return &Base{href: href, encoding: encoding, prefixes: prefixesOf(href)}
}

// url returns the base for the library, which most references never need.
func (b *Base) url() *url.Url {
	b.once.Do(func() {
		if withoutFragment, _, _ := strings.Cut(b.href, "#"); b.Known() {
			b.parsed = parse(withoutFragment, nil)
		}
	})
	return b.parsed
}

func baseHref(t *tree.Tree) (href string, ok bool) {
	for id := range t.Named(tree.Root, name.Base) {
		if href, ok = t.Attr(id, name.Href); ok {
			break
		}
	}
	return href, ok
}

// Known reports whether relative URLs can be resolved.
func (b *Base) Known() bool { return b != nil && b.href != "" }

// String returns the base URL, or "" if it is unknown.
func (b *Base) String() string {
	if !b.Known() {
		return ""
	}
	return b.href
}

// Parse returns the absolute URL for ref. It fails if ref is malformed, or
// relative while the base is unknown.
//
// https://html.spec.whatwg.org/#encoding-parsing-and-serializing-a-url
func (b *Base) Parse(ref string) (absolute string, ok bool) {
	if b == nil {
		return "", false
	}
	if absolute, ok = b.join(ref); ok {
		return absolute, true
	}
	if u := b.parse(ref); u != nil {
		return u.String(), true
	}
	return "", false
}

// Resolve is Parse, but like a link's href property it gives back a ref that fails.
func (b *Base) Resolve(ref string) string {
	if absolute, ok := b.Parse(ref); ok {
		return absolute
	}
	return ref
}

func (b *Base) parse(ref string) *url.Url {
	u := parse(ref, b.url())
	if u == nil {
		return nil
	}
	switch u.Scheme() {
	case "http", "https", "ftp", "file":
		if encoded := encodeQuery(ref, b.encoding); encoded != ref {
			return parse(encoded, b.url())
		}
	}
	return u
}

func parse(ref string, base *url.Url) *url.Url {
	if len(ref) > MaxSegments && tooLong(Clean(ref)) {
		return nil
	}
	u, err := parser().BasicParser(ref, base, nil, url.NoState)
	if err != nil {
		return nil
	}
	return u
}

// Clean drops what the URL parser ignores: controls and spaces at the ends, and
// tabs and newlines anywhere.
func Clean(ref string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '\n' || r == '\r' {
			return -1
		}
		return r
	}, strings.TrimFunc(ref, func(r rune) bool { return r <= ' ' }))
}

func tooLong(ref string) bool {
	scheme, rest := cutScheme(ref)
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	afterSlashes := strings.TrimLeft(rest, `/\`)
	hasHost := len(rest)-len(afterSlashes) >= 2
	switch strings.ToLower(scheme) {
	case "http", "https", "ws", "wss", "ftp": // these need no slashes before a host
		hasHost = true
	case "", "file":
	default:
		if !strings.HasPrefix(rest, "/") { // as in data:, a slash means nothing
			return false
		}
	}
	authority, _, _ := strings.Cut(afterSlashes, "/")
	return hasHost && len(authority) > MaxAuthority || strings.Count(rest, "/")+strings.Count(rest, `\`) > MaxSegments
}
