package content

import (
	"math"
	"slices"
	"strings"
)

// Kind is a kind of page. What is clutter on one is the point of another.
type Kind uint8

// The kinds of page.
const (
	Article    Kind = iota // also documentation
	Discussion             // a thread, or a question and its answers
	Product
	Listing // of articles, products or anything else
	Landing // sections that present a service or an organization
	Kinds
)

var kindNames = [Kinds]string{"article", "discussion", "product", "listing", "landing"}

func (k Kind) String() string { return kindNames[k] }

// KindChances returns the chance of each kind for a page with these signals.
func (m *Model) KindChances(terms []Term) (chances [Kinds]float32) {
	var sum float32
	for kind := range chances {
		chances[kind] = float32(math.Exp(float64(m.ByKind[kind].Score(terms))))
		sum += chances[kind]
	}
	for kind := range chances {
		chances[kind] /= sum
	}
	return chances
}

// judgeKind mixes the weights of the kinds by how likely each is.
func (p *Page) judgeKind() {
	model := p.options.Model
	p.kinds, p.weights, p.Kind = model.KindChances(p.pageEvidence()), Weights{}, Article
	for kind, chance := range p.kinds {
		for s := range signals {
			p.weights[s] += chance * model.ByKind[kind][s]
		}
		if chance > p.kinds[p.Kind] {
			p.Kind = Kind(kind)
		}
	}
}

func (p *Page) pageEvidence() evidence {
	p.terms = p.terms[:0]
	p.addDeclared()
	p.addSeries()
	e, page := &p.terms, &p.blocks[0]
	var prose, linked, headings, images, code, repeats float32
	var products, posts, members, bodies, commentProse, dates, carts, filters, repeatedLines int32
	for i := range p.blocks {
		b := &p.blocks[i]
		if b.isParagraph() {
			prose += b.chance * float32(b.prose)
			linked += b.chance * float32(b.linked)
			images += b.chance * float32(b.images)
			code += b.chance * float32(b.code)
			if b.isHeading() {
				headings += b.chance
			}
			if b.above&commentName != 0 {
				commentProse += b.prose
			}
		}
		if b.size == 0 {
			continue
		}
		repeats = max(repeats, b.chance*float32(b.repeated))
		fresh := b.own &^ b.above
		dates += count(fresh&dateName != 0)
		carts += count(fresh&cartName != 0)
		filters += count(b.own&filterName != 0)
		repeatedLines += count(b.isParagraph() && b.doubled > 0 && b.size < 20 && b.chance > 0.03)
		products += count(b.own&productName != 0)
		posts += count(b.own&postName != 0)
		members += count(b.own&(userName|authorName) != 0)
		bodies += count(fresh&bodyName != 0)
	}
	body := &p.blocks[p.body]
	e.add(bodyDominance, share(body.mass, page.mass))
	e.add(bodyLength, doublings(body.mass/500)/3)
	e.add(contentProse, share(prose, page.mass))
	e.add(contentLinks, min(1, 3*share(linked, page.mass)))
	e.add(contentHeadings, min(1, 150*share(headings, page.mass)))
	e.add(contentImages, min(1, 150*share(images, page.mass)))
	e.add(contentCode, min(1, 10*share(code, page.mass)))
	e.add(pageRepeats, min(1, share(repeats, page.mass)))
	e.add(pageTimes, manyOf(dates))
	e.add(pageCart, manyOf(carts))
	e.add(pageFilters, manyOf(filters))
	e.add(pageReplies, manyOf(repeatedLines))
	e.addIf(pageLeadingComments, commentProse > 0 && page.prose-commentProse < 600)
	e.add(pagePrices, manyOf(page.prices))
	e.add(pageTeasers, manyOf(page.teasers))
	e.add(pageProducts, manyOf(products))
	e.add(pagePosts, manyOf(posts))
	e.add(pageMembers, manyOf(members))
	e.add(pageBodyNames, manyOf(max(bodies-1, 0)))
	e.add(pageComments, share(commentProse, page.prose))
	if p.named != 0 {
		e.add(pageBodyName, share(p.blocks[p.named].mass, page.mass))
	}
	return p.terms
}

func (p *Page) addSeries() {
	if p.series == 0 {
		return
	}
	e, series, page := &p.terms, &p.blocks[p.series], &p.blocks[0]
	var entries, signatures int32
	for i := p.series + 1; i < series.end; i++ {
		b := &p.blocks[i]
		entries += count(b.parent == p.series && b.paragraphs > 1)
		signatures += count(b.size > 0 && b.own&^b.above&(authorName|userName|dateName) != 0)
	}
	weight := share(float32(series.size), float32(series.size)+page.mass-series.mass)
	e.add(seriesShare, weight)
	e.add(seriesCount, weight*manyOf(entries))
	e.add(seriesProse, weight*share(series.prose, series.size))
	e.add(seriesLinks, weight*min(1, 2*share(series.linked, series.size)))
	e.add(seriesPrices, weight*min(1, share(series.prices, entries)))
	e.add(seriesSigned, weight*min(1, share(signatures, entries)))
	e.addIf(seriesHasBody, p.holds(p.series, p.body) && p.body != p.series)
	if p.series > p.headline {
		e.add(seriesFirst, weight*max(0, 1-(series.massBefore-p.blocks[p.headline].massBefore)/800))
	}
}

func (p *Page) addDeclared() {
	e, d := &p.terms, &p.declared
	e.add(anyPage, 1)
	e.addIf(saysArticle, d.says[Article])
	e.addIf(saysProduct, d.says[Product])
	e.addIf(saysDiscussion, d.says[Discussion])
	e.addIf(saysList, d.says[Listing])
	e.addIf(hasPublished, d.published != "")
	_, rest, _ := strings.Cut(d.address, "//")
	_, path, _ := strings.Cut(rest, "/")
	e.addIf(forumAddress, containsAny(rest, "forum", "/thread", "topic", "/questions/", "discuss", "community.", "/t/"))
	e.addIf(shopAddress, containsAny(rest, "/collections/", "/categor", "/shop", "/c/", "/tag/", "/search") && !strings.Contains(rest, "/product"))
	e.addIf(shortAddress, rest != "" && len(path) < 20)
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func count(holds bool) int32 {
	if holds {
		return 1
	}
	return 0
}

// manyOf is 0 for none and 1 for some sixty or more.
func manyOf(n int32) float32 { return min(1, doublings(float32(n)/2)/5) }
