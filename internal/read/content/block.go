package content

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// block is an element that stands outside lines, or a paragraph: the inline
// content between two such elements. A page's blocks are numbered in tree
// order, and block 0 is the page itself.
type block struct {
	node        tree.ID // the element, or a paragraph's first node
	tag         name.ID // 0 for a paragraph
	parent      int32
	end         int32 // the first block after its descendants
	first, last int32 // its first item, and the one after its last
	opening     int32 // its first paragraph with text
	original    int32 // of a paragraph: an earlier one with the same text
	start       int32 // the size of all text before it
	proseBefore int32 // likewise, of prose
	counts
	shape uint32 // a hash of the tag and the first class, equal among cards and posts
	flags flags
	rule  rule

	// Wrappers around the same text count as one block. The outermost is scored,
	// with the hints of them all.
	innermost int32
	hints     hints
	own       hints // those of this element alone
	above     hints // those of its ancestors
	phrases   hints // what a paragraph's words suggest, once phrasesRead is set

	// See compareChildren.
	section        hints   // the phrases of the heading that it follows
	previous, next int32   // the nearest siblings with text
	alike          int32   // how many siblings have its shape, itself included
	peers          float32 // the density of those others
	repeated       int32   // the size of the children that share their shape with two more

	score      float32 // the log of the odds that it is content, if its parent is
	chance     float32 // that it is content: the product over its ancestors
	mass       float32 // the size of the text in it that the first round takes for content
	massBefore float32
	keptSize   int32
}

// counts are sums over a block's text. Sizes are in letters: see measure.
type counts struct {
	size       int32
	linked     int32 // size within links
	anchored   int32 // size within links to the same page
	prose      int32 // size outside links, in long paragraphs
	headed     int32 // size within headings
	code       int32 // size within preformatted blocks
	control    int32 // size within buttons and labels
	doubled    int32 // size of the paragraphs that the page has had before
	emphasized int32 // size within em, i and small
	bold       int32 // size in bold type
	stops      int32 // punctuation marks
	digits     int32
	paragraphs int32
	links      int32
	teasers    int32 // headings that are links to other pages
	cutOff     int32 // paragraphs that end in an ellipsis
	prices     int32
	images     int32 // also videos and frames
	formulas   int32
	menus      int32 // those that were passed over, and have no other counts
	fields     int32 // form controls
	times      int32 // time elements
	markup     int32 // size of the texts that start with a tag or a placeholder
}

func (c *counts) add(o *counts) {
	c.size += o.size
	c.linked += o.linked
	c.anchored += o.anchored
	c.prose += o.prose
	c.headed += o.headed
	c.code += o.code
	c.control += o.control
	c.doubled += o.doubled
	c.emphasized += o.emphasized
	c.bold += o.bold
	c.stops += o.stops
	c.digits += o.digits
	c.paragraphs += o.paragraphs
	c.links += o.links
	c.teasers += o.teasers
	c.cutOff += o.cutOff
	c.prices += o.prices
	c.images += o.images
	c.formulas += o.formulas
	c.menus += o.menus
	c.fields += o.fields
	c.times += o.times
	c.markup += o.markup
}

type flags uint16

const (
	wrapped      flags = 1 << iota // its parent has no other text
	indivisible                    // it is kept or dropped as a whole
	endsSentence                   // of a paragraph
	endsInColon                    // likewise
	endsInLink                     // likewise
	followsRule                    // likewise: an hr comes before it
	phrasesRead
	hasHeaderCell
	isLayout // a table that arranges the page
	scored
	holdsBodyShape // see markBodyShape
	inBodyShape
	kept
)

func (b *block) is(f flags) bool { return b.flags&f != 0 }

func (b *block) isParagraph() bool { return b.tag == 0 }

// item is a node that is copied if its block is kept: a text, an element
// without children, or one that is copied with all that it holds.
type item struct {
	node  tree.ID
	block int32
	kind  itemKind
}

type itemKind uint8

const (
	textItem itemKind = iota
	emptyItem
	wholeItem
	codeItem
	letterItem // the picture of an emoji or an initial, which the walk reads as text
)

func isHeading(tag name.ID) bool { return name.H1 <= tag && tag <= name.H6 }

// share returns part/whole, or 0 if there is no whole.
func share[T int32 | float32](part, whole T) float32 {
	if whole <= 0 {
		return 0
	}
	return float32(part) / float32(whole)
}
