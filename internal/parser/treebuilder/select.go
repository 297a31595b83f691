package treebuilder

import (
	"cmp"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// selects is the state for copying selected options into selectedcontent elements.
type selects struct {
	states    map[tree.ID]*selectState // nil until the page has a selectedcontent
	byContent map[tree.ID]*selectState // the states that have an enabled selectedcontent, by that element
	owners    map[tree.ID]owners       // cache of ownersInside, for the targets of <template for> and their ancestors
}

// selectState is kept for a select from its first selectedcontent on.
type selectState struct {
	content  tree.ID   // the first selectedcontent, or 0 if that is disabled
	others   []tree.ID // later selectedcontents, which are emptied when another enabled one is inserted
	refilled bool      // content was filled again for a later selectedcontent
	choice   tree.Choice
}

// owners are the select and the optgroup that an option belongs to.
type owners struct{ selectElement, group tree.ID }

// inside returns the owners of an option that is also inside group, unless group is 0. An
// option inside two optgroups has no owners.
func (o owners) inside(group tree.ID) owners {
	if o.group != 0 && group != 0 {
		return owners{}
	}
	return owners{o.selectElement, cmp.Or(group, o.group)}
}

// ownersOf reads the owners of an open option off the stack.
//
// https://html.spec.whatwg.org/#option-element-nearest-ancestor-select
func (b *Builder) ownersOf(option *openElement) owners {
	s := &b.open
	floor, template := s.find(htmlKey(name.Select)), s.find(htmlKey(name.Template))
	found := owners{selectElement: s.entries[floor].node}
	if s.isAbove(template, floor) {
		floor, found = template, b.ownersInside(b.patches.diversions[s.entries[template].node].target)
	}
	group := s.find(htmlKey(name.Optgroup))
	for _, blocker := range [...]Slot{option.sameBelow, s.entries[group].sameBelow, s.find(htmlKey(name.Datalist))} {
		if s.isAbove(blocker, floor) {
			return owners{}
		}
	}
	if s.isAbove(group, floor) {
		return found.inside(s.entries[group].node)
	}
	return found
}

// ownersInside returns the owners of an option in parent, which need not be open.
func (b *Builder) ownersInside(parent tree.ID) owners {
	var path []tree.ID
	found, known := b.selects.owners[parent]
	for !known && parent != 0 {
		path, parent = append(path, parent), b.tree.Node(parent).Parent()
		found, known = b.selects.owners[parent]
	}
	for _, id := range slices.Backward(path) {
		switch n := b.tree.Node(id); {
		case n.Is(name.Select):
			found = owners{selectElement: id}
		case n.Is(name.Optgroup):
			found = found.inside(id)
		case n.Is(name.Option), n.Is(name.Datalist):
			found = owners{}
		}
		b.selects.owners[id] = found
	}
	return found
}

func (b *Builder) optionInserted() {
	found := b.ownersOf(b.open.current())
	if state := b.selects.states[found.selectElement]; state != nil && b.gate.verdict(b.open.node) == Keep {
		state.choice.Offer(b.tree, b.open.node, found.group)
	}
}

// https://html.spec.whatwg.org/#maybe-clone-an-option-into-selectedcontent
func (b *Builder) optionClosed(option *openElement) {
	if state := b.selects.states[b.ownersOf(option).selectElement]; state != nil && state.choice.Option == option.node {
		b.fillSelectedcontent(state)
	}
}

// selectedcontentInserted runs the post-connection steps of the current node, a
// selectedcontent. In a fragment or in template contents, it leaves out the steps that
// change the tree.
//
// https://html.spec.whatwg.org/#the-selectedcontent-element
func (b *Builder) selectedcontentInserted() {
	s := &b.open
	content, owner, template := s.current(), s.find(htmlKey(name.Select)), s.find(htmlKey(name.Template))
	if !s.isAbove(owner, template) || b.Streamed || b.gate.verdict(content.node) != Keep {
		return
	}
	if b.selects.states == nil {
		b.selects = selects{map[tree.ID]*selectState{}, map[tree.ID]*selectState{}, map[tree.ID]owners{}}
		b.watched |= option
	}
	enabled := !slices.ContainsFunc([]Slot{content.sameBelow, s.find(htmlKey(name.Option)), s.entries[owner].sameBelow},
		func(disabler Slot) bool { return s.isAbove(disabler, template) })
	element := s.entries[owner].node
	if state := b.selects.states[element]; state != nil {
		b.laterSelectedcontent(state, content.node, enabled)
		return
	}
	// This is also the first selectedcontent of the enclosing selects that have none yet.
	for at := owner; s.isAbove(at, template) && b.selects.states[s.entries[at].node] == nil; at = s.entries[at].sameBelow {
		b.selects.states[s.entries[at].node] = &selectState{}
	}
	if enabled && !b.tree.HasAttr(element, name.Multiple) {
		state := b.selects.states[element]
		state.content, state.choice = content.node, b.tree.ChoiceOf(element)
		b.selects.byContent[content.node] = state
		if b.insertsIntoDocument() {
			b.fillSelectedcontent(state)
		}
	}
}

// selectedcontentsMoved runs the post-connection steps again for the selectedcontents
// inside an element that the adoption agency has moved. The search is charged to the clone
// limit.
func (b *Builder) selectedcontentsMoved(root tree.ID) {
	var moved []*selectState
	for id := root; id != 0; id = b.tree.Following(id, root) {
		b.budget.clonedBytes++
		if state := b.selects.byContent[id]; state != nil {
			moved = append(moved, state)
		}
	}
	for _, state := range moved {
		b.fillSelectedcontent(state)
	}
	b.checkLimits()
}

// insertsIntoDocument reports whether new nodes go into a document.
func (b *Builder) insertsIntoDocument() bool { return b.Context == nil && !b.inInertTemplate() }

func (b *Builder) laterSelectedcontent(state *selectState, content tree.ID, enabled bool) {
	if enabled && state.content != 0 && b.insertsIntoDocument() {
		// The first selectedcontent is closed by now, so filling it again and again would
		// change nothing.
		if !state.refilled {
			b.fillSelectedcontent(state)
		}
		for _, other := range state.others {
			b.discardChildren(other)
		}
		state.others, state.refilled = state.others[:0], true
	}
	state.others = append(state.others, content)
}

func (b *Builder) discardChildren(parent tree.ID) {
	for b.tree.Node(parent).First() != 0 {
		b.discard(b.tree.Node(parent).First())
	}
}

// https://html.spec.whatwg.org/#clone-an-option-into-a-selectedcontent
func (b *Builder) fillSelectedcontent(state *selectState) {
	t := b.tree
	if state.content == 0 || state.choice.Option == 0 {
		b.discardChildren(state.content)
		return
	}
	holder := b.gate.copyDeep(state.choice.Option)
	b.discardChildren(state.content)
	b.gate.moveChildren(holder, state.content)
	at := b.lexer.Token.Raw.Start
	for id := holder; int(id) < t.NodeCount(); id++ {
		if n := t.Node(id); n.Kind() == tree.Element {
			b.budget.clonedBytes += len(t.Name(id))
			b.chargeAttrs(n.Span())
		} else if n.Kind().HasData() {
			b.budget.clonedBytes += int(n.Span().Len)
		}
		if b.Positions {
			b.setPosition(id, tree.Position{Start: at, TagEnd: at, End: at, Flags: tree.Copied})
		}
	}
	b.checkLimits()
}
