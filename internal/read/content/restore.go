package content

import "github.com/namu-html/namu/internal/base/name"

// restoreStructure goes through the parts of what is kept. It settles those
// without text, and restores those that scored low but belong to the text.
func (p *Page) restoreStructure() {
	for i := int32(1); i < p.blocks[0].end; i++ {
		b := &p.blocks[i]
		switch {
		case b.size == 0:
			p.settlePictures(i)
		case b.is(indivisible) && b.is(kept):
		case p.hasContent(i):
			if p.isNotes(i) {
				p.mark(i, true)
			}
			continue
		case b.rule == byScore:
			if r := p.restoringRule(i); r != byScore {
				p.overrule(i, r)
			} else if p.mayHavePictures(i) || p.headline != 0 && p.holds(i, p.headline) {
				continue
			} else {
				p.mark(i, false)
			}
		}
		i = b.end - 1
	}
}

// isAmidContent reports whether a block is between the first and the last text that is kept,
// or at either end of it and in the same element.
func (p *Page) isAmidContent(b *block) bool {
	if p.contentStart < b.start && b.start+b.size < p.contentEnd {
		return true
	}
	touches := b.start+b.size >= p.contentStart && b.start <= p.contentEnd
	return touches && (p.holds(p.body, b.parent) || p.article != 0 && p.holds(p.article, b.parent) && b.start <= p.contentStart)
}

// settlePictures keeps a block without text, such as a picture, if it stands in the content.
func (p *Page) settlePictures(i int32) {
	b, parent := &p.blocks[i], &p.blocks[p.blocks[i].parent]
	// The picture at the top of an article is often named a banner.
	unwanted := clutter &^ promoName
	switch {
	case b.tag == name.Td || b.tag == name.Th:
		p.mark(i, parent.is(kept))
	case b.own&unwanted != 0:
		p.mark(i, false)
	case parent.paragraphs == 1 && p.hasContent(b.parent) && parent.headed == 0: // it goes with that paragraph
		p.mark(i, true)
	default:
		p.mark(i, p.isAmidContent(b) && (b.images+b.formulas > 0 || parent.is(kept)))
	}
	p.dropHinted(i, unwanted)
}

// mayHavePictures reports whether the pictures of a block may belong, though its text does not.
func (p *Page) mayHavePictures(i int32) bool {
	b := &p.blocks[i]
	if b.hints&(clutter|teaserName) != 0 || !p.isAmidContent(b) {
		return false
	}
	return b.is(kept) || p.Kind == Article && b.images > 0 && p.holds(p.body, i) && b.linked*2 < b.size && b.doubled < b.size
}

// restoringRule returns the rule that keeps a block which scored too low, if any.
func (p *Page) restoringRule(i int32) rule {
	b := &p.blocks[i]
	switch {
	case b.hints&clutter != 0:
		return byScore
	case b.isHeading() && p.headsContent(i):
		return keepHeading
	case p.isAmidContent(b) && (b.isFigure() || p.isCaption(i)):
		return keepFigure
	case p.Kind != Article || p.phrasesOf(i)&relatedPhrases != 0:
		return byScore
	case b.tag == name.Li && 3*p.blocks[b.parent].keptSize > p.blocks[b.parent].size && b.doubled < b.size:
		return keepItem
	case p.isNotes(i):
		return keepNotes
	}

	follows, precedes := b.previous != 0 && p.hasContent(b.previous), b.next != 0 && p.hasContent(b.next)
	plain := 2*b.linked < b.size && b.control == 0
	switch {
	case (follows || precedes) && plain && p.phrasesOf(i) == 0 && p.isRunningText(i, follows && precedes):
		return keepBetween
	case !p.isAmidContent(b):
		return byScore
	case 2*b.code > b.size, b.hints&tableTag != 0 && b.is(indivisible) && b.paragraphs > 3 && plain && follows:
		return keepCode
	case follows && b.hints&listTag != 0 && b.anchored == 0 && p.introduces(b.previous):
		return keepIntroduced
	}
	return byScore
}

// headsContent reports whether the text right after a heading is kept, and is what it heads.
func (p *Page) headsContent(i int32) bool {
	b := &p.blocks[i]
	if b.start < p.contentStart || p.phrasesOf(i)&(sharePhrases|adPhrases) != 0 {
		return false
	}
	for next := b.end; next < p.blocks[0].end; next++ {
		if text := &p.blocks[next]; text.isParagraph() && text.size > 0 {
			// A heading that is a link or announces some may be a teaser amid the text.
			switch isSibling := b.next != 0 && p.holds(b.next, next); {
			case !text.is(kept):
				return false
			case p.phrasesOf(i)&announcingPhrases != 0:
				return isSibling && (b.linked == 0 && p.blocks[b.next].hints&listTag != 0 || b.size < 12)
			case 2*b.linked > b.size:
				return isSibling && b.alike > 2 && b.parent == p.body
			default:
				return isSibling || b.images == 0 && p.blocks[b.parent].is(kept)
			}
		}
	}
	return false
}

// isNotes reports whether a block is the list of an article's footnotes or references.
func (p *Page) isNotes(i int32) bool {
	b := &p.blocks[i]
	return p.Kind == Article && b.own&notesName != 0 && b.hints&listTag != 0 && b.above&notesName == 0 && p.holds(p.body, i) && b.doubled < b.size
}

// isRunningText reports whether a block is written as the rest of the body is, with no name that sets it apart.
func (p *Page) isRunningText(i int32, betweenKept bool) bool {
	b := &p.blocks[i]
	if b.hints&^(pTag|textName|quoteTag|listTag|itemTag|tableTag) != 0 || b.markup > 0 || !p.holds(p.body, b.parent) || b.fields > 0 {
		return false
	}
	switch b.tag {
	case name.P, 0:
		return betweenKept || b.alike > 2 && p.opening(i).is(endsSentence) && b.linked+b.emphasized == 0
	case name.Blockquote, name.Ul, name.Ol, name.Dl:
		return p.contentStart < b.start && b.start+b.size < p.contentEnd
	}
	return false
}

// mayBeCaption reports whether all the text of a block may be a caption. A short
// one, such as "Source", may be a link, and may recur.
func (b *block) mayBeCaption() bool {
	return b.hints&(figureTag|captionName) != 0 && b.paragraphs <= 3 && b.size < 8*proseSize && b.teasers == 0 &&
		(b.size < proseSize/2 || b.linked < b.size && b.doubled < b.size)
}

func (b *block) isFigure() bool { return b.images > 0 && b.mayBeCaption() }

// isCaption reports whether a block is the caption of a picture right before it that is kept.
func (p *Page) isCaption(i int32) bool {
	b := &p.blocks[i]
	const mostEmpty = 4 // blocks between the two
	for before := i - 1; before > max(b.parent, i-mostEmpty) && p.blocks[before].size == 0; before-- {
		if picture := &p.blocks[before]; picture.images > 0 {
			return picture.is(kept) && b.mayBeCaption()
		}
	}
	return false
}

// introduces reports whether a block is a paragraph that ends in a colon.
func (p *Page) introduces(i int32) bool {
	return p.blocks[i].paragraphs == 1 && p.opening(i).is(endsInColon) && p.phrasesOf(i)&announcingPhrases == 0
}
