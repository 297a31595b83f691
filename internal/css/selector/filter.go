package selector

import (
	"cmp"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A filter rules out most nodes by the names that the last compounds ask for.
type filter struct {
	// A bit for each fixed name, and then one for all others. That of the empty
	// name, which text has, is never set.
	names [name.Known/64 + 1]uint64
	// byAttrs is set if the index would rule out much that the names let through.
	byAttrs bool
}

func (c chain) subject() *compound { return &c[len(c)-1] }

func (f *filter) fill(l list) {
	for _, c := range l {
		last := c.subject()
		if !last.element.isAny() {
			f.admit(last.element.html)
			f.admit(last.element.foreign)
			continue
		}
		for i := range f.names {
			f.names[i] = ^uint64(0)
		}
		f.names[0] &^= 1
		for i := range last.tests {
			f.byAttrs = f.byAttrs || last.tests[i].op == opAttr
		}
	}
}

func (f *filter) admit(fixed uint16) {
	id := cmp.Or(fixed, name.Known)
	f.names[id/64] |= 1 << (id % 64)
}

func (f *filter) admits(n *tree.Node) bool {
	id := min(n.Name(), name.Known)
	return f.names[id/64]>>(id%64)&1 != 0
}
