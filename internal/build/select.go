package build

import (
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/ascii"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/tree"
)

// selectState is kept for a select from its first selectedcontent on.
type selectState struct {
	content    tree.ID // 0 if that selectedcontent is disabled
	selected   tree.ID
	picksFirst bool // it is a drop-down box, so some option is always selected
}

// ownerSelect returns the state of the select whose option is the current node.
//
// https://html.spec.whatwg.org/#option-element-nearest-ancestor-select
func (b *Builder) ownerSelect(option *openElement) *selectState {
	s := &b.open
	owner := s.find(htmlKey(name.Select))
	outerGroup := s.entries[s.find(htmlKey(name.Optgroup))].sameBelow
	for _, blocker := range [...]slot{option.sameBelow, outerGroup, s.find(htmlKey(name.Datalist)), s.find(htmlKey(name.Template))} {
		if s.isAbove(blocker, owner) {
			return nil
		}
	}
	return b.selects[s.entries[owner].node]
}

func (b *Builder) optionInserted() {
	if state := b.ownerSelect(b.open.current()); state != nil {
		b.offer(state, b.open.current().node)
	}
}

// offer applies the selectedness setting algorithm to one more option.
func (b *Builder) offer(state *selectState, option tree.ID) {
	if b.tree.HasAttr(option, name.Selected) || state.selected == 0 && state.picksFirst && !b.isDisabled(option) {
		state.selected = option
	}
}

func (b *Builder) isDisabled(option tree.ID) bool {
	group := b.tree.Nodes[option].Parent
	return b.tree.HasAttr(option, name.Disabled) ||
		b.tree.Nodes[group].Is(name.Optgroup) && b.tree.HasAttr(group, name.Disabled)
}

// https://html.spec.whatwg.org/#maybe-clone-an-option-into-selectedcontent
func (b *Builder) optionClosed(option *openElement) {
	if state := b.ownerSelect(option); state != nil && state.selected == option.node {
		b.fillSelectedcontent(state)
	}
}

// https://html.spec.whatwg.org/#the-selectedcontent-element
func (b *Builder) selectedcontentInserted() {
	s := &b.open
	content, owner, template := s.current(), s.find(htmlKey(name.Select)), s.find(htmlKey(name.Template))
	element := s.entries[owner].node
	if !s.isAbove(owner, template) || b.selects[element] != nil {
		return
	}
	if b.selects == nil {
		b.selects = map[tree.ID]*selectState{}
		b.watched |= option
	}
	state := &selectState{picksFirst: b.displaySize(element) <= 1}
	b.selects[element] = state
	for _, disabler := range [...]slot{content.sameBelow, s.find(htmlKey(name.Option)), s.entries[owner].sameBelow} {
		if s.isAbove(disabler, template) {
			return
		}
	}
	if !b.tree.HasAttr(element, name.Multiple) {
		state.content = content.node
		b.offerEarlierOptions(state, element)
		b.fillSelectedcontent(state)
	}
}

func (b *Builder) displaySize(element tree.ID) int {
	size, _ := b.tree.Attr(element, name.Size)
	size = strings.TrimPrefix(strings.TrimLeft(size, ascii.Spaces), "+")
	n, _ := strconv.Atoi(size[:len(size)-len(strings.TrimLeft(size, "0123456789"))])
	return n
}

// https://html.spec.whatwg.org/#concept-select-option-list
func (b *Builder) offerEarlierOptions(state *selectState, element tree.ID) {
	t := b.tree
	groupEnd, inGroup := tree.ID(0), false
	for id := t.Nodes[element].First; id != 0; {
		n := &t.Nodes[id]
		inGroup = inGroup && id != groupEnd
		if n.Is(name.Option) {
			b.offer(state, id)
		}
		if n.Is(name.Option) || n.Is(name.Select) || n.Is(name.Datalist) || n.Is(name.Optgroup) && inGroup {
			id = t.After(id, element)
			continue
		}
		if n.Is(name.Optgroup) {
			groupEnd, inGroup = t.After(id, element), true
		}
		id = t.Following(id, element)
	}
}

// https://html.spec.whatwg.org/#clone-an-option-into-a-selectedcontent
func (b *Builder) fillSelectedcontent(state *selectState) {
	if state.content == 0 || state.selected == 0 {
		return
	}
	t := b.tree
	first := tree.ID(len(t.Nodes))
	holder, _ := t.Copy(t, state.selected, true) // within one tree it cannot fail
	t.RemoveChildren(state.content)
	t.MoveChildren(holder, state.content, 0)
	t.Doubt(first)
	at := b.lexer.Token.Raw.Start
	for id := first; int(id) < len(t.Nodes); id++ {
		if n := &t.Nodes[id]; n.Kind == tree.Element {
			b.chargeAttrs(n.Span)
		} else if n.Kind.HasData() {
			b.budget.clonedBytes += int(n.Span.Len)
		}
		if b.Positions {
			b.setPosition(id, tree.Position{Start: at, TagEnd: at, End: at, Flags: tree.Copied})
		}
	}
	b.checkLimits()
}
