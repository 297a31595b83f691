package extract

import (
	"errors"
	"iter"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/write/relink"
)

// ErrURLTooLong is the error for a URL or a base URL that is past a limit, and for a
// long base that very many URLs would repeat. See docs/limits.md.
var ErrURLTooLong = weburl.ErrTooLong

// Base resolves the URLs of one document by the WHATWG URL Standard: against
// its base element and its address, with queries in the page's encoding.
// Later changes to the document do not change it.
type Base struct{ base *weburl.Base }

// NewBase returns the base of a page that came from address. With an empty
// address, relative URLs resolve only if the page has an absolute base element.
func NewBase(doc *namu.Document, address string) (*Base, error) {
	if err := checkAddress(address); err != nil {
		return nil, err
	}
	t, _ := tree.Open(doc.Root())
	return &Base{weburl.NewBase(t, address)}, nil
}

func checkAddress(address string) error {
	if address == "" {
		return nil
	}
	return weburl.CheckAddress(address)
}

// String returns the base URL, or "" if it is unknown.
func (b *Base) String() string { return b.base.String() }

// Resolve returns the absolute URL for a reference. If that is malformed, too long,
// or relative while the base is unknown, it returns the reference and false.
func (b *Base) Resolve(ref string) (url string, ok bool) {
	if url, ok = b.base.Parse(ref); !ok {
		url = ref
	}
	return url, ok
}

// Attr is [namu.Node.Attr], with the URLs in href, src, srcset and their like made
// absolute. A value that is past a limit stays as it is written; [Base.Links] tells of that.
func (b *Base) Attr(n namu.Node, name string) string {
	value, ok := n.LookupAttr(name)
	if !ok {
		return ""
	}
	t, id := tree.Open(n)
	if absolute, err := relink.AttrValue(t, id, name, value).Absolute(b.base.Resolver(t)); err == nil {
		return absolute
	}
	return value
}

// Link is one URL in an attribute or in a style element.
type Link struct {
	Element    namu.Node
	Attr       string // such as "href" or "srcset"; "" in a style element's text
	URL        string // absolute, unless [Base.Resolve] fails on it
	Descriptor string // in a srcset, such as "2x" or "640w"
	Ref        string // the URL as the page has it, without quotes, escapes or the spaces around it
	Err        error  // an [ErrURLTooLong], if that is why URL is not absolute
}

func newLink(n namu.Node, v relink.Value, u relink.URL) Link {
	return Link{Element: tree.At(n, v.Element), Attr: v.Attr, URL: u.Text, Descriptor: u.Descriptors, Ref: u.Text}
}

// Links yields every URL of n and its descendants, in tree order.
func (b *Base) Links(n namu.Node) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		t, root := tree.Open(n)
		for v := range relink.Values(t, root, relink.Descendants) {
			base := b.base
			if v.IsBase {
				base = base.Fallback()
			}
			for u := range v.Syntax.URLs(v.Text) {
				link := newLink(n, v, u)
				if url, ok := base.Parse(u.Text); ok {
					link.URL = url
				} else {
					link.Err = base.Limit(u.Text)
				}
				if !yield(link) {
					return
				}
			}
		}
	}
}

// Rewrite replaces every URL of n and its descendants, also in template contents and
// shadow trees, by what change returns for it. Return the link's Ref to leave a URL as it
// is, or its URL to make it absolute.
//
// The bytes around a URL stay, and a new URL is escaped as its place in a srcset, a
// refresh or CSS needs. An empty one takes its candidate out of a srcset. The function
// must not change the document. After an error, such as [ErrURLTooLong], no URL has changed.
func (b *Base) Rewrite(n namu.Node, change func(Link) string) error {
	if change == nil {
		return errors.New("Rewrite needs a function")
	}
	if n.IsZero() {
		return nil
	}
	t, root := tree.Open(n)
	resolver := b.base.Resolver(t)
	return relink.Rewrite(t, root, relink.WithContents, func(v relink.Value) (string, error) {
		text := v.Syntax.Map(v.Text, func(u relink.URL) string {
			link := newLink(n, v, u)
			link.URL = v.Resolve(resolver, u)
			if resolver.Err() != nil {
				return link.Ref
			}
			return change(link)
		})
		return text, resolver.Err()
	})
}
