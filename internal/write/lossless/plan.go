package lossless

import (
	"sort"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/patch"
)

// item is a step of the edited tree, or one piece of a text that was scattered.
type item struct {
	step
	flags itemFlags
	token index      // the token that it was in the source, or 0 if it is new
	data  diag.Range // of a text: the part of its data that this piece holds
}

type itemFlags uint16

const (
	// What the edits did.
	inSource itemFlags = 1 << iota // its token is not implied
	inOrder                        // its token is in the longest run that kept its order, so it can stay where it is
	edited                         // its name, attributes or data differ
	renamed

	// What repairs ask for.
	forced    // a tag is written, though it might be implied
	respelled // nothing of its token is used
	rewritten // it is written in tree order, without its trailer

	// What one attempt does with it.
	stays
	written
)

func (it *item) has(flags itemFlags) bool { return it.flags&flags != 0 }

func (it *item) set(flag itemFlags, on bool) {
	it.flags &^= flag
	if on {
		it.flags |= flag
	}
}

// plan says how each step of the edited tree is written.
type plan struct {
	t      *tree.Tree
	edited view // t without the white space after the body's end tag
	src    *source
	twins  []tree.ID // for each node of t, the node of src that it was, or 0
	items  []item
	spans  []span // by node

	// explicit is set after the first failed attempt. From then on, a tag that the
	// source left out is written wherever an edit has changed what follows it.
	explicit bool
	clones   cloneChains // only when explicit
	late     map[name.ID]*lateEdit
	// gathering writes the attributes of a second html or body tag into the first.
	gathering bool
	// emptied tells, for each token, whether an element around its trailer has lost all
	// its content. The stray tags in that trailer then go with the content.
	emptied []bool

	noscripts noscripts
}

func newPlan(t *tree.Tree, src *source) *plan {
	p := &plan{t: t, edited: view{Tree: t}, src: src, noscripts: findNoscripts(src), twins: src.twins(t), spans: make([]span, t.NodeCount()), emptied: make([]bool, len(src.tokens))}
	p.items = make([]item, 0, countSteps(t)+len(src.Origin.Gaps))
	p.pairReplacedTexts()
	for at := firstStep; at.node != 0; at = at.next(t) {
		if !at.end {
			p.spans[at.node].first = index(len(p.items))
		}
		p.addItems(at)
		p.spans[at.node].last = index(len(p.items) - 1)
	}
	p.align()
	if len(src.Origin.LateTags) > 0 {
		p.late = p.findLateEdits()
	}
	return p
}

// pairReplacedTexts makes a new text the twin of the only child that it replaced,
// so that SetTextContent keeps as many bytes as SetData would.
func (p *plan) pairReplacedTexts() {
	t, src := p.t, p.src
	var detached map[tree.ID]bool
	for id := range tree.ID(t.NodeCount()) {
		n := t.Node(id)
		if n.Kind() != tree.Text {
			continue
		}
		if twin := p.twins[id]; twin != 0 && n.Parent() == 0 {
			if detached == nil {
				detached = map[tree.ID]bool{}
			}
			detached[twin] = true
		} else if twin == 0 && n.Next() == 0 && t.Node(n.Parent()).First() == id {
			old := src.Node(p.twins[n.Parent()]).First()
			if detached[old] && src.Node(old).Next() == 0 && src.Position(old).Flags&tree.Scattered == 0 {
				p.twins[id] = old
			}
		}
	}
}

func (p *plan) addItems(at step) {
	n, twin := p.t.Node(at.node), p.twins[at.node]
	if twin != 0 && twin == p.src.finalSpace.node && n.Kind() == tree.Text {
		p.edited = p.src.finalSpace.cutFrom(p.t, at.node)
	}
	it, tokens := item{step: at}, p.src.spans[twin]
	if n.Kind() == tree.Text {
		it.data.End = uint32(len(p.edited.Data(at.node)))
	}
	switch {
	case tokens.last == 0:
		it.flags = edited
	case at.end:
		it.token, it.flags = tokens.last, p.items[p.spans[at.node].first].flags&renamed
	case n.Kind() == tree.Text:
		p.addPieces(it, tokens)
		return
	default:
		it.token = tokens.first
		it.set(renamed, !sameName(p.t, n.Name(), p.src.Tree, p.src.Node(twin).Name()))
		// The comment <![CDATA[a]]> is text in foreign content.
		it.set(edited, !readsAs(p.t, at.node, p.src.Tree, twin) ||
			n.Kind() == tree.Comment && syntaxOf(p.t, at.node) != syntaxOf(p.src.Tree, twin))
	}
	p.add(it)
}

// addPieces shares out a text's data among the pieces of its source. The first
// piece that a change touches gets all that is new.
func (p *plan) addPieces(it item, tokens span) {
	twin := p.twins[it.node]
	was, now := p.src.Data(twin)[:p.src.tokens[tokens.last].data.End], p.edited.Data(it.node)
	head, tail := 0, len(was)
	if was != now {
		head, tail = patch.CommonEnds(was, now)
	}
	moved := syntaxOf(p.t, it.node) != syntaxOf(p.src.Tree, twin)
	it.data.End = 0
	for it.token = tokens.first; it.token <= tokens.last; it.token++ {
		old := p.src.tokens[it.token].data
		it.data.Start = it.data.End
		switch end := int(old.End); {
		case end >= len(was)-tail:
			it.data.End = uint32(end + len(now) - len(was))
		case end <= head:
			it.data.End = old.End
		default:
			it.data.End = uint32(len(now) - tail)
		}
		it.set(edited, moved || tail < len(now) && was[old.Start:old.End] != now[it.data.Start:it.data.End] ||
			old.End-old.Start != it.data.End-it.data.Start)
		p.add(it)
	}
}

func (p *plan) add(it item) {
	if k := &p.src.tokens[it.token]; it.token != 0 {
		k.item = index(len(p.items))
		it.set(inSource, !k.implied())
	}
	p.items = append(p.items, it)
}

// align finds the longest sequence of items whose tokens are in the same order.
func (p *plan) align() {
	// ends[n] is the item that ends the best sequence of n items so far.
	ends := make([]index, 1, len(p.src.order))
	before := make([]index, len(p.items))
	for i := range p.items {
		it := &p.items[i]
		if !it.has(inSource) {
			continue
		}
		n := len(ends)
		if p.items[ends[n-1]].token < it.token {
			ends = append(ends, 0)
		} else {
			n = sort.Search(n, func(n int) bool { return p.items[ends[n]].token > it.token })
		}
		ends[n], before[i] = index(i), ends[n-1]
	}
	for i := ends[len(ends)-1]; i != 0; i = before[i] {
		p.items[i].flags |= inOrder
	}
}

// decide settles what one attempt writes, and where.
func (p *plan) decide() {
	p.decideTags()
	for i := range p.items {
		it := &p.items[i]
		// The first item of a rewritten part holds its place in the source.
		it.set(stays, i == 0 || it.has(inOrder) && !(it.has(rewritten) && p.items[i-1].has(rewritten)))
	}
	p.findEmptied()
}

func (p *plan) tokenStays(i index) bool {
	at := p.src.tokens[i].item
	return at != 0 && p.items[at].has(stays)
}

// findEmptied marks the insides of the elements whose content has all gone or moved.
func (p *plan) findEmptied() {
	clear(p.emptied)
	tokens := p.src.tokens
	nextStaying := index(0)
	for i := index(1); int(i) < len(tokens); i++ {
		for nextStaying <= i || int(nextStaying) < len(tokens) && !p.tokenStays(nextStaying) {
			nextStaying++
		}
		k := &tokens[i]
		last := p.src.spans[k.node].last
		if k.end || nextStaying < last || k.next == 0 || k.next > last || p.src.Node(k.node).Kind().IsLeaf() ||
			k.next == last && (k.implied() || p.tokenStays(i)) {
			continue
		}
		for ; i < last; i++ {
			p.emptied[i] = true
		}
	}
}

func (p *plan) node(it *item) *tree.Node { return p.t.Node(it.node) }

func (p *plan) data(it *item) string { return p.t.Data(it.node)[it.data.Start:it.data.End] }
