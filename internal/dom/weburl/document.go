package weburl

import (
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// memo is what was last found out about a tree's base. Readers share it, so it is
// replaced and never changed.
type memo struct {
	version tree.Version
	// elements are the base elements among the nodes below scanned, attached or not.
	// The list ends once it is longer than fewElements.
	elements []tree.ID
	scanned  tree.ID

	address, href string
	hasHref       bool
	base          *Base
}

const fewElements = 16

// NewBase returns the base of a document that came from address, which may be
// empty. Only the first call looks through the tree; later ones look at new nodes.
//
// https://html.spec.whatwg.org/#document-base-url
func NewBase(t *tree.Tree, address string) *Base {
	if t.Node(tree.Root).Kind() == tree.None { // that of the zero Node, which all callers share
		return BaseAt(address, t.Origin.Encoding)
	}
	slot := t.Memo(tree.BaseMemo)
	last, _ := slot.Load().(*memo)
	if last == nil {
		last = new(memo)
	}
	fits := last.base != nil && last.address == address && last.base.encoding == t.Origin.Encoding
	if fits && last.version == t.Version() {
		return last.base
	}
	next := *last
	if last.base == nil || last.version != t.Version() {
		next.version = t.Version()
		next.scan(t)
		next.href, next.hasHref = t.Attr(next.first(t), name.Href)
	}
	if !fits || next.href != last.href || next.hasHref != last.hasHref {
		next.address, next.base = address, BaseAt(address, t.Origin.Encoding)
		if next.hasHref {
			next.base = next.base.WithElement(next.href)
		}
	}
	slot.Store(&next)
	return next.base
}

// scan notes the base elements among the nodes that were made since the last scan.
func (m *memo) scan(t *tree.Tree) {
	end := tree.ID(t.NodeCount())
	nodes := t.Nodes().Range(m.scanned, end)
	for i := range nodes {
		if nodes[i].Is(name.Base) && len(m.elements) <= fewElements {
			m.elements = append(slices.Clip(m.elements), m.scanned+tree.ID(i))
		}
	}
	m.scanned = end
}

// first returns the document's first base element that has an href, or 0.
func (m *memo) first(t *tree.Tree) tree.ID {
	found, count := tree.ID(0), 0
	for _, id := range m.elements {
		if t.Node(id).Is(name.Base) && t.HasAttr(id, name.Href) && (t.Sorted(id) || t.Top(id) == tree.Root) {
			found, count = id, count+1
		}
	}
	if count <= 1 && len(m.elements) <= fewElements {
		return found
	}
	for id := range t.Named(tree.Root, name.Base) {
		if t.HasAttr(id, name.Href) {
			return id
		}
	}
	return 0
}
