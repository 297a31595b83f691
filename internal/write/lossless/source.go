package lossless

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// index is a place in source.tokens or plan.items. Place 0 is the start of Root,
// which nothing refers to, so 0 also means none.
type index uint32

// token is a step of the unedited tree, or one piece of a scattered text.
type token struct {
	step
	diag.Range // empty if the parser implied it
	// The trailer runs from End up to trailerEnd: source that made no node, such
	// as a stray end tag. Root's is what the input starts with.
	trailerEnd uint32
	data       diag.Range // of a text: the part of its data that this piece holds
	next       index      // the next token in tree order that is not implied
	item       index      // the item that it has become, or 0 if the edits removed it
}

func (k *token) implied() bool { return k.Start == k.End }

// source is the unedited tree and its tokens.
type source struct {
	*tree.Tree
	tokens []token    // in tree order
	order  []index    // Root, and the tokens that are not implied, in source order
	spans  []span     // by node
	gaps   []tree.Gap // by text
	// rest is where the last trailer ends. What follows may be a tag that is cut
	// off, so it has to stay last.
	rest uint32
	// finalSpace is the white space after the end tag of the body, if there is any.
	finalSpace finalSpace
}

// span is the first and the last token or item of a node.
type span struct{ first, last index }

func newSource(t *tree.Tree) *source {
	s := &source{Tree: t, spans: make([]span, t.NodeCount())}
	s.gaps = slices.Clone(t.Origin.Gaps)
	slices.SortStableFunc(s.gaps, func(a, b tree.Gap) int { return cmp.Compare(a.Text, b.Text) })
	s.tokens = make([]token, 0, countSteps(t)+len(s.gaps))
	lastText := lastTextOfBody(t)
	for at := firstStep; at.node != 0; at = at.next(t) {
		if !at.end {
			s.spans[at.node].first = index(len(s.tokens))
		}
		s.addTokens(at)
		s.spans[at.node].last = index(len(s.tokens) - 1)
		if at.node == lastText {
			s.cutFinalSpace(lastText)
		}
	}
	s.arrange()
	return s
}

// countSteps returns at least the number of steps under Root.
func countSteps(t *tree.Tree) int {
	count := t.NodeCount()
	for i := range t.NodeCount() {
		if !t.Node(tree.ID(i)).Kind().IsLeaf() {
			count++
		}
	}
	return count
}

func (s *source) addTokens(at step) {
	k, position := token{step: at}, s.Position(at.node)
	switch n := s.Node(at.node); {
	case n.Kind() >= tree.Document:
	case at.end:
		k.Range = position.EndTag
	case n.Kind() == tree.Element:
		k.Range = diag.Range{Start: position.Start, End: position.TagEnd}
	default:
		k.Start = position.Start
		if position.Flags&tree.Scattered != 0 {
			gaps := s.gaps
			gaps = gaps[sort.Search(len(gaps), func(i int) bool { return gaps[i].Text >= position.Start }):]
			for ; len(gaps) > 0 && gaps[0].Text == position.Start; gaps = gaps[1:] {
				k.End, k.data.End = gaps[0].Start, gaps[0].Before
				s.tokens = append(s.tokens, k)
				k.Start, k.data.Start = gaps[0].End, gaps[0].Before
			}
		}
		k.End, k.data.End = position.End, n.Span().Len
	}
	s.tokens = append(s.tokens, k)
}

// arrange splits the whole source into tokens and their trailers.
func (s *source) arrange() {
	s.order = make([]index, 1, len(s.tokens))
	for i := range s.tokens {
		if !s.tokens[i].implied() {
			s.order = append(s.order, index(i))
		}
	}
	s.sortBySource(s.order[1:])

	previous, kept := &s.tokens[0], 1
	for _, i := range s.order[1:] {
		k := &s.tokens[i]
		if k.Start < previous.End { // two elements claim one end tag
			k.Range = diag.Range{}
			continue
		}
		previous.trailerEnd, previous = k.Start, k
		s.order[kept] = i
		kept++
	}
	s.order = s.order[:kept]
	s.rest = max(previous.End, uint32(strings.LastIndexByte(s.Source, '>')+1))
	s.rest += uint32(ascii.SpacePrefix(s.Source[s.rest:]))
	previous.trailerEnd = s.rest

	for i, next := len(s.tokens)-1, index(0); i >= 0; i-- {
		s.tokens[i].next = next
		if !s.tokens[i].implied() {
			next = index(i)
		}
	}
}

// sortBySource sorts only the tail that is out of order. On most pages that is
// the white space after the body's end tag.
func (s *source) sortBySource(order []index) {
	sorted, least := len(order), uint32(len(s.Source))
	for i := len(order) - 1; i >= 0; i-- {
		if start := s.tokens[order[i]].Start; start > least {
			sorted = i
		} else {
			least = start
		}
	}
	slices.SortStableFunc(order[sorted:], func(a, b index) int { return cmp.Compare(s.tokens[a].Start, s.tokens[b].Start) })
}

func (s *source) text(r diag.Range) string { return s.Source[r.Start:r.End] }

func (k *token) trailer() diag.Range { return diag.Range{Start: k.End, End: k.trailerEnd} }

// twins returns for each node of t the node that it was before the edits, or 0.
func (s *source) twins(t *tree.Tree) []tree.ID {
	twins := make([]tree.ID, t.NodeCount())
	if sharesStore(t, s.Tree) || slices.Equal(t.Origin.Positions, s.Origin.Positions) {
		for id, position := range t.Origin.Positions {
			if position.Flags != 0 && t.Node(tree.ID(id)).Kind() == s.Node(tree.ID(id)).Kind() {
				twins[id] = tree.ID(id)
			}
		}
	} else {
		s.matchByPlace(t, twins)
	}
	twins[tree.Root] = tree.Root
	for id := range tree.ID(len(twins)) {
		contents := t.Contents(id)
		if old := s.Contents(twins[id]); contents != 0 && s.Node(old).Kind() == t.Node(contents).Kind() {
			twins[contents] = old
		}
	}
	return twins
}

// matchByPlace is for a tree that hooks saw being parsed, which has other IDs.
func (s *source) matchByPlace(t *tree.Tree, twins []tree.ID) {
	type place struct {
		start, tagEnd uint32
		kind          tree.Kind
	}
	nodes := map[place][]tree.ID{}
	for id, at := range s.Origin.Positions {
		if key := (place{at.Start, at.TagEnd, s.Node(tree.ID(id)).Kind()}); at.Flags != 0 {
			nodes[key] = append(nodes[key], tree.ID(id))
		}
	}
	for id, at := range t.Origin.Positions {
		if key := (place{at.Start, at.TagEnd, t.Node(tree.ID(id)).Kind()}); at.Flags != 0 && len(nodes[key]) > 0 {
			twins[id], nodes[key] = nodes[key][0], nodes[key][1:]
		}
	}
}
