// Package weburl resolves a page's URLs as a browser does. nlnwa/whatwg-url
// parses them; this package adds what HTML puts around that.
package weburl

import (
	"fmt"
	"strings"
	"sync"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/namu-html/namu/internal/base/charset"
)

// Base is what the URLs of one document are relative to. It never changes, so any
// number of goroutines may use it. The nil Base leaves every URL as it is.
type Base struct {
	href     string // "" if unknown
	tooLong  bool   // href is unknown only because it is past a limit
	encoding charset.Encoding
	prefixes
	fallback *Base // the page's address, if this is from a base element

	once   sync.Once
	parsed *url.Url
}

// CheckAddress returns an error unless a page can have this address.
func CheckAddress(address string) error {
	var nowhere Base
	href, ok := nowhere.Parse(address)
	if !ok && tooLong(address) {
		return tooLongError(address)
	}
	if _, rest := cutScheme(href); !strings.HasPrefix(rest, "/") {
		return fmt.Errorf("%.200q is not an absolute URL such as https://example.com/page", address)
	}
	return nil
}

// BaseAt returns the base of a page without a base element. The address may be empty.
func BaseAt(address string, encoding charset.Encoding) *Base {
	return (&Base{}).follow(address, encoding)
}

// WithElement returns the base of a page whose first base element with an href has this one.
//
// https://html.spec.whatwg.org/#set-the-frozen-base-url
func (b *Base) WithElement(href string) *Base {
	own := b.Fallback()
	next := own.follow(href, own.encoding)
	// A base that is only past a limit is unknown; a malformed one is ignored.
	if scheme := Scheme(href); !next.Known() && !next.tooLong || scheme == "data" || scheme == "javascript" {
		return own
	}
	next.fallback = own
	return next
}

// follow returns the base that ref leads to, which is unknown if ref does not resolve.
func (b *Base) follow(ref string, encoding charset.Encoding) *Base {
	href, ok := b.Parse(ref)
	withoutFragment, _, _ := strings.Cut(href, "#")
	if !ok && b.Limit(ref) != nil || len(withoutFragment) > MaxBase || tooLong(href) {
		return &Base{tooLong: true, encoding: encoding}
	}
	return &Base{href: href, encoding: encoding, prefixes: prefixesOf(href)}
}

// Fallback returns the base without the base element. That element's own href is
// relative to it.
func (b *Base) Fallback() *Base {
	if b == nil || b.fallback == nil {
		return b
	}
	return b.fallback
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

// Parse returns the absolute URL for ref. It fails if ref is malformed, relative
// while the base is unknown, or past a limit, which [Base.Limit] tells.
//
// https://html.spec.whatwg.org/#encoding-parsing-and-serializing-a-url
func (b *Base) Parse(ref string) (absolute string, ok bool) {
	if b == nil {
		return "", false
	}
	if absolute, ok = b.join(ref); ok {
		return absolute, true
	}
	if !b.Known() && Scheme(ref) == "" {
		return "", false
	}
	if u := b.parse(ref); u != nil {
		return serialize(u), true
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

// url returns the base for the library, which most references never need.
func (b *Base) url() *url.Url {
	b.once.Do(func() {
		if withoutFragment, _, _ := strings.Cut(b.href, "#"); b.Known() {
			b.parsed = parse(withoutFragment, nil)
		}
	})
	return b.parsed
}
