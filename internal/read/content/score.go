package content

// A block is scored if it has text that its parent does not have alone.
func (b *block) isScored() bool { return b.size > 0 && !b.is(wrapped) }

// isWhole reports whether nothing within a scored block is scored.
func (p *Page) isWhole(b *block) bool { return b.paragraphs == 1 || b.is(indivisible) }

// firstRound gives each block the mass of text that is likely content.
func (p *Page) firstRound() {
	const (
		hopeless = 0.05 // no part of a block with this chance needs a look
		unlikely = 0.2  // nor do its words, with this
	)
	blocks := p.blocks
	blocks[0].chance = 1
	p.compareChildren(0)
	var mass float32
	for i := int32(1); i < blocks[0].end; {
		b := &blocks[i]
		b.chance, b.massBefore = blocks[b.parent].chance, mass
		if b.isScored() {
			p.weigh(i, &p.options.Model.First, p.ownEvidence(i), unlikely)
		}
		if b.size > 0 && !p.isWhole(b) && b.chance > hopeless {
			p.compareChildren(i)
			i++
			continue
		}
		for chance, end := b.chance, b.end; i < end; i++ {
			inner := &blocks[i]
			inner.chance, inner.massBefore = chance, mass
			if inner.isParagraph() {
				inner.mass = chance * float32(inner.size)
				mass += inner.mass
			}
		}
	}
	for i := len(blocks) - 1; i > 0; i-- {
		blocks[blocks[i].parent].mass += blocks[i].mass
	}
	clear(p.classes[:])
	for i := 1; i < len(blocks); i++ {
		if b := &blocks[i]; b.isScored() {
			g := &p.classes[classOf(b, &blocks[b.parent])]
			g.count, g.size, g.doubled, g.mass = g.count+1, g.size+b.size, g.doubled+b.doubled, g.mass+b.mass
		}
	}
}

// weigh scores a block, and multiplies its chance by that. It looks at the block's
// words only if its chance would be over a limit without them.
func (p *Page) weigh(i int32, weights *Weights, terms evidence, limit float32) {
	b := &p.blocks[i]
	b.score = weights.Score(terms)
	own := Logistic(b.score)
	if b.chance*own > limit || b.score > clearScore {
		if words := weights.Score(p.phraseEvidence(i)); words != 0 {
			b.score += words
			own = Logistic(b.score)
		}
	}
	b.chance *= own
}

// secondRound scores the blocks in their context, and marks those that are kept.
func (p *Page) secondRound(least float32) {
	p.least = least
	p.blocks[0].flags |= kept
	p.compareChildren(0)
	for i := int32(1); i < p.blocks[0].end; {
		b := &p.blocks[i]
		b.chance = p.blocks[b.parent].chance
		if b.isScored() {
			p.weigh(i, &p.weights, p.allEvidence(i), least/2)
			b.flags |= scored
			// Without this, a part that is only just kept would come out with holes.
			if b.score > clearScore {
				b.chance = max(b.chance, least)
			}
		}
		switch {
		case b.size == 0 || b.chance < least:
			i = b.end
		case p.isWhole(b):
			p.mark(i, true)
			i = b.end
		default:
			b.flags |= kept
			p.compareChildren(i)
			i++
		}
	}
}

const (
	leastChance  = 0.5           // what a block needs to be kept
	leastContent = 4 * proseSize // with less, a page that is no article is tried again less strictly
	clearScore   = 1.5           // with more, it is kept if its parent is
)

// mark keeps or drops a block with all that it holds.
func (p *Page) mark(i int32, keep bool) {
	for end := p.blocks[i].end; i < end; i++ {
		b := &p.blocks[i]
		b.flags, b.keptSize = b.flags&^kept, 0
		if keep {
			b.flags, b.keptSize = b.flags|kept, b.size
		}
	}
}

// group is the children of one block that have the same shape.
type group struct {
	shape                uint32
	count, size, doubled int32
	mass                 float32
}

const classBits = 11

// classOf returns the place in [Page.classes] of the blocks that look like b and have such a parent.
func classOf(b, parent *block) uint32 {
	return (b.shape*31 + parent.shape) * 0x9E3779B1 >> (32 - classBits)
}

// compareChildren tells each child of a block about its siblings.
func (p *Page) compareChildren(parent int32) {
	b := &p.blocks[parent]
	if b.innermost != parent {
		return
	}
	// Few shapes are told apart, so that the time stays linear.
	var all [16]group
	groups := all[:0]
	find := func(shape uint32) *group {
		for i := range groups {
			if groups[i].shape == shape {
				return &groups[i]
			}
		}
		if len(groups) < len(all) {
			groups = append(groups, group{shape: shape})
			return &groups[len(groups)-1]
		}
		return nil
	}
	var previous int32
	var section hints
	for c := parent + 1; c < b.end; c = p.blocks[c].end {
		child := &p.blocks[c]
		if child.size == 0 {
			continue
		}
		child.previous, child.next, p.blocks[previous].next, previous = previous, 0, c, c
		child.section = section
		if child.isHeading() {
			child.section, section = 0, p.phrasesOf(c)
		}
		if g := find(child.shape); g != nil {
			g.count, g.size, g.mass = g.count+1, g.size+child.size, g.mass+child.mass
		}
	}
	b.repeated = 0
	for c := parent + 1; c < b.end; c = p.blocks[c].end {
		child := &p.blocks[c]
		if g := find(child.shape); g != nil && child.size > 0 {
			child.alike, child.peers = g.count, share(g.mass-child.mass, float32(g.size-child.size))
			if g.count >= 3 && child.paragraphs > 1 {
				b.repeated += child.size
			}
		}
	}
}

func (b *block) isHeading() bool { return b.headed == b.size && b.paragraphs == 1 }

// density is the share of a block's text that the first round takes for content.
func (b *block) density() float32 { return share(b.mass, float32(b.size)) }

// plainDensity is density, but hardly minds the menus that a wrapper holds beside its content.
func (b *block) plainDensity() float32 {
	if b.paragraphs == 1 {
		return b.density()
	}
	return min(1, share(b.mass, float32(b.size)-0.8*float32(b.linked)))
}
