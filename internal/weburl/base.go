// Package weburl resolves a page's URLs as a browser does. nlnwa/whatwg-url
// parses them; this package adds what HTML puts around that.
package weburl

import (
	"fmt"
	"strings"
	"sync"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/namu-html/namu/internal/charset"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/tree"
)

// A base is copied into every URL, and parsing a host or a password takes
// quadratic time. A URL with a longer one does not resolve.
const (
	MaxBase      = 8 << 10
	MaxAuthority = 1 << 10
)

// The standard has added ^ to the characters that a path escapes.
var parser = sync.OnceValue(func() url.Parser {
	return url.NewParser(url.WithPathPercentEncodeSet(url.PathPercentEncodeSet.Set('^')))
})

// Base is what the URLs of one document are relative to. Any number of
// goroutines may use it. The nil Base leaves every URL as it is.
type Base struct {
	url      *url.Url // nil if unknown
	encoding charset.Encoding
	prefixes
	own *Base // what a base element's own href is relative to
}

// CheckAddress returns an error unless a page can have this address.
func CheckAddress(address string) error {
	if u := parse(address, nil); u == nil || u.OpaquePath() {
		return fmt.Errorf("%q is not an absolute URL such as https://example.com/page", address)
	}
	return nil
}

// NewBase returns the base of a document that came from address, which may be
// empty. It looks through the whole tree, so call it once for a job.
//
// https://html.spec.whatwg.org/#document-base-url
func NewBase(t *tree.Tree, address string) *Base {
	b := &Base{encoding: t.Origin.Encoding}
	if address != "" {
		b.set(parse(address, nil))
	}
	if href, ok := baseHref(t); ok {
		b.own = new(*b)
		if u := b.parse(href); u != nil && u.Scheme() != "data" && u.Scheme() != "javascript" {
			b.set(u)
		}
	}
	return b
}

func (b *Base) set(u *url.Url) {
	b.url, b.prefixes = nil, prefixes{}
	if u != nil && len(u.Href(true)) <= MaxBase {
		b.url, b.prefixes = u, prefixesOf(u)
	}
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
func (b *Base) Known() bool { return b != nil && b.url != nil }

// String returns the base URL, or "" if it is unknown.
func (b *Base) String() string {
	if !b.Known() {
		return ""
	}
	return b.url.String()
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
	u := parse(ref, b.url)
	if u == nil {
		return nil
	}
	switch u.Scheme() {
	case "http", "https", "ftp", "file":
		if encoded := encodeQuery(ref, b.encoding); encoded != ref {
			return parse(encoded, b.url)
		}
	}
	return u
}

func parse(ref string, base *url.Url) *url.Url {
	if len(ref) > MaxAuthority && len(authority(Clean(ref))) > MaxAuthority {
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

// authority returns the part of a clean ref that can hold a user, password and host.
func authority(ref string) string {
	scheme, rest := cutScheme(ref)
	switch strings.ToLower(scheme) {
	case "http", "https", "ws", "wss", "ftp": // these need no slashes
	default:
		if len(rest)-len(strings.TrimLeft(rest, `/\`)) < 2 {
			return ""
		}
	}
	rest = strings.TrimLeft(rest, `/\`)
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		return rest[:end]
	}
	return rest
}
