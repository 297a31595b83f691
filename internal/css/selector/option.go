package selector

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// nearestSelect applies judge to the select that owns the children of parent.
// It takes two slots: the second serves above an optgroup, where no other may come.
// https://html.spec.whatwg.org/#option-element-nearest-ancestor-select
func (m *matcher) nearestSelect(s slot, parent tree.ID, grouped bool, judge func(tree.ID) bool) bool {
	return m.search(s, parent, up, func(at tree.ID) verdict {
		switch n := m.Node(at); {
		case n.Is(name.Optgroup):
			return verdictOf(!grouped && m.nearestSelect(s+1, n.Parent(), true, judge))
		case n.HidesOptions():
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
	return m.HasAttr(id, name.Disabled) || m.search(slotInDisabledGroup, m.Node(id).Parent(), up, func(at tree.ID) verdict {
		if n := m.Node(at); n.Is(name.Optgroup) || n.HidesOptions() {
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
	choosesOne := m.nearestSelect(slotInSingleSelect, m.Node(option).Parent(), false, func(id tree.ID) bool {
		return m.once(slotSingleSelect, id, func() bool {
			if m.HasAttr(id, name.Multiple) {
				return false
			}
			known.set(m.ChoiceOf(id).Option, yes)
			return true
		})
	})
	if choosesOne {
		return known.get(option) == yes
	}
	return m.HasAttr(option, name.Selected)
}
