package tree

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
)

// HidesOptions reports whether the options below n belong to no select above it.
func (n *Node) HidesOptions() bool {
	return n.Is(name.Select) || n.Is(name.Option) || n.Is(name.Datalist) || n.Is(name.Hr)
}

// Choice tracks which option of a select is selected while options are appended. It is for
// a select without the multiple attribute.
//
// https://html.spec.whatwg.org/#selectedness-setting-algorithm
type Choice struct {
	Option ID // 0 if none is selected

	isDropDown    bool // it shows one row, so some option is always selected
	group         ID   // the optgroup of the latest option
	groupDisabled bool
}

// ChoiceOf returns the choice among the options that a select has now.
//
// https://html.spec.whatwg.org/#concept-select-option-list
func (t *Tree) ChoiceOf(element ID) Choice {
	// Browsers take a size of 0 for 1.
	size, _ := t.Attr(element, name.Size)
	rows, _ := ascii.Integer(size)
	choice := Choice{isDropDown: rows <= 1}

	group, afterGroup := ID(0), ID(0)
	for id := t.nodes[element].first; id != 0; {
		n := &t.nodes[id]
		if id == afterGroup {
			group = 0
		}
		if n.Is(name.Option) {
			choice.Offer(t, id, group)
		}
		if n.HidesOptions() || n.Is(name.Optgroup) && group != 0 {
			id = t.After(id, element)
			continue
		}
		if n.Is(name.Optgroup) {
			group, afterGroup = id, t.After(id, element)
		}
		id = t.Following(id, element)
	}
	return choice
}

// Offer updates the choice for an option that comes after all earlier ones. group is its
// optgroup, or 0.
func (c *Choice) Offer(t *Tree, option, group ID) {
	if c.group != group {
		c.group, c.groupDisabled = group, t.HasAttr(group, name.Disabled)
	}
	if t.HasAttr(option, name.Selected) || c.Option == 0 && c.isDropDown && !c.groupDisabled && !t.HasAttr(option, name.Disabled) {
		c.Option = option
	}
}
