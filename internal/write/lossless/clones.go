package lossless

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// cloneLink is the end of an unclosed formatting element, and the start of the
// clone in which it goes on. One start tag stands for a whole chain of them.
type cloneLink struct{ original, clone index }

type cloneChains struct {
	links []cloneLink
	after map[index]cloneLink // by original
}

// startTag is what a clone shares with its original.
type startTag struct {
	name  name.ID
	attrs tree.Span
}

func startTagOf(t *tree.Tree, id tree.ID) startTag {
	return startTag{t.Node(id).Name(), t.Node(id).Span()}
}

func (s *source) findClones() cloneChains {
	unclosed := map[startTag][]index{}
	for id, at := range s.Origin.Positions {
		if at.Flags&tree.Copied != 0 && s.Node(tree.ID(id)).Kind() == tree.Element {
			unclosed[startTagOf(s.Tree, tree.ID(id))] = nil
		}
	}
	chains := cloneChains{after: map[index]cloneLink{}}
	for i := range s.tokens {
		k := &s.tokens[i]
		if !k.implied() || s.Node(k.node).Kind() != tree.Element {
			continue
		}
		key := startTagOf(s.Tree, k.node)
		switch ends, cloned := unclosed[key]; {
		case cloned && k.end:
			unclosed[key] = append(ends, index(i))
		case len(ends) > 0 && s.Position(k.node).Flags&tree.Copied != 0:
			link := cloneLink{ends[len(ends)-1], index(i)}
			chains.links, chains.after[link.original] = append(chains.links, link), link
			unclosed[key] = ends[:len(ends)-1]
		}
	}
	return chains
}

// itemOf returns what a token has become, or nil.
func (p *plan) itemOf(token index) *item {
	if i := p.src.tokens[token].item; i != 0 {
		return &p.items[i]
	}
	return nil
}

// diverges reports whether the parser must not make the clone from the original any more.
func (p *plan) diverges(link cloneLink) bool {
	original, clone := p.itemOf(link.original), p.itemOf(link.clone)
	return original == nil || clone == nil || clone.has(forced|rewritten) ||
		p.src.tokens[link.original].item > p.src.tokens[link.clone].item || !readsAs(p.t, original.node, p.t, clone.node)
}

func (p *plan) breaks(link cloneLink) bool {
	return p.diverges(link) || p.itemOf(link.original).has(written)
}
