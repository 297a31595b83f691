package rewrite

import (
	"errors"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/write/relink"
)

// Link is a URL in a page.
type Link struct {
	Element    string // the name of the element that holds it
	Attr       string // such as "href" or "srcset"; "" in a style element's text
	URL        string // absolute, if it can be resolved; else as Ref
	Ref        string // the URL as the page has it, without quotes, escapes or the spaces around it
	Descriptor string // in a srcset, such as "2x" or "640w"
}

// URLs puts what change returns in the place of every URL of a page: in links,
// sources, srcset, ping, meta refresh and OpenGraph, style attributes and style
// elements, also inside templates. Return [Link.Ref] to leave one as it is.
//
// The bytes around a URL stay, and a new one is escaped as its place needs. An
// empty one takes its candidate out of a srcset. Relative URLs resolve against the
// page's base element and the option [Address].
func URLs(change func(Link) string) Rule {
	if change == nil {
		return Element("*", nil)
	}
	inAttrs := func(t *Tag) error { return t.mapURLs(change) }
	inSheet := func(c *Content) error {
		sheet, err := c.s.mapURLs(c.s.base(), relink.CSS, c.Data(), Link{Element: "style"}, change)
		return errors.Join(err, c.SetData(sheet))
	}
	return Rule{[]handler{{css: "*", element: inAttrs}, {css: "style", text: inSheet}}}.InTemplates()
}

// urlState is what a session knows of the base URL.
type urlState struct {
	own, base  *weburl.Base // without and with the base element
	hasElement bool
	resolved   bool // a relative URL was, before any base element
}

func (s *session) base() *weburl.Base {
	if s.urls.own == nil {
		s.urls.own = weburl.BaseAt(s.address, s.encoding)
		s.urls.base = s.urls.own
	}
	return s.urls.base
}

func (t *Tag) mapURLs(change func(Link) string) error {
	s := t.s
	if t.attrs.Len == 0 && len(t.changes) == 0 {
		return nil
	}
	base, holder := s.base(), relink.Element{NS: t.ns, Name: t.Name(), Attr: t.Attr}
	if t.ns == tree.HTML && t.local == name.Base {
		base = s.urls.own
		if href, found := t.LookupAttr("href"); found && !s.urls.hasElement && s.frames[t.slot].flags&inTemplate == 0 {
			s.urls.base, s.urls.hasElement = base.WithElement(href), true
			if s.urls.resolved && s.urls.base.String() != base.String() {
				s.report("<base> comes after URLs that it applies to")
			}
		}
	}
	for key, value := range t.Attrs() {
		syntax := holder.Syntax(key)
		if syntax == relink.None {
			continue
		}
		mapped, err := s.mapURLs(base, syntax, value, Link{Element: holder.Name, Attr: key}, change)
		if err == nil && mapped != value {
			err = t.setAttr(key, mapped)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *session) mapURLs(base *weburl.Base, syntax relink.Syntax, value string, link Link, change func(Link) string) (mapped string, err error) {
	mapped = syntax.Map(value, func(u relink.URL) string {
		link.URL, link.Ref, link.Descriptor = u.Text, u.Text, u.Descriptors
		if absolute, ok := base.Parse(u.Text); ok {
			link.URL = absolute
		} else if err == nil {
			err = base.Limit(u.Text)
		}
		if err != nil {
			return u.Text
		}
		s.urls.resolved = s.urls.resolved || weburl.Scheme(u.Text) == ""
		return change(link)
	})
	return mapped, err
}
