package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// diversion is where the children go of a template that is not itself inserted: one that
// declares a shadow root, or a <template for> that found its marker.
type diversion struct {
	target     tree.ID
	start, end tree.ID // the markers, if any
}

// patches is the state for <template for> and for declarative shadow roots.
type patches struct {
	diversions map[tree.ID]diversion // by template
	markers    *markerIndex          // nil until a template looks for a marker, and again once scripts have moved nodes
}

func (p *patches) divert(template tree.ID, d diversion) {
	if p.diversions == nil {
		p.diversions = map[tree.ID]diversion{}
	}
	p.diversions[template] = d
}

// discard takes a node out of the tree for good.
func (b *Builder) discard(id tree.ID) {
	if markers := b.patches.markers; markers != nil {
		markers.drop(b.tree, id)
	}
	b.gate.remove(id)
}

// forgetMarkers drops the index after a change that it cannot follow. Building it again is
// charged to the clone limit.
func (b *Builder) forgetMarkers() {
	if b.patches.markers != nil {
		b.patches.markers = nil
		b.budget.clonedBytes += b.tree.NodeCount()
	}
}

func (b *Builder) findMarker(scope tree.ID, wanted string) tree.ID {
	if b.rearranged {
		return walkToMarker(b.tree, scope, wanted)
	}
	if b.patches.markers == nil {
		b.patches.markers = &markerIndex{byName: map[string]*markerSet{}}
	}
	return b.patches.markers.find(b.tree, scope, wanted)
}

// preparePatch reports whether a template's children replace a marker.
//
// https://html.spec.whatwg.org/#prepare-content-patching
func (b *Builder) preparePatch(template tree.ID, at location) bool {
	wanted, _ := b.tree.Attr(template, name.For)
	if _, shadow := b.shadowMode(template); shadow || wanted == "" {
		return false
	}
	scope := at.parent
	if b.tree.Node(scope).Is(name.Body) && b.tree.Node(scope).Parent() != 0 {
		scope = b.tree.Node(scope).Parent()
	}
	start := b.findMarker(scope, wanted)
	if start == 0 {
		return false
	}
	d := diversion{target: b.tree.Node(start).Parent(), start: start, end: start}
	if b.tree.Node(start).Name() == name.Start {
		d.end = b.clearRange(start)
	}
	b.patches.divert(template, d)
	return true
}

// clearRange removes the siblings after a <?start> up to its <?end>, and returns that.
func (b *Builder) clearRange(start tree.ID) (end tree.ID) {
	for depth := 0; ; {
		end = b.tree.Node(start).Next()
		switch n := b.tree.Node(end); {
		case end == 0:
			return 0
		case n.Kind() != tree.Instruction:
		case n.Name() == name.Start:
			depth++
		case n.Name() == name.End:
			depth--
			if depth < 0 {
				return end
			}
		}
		b.discard(end)
	}
}

func (b *Builder) finishPatch(template tree.ID) {
	if d, ok := b.patches.diversions[template]; ok {
		b.discard(d.start)
		b.discard(d.end)
		delete(b.patches.diversions, template)
	}
}
