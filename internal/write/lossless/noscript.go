package lossless

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// With scripting on, a noscript element runs up to the first "</noscript". With
// scripting off it can end sooner. In
//
//	<head><noscript><img src=pixel></noscript><title>…
//
// the img ends both noscript and head, and is the body's first child. A node put
// before it reads back as it should, yet no visitor would see it. This file makes
// such an output an error.

// zone is the source that a browser with scripting on takes for a noscript's text.
type zone struct {
	diag.Range
	start index // the token of its start tag
}

// noscripts follows one attempt as such a browser would.
type noscripts struct {
	zones  []zone // in source order; nil if the tree agrees with all of them
	hiding index  // the item of the noscript start tag that is in force, or 0
	fault  error
}

func findNoscripts(s *source) noscripts {
	if s.Scripting {
		return noscripts{}
	}
	var zones []zone
	end, agree := uint32(0), true
	for _, i := range s.order {
		if k := &s.tokens[i]; !k.end && k.Start >= end && s.Node(k.node).Is(name.Noscript) {
			end = NoscriptEnd(s.Source, k.End)
			zones = append(zones, zone{diag.Range{Start: k.End, End: end}, i})
			agree = agree && s.Position(k.node).EndTag.Start == end
		}
	}
	if agree {
		return noscripts{}
	}
	return noscripts{zones: zones}
}

// NoscriptEnd returns where the text of a noscript element ends, with scripting
// on, that starts at an offset.
func NoscriptEnd(source string, start uint32) uint32 {
	for rest := source[start:]; ; {
		_, after, found := strings.Cut(rest, "</")
		if !found {
			return uint32(len(source))
		}
		rest = after
		if rawtext.StartsWithTagName(rest, "noscript") {
			return uint32(len(source) - len(rest) - len("</"))
		}
	}
}

func (n *noscripts) restart() { n.hiding, n.fault = 0, nil }

// next returns the first zone that ends at or after an offset, or nil.
func (n *noscripts) next(offset uint32) *zone {
	i, _ := slices.BinarySearchFunc(n.zones, offset, func(z zone, offset uint32) int { return cmp.Compare(z.End, offset) })
	if i == len(n.zones) {
		return nil
	}
	return &n.zones[i]
}

// pass notes that some source was copied, which may hold the end of a zone.
func (n *noscripts) pass(source diag.Range) {
	if n.hiding != 0 {
		if z := n.next(source.Start); z != nil && z.End < source.End {
			n.hiding = 0
		}
	}
}

// zoneOf returns the zone in which an item stood in the source, or nil.
func (p *plan) zoneOf(it *item) *zone {
	k := &p.src.tokens[it.token]
	if z := p.noscripts.next(k.Start + 1); it.has(inSource) && z != nil && z.Start <= k.Start {
		return z
	}
	return nil
}

// watchNoscripts is called after each item. It notes the first that visitors
// would find on another side of a noscript's end than they should.
func (p *plan) watchNoscripts(i index) {
	it, state := &p.items[i], &p.noscripts
	if !it.has(written) {
		return
	}
	n := p.node(it)
	shows := !it.end && (n.Kind() == tree.Element || ascii.TrimSpace(p.t.Data(it.node)) != "") &&
		(it.token == 0 || it.has(inSource|edited))
	if shows && state.fault == nil {
		state.fault = p.checkSide(i)
	}
	switch {
	case n.Is(name.Noscript) && it.end:
		state.hiding = 0
	case n.Is(name.Noscript) && state.hiding == 0:
		state.hiding = i
	case it.has(inSource):
		state.pass(p.src.tokens[it.token].Range)
	}
}

func (p *plan) checkSide(i index) error {
	const advice = "parse with namu.Scripting() to edit the tree that visitors get"
	it, hiding := &p.items[i], p.noscripts.hiding
	stood := p.zoneOf(it)
	if hiding == 0 {
		if stood == nil || !it.has(inOrder) {
			return nil
		}
		if start := p.itemOf(stood.start); start == nil || start.has(renamed) || i < p.src.tokens[stood.start].item {
			return nil // the caller has done away with the noscript
		}
		return fmt.Errorf("%w: %s would end up outside the <noscript> that hides it from visitors; %s", ErrUnwritable, p.locate(it.node), advice)
	}
	noscript := p.items[hiding].node
	if i < p.spans[noscript].last || stood != nil && it.has(inOrder) || p.wrapsZone(it) {
		return nil
	}
	return fmt.Errorf("%w: %s would land inside %s, where no visitor sees it; %s", ErrUnwritable, describe(p.t, it.node), p.locate(noscript), advice)
}

// wrapsZone reports whether an element's children start and end in one zone, and so were hidden before.
func (p *plan) wrapsZone(it *item) bool {
	first, last := p.node(it).First(), p.t.Last(it.node)
	if first == 0 {
		return false
	}
	z := p.zoneOf(&p.items[p.spans[first].first])
	return z != nil && z == p.zoneOf(&p.items[p.spans[last].first])
}
