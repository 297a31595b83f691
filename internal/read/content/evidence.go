package content

import (
	"sync"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// ownEvidence returns the signals that a block has by itself. The result is
// valid until the next call.
func (p *Page) ownEvidence(i int32) evidence {
	p.terms = p.terms[:0]
	p.addText(i)
	p.addPlace(i)
	return p.terms
}

// allEvidence is ownEvidence with the signals of the second round.
func (p *Page) allEvidence(i int32) evidence {
	p.ownEvidence(i)
	p.addNeighbours(i)
	p.addBody(i)
	return p.terms
}

func (p *Page) addText(i int32) {
	b, e := &p.blocks[i], &p.terms
	size := float32(b.size)
	perSize, perParagraph := 1/size, 1/float32(b.paragraphs)
	linked := float32(b.linked) * perSize

	// A name says less of a block that has most of the page: <div class="sidebar-right">.
	most := share(b.prose, p.blocks[0].prose)
	doubt := most * most
	if p.headline != 0 && !p.holds(i, p.headline) {
		doubt /= 3
	}
	e.addAll(b.hints, hintSignals, 1-doubt)
	e.add(pageShare, most)

	opening := p.opening(i)
	if b.paragraphs == 1 {
		e.add(isParagraph, 1)
		e.add(paragraphSize, doublings(size/20)/3)
		e.add(linkedLine, linked)
		e.addIf(isBare, b.isParagraph())
		e.addIf(isHeadingText, b.isHeading())
		e.addIf(tiny, b.size < 12)
		e.addIf(sentenceEnd, opening.is(endsSentence))
		e.addIf(labelledLink, opening.is(endsInLink) && b.linked < b.size && b.size-b.linked < 30 && b.linked > 20)
		e.add(boldShare, float32(b.bold)*perSize)
		e.addIf(colonEnd, opening.is(endsInColon))
	} else {
		e.add(isGroup, 1)
		e.add(groupSize, doublings(size/100)/4)
		e.add(lineLength, doublings(size*perParagraph/20)/3)
		e.add(linkedGroup, linked)
		e.add(headingShare, float32(b.headed)*perSize)
		e.addIf(opensHeaded, opening.isHeading())
		e.addIf(isDataTable, b.is(indivisible) && b.tag == name.Table)
		e.add(alikeChildren, float32(p.repeatedIn(b.innermost))*perSize)
	}
	e.add(proseShare, float32(b.prose)*perSize)
	e.addIf(allLinked, linked > 0.9)
	e.add(manyLinks, min(1, float32(b.links)*perParagraph/4))
	e.add(anchorLinks, float32(b.anchored)*perSize)
	e.add(punctuation, min(1, float32(b.stops)*perSize*50))
	e.add(cutOffText, min(1, 3*float32(b.cutOff)*perParagraph))
	e.add(digitShare, min(1, 3*float32(b.digits)*perSize))
	e.add(hasPrices, min(1, 4*float32(b.prices)*perParagraph))
	e.add(teaserShare, min(1, 4*float32(b.teasers)*perParagraph))
	e.add(codeShare, min(1, 4*float32(b.code)*perSize))
	e.add(isMarkup, float32(b.markup)*perSize)
	e.add(controlShare, float32(b.control)*perSize)
	e.add(hasMenus, min(1, 200*float32(b.menus)*perSize))
	e.add(hasFields, min(1, 300*float32(b.fields)*perSize))
	e.add(imageShare, min(1, 100*float32(b.images)*perSize))
	e.add(hasTimes, min(1, 200*float32(b.times)*perSize))
	e.add(emphasisShare, float32(b.emphasized)*perSize)
	if size*perParagraph < 40 {
		e.add(doubledLine, float32(b.doubled)*perSize)
	} else {
		e.add(doubledText, float32(b.doubled)*perSize)
	}
	if b.alike > 1 {
		e.add(alikeSiblings, min(1, float32(b.alike-1)/4))
	}
}

// phraseEvidence returns the signals from a block's words. They are kept apart
// because they take long to find and all speak against it: a block that fails
// without them needs none. The result is valid until the next call.
func (p *Page) phraseEvidence(i int32) evidence {
	b := &p.blocks[i]
	p.terms = p.terms[:0]
	if b.paragraphs == 1 {
		p.terms.addAll(p.phrasesOf(i), phraseSignals, min(1, 2*proseSize/float32(b.size)))
	} else if p.opening(i).size < proseSize {
		p.terms.addAll(p.phrasesOf(i), phraseSignals, 1-share(b.prose, p.blocks[0].prose))
	}
	return p.terms
}

// repeatedIn returns the size of a block's children that look like their neighbour.
func (p *Page) repeatedIn(i int32) (size int32) {
	var last *block
	for c := i + 1; c < p.blocks[i].end; c = p.blocks[c].end {
		if child := &p.blocks[c]; child.paragraphs > 1 {
			if last != nil && last.shape == child.shape {
				size += child.size
			}
			last = child
		}
	}
	return size
}

func (p *Page) addPlace(i int32) {
	b, e, page := &p.blocks[i], &p.terms, &p.blocks[0]
	e.add(parentShare, share(b.size, p.blocks[b.parent].size))
	if headline := &p.blocks[p.headline]; p.headline != 0 {
		switch {
		case p.holds(i, p.headline) || p.holds(p.headline, i):
			e.add(isHeadline, 1)
		case i < p.headline:
			e.add(beforeHeadline, 1)
		default:
			e.add(nearHeadline, max(0, 1-float32(b.start-headline.start-headline.size)/400))
			e.add(farFromTitle, share(b.proseBefore-headline.proseBefore, page.prose))
		}
	}
	e.addIf(afterRule, p.opening(i).is(followsRule))
	e.addIf(afterColon, b.previous != 0 && p.introduces(b.previous))
	e.addIf(afterPicture, b.paragraphs == 1 && b.size < 3*proseSize && b.headed == 0 && b.images+p.blocks[i-1].images > 0 && (b.images > 0 || p.blocks[i-1].size == 0))
	e.addIf(withinClutter, b.above&(navTag|asideTag|footerTag|consentName|overlayName)&^p.blocks[p.headline].above != 0)
	e.addIf(withinTeaser, b.above&(teaserName|productName)&^p.blocks[p.headline].above != 0)
	if p.headline != 0 && p.holds(b.parent, p.headline) && !p.holds(i, p.headline) {
		e.add(headlineKin, 1-share(p.blocks[b.parent].size, page.size))
	}
	e.addIf(outsideMain, p.apart(i, p.main))
	e.addIf(outsideArticle, p.apart(i, p.article))
	e.addIf(outsideBodyName, p.apart(i, p.named))
	e.addIf(withinBodyName, b.above&bodyName != 0)
	e.addIf(withinReviews, b.above&reviewName&^p.blocks[p.headline].above != 0)
	e.addIf(withinHidden, b.above&(hiddenName|unspoken)&^p.blocks[p.headline].above != 0)
	e.addIf(withinComments, b.above&commentName != 0)
	e.addIf(atPageStart, b.proseBefore+b.prose == 0)
	e.addIf(atPageEnd, b.proseBefore == page.prose)
	e.addIf(afterRelated, b.section&announcingPhrases != 0)
	e.addIf(describesPage, p.startsAsDescribed(p.opening(i)))
}

func (p *Page) addNeighbours(i int32) {
	b, e := &p.blocks[i], &p.terms
	parent, total := &p.blocks[b.parent], p.blocks[0].mass
	e.add(firstOpinion, b.plainDensity())
	e.add(massShare, share(b.mass, total))
	e.add(parentDensity, share(parent.mass-b.mass, float32(parent.size-b.size)))
	e.add(alikeDensity, b.peers)
	if c := p.classes[classOf(b, parent)]; c.count > 1 {
		others := float32(c.size - b.size)
		e.add(classDensity, share(c.mass-b.mass, others))
		e.add(classCount, manyOf(c.count))
		e.add(classLength, doublings(others/float32(c.count-1)/20)/4)
		e.add(classDoubled, share(c.doubled, c.size))
	}
	e.addIf(oddInBody, b.alike == 1 && (b.prose == 0 || !b.isWritten()) && parent.paragraphs-b.paragraphs > 5 && b.parent == p.body && b.headed < b.size && b.massBefore > parent.massBefore+proseSize)
	if b.previous != 0 {
		e.add(previousDensity, p.blocks[b.previous].density())
	}
	if b.next != 0 {
		next := p.blocks[b.next].density()
		e.add(nextDensity, next)
		if b.isHeading() || b.paragraphs == 1 && p.opening(i).is(endsInColon) {
			e.add(headsContent, next)
		}
	}
	before, after := share(b.massBefore, total), share(total-b.massBefore-b.mass, total)
	e.add(betweenContent, min(1, 6*min(before, after)))
	if rest := 1 - 4*share(b.mass, total); rest > 0 {
		e.add(beforeContent, rest*max(0, 1-20*before))
		e.add(afterContent, rest*max(0, 1-20*after))
	}
}

func (p *Page) addBody(i int32) {
	b, e, body := &p.blocks[i], &p.terms, &p.blocks[p.body]
	switch {
	case p.series == 0:
	case p.holds(i, p.series):
		e.add(holdsSeries, 1)
	case b.parent == p.series:
		e.add(isEntry, 1)
	case p.holds(p.series, i):
		e.add(withinEntry, 1)
	case i < p.series:
		e.add(beforeSeries, 1)
	default:
		e.add(afterSeries, 1)
	}
	e.addIf(outsideCore, p.apart(i, p.core))
	dominance := share(body.mass, p.blocks[0].mass)
	switch {
	case p.holds(i, p.body):
		e.add(holdsBody, 1)
	case b.parent == p.body:
		e.add(childOfBody, 1)
		e.add(endOfBody, max(0, 1-(body.massBefore+body.mass-b.massBefore-b.mass)/300))
	case p.holds(p.body, i):
		e.add(withinBody, 1)
	default:
		if i > p.body {
			e.add(afterBody, dominance)
		} else if p.headline != 0 && b.end > p.headline {
			e.add(leadsToBody, 1)
		} else {
			e.add(beforeBody, dominance)
		}
		e.addIf(likeBody, b.is(holdsBodyShape) || b.is(inBodyShape))
		if parent := &p.blocks[b.parent]; p.holds(b.parent, p.body) {
			e.add(bodyDistance, dominance*(1-share(body.size, parent.size)))
		}
	}
}

// opening returns the first paragraph of a block that has text.
func (p *Page) opening(i int32) *block { return &p.blocks[p.blocks[i].opening] }

var phraseVocabulary = sync.OnceValue(func() *vocabulary {
	return newVocabulary(phraseSignals, func(s *signal) string { return s.phrases })
})

// announcingPhrases are in the headings of what follows an article.
var announcingPhrases = relatedPhrases | signupPhrases | commentPhrases

// phrasesOf returns what the words of a block's first paragraph suggest.
func (p *Page) phrasesOf(i int32) hints {
	b := p.opening(i)
	if !b.is(phrasesRead) && b.size < 4*proseSize && b.code == 0 {
		b.flags |= phrasesRead
		p.text = p.appendText(p.text[:0], b, 400)
		b.phrases = phraseVocabulary().find(unsafeview.String(p.text), &p.words)
	}
	return b.phrases
}

func (p *Page) startsAsDescribed(b *block) bool {
	const compared = 30
	description := p.declared.description
	if len(description) < compared || b.size < compared {
		return false
	}
	for _, it := range p.items[b.first:min(b.last, b.first+3)] {
		if text := ascii.SkipSpace(p.tree.Data(it.node)); len(text) >= compared {
			return text[:compared] == description[:compared]
		}
	}
	return false
}
