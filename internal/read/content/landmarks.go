package content

import "github.com/namu-html/namu/internal/base/name"

// landmarks are the blocks that others are placed by. Zero means that there is none.
type landmarks struct {
	headline    int32
	headlineFit float32 // how like a declared title it is
	main        int32   // the part that is marked as main
	article     int32   // the article element that has the headline
	named       int32   // the element with the most prose among those named as an article's text

	// These follow from the first round.
	body   int32 // the element with the most paragraphs of content
	series int32 // the parent of the longest row of like blocks
	core   int32 // the smallest element with nearly all of the content

	// The size of all text before the first and after the last paragraph that is kept.
	contentStart, contentEnd int32
}

// holds reports whether block outer is or holds block inner.
func (p *Page) holds(outer, inner int32) bool { return outer <= inner && inner < p.blocks[outer].end }

// apart reports whether there is such a landmark, and block i is neither in it nor around it.
func (p *Page) apart(i, landmark int32) bool {
	return landmark != 0 && !p.holds(landmark, i) && !p.holds(i, landmark)
}

func (p *Page) findLandmarks() {
	p.headline = p.findHeadline()
	page := &p.blocks[0]
	var mainSize, namedProse int32
	for i := int32(1); i < page.end; i++ {
		b := &p.blocks[i]
		if b.own&mainTag != 0 && b.size > mainSize && b.prose*5 >= page.prose {
			p.main, mainSize = i, b.size
		}
		if b.own&bodyName != 0 && b.prose > namedProse && b.prose*5 >= page.prose {
			p.named, namedProse = i, b.prose
		}
		if b.own&articleTag != 0 && p.holds(i, p.headline) && b.prose*5 >= page.prose {
			p.article = i
		}
	}
}

// findBody places the landmarks that follow from the first round.
func (p *Page) findBody() {
	var most float32
	total := p.blocks[0].mass
	for i := int32(0); i < p.blocks[0].end; i++ {
		b := &p.blocks[i]
		if b.mass >= 0.9*total && b.paragraphs > 1 {
			p.core = i
		}
		if b.mass <= most {
			i = b.end - 1
			continue
		}
		var direct float32
		for c := i + 1; c < b.end; c = p.blocks[c].end {
			if child := &p.blocks[c]; child.isFlow() {
				direct += child.mass
			}
		}
		if direct > most && !b.isFlow() {
			p.body, most = i, direct
		}
	}
	p.markBodyShape()
}

// findSeries looks for posts, products or teasers. The first round tends to doubt
// them, so its opinion counts for little here.
func (p *Page) findSeries() {
	var most float32
	wrappers := p.blocks[p.headline].above
	for i := int32(1); i < p.blocks[0].end; i++ {
		b := &p.blocks[i]
		if float32(b.size) <= most || b.paragraphs < 4 || b.own&^wrappers&(plainClutter|filterName|headerTag) != 0 {
			i = b.end - 1
			continue
		}
		if weight := float32(p.repeatedIn(i)) * min(1, 0.1+2*b.chance); weight > most {
			p.series, most = i, weight
		}
	}
}

// markBodyShape marks the blocks around and within the others of the body's tag and class.
func (p *Page) markBodyShape() {
	body := &p.blocks[p.body]
	if body.shape == uint32(body.tag) { // it has no class
		return
	}
	for i := range p.blocks {
		b := &p.blocks[i]
		if b.shape == body.shape && b.size > 0 || p.blocks[b.parent].is(inBodyShape) {
			b.flags |= inBodyShape
			for above := b.parent; !p.blocks[above].is(holdsBodyShape); above = p.blocks[above].parent {
				p.blocks[above].flags |= holdsBodyShape
			}
		}
	}
}

// isWritten reports whether a block has one of the tags that editors give to text.
func (b *block) isWritten() bool {
	switch b.tag {
	case 0, name.P, name.Pre, name.Blockquote, name.Ul, name.Ol, name.Dl, name.Table:
		return true
	}
	return false
}

// isFlow reports whether a block is one of the pieces that a running text is made of.
func (b *block) isFlow() bool {
	switch b.tag {
	case 0, name.P, name.Pre, name.Blockquote:
		return true
	case name.Ul, name.Ol, name.Dl:
		return b.size < 300*b.paragraphs && b.images == 0
	}
	return b.paragraphs == 1 || b.is(indivisible)
}
