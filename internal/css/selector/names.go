package selector

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A nameColumn holds the names of a tree's elements in a sixteenth of the memory
// that the nodes take. Making it costs as much as one search of the nodes.
type nameColumn struct {
	version tree.LinksVersion
	blocks  []nameBlock
}

// A nameBlock holds the names of 64 nodes, and 0 for what is not an element.
// That of node i is in word i%16, from bit i/16*16 on, so that comparing the
// words in turn shifts each node's answer to bit i.
type nameBlock [16]uint64

// lastName stands for all names from there on. It leaves each name's top bit free.
const lastName = 1<<15 - 1

func namesOf(t *tree.Tree) *nameColumn {
	x, version := indexOf(t), t.Version().Links
	if column := x.names.Load(); column != nil && column.version == version {
		return column
	}
	nodes := t.Nodes().Range(0, tree.ID(t.NodeCount()))
	column := &nameColumn{version, make([]nameBlock, wordsFor(len(nodes)))}
	whole := len(nodes) / 64
	for i := range whole {
		column.blocks[i].fill((*[64]tree.Node)(nodes[64*i:]))
	}
	for i := 64 * whole; i < len(nodes); i++ {
		column.blocks[whole][i%16] |= shortName(&nodes[i]) << (i % 64 / 16 * 16)
	}
	x.names.Store(column)
	return column
}

func shortName(n *tree.Node) uint64 {
	return uint64(min(n.Name(), lastName)) & -bit(n.Kind() == tree.Element)
}

func (b *nameBlock) fill(nodes *[64]tree.Node) {
	for i := range b {
		b[i] = shortName(&nodes[i]) | shortName(&nodes[i+16])<<16 | shortName(&nodes[i+32])<<32 | shortName(&nodes[i+48])<<48
	}
}

// differFrom returns a bit for each node that has another name than id.
func (b *nameBlock) differFrom(id name.ID) (nodes uint64) {
	const lanes = 0x0001000100010001
	const carries, tops = lanes * lastName, lanes << 15
	key := uint64(id) * lanes
	for i := 0; i < len(b); i += 4 {
		nodes = nodes>>4 | ((b[i]^key)+carries)&tops>>3 | ((b[i+1]^key)+carries)&tops>>2 |
			((b[i+2]^key)+carries)&tops>>1 | ((b[i+3]^key)+carries)&tops
	}
	return nodes
}

// keepNamed takes from a set what a type selector rules out, and all that is not
// an element. It reports whether all that is left passes.
func (s nodeSet) keepNamed(t *tree.Tree, element *spelling) (exact bool) {
	id, flip := element.in(true).idIn(&t.Names), ^uint64(0)
	if element.isAny() || element.hasCapitals {
		id, flip = 0, 0
	} else if id == 0 {
		clear(s)
		return true
	}
	blocks := namesOf(t).blocks[:len(s)]
	for i, word := range s {
		if word != 0 {
			s[i] = word & (blocks[i].differFrom(min(id, lastName)) ^ flip)
		}
	}
	return id < lastName && !element.hasCapitals
}
