package content

import "github.com/namu-html/namu/internal/base/name"

// rule is a reason to keep or drop a block whatever its score. Labels are only
// text, so scores know nothing of pictures, and little of what holds a text together.
type rule uint8

const (
	byScore rule = iota
	keepHeadline
	keepHeading
	keepFigure
	keepCode
	keepIntroduced
	keepBetween
	keepItem
	keepNotes
	keepComments
	keepPage
	dropComments
	dropEmptySection
	dropClutter
	dropCopy
)

var ruleReasons = [...]string{
	keepHeadline:     "it is the headline",
	keepHeading:      "it is the heading of a part that is kept",
	keepFigure:       "it is a figure within the content",
	keepCode:         "it is code or a table within the content",
	keepIntroduced:   "the paragraph before it introduces it",
	keepBetween:      "it is written as the text around it is",
	keepItem:         "it is an item of a list that is kept",
	keepNotes:        "it is the notes of the text",
	dropCopy:         "it repeats what is kept already",
	dropClutter:      "it is marked as navigation, a notice about cookies, an advertisement or buttons",
	keepComments:     "comments were asked for",
	keepPage:         "nothing stands out on this page",
	dropComments:     "it is the comments under an article",
	dropEmptySection: "it is the heading of a part that is dropped",
}

var (
	// plainClutter is never content, even on a page where nothing stands out.
	plainClutter = navTag | footerTag | asideTag | consentName | overlayName | adName | shareName | trailName | navName | footerName
	// clutter keeps a rule from restoring a block.
	clutter = plainClutter&^overlayName | formTag | sideName | relatedName | signupName | commentName | authorName | userName | hiddenName | promoName
)

// choose applies the rules to the result of the scores.
func (p *Page) choose() {
	p.dropClutter()
	if p.Kind == Article {
		p.dropComments()
	}
	p.measureContent()
	if p.contentEnd == p.contentStart {
		p.keepPage()
		p.measureContent()
		return
	}
	if p.headline != 0 && p.isSureOfHeadline() && p.blocks[p.headline].start < p.contentEnd {
		p.overrule(p.headline, keepHeadline)
		p.contentStart = min(p.contentStart, p.blocks[p.headline].start)
	}
	p.restoreStructure()
	if p.Kind == Article {
		p.dropEmptySections()
	}
	if p.options.Comments && p.Kind != Discussion {
		p.keepComments()
	}
}

// overrule keeps or drops a block with all that it holds.
func (p *Page) overrule(i int32, r rule) {

	if keep := r < dropComments; keep != p.hasContent(i) {
		p.blocks[i].rule = r
		p.mark(i, keep)
	}
}

// hasContent reports whether a block is kept, and not only as the wrapper of parts that are dropped.
func (p *Page) hasContent(i int32) bool {
	b := &p.blocks[i]
	return b.is(kept) && (b.size == 0 || b.keptSize > 0)
}

// measureContent finds where the kept text starts and ends, and how much of it each block has.
func (p *Page) measureContent() {
	p.contentStart, p.contentEnd = 0, 0
	for i := range p.blocks {
		p.blocks[i].keptSize = 0
	}
	for i := len(p.blocks) - 1; i > 0; i-- {
		b := &p.blocks[i]
		if b.isParagraph() && b.size > 0 && b.is(kept) {
			b.keptSize, p.contentStart, p.contentEnd = b.size, b.start, max(p.contentEnd, b.start+b.size)
		}
		p.blocks[b.parent].keptSize += b.keptSize
	}
}

// keepPage keeps all but the plain clutter, or all if nothing else is there.
func (p *Page) keepPage() {
	p.mark(0, true)
	p.blocks[0].rule = keepPage
	p.dropHinted(0, plainClutter)
	p.measureContent()
	if p.contentEnd == p.contentStart {
		p.mark(0, true)
	}
}

// dropHinted drops the parts of a block that have one of some hints.
func (p *Page) dropHinted(outer int32, unwanted hints) {
	for i := outer + 1; i < p.blocks[outer].end; i++ {
		if b := &p.blocks[i]; b.own&unwanted != 0 && (b.prose == 0 || 2*b.prose < p.blocks[outer].prose) {
			p.mark(i, false)
			i = b.end - 1
		}
	}
}

// dropClutter drops what no page is about, however much it looks like text.
func (p *Page) dropClutter() {
	for i := int32(1); i < p.blocks[0].end; i++ {
		b := &p.blocks[i]
		if !b.is(kept) {
			i = b.end - 1
		} else if p.isClutter(i) {
			b.rule = dropClutter
			p.mark(i, false)
		} else if p.isCopy(i) {
			b.rule = dropCopy
			p.mark(i, false)
		}
	}
}

func (p *Page) isClutter(i int32) bool {
	switch b := &p.blocks[i]; {
	case b.own&navTag != 0 && 2*b.linked > b.size, b.own&formTag != 0 && b.size > 0 && b.control == b.size:
		return true
	case !p.apart(i, p.headline):
		return false
	case b.own&(shareName|adName) != 0 && b.size < proseSize:
		return p.phrasesOf(i)&(sharePhrases|adPhrases) != 0
	default:
		return b.own&consentName != 0 && b.above&(mainTag|articleTag|bodyName) == 0
	}
}

// isCopy reports whether a block is the second of two that pages have for two
// sizes of screen. A refrain or a standard note recurs too, but is short or far from its twin.
func (p *Page) isCopy(i int32) bool {
	b := &p.blocks[i]
	if b.paragraphs < 2 || b.doubled < b.size-b.size/20 || p.opening(i).original == 0 || b.prose == 0 || b.hints&(quoteTag|itemTag|tableTag) != 0 {
		return false
	}
	original := &p.blocks[p.opening(i).original]
	return original.is(kept) && (original.start+b.size == b.start || b.prose > 10*proseSize || p.Kind != Article)
}

// isComments reports whether a block is named as comments and follows the headline.
func (p *Page) isComments(i int32) bool {
	b := &p.blocks[i]
	return b.own&commentName != 0 && b.paragraphs > 1 && i > p.headline && b.code < b.size/2
}

func (p *Page) dropComments() {
	const leastArticle = 2 * proseSize
	var before int32 // kept prose
	for i := int32(1); i < p.blocks[0].end; i++ {
		b := &p.blocks[i]
		if before >= leastArticle && p.isComments(i) && b.is(kept) && !p.holds(i, p.named) {
			b.rule = dropComments
			p.mark(i, false)
			i = b.end - 1
		} else if b.isParagraph() && b.is(kept) {
			before += b.prose
		}
	}
}

func (p *Page) keepComments() {
	for i := int32(1); i < p.blocks[0].end; i++ {
		b := &p.blocks[i]
		if !p.isComments(i) || b.start <= p.contentStart || b.above&(asideTag|sideName)&^p.blocks[p.body].above != 0 || b.own&relatedName != 0 {
			continue
		}
		if b.own&(replyName|formTag) == 0 && b.size > b.linked+b.control+b.headed {
			b.rule = keepComments
			p.mark(i, true)
			p.dropHinted(i, replyName|formTag|buttonName|shareName|navTag|navName|adName|hiddenName)
		}
		i = b.end - 1
	}
}

// dropEmptySections drops the headings of which all that follows, up to the next of their rank, was dropped.
func (p *Page) dropEmptySections() {
	p.measureContent()
	const mostParts = 16 // of a heading; more could take quadratic time where headings nest
	following := name.H1 // the rank of the next thing that is kept, or 0 if it is no heading
	lost := false        // whether text was dropped since then
	for i := p.blocks[0].end - 1; i > 0; i-- {
		switch b := &p.blocks[i]; {
		case isHeading(b.tag) && p.hasContent(i) && b.size > 0:
			if following != 0 && following <= b.tag && lost && i != p.headline && b.size < proseSize && b.start > p.contentStart && b.end-i < mostParts {
				p.overrule(i, dropEmptySection)
			} else {
				following, lost = b.tag, false
			}
		case !b.isParagraph() || b.headed > 0:
		case b.is(kept) && b.is(endsInColon) && following != 0 && lost && b.size < proseSize/2 && b.start > p.contentStart:
			p.overrule(i, dropEmptySection)
		case b.is(kept):
			following, lost = 0, false
		case b.size > 0:
			lost = true
		}
	}
}
