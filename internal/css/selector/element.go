package selector

import (
	"net/url"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// keyword returns which of the keywords an attribute's value is, in any case, or "".
func (m *matcher) keyword(id tree.ID, key name.ID, keywords ...string) string {
	value, _ := m.Attr(id, key)
	for _, keyword := range keywords {
		if ascii.EqualFold(value, keyword) {
			return keyword
		}
	}
	return ""
}

func (m *matcher) attrIs(id tree.ID, key name.ID, keyword string) bool {
	return m.keyword(id, key, keyword) != ""
}

func (m *matcher) isLink(id tree.ID) bool {
	n := m.Node(id)
	if n.NS() == tree.SVG && n.Name() == name.A {
		return m.HasAttr(id, name.Href) || m.HasAttr(id, name.XlinkHref)
	}
	return (n.Is(name.A) || n.Is(name.Area)) && m.HasAttr(id, name.Href)
}

// isDefined is false for custom elements, since no script has defined them.
func (m *matcher) isDefined(id tree.ID) bool {
	return m.Node(id).NS() != tree.HTML || !m.HasAttr(id, name.Is) && !name.IsCustom(m.Name(id))
}

func (m *matcher) isTarget(id tree.ID) bool {
	if m.selector.target == nil || *m.selector.target == "" || !m.needMemo() {
		return false
	}
	// The entry of node 0 says that the search has been made.
	known := m.table(slotTarget)
	if known.get(0) == unknown {
		target := m.indicatedBy(*m.selector.target)
		if decoded, err := url.PathUnescape(*m.selector.target); target == 0 && err == nil {
			target = m.indicatedBy(decoded)
		}
		known.set(0, yes)
		known.set(target, yes)
	}
	return known.get(id) == yes
}

// https://html.spec.whatwg.org/#find-a-potential-indicated-element
func (m *matcher) indicatedBy(fragment string) (anchor tree.ID) {
	for id := tree.Root; id != 0; id = m.Following(id, tree.Root) {
		if value, _ := m.Attr(id, name.IDAttr); value == fragment {
			return id
		}
		if value, _ := m.Attr(id, name.Name); value == fragment && anchor == 0 && m.Node(id).Is(name.A) {
			anchor = id
		}
	}
	return anchor
}
