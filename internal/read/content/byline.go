package content

import (
	"iter"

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
	others := captionName | figureTag
	if p.nearness(i) != nearHeadlineRank {
		others |= relatedName | navTag | navName | asideTag | trailName | teaserName
	}
	if p.Kind != Discussion {
		others |= commentName
	}
	b := &p.blocks[i]
	body := &p.blocks[p.body]
	return (p.Kind != Listing || p.nearness(i) == nearHeadlineRank && !p.holds(p.series, i)) && (b.own|b.above)&others&^(body.above|body.own) == 0 && p.nearness(i) > 0
}

const nearHeadlineRank = 4

// nearness ranks a block's place as that of a byline. It is 0 far from the content.
func (p *Page) nearness(i int32) int {
	start := p.blocks[i].start
	headline := &p.blocks[p.headline]
	switch {
	case p.headline != 0 && start >= headline.start && start < headline.start+headline.size+600:
		return nearHeadlineRank
	case p.headline != 0 && start < headline.start && start > headline.start-80:
		return nearHeadlineRank - 1
	case start > p.contentStart-300 && start < p.contentEnd+300:
		return 1
	}
	return 0
}

// bylines yields the short paragraphs that may be a byline, the likeliest first.
func (p *Page) bylines() iter.Seq[*block] {
	return func(yield func(*block) bool) {
		for _, rank := range []int{nearHeadlineRank, nearHeadlineRank - 1, 1} {
			for i := range p.blocks {
				b := &p.blocks[i]
				if !b.isParagraph() || b.size == 0 || b.size > 2*proseSize || p.nearness(int32(i)) != rank {
					continue
				}
				atEdge := b.start < p.contentStart+200 || b.start > p.contentEnd-200
				if (rank > 1 || atEdge) && p.isOwn(int32(i)) && !(p.headline != 0 && p.holds(p.headline, int32(i))) && !yield(b) {
					return
				}
			}
		}
	}
}
