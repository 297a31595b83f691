package treebuilder

import (
	"cmp"

	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

func (b *Builder) insertFormatting(t *tokenizer.Token) {
	node := b.insertElement(t)
	b.open.current().formatting = b.formatting.push(&b.tree.Store, node, b.open.top, t.Name, t.Data)
}

// isOpen reports whether the element of an entry is on the stack.
func (b *Builder) isOpen(i Entry) bool {
	e := &b.formatting.entries[i]
	return b.open.entries[e.slot].node == e.node
}

// https://html.spec.whatwg.org/#reconstruct-the-active-formatting-elements
func (b *Builder) reconstruct(t *tokenizer.Token) {
	if last := b.formatting.tail(); last != 0 {
		b.reopenFrom(last, t)
	}
}

// reopenFrom clones the closed elements at the end of the list, whose last entry is last.
func (b *Builder) reopenFrom(last Entry, t *tokenizer.Token) {
	list := &b.formatting
	i := Entry(0)
	for prev := last; list.afterMarker(prev) && !b.isOpen(prev); prev = list.entries[prev].prev {
		i = prev
	}
	for ; i != 0 && b.pause.Err == nil; i = list.entries[i].next {
		entry := &list.entries[i]
		entry.node = b.cloneFormatting(entry, t.Raw.Start)
		b.attach(entry.node)
		b.open.push(entry.node, htmlKey(entry.name), b.classOf(entry.node, htmlKey(entry.name))|reported)
		entry.slot, b.open.current().formatting = b.open.top, i
		b.opened(t, i)
	}
}

// cloneFormatting makes another element for an entry's tag, starting at an offset.
func (b *Builder) cloneFormatting(entry *formattingEntry, start uint32) tree.ID {
	if b.Streamed {
		b.chargeStreamedClone()
		return b.gate.nextNumber()
	}
	b.chargeAttrs(entry.attrs)
	b.growForClone()
	tag := tokenizer.Token{Data: entry.attrs, Raw: diag.Range{Start: start, End: start}}
	node := b.create(&tag, tree.Element, tree.HTML, entry.name)
	b.recordCopy(node)
	b.checkLimits()
	return node
}

// closeOuterLink handles the first link of <a><a> when the second one starts.
func (b *Builder) closeOuterLink(outer Entry, t *tokenizer.Token) {
	entry := b.formatting.entries[outer]
	if b.isOpen(outer) {
		b.errors.addNested(&b.open.entries[entry.slot], t)
	}
	b.adoptionAgency(t)
	if b.formatting.entries[outer].node == entry.node {
		b.formatting.remove(outer)
	}
	if b.open.entries[entry.slot].node == entry.node {
		b.remove(entry.slot)
	}
}

// https://html.spec.whatwg.org/#adoption-agency-algorithm
func (b *Builder) adoptionAgency(t *tokenizer.Token) {
	if current := b.open.current(); current.is(t.Name) {
		// The current node is not in the list of active formatting elements, or it is the
		// element that the loop below would find and simply pop.
		if i := b.formatting.entryOf(current); i == 0 || i == b.formatting.last(t.Name) {
			if i != 0 {
				b.formatting.remove(i)
			}
			b.pop()
			return
		}
	}
	for round := range 8 {
		i := b.formatting.last(t.Name)
		if i == 0 {
			b.anyOtherEndTag(t)
			return
		}
		element := b.formatting.entries[i].slot
		if !b.isOpen(i) {
			b.ignoreEndTag(t)
			b.formatting.remove(i)
			return
		}
		if !b.open.reaches(element, scope) {
			b.ignoreEndTag(t)
			return
		}
		furthestBlock := b.specialAbove(element)
		if furthestBlock == 0 {
			if b.open.top != element && t.Kind == tokenizer.EndTag {
				b.errors.addEnded(b.open.current(), t)
			}
			b.popThrough(element, t)
			b.formatting.remove(i)
			return
		}
		if round == 0 && t.Kind == tokenizer.EndTag {
			b.errors.addInside(diag.MisnestedFormatting, t, &b.open.entries[furthestBlock])
		}
		b.adopt(i, furthestBlock)
	}
}

// specialAbove returns the lowest special element above a slot: the furthest block. The
// walk is paid for, since the caller closes all but three of the elements passed.
func (b *Builder) specialAbove(at Slot) Slot {
	for at != b.open.top {
		at = b.open.entries[at].above
		if b.open.entries[at].class&special != 0 {
			return at
		}
	}
	return 0
}

// adopt is one round of the adoption agency: the furthest block moves out of a
// formatting element, and a clone of that element moves into the block.
func (b *Builder) adopt(i Entry, furthestBlock Slot) {
	list := &b.formatting
	element, block := list.entries[i].slot, b.open.entries[furthestBlock].node
	blockAt, oldParent := b.tree.Position(block), tree.ID(0)
	if markers := b.patches.markers; markers != nil {
		markers.catchUp(b.tree)
		oldParent = b.tree.Node(block).Parent()
	}
	b.adopting(element, furthestBlock)

	lastNode, bookmark := b.liftOut(furthestBlock, element, blockAt.Start)
	clone := b.replaceWithClone(i, blockAt.Start, blockAt.TagEnd)
	if b.gate.verdict(clone) != Unwrap {
		b.gate.moveChildren(block, clone)
	}
	b.gate.put(b.gate.placeOfChildren(block), clone)
	if bookmark != 0 {
		list.moveAfter(i, bookmark)
	}
	b.open.raise(element, furthestBlock)

	if len(b.gate.refusals) > 0 {
		b.redirectInto(element)
		b.forgetMarkers()
	} else if markers := b.patches.markers; markers != nil {
		markers.adopted(b.tree, block, oldParent, lastNode)
	}
	if b.selects.states != nil && b.insertsIntoDocument() {
		b.selectedcontentsMoved(block)
	}
}

// liftOut is the inner loop and the insertion that follows it. It moves the furthest block
// out of the formatting element, wrapped in clones of up to three formatting elements that
// stood between the two. It returns the outermost node that moved, and the entry of the
// innermost clone.
func (b *Builder) liftOut(furthestBlock, element Slot, start uint32) (lastNode tree.ID, bookmark Entry) {
	list, entries := &b.formatting, b.open.entries
	pendingRedirects := make([]tree.ID, 0, 4) // unwrapped elements whose children need a new place
	switch block := entries[furthestBlock].node; b.gate.verdict(block) {
	case Keep:
		lastNode = block
	case Unwrap:
		pendingRedirects = append(pendingRedirects, block)
	}

	for count, at := 1, entries[furthestBlock].below; at != element; count, at = count+1, entries[at].below {
		between := list.entryOf(&entries[at])
		if count > 3 && between != 0 {
			list.remove(between)
			between = 0
		}
		if between == 0 {
			b.closeBefore(at, start)
			b.open.remove(at)
			continue
		}
		clone := b.replaceWithClone(between, start, start)
		bookmark = cmp.Or(bookmark, between)
		verdict := b.gate.verdict(clone)
		if verdict == Unwrap {
			pendingRedirects = append(pendingRedirects, clone)
			continue
		}
		b.gate.redirect(location{parent: clone}, pendingRedirects...)
		pendingRedirects = pendingRedirects[:0]
		if verdict == Drop {
			b.gate.remove(lastNode)
			lastNode = 0
			continue
		}
		if lastNode != 0 {
			b.gate.move(lastNode, clone)
		}
		lastNode = clone
	}

	target := b.placeIn(entries[element].below)
	b.gate.redirect(target, pendingRedirects...)
	b.gate.remove(lastNode)
	if lastNode != 0 && (!b.rearranged || b.canInsert(target, lastNode)) {
		b.gate.put(target, lastNode)
	}
	return lastNode, bookmark
}

// redirectInto sends to a new clone the children of the unwrapped elements that
// are open directly inside it.
func (b *Builder) redirectInto(clone Slot) {
	to := b.gate.placeOfChildren(b.open.entries[clone].node)
	for at := clone; at != b.open.top; {
		at = b.open.entries[at].above
		inner := b.open.entries[at].node
		if b.gate.verdict(inner) != Unwrap {
			break
		}
		b.gate.redirect(to, inner)
		b.budget.clonedBytes++ // charged to the clone limit, since a page can repeat this walk at will
	}
}

// replaceWithClone replaces an open formatting element with a clone, in the list and on
// the stack. In the source, the element ends at end and the clone starts at start.
func (b *Builder) replaceWithClone(i Entry, end, start uint32) tree.ID {
	entry := &b.formatting.entries[i]
	if !b.Streamed { // to a Watcher, the clone is the same element
		b.closeBefore(entry.slot, end)
	}
	entry.node = b.cloneFormatting(entry, start)
	open := &b.open.entries[entry.slot]
	open.node, open.class = entry.node, open.class&^redirects|b.classOf(entry.node, open.key)|reported
	return entry.node
}

// canInsert reports whether node can still go to a location after a script has moved
// nodes.
func (b *Builder) canInsert(at location, node tree.ID) bool {
	return (at.before == 0 || b.tree.Node(at.before).Parent() == at.parent) && !b.tree.Encloses(node, at.parent)
}

// ignoreEndTag reports an end tag as ignored. The adoption agency also runs for the start
// tags <a> and <nobr>, which are not ignored.
func (b *Builder) ignoreEndTag(t *tokenizer.Token) {
	if t.Kind == tokenizer.EndTag {
		b.ignore(t)
	}
}
