package sanitize

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/weburl"
)

func setSchemes(schemes []string, allowed bool) Adjustment {
	return each(schemes, func(r *rules, scheme string) error {
		switch scheme = ascii.Lower(scheme); {
		case scheme == "" || weburl.Scheme(scheme+":") != scheme:
			return invalid(`%q is no URL scheme, such as "ftp"`, scheme)
		case allowed && !r.unsafe && (scheme == "javascript" || scheme == "vbscript"):
			return invalid("%s: URLs run scripts, so only a policy from NewUnsafe can have them", scheme)
		case allowed && !r.unsafe && scheme == "data":
			return invalid("a data: URL can hold a page with scripts; for images, see AllowDataImages")
		case scheme == "javascript":
			r.javaScriptURLs = allowed
		case scheme == "data" && !allowed:
			r.dataImages = false
		}
		r.schemes.set(allowed, scheme)
		return nil
	})
}

// AllowSchemes keeps URLs with these schemes too.
func AllowSchemes(schemes ...string) Adjustment { return setSchemes(schemes, true) }

// RemoveSchemes removes URLs with these schemes.
func RemoveSchemes(schemes ...string) Adjustment { return setSchemes(schemes, false) }

// OnlySchemes removes URLs with any scheme but these. It says nothing of relative ones.
func OnlySchemes(schemes ...string) Adjustment {
	return func(r *rules) error {
		r.schemes, r.dataImages = choice{listed: map[string]bool{relative: r.schemes.allows(relative)}}, false
		return AllowSchemes(schemes...)(r)
	}
}

// RemoveRelativeURLs removes URLs without a scheme, but for those like "#top".
func RemoveRelativeURLs() Adjustment {
	return func(r *rules) error {
		r.schemes.set(false, relative)
		return nil
	}
}

// ResolveURLs makes relative URLs absolute, as on the page at this address. It
// leaves those like "#top". It counts as a [FilterURLs].
func ResolveURLs(address string) Adjustment {
	return func(r *rules) error {
		if err := weburl.CheckAddress(address); err != nil {
			return invalid("%v", err)
		}
		base := weburl.BaseAt(address, charset.UTF8)
		return FilterURLs(func(a Attribute) (string, bool) {
			if isFragment(a.Value) || weburl.Scheme(a.Value) != relative {
				return a.Value, true
			}
			return base.Parse(a.Value)
		})(r)
	}
}

// AllowDataImages keeps data: URLs of PNG, JPEG, GIF, WebP and AVIF images, where they
// are the source of an image or the poster of a video.
func AllowDataImages() Adjustment {
	return func(r *rules) error {
		r.dataImages = true
		return nil
	}
}

// AllowFrames keeps each iframe that shows an https page on one of these hosts,
// such as "www.youtube-nocookie.com" or "*.example.com". The frame runs the scripts
// of that page, so list no host that is yours or that redirects anywhere. It gets a
// sandbox in which it cannot navigate the page around it; [SetAttribute] changes that.
func AllowFrames(hosts ...string) Adjustment {
	return each(hosts, func(r *rules, host string) error {
		rest, family := strings.CutPrefix(host, "*.")
		canonical := frameHost("https://" + rest + "/")
		if canonical == "" || strings.ContainsAny(rest, `/\*@?#`) {
			return invalid(`%q is no host, such as "player.vimeo.com" or "*.example.com"`, host)
		}
		if family {
			canonical = "." + canonical
		}
		rule := r.set(Name{Local: "iframe"}, keep)
		if r.frameHosts == nil {
			rule.attributes, rule.onlyOwn, rule.onlyIf = attributeSet{}, true, (*gate).isTrustedFrame
			rule.attributes.set(true, namesIn(strings.Fields("allowfullscreen height loading src title width"))...)
			rule.force("sandbox", "allow-popups allow-presentation allow-same-origin allow-scripts")
		}
		r.frameHosts = append(r.frameHosts, canonical)
		return nil
	})
}

// LinkRel sets the rel that each link gets, or with "" none. If rel is an allowed
// attribute, a link keeps its own keywords too.
func LinkRel(keywords string) Adjustment {
	return func(r *rules) error {
		r.linkRel = ascii.Collapse(storable(keywords))
		return nil
	}
}

// OpenInNewTab gives target="_blank" to each link that names a host.
func OpenInNewTab() Adjustment {
	return func(r *rules) error {
		r.newTabs = true
		return nil
	}
}

// IDPrefix sets the prefix of each id and name, or with "" leaves them as they are.
// Then content can take the place of a page's elements and global variables.
func IDPrefix(prefix string) Adjustment {
	return func(r *rules) error {
		if prefix != "" && !isKeyword(prefix) {
			return invalid("the prefix %q must be of ASCII letters, digits, - and _", prefix)
		}
		r.idPrefix = prefix
		return nil
	}
}
