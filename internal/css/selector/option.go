package selector

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// hidesOptions reports whether the options below n belong to no select above it.
func hidesOptions(n *tree.Node) bool {
	return n.Is(name.Select) || n.Is(name.Option) || n.Is(name.Datalist) || n.Is(name.Hr)
}

// nearestSelect applies judge to the select that owns the children of parent.
// It takes two slots: the second serves above an optgroup, where no other may come.
// https://html.spec.whatwg.org/#option-element-nearest-ancestor-select
func (m *matcher) nearestSelect(s slot, parent tree.ID, grouped bool, judge func(tree.ID) bool) bool {
	return m.search(s, parent, up, func(at tree.ID) verdict {
		switch n := &m.Nodes[at]; {
		case n.Is(name.Optgroup):
			return verdictOf(!grouped && m.nearestSelect(s+1, n.Parent, true, judge))
		case hidesOptions(n):
			return verdictOf(n.Is(name.Select) && judge(at))
		}
		return unknown
	})
}

func (m *matcher) inDisabledSelect(parent tree.ID) bool {
	return m.nearestSelect(slotInDisabledSelect, parent, false, func(id tree.ID) bool {
		return m.HasAttr(id, name.Disabled) || m.inDisabledFieldset(id)
	})
}

// https://html.spec.whatwg.org/#concept-option-disabled
func (m *matcher) isDisabledOption(id tree.ID) bool {
	return m.HasAttr(id, name.Disabled) || m.search(slotInDisabledGroup, m.Nodes[id].Parent, up, func(at tree.ID) verdict {
		if n := &m.Nodes[at]; n.Is(name.Optgroup) || hidesOptions(n) {
			return verdictOf(n.Is(name.Optgroup) && m.HasAttr(at, name.Disabled))
		}
		return unknown
	})
}

func (m *matcher) isSelected(option tree.ID) bool {
	if !m.needMemo() {
		return false
	}
	known := m.table(slotChecked)
	choosesOne := m.nearestSelect(slotInSingleSelect, m.Nodes[option].Parent, false, func(id tree.ID) bool {
		return m.once(slotSingleSelect, id, func() bool {
			if m.HasAttr(id, name.Multiple) {
				return false
			}
			known.set(m.chosenOption(id), yes)
			return true
		})
	})
	if choosesOne {
		return known.get(option) == yes
	}
	return m.HasAttr(option, name.Selected)
}

// chosenOption returns the selected option of a select that is not multiple, or 0.
// https://html.spec.whatwg.org/#selectedness-setting-algorithm
func (m *matcher) chosenOption(root tree.ID) (chosen tree.ID) {
	needsOne, groups := !m.isListBox(root), 0
	visit(m.Tree, root, func(id tree.ID) bool {
		n := &m.Nodes[id]
		if n.Is(name.Optgroup) {
			groups++
		}
		if n.Is(name.Option) && (m.HasAttr(id, name.Selected) || chosen == 0 && needsOne && !m.isDisabledOption(id)) {
			chosen = id
		}
		return id == root || groups < 2 && !hidesOptions(n)
	}, func(id tree.ID) {
		if m.Nodes[id].Is(name.Optgroup) {
			groups--
		}
	})
	return chosen
}

// isListBox reports whether a select's size is above one.
func (m *matcher) isListBox(id tree.ID) bool {
	size, _ := m.Attr(id, name.Size)
	rows, _ := ascii.Integer(size)
	return rows > 1
}
