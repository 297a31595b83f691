package extract

import (
	"iter"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// Base resolves the URLs of one document by the WHATWG URL Standard: against
// its base element and its address, with queries in the page's encoding.
type Base struct{ base *weburl.Base }

// NewBase returns the base of a page that came from address. With an empty
// address, relative URLs resolve only if the page has an absolute base element.
func NewBase(doc *namu.Document, address string) (*Base, error) {
	t, _ := tree.Ref(doc.Root()).Open()
	base, err := newBase(t, address)
	if err != nil {
		return nil, err
	}
	return &Base{base}, nil
}

func newBase(t *tree.Tree, address string) (*weburl.Base, error) {
	if address != "" {
		if err := weburl.CheckAddress(address); err != nil {
			return nil, err
		}
	}
	return weburl.NewBase(t, address), nil
}

// String returns the base URL, or "" if it is unknown.
func (b *Base) String() string { return b.base.String() }

// Resolve returns the absolute URL for a reference. If that is malformed, or
// relative while the base is unknown, it returns the reference and false.
func (b *Base) Resolve(ref string) (url string, ok bool) {
	if url, ok = b.base.Parse(ref); !ok {
		url = ref
	}
	return url, ok
}

// Attr is [namu.Node.Attr], with the URLs in href, src, srcset and their like made absolute.
func (b *Base) Attr(n namu.Node, name string) string {
	value, ok := n.LookupAttr(name)
	if !ok {
		return ""
	}
	t, id := tree.Ref(n).Open()
	return b.base.Attr(t, id, name, value)
}

// Link is one URL in an attribute.
type Link struct {
	Element    namu.Node
	Attr       string // such as "href" or "srcset"
	URL        string // absolute, unless [Base.Resolve] fails on it
	Descriptor string // in a srcset, such as "2x" or "640w"
}

// Links yields every URL in the attributes of n and its descendants, in tree order.
func (b *Base) Links(n namu.Node) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		t, root := tree.Ref(n).Open()
		for id := root; id != 0; id = t.Following(id, root) {
			for _, attr := range t.AttrsOf(id) {
				key := t.Names.String(attr.Name)
				for url, descriptor := range b.base.URLs(t, id, key, t.Text(attr.Value)) {
					if !yield(Link{namu.Node(tree.Ref(n).At(id)), key, url, descriptor}) {
						return
					}
				}
			}
		}
	}
}
