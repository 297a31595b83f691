package content

import (
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Sample is what fitting the weights needs to know of a page.
type Sample struct {
	Page   []Term
	Blocks []ScoredBlock // in tree order
}

// ScoredBlock is a block that gets a score.
type ScoredBlock struct {
	Parent int    // the nearest scored block around it, or -1
	Terms  []Term // of the second round
	Own    int    // how many of them the first round has
	Kept   bool
	Node   tree.ID
	// Paragraphs has the text of a block in which nothing else is scored.
	Paragraphs []string
}

// Sample returns the signals of every block, also within those that were dropped.
func (p *Page) Sample() Sample {
	s := Sample{Page: slices.Clone(p.pageEvidence())}
	nearest := make([]int, len(p.blocks))
	nearest[0] = -1
	for i := int32(1); i < p.blocks[0].end; i++ {
		b := &p.blocks[i]
		nearest[i] = nearest[b.parent]
		if b.isScored() {
			phrases := slices.Clone(p.phraseEvidence(i))
			own := len(phrases) + len(p.ownEvidence(i))
			s.Blocks = append(s.Blocks, ScoredBlock{Parent: nearest[i], Node: b.node, Kept: b.is(kept), Own: own, Terms: append(phrases, p.allEvidence(i)...)})
			nearest[i] = len(s.Blocks) - 1
		}
		if b.size > 0 && !p.isWhole(b) {
			p.compareChildren(i)
			continue
		}
		for j := i; j < b.end && nearest[i] >= 0; j++ {
			if inner := &p.blocks[j]; inner.isParagraph() && inner.size > 0 {
				s.Blocks[nearest[i]].Paragraphs = append(s.Blocks[nearest[i]].Paragraphs, p.line(inner, 1<<20))
			}
		}
		i = b.end - 1
	}
	return s
}
