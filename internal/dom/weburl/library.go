package weburl

import (
	neturl "net/url"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/idna"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/simd"
)

// parser is the library's, brought up to today's URL Standard: a path escapes ^,
// and domains follow other rules.
var parser = sync.OnceValue(func() url.Parser {
	return url.NewParser(
		url.WithPathPercentEncodeSet(url.PathPercentEncodeSet.Set('^')),
		url.WithPreParseHostFunc(maskDomain),
		url.WithPostParseHostFunc(unmaskDomain),
	)
})

func parse(ref string, base *url.Url) *url.Url {
	if tooLong(ref) {
		return nil
	}
	u, err := parser().BasicParser(ref, base, nil, url.NoState)
	if err != nil {
		return nil
	}
	return u
}

// serialize also escapes a space that ends a path such as mailto's, as the standard now does.
func serialize(u *url.Url) string {
	href := u.String()
	if end := strings.IndexAny(href, "?#"); end > 0 && href[end-1] == ' ' {
		return href[:end-1] + "%20" + href[end:]
	}
	return href
}

// maskDomain turns a domain into its final ASCII form. The library would then check
// its xn-- labels, which the standard no longer does, so each n is doubled until
// unmaskDomain. No IP address holds an n.
func maskDomain(u *url.Url, host string) string {
	if host == "" || host[0] == '[' || !u.IsSpecialScheme() {
		return host
	}
	domain, ok := parseDomain(host)
	if !ok {
		return "%" // which the library refuses
	}
	return strings.ReplaceAll(domain, "n", "nn")
}

func unmaskDomain(_ *url.Url, domain string) string { return strings.ReplaceAll(domain, "nn", "n") }

var domainProfile = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.Transitional(false))
})

// https://url.spec.whatwg.org/#concept-domain-to-ascii
func parseDomain(host string) (domain string, ok bool) {
	domain, err := neturl.PathUnescape(host)
	if err != nil || !utf8.ValidString(domain) {
		return "", false
	}
	if simd.IsASCII(domain) {
		domain = ascii.Lower(domain)
	} else {
		domain, err = domainProfile().ToASCII(domain)
	}
	// The library finds the other forbidden characters, but would read these as syntax.
	return domain, err == nil && domain != "" && !strings.ContainsAny(domain, "%[")
}
