package selector

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// blockSize is the number of nodes that are sifted at once: one for each bit of a word.
const blockSize = 64

// A filter rules out most nodes by what the rightmost compounds ask for. Its
// loops make bit masks and do not branch on a node, which no processor could predict.
type filter struct {
	names *nameSet    // nil if any element will do
	attrs []*attrTest // a match passes one of these, if there are any
	holds *compound   // a match has a child or a descendant of this type, unless it is nil
}

// A nameSet has a 1 for each member. The last entry stands for all names that are not fixed.
type nameSet [name.Known + 1]uint8

// singletons holds every set of one name, each as a window on it.
var singletons = [2*name.Known + 1]uint8{name.Known: 1}

func (c chain) subject() *compound { return &c[len(c)-1] }

func newFilter(l list) filter {
	f := filter{names: subjectNames(l)}
	if len(l) == 1 {
		f.holds = l[0].subject().held()
	}
	for _, c := range l {
		a := c.subject().siftable()
		if a == nil {
			f.attrs = nil
			break
		}
		f.attrs = append(f.attrs, a)
	}
	return f
}

func subjectNames(l list) *nameSet {
	if slices.ContainsFunc(l, func(c chain) bool { return c.subject().element.isAny() }) {
		return nil
	}
	if element := &l[0].subject().element; len(l) == 1 && !element.hasCapitals {
		return singleton(name.ID(element.html))
	}
	names := new(nameSet)
	for _, c := range l {
		element := &c.subject().element
		names[cmp.Or(element.html, name.Known)] = 1
		names[cmp.Or(element.foreign, name.Known)] = 1
	}
	return names
}

func singleton(id name.ID) *nameSet {
	return (*nameSet)(singletons[name.Known-cmp.Or(id, name.Known):])
}

// held returns the start of a :has() that looks for one type below the element.
func (c *compound) held() *compound {
	for i := range c.tests {
		if t := &c.tests[i]; t.op == opHas && len(t.list) == 1 {
			first := &t.list[0][0]
			if e := &first.element; !e.isAny() && !e.hasCapitals && (first.combinator == child || first.combinator == descendant) {
				return first
			}
		}
	}
	return nil
}

// siftable returns an attribute test that is likely to rule out more than the name does.
func (c *compound) siftable() *attrTest {
	for i := range c.tests {
		a := &c.tests[i].attr
		if c.tests[i].op == opAttr && !a.anyNamespace && !a.name.hasCapitals && (c.element.isAny() || a.fold == foldInQuirks) {
			return a
		}
	}
	return nil
}

func (f *filter) admits(n *tree.Node) bool {
	if f.names == nil {
		return n.Kind() == tree.Element
	}
	return f.names.bit(n) != 0
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// sift returns one bit for each node of a block that may match.
func (f *filter) sift(block []tree.Node) (mask uint64) {
	if f.names != nil {
		return f.names.sift(block)
	}
	for i := len(block) - 1; i >= 0; i-- {
		mask = mask*2 + bit(block[i].Kind() == tree.Element)
	}
	return mask
}

func (s *nameSet) bit(n *tree.Node) uint64 { return uint64(s[min(n.Name(), name.Known)]) }

func (s *nameSet) sift(block []tree.Node) (mask uint64) {
	for ; len(block) >= 4; block = block[:len(block)-4] {
		four := (*[4]tree.Node)(block[len(block)-4:])
		mask = mask<<4 + (s.bit(&four[3])*2+s.bit(&four[2]))*4 + s.bit(&four[1])*2 + s.bit(&four[0])
	}
	for i := len(block) - 1; i >= 0; i-- {
		mask = mask*2 + s.bit(&block[i])
	}
	return mask
}

// markHolders returns a bit for each node below the scope, set if it is where
// the filter's holds demands. Going up from those few beats looking into all.
// It returns nil if there is nothing to gain.
func (m *matcher) markHolders() []uint64 {
	held := m.selector.filter.holds
	if held == nil {
		return nil
	}
	end, _ := m.Extent(m.scope)
	start := m.scope + 1
	if end-start < 4*blockSize {
		return nil
	}
	m.takeMemo()
	holders := zeroed(&m.memo.holders, int(end-start)/blockSize+1)
	names := singleton(name.ID(held.element.html))
	for block := range slices.Chunk(m.Nodes().Range(start, end), blockSize) {
		for mask := names.sift(block); mask != 0; mask &= mask - 1 {
			for at := block[bits.TrailingZeros64(mask)].Parent(); at >= start; at = m.Node(at).Parent() {
				word, flag := &holders[(at-start)/blockSize], uint64(1)<<((at-start)%blockSize)
				known := *word&flag != 0
				if *word |= flag; known || held.combinator == child {
					break
				}
			}
		}
	}
	return holders
}

// zeroed makes a buffer hold size zeros.
func zeroed(buffer *[]uint64, size int) []uint64 {
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	clear(*buffer)
	return *buffer
}
