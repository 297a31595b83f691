package content

import (
	"iter"
	"sort"

	"github.com/namu-html/namu/internal/dom/tree"
)

// mark is an element whose tag or name says that it holds a date or an author.
type mark struct {
	node        tree.ID
	block       int32
	first, last int32 // its items
	hints       hints
}

// mostMarks bounds the search: a page's own byline is not its thousandth.
const mostMarks = 400

func (p *Page) markText(m mark) string {
	return string(p.appendText(nil, &block{first: m.first, last: m.last}, 200))
}

// isOwn reports whether a byline in this block may be the page's, rather than that of a comment or a teaser.
func (p *Page) isOwn(i int32) bool {
	// A caption credits and dates its picture, but small print under a headline is named so too.
	var others hints
	if headline := &p.blocks[p.headline]; p.blocks[i].start != headline.start+headline.size || (p.blocks[i].own|p.blocks[i].above)&figureTag != 0 {
		others = captionName
	}
	if p.nearness(i) != nearHeadlineRank {
		others |= relatedName | navTag | navName | asideTag | trailName
	}
	if p.Kind != Discussion && p.nearness(i) != nearHeadlineRank {
		others |= commentName
	}
	b := &p.blocks[i]
	body := &p.blocks[p.body]
	// The bylines on a listing are those of its entries.
	if p.Kind == Listing && (p.nearness(i) != nearHeadlineRank || p.series > p.headline && p.holds(p.series, i)) {
		return false
	}
	return (b.own|b.above)&others&^(body.above|body.own) == 0 && p.nearness(i) > 0
}

const nearHeadlineRank = 4

// How far a byline may be from its landmark, in letters.
const (
	afterHeadline = 600
	beforeTitle   = 80
	aroundContent = 250
)

// nearness ranks a block's place as that of a byline. It is 0 far from the content.
func (p *Page) nearness(i int32) int {
	start := p.blocks[i].start
	headline := &p.blocks[p.headline]
	switch {
	case p.headline != 0 && start >= headline.start && start < headline.start+headline.size+afterHeadline:
		return nearHeadlineRank
	case p.headline != 0 && start < headline.start && start > headline.start-beforeTitle:
		return nearHeadlineRank - 1
	case start > p.contentStart-aroundContent && start < p.contentEnd+aroundContent:
		return 1
	}
	return 0
}

// bylines yields the short paragraphs that may be a byline, the likeliest first:
// those after the headline, before it, and at either end of the content.
func (p *Page) bylines() iter.Seq[*block] {
	headline := &p.blocks[p.headline]
	stretches := [][2]int32{
		{headline.start + headline.size, headline.start + headline.size + afterHeadline}, {headline.start - beforeTitle, headline.start},
		{p.contentStart - aroundContent, p.contentStart + aroundContent}, {p.contentEnd - aroundContent, p.contentEnd + aroundContent},
	}
	if p.headline == 0 {
		stretches = stretches[2:]
	}
	return func(yield func(*block) bool) {
		for _, stretch := range stretches {
			first := sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].start >= stretch[0] })
			for i := int32(first); int(i) < len(p.blocks) && p.blocks[i].start < stretch[1]; i++ {
				b := &p.blocks[i]
				if b.isParagraph() && b.size > 0 && b.size <= 2*proseSize && (p.headline == 0 || !p.holds(p.headline, i)) && p.isOwn(i) && !yield(b) {
					return
				}
			}
		}
	}
}
