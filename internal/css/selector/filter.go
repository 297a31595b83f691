package selector

import (
	"cmp"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A filter rules out most nodes by the names that the last compounds ask for.
// Each bit stands for every 64th name.
type filter uint64

func (c chain) subject() *compound { return &c[len(c)-1] }

// newFilter also reports whether a chain asks for attributes, but for no name.
func newFilter(l list) (f filter, byAttrs bool) {
	for _, c := range l {
		last := c.subject()
		if last.element.isAny() {
			f, byAttrs = ^filter(0), byAttrs || slices.ContainsFunc(last.tests, func(t test) bool { return t.op == opAttr })
		}
		for _, fixed := range [...]uint16{last.element.html, last.element.foreign} {
			f |= 1 << (cmp.Or(fixed, name.Known) % 64)
		}
	}
	return f, byAttrs
}

func (f filter) admits(n *tree.Node) bool {
	return uint64(f)>>(min(n.Name(), name.Known)%64)&bit(n.Kind() == tree.Element) != 0
}
