package treebuilder

import (
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

func (b *Builder) insertFormatting(t *tokenizer.Token) {
	node := b.insertElement(t)
	b.open.current().formatting = b.formatting.push(&b.tree.Store, node, b.open.top, t.Name, t.Data)
}

// isOpen reports whether the element of an entry is on the stack.
func (b *Builder) isOpen(i listIndex) bool {
	e := &b.formatting.entries[i]
	return b.open.entries[e.slot].node == e.node
}

// https://html.spec.whatwg.org/#reconstruct-the-active-formatting-elements
func (b *Builder) reconstruct(t *tokenizer.Token) {
	if last := b.formatting.tail(); last != 0 {
		b.reopenFrom(last, t)
	}
}

func (b *Builder) reopenFrom(last listIndex, t *tokenizer.Token) {
	list := &b.formatting
	i := listIndex(0)
	for prev := last; list.afterMarker(prev) && !b.isOpen(prev); prev = list.entries[prev].prev {
		i = prev
	}
	for ; i != 0 && b.pause.Err == nil; i = list.entries[i].next {
		entry := &list.entries[i]
		entry.node = b.cloneFormatting(entry, t.Raw.Start)
		b.attach(entry.node)
		b.open.push(entry.node, htmlKey(entry.name), htmlKey(entry.name).class()|reported)
		entry.slot, b.open.current().formatting = b.open.top, i
	}
}

// cloneFormatting makes another element for an entry's tag, starting at an offset.
func (b *Builder) cloneFormatting(entry *formattingEntry, start uint32) tree.ID {
	b.chargeAttrs(entry.attrs)
	b.growForClone()
	tag := tokenizer.Token{Data: entry.attrs, Raw: diag.Range{Start: start, End: start}}
	node := b.createElement(&tag, tree.HTML, entry.name)
	b.markCopy(node)
	b.checkLimits()
	return node
}

// closeOuterLink closes the link that is active when another starts.
func (b *Builder) closeOuterLink(outer listIndex, t *tokenizer.Token) {
	entry := b.formatting.entries[outer]
	if b.isOpen(outer) {
		b.reportNested(&b.open.entries[entry.slot], t)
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
		// Either it is not in the list, or it is what the loop would find and simply close.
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
				b.reportEnded(b.open.current(), t)
			}
			b.popThrough(element, t)
			b.formatting.remove(i)
			return
		}
		if round == 0 && t.Kind == tokenizer.EndTag {
			b.reportInside(diag.MisnestedFormatting, t, &b.open.entries[furthestBlock])
		}
		b.adopt(i, furthestBlock)
	}
}

// specialAbove returns the lowest special element above an entry. Its caller
// closes all but three of the entries that it passes.
func (b *Builder) specialAbove(at slot) slot {
	for at != b.open.top {
		if at = b.open.entries[at].above; b.open.entries[at].class&special != 0 {
			return at
		}
	}
	return 0
}

// adopt is one round of the adoption agency: the furthest block moves out of a
// formatting element, and a clone of that element moves into the block.
func (b *Builder) adopt(i listIndex, furthestBlock slot) {
	list, entries := &b.formatting, b.open.entries
	element, block := list.entries[i].slot, entries[furthestBlock].node
	blockAt, from := b.tree.Position(block), b.tree.Node(block).Parent()
	if markers := b.patches.markers; markers != nil {
		markers.catchUp(b.tree)
	}
	if b.Trace != nil {
		b.Trace.Adopting(entries[element].node, block)
	}

	bookmark, lastNode := listIndex(0), block
	for count, at := 1, entries[furthestBlock].below; at != element; count, at = count+1, entries[at].below {
		between := list.entryOf(&entries[at])
		if count > 3 && between != 0 {
			list.remove(between)
			between = 0
		}
		if between == 0 {
			b.closeBefore(&entries[at], blockAt.Start)
			b.open.remove(at)
			continue
		}
		clone := b.replaceWithClone(between, blockAt.Start, blockAt.Start)
		if lastNode == block {
			bookmark = between
		}
		b.tree.Remove(lastNode)
		b.tree.Insert(clone, lastNode, 0)
		lastNode = clone
	}

	target := b.placeIn(entries[element].below)
	b.tree.Remove(lastNode)
	if !b.rearranged || b.canTake(target, lastNode) {
		b.attachAt(target, lastNode)
	}

	clone := b.replaceWithClone(i, blockAt.Start, blockAt.TagEnd)
	b.tree.MoveChildren(block, clone, 0)
	b.tree.Insert(block, clone, 0)
	if bookmark != 0 {
		list.unlink(i)
		list.linkAfter(i, bookmark)
	}
	b.open.raise(element, furthestBlock)
	if markers := b.patches.markers; markers != nil {
		markers.adopted(b.tree, block, from, lastNode)
	}
}

// replaceWithClone ends an open formatting element at one offset, and puts in
// its place, in the list and on the stack, a clone that starts at another.
func (b *Builder) replaceWithClone(i listIndex, end, start uint32) tree.ID {
	entry := &b.formatting.entries[i]
	open := &b.open.entries[entry.slot]
	b.closeBefore(open, end)
	entry.node = b.cloneFormatting(entry, start)
	open.node, open.class = entry.node, open.class|reported
	return entry.node
}

// canTake reports whether a location that a script may have upset is still sound for a node.
func (b *Builder) canTake(at location, node tree.ID) bool {
	return (at.before == 0 || b.tree.Node(at.before).Parent() == at.parent) && !b.tree.Encloses(node, at.parent)
}
