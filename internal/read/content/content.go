// Package content finds the main content of a page, and its title, author and date.
//
// One walk cuts the page into blocks and counts what is in each (survey.go). Each
// block then gets a score: the weighted sum of the signals that hold for it
// (signals.go, weights.tsv). A score gives the chance that the block is content
// if its parent is, so a paragraph's chance is the product over the blocks around it.
// There are two rounds. The first looks at each block
// alone. Its result shows where the text's body is and what kind of page this is,
// and the second round scores the blocks again, knowing that.
//
// Scores are about text. Rules (choose.go, restore.go) then settle pictures, headings and
// comments, and the chosen nodes are copied into a tree of their own (copy.go).
package content

import (
	"encoding/json"
	"sync"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// Options say what is known of a page, and what is wanted of it.
type Options struct {
	Base     *weburl.Base      // the page's base URL, if the caller knows its address
	JSONLD   []json.RawMessage // the values of its scripts of linked data
	Sheets   style.Sheets
	Omit     func(tree.ID) bool // if set, it tells which nodes to leave out
	Comments bool               // keep the comments under an article
	Model    *Model             // nil for the weights of weights.tsv
}

// Page is a page whose main content was found.
type Page struct {
	Kind Kind

	tree         *tree.Tree
	options      Options
	declared     declared
	blocks       []block
	items        []item
	marks        []mark
	looks        []look // by node, for each element that the walk entered
	hasBody      bool   // that the walk entered
	hasTeXInText bool   // formulas in running text, which only the page's scripts make known
	landmarks

	kinds   [Kinds]float32 // the chance of each kind
	least   float32        // the chance that a block needed
	weights Weights        // those of the kinds, mixed by their chances

	classes [1 << classBits]group

	surveyor surveyor
	terms    evidence
	text     []byte
	words    []byte
	copier   copier
}

var pages = sync.Pool{New: func() any { return new(Page) }}

// Find reads a page. The tree must not change until [Page.Release].
// The only error is for style sheets that pass a limit.
func Find(t *tree.Tree, options Options) (*Page, error) {
	p := pages.Get().(*Page)
	if options.Model == nil {
		options.Model = builtIn()
	}
	p.tree, p.options, p.landmarks = t, options, landmarks{}
	p.declared = readDeclared(t, options)
	err := p.surveyor.survey(p, true)
	if err == nil && p.blocks[0].prose == 0 && p.blocks[0].size < proseSize && p.blocks[0].menus > 0 {
		err = p.surveyor.survey(p, false) // menus are all that this page has
	}
	if err != nil {
		p.Release()
		return nil, err
	}
	p.findLandmarks()
	p.firstRound()
	p.findBody()
	p.findSeries()
	p.judgeKind()
	p.secondRound(leastChance)
	p.measureContent()
	if p.Kind != Article && p.blocks[0].keptSize < leastContent {
		p.mark(0, false)
		p.secondRound(leastChance / 3)
	}
	p.choose()
	return p, nil
}

// Release gives up p's memory for the next page.
func (p *Page) Release() {
	const mostBlocks = 1 << 15
	p.tree, p.options, p.declared = nil, Options{}, declared{}
	if cap(p.blocks) <= mostBlocks && cap(p.copier.twins) <= 16*mostBlocks {
		pages.Put(p)
	}
}

// appendText appends the text of a block as it is written, up to about limit bytes.
// Lines and paragraphs are parted by a newline.
func (p *Page) appendText(dst []byte, b *block, limit int) []byte {
	// Nested blocks share their items, so the items are limited as well.
	items, limit := p.items[b.first:min(int(b.last), int(b.first)+limit)], len(dst)+limit
	for i, it := range items {
		if it.kind != textItem || i > 0 && it.block != items[i-1].block {
			if it.kind == textItem || p.tree.Node(it.node).Is(name.Br) {
				dst = append(dst, '\n')
			}
		}
		n := p.tree.Node(it.node)
		if p.tree.Node(n.Parent()).Is(name.Rt) {
			continue
		}
		text := p.tree.Data(it.node)
		if trimmed := ascii.SkipSpace(text); len(trimmed) < len(text) {
			dst, text = append(dst, ' '), trimmed
		}
		if len(dst)+len(text) > limit {
			return append(dst, cut(text, limit-len(dst))...)
		}
		dst = append(dst, text...)
	}
	return dst
}

// cut returns at most n bytes of whole characters from the start of s.
func cut(s string, n int) string {
	if n >= len(s) {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:max(n, 0)]
}

// line returns the start of a block's text, on one line.
func (p *Page) line(b *block, limit int) string {
	p.text = p.appendText(p.text[:0], b, limit)
	return tidy(string(p.text))
}
