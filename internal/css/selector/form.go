package selector

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

func (m *matcher) isGroupedRadio(id tree.ID) bool {
	if !m.Node(id).Is(name.Input) || !m.attrIs(id, name.Type, "radio") {
		return false
	}
	group, _ := m.Attr(id, name.Name)
	return group != ""
}

// https://html.spec.whatwg.org/#concept-submit-button
func (m *matcher) isSubmitButton(id tree.ID) bool {
	n := m.Node(id)
	if !n.Is(name.Button) {
		return n.Is(name.Input) && m.keyword(id, name.Type, "submit", "image") != ""
	}
	if kind := m.keyword(id, name.Type, "submit", "reset", "button"); kind != "" {
		return kind == "submit"
	}
	return !m.Node(n.Parent()).Is(name.Select) &&
		!m.HasAttr(id, m.Names.Find("command")) && !m.HasAttr(id, m.Names.Find("commandfor"))
}

// formState answers for a named radio button or a submit button, whose state
// depends on the other controls of its form. Those can be anywhere in the tree.
func (m *matcher) formState(s slot, id tree.ID) bool {
	if !m.needMemo() {
		return false
	}
	if m.table(s).get(id) == unknown {
		m.judgeForms(m.Top(id))
	}
	return m.table(s).get(id) == yes
}

// A group is the radio buttons of one name in a form or, with no name, the
// form's submit buttons.
type group struct {
	form tree.ID
	name string
}

type member struct {
	id tree.ID
	group
}

func (m *matcher) judgeForms(root tree.ID) {
	members := m.groupMembers(root)
	chosen := map[group]tree.ID{} // the first submit button, the last checked radio button
	for _, c := range members {
		if c.name == "" && c.form != 0 && chosen[c.group] == 0 || c.name != "" && m.HasAttr(c.id, name.Checked) {
			chosen[c.group] = c.id
		}
	}
	for _, c := range members {
		if c.name == "" {
			m.table(slotDefault).set(c.id, verdictOf(chosen[c.group] == c.id))
			continue
		}
		m.table(slotChecked).set(c.id, verdictOf(chosen[c.group] == c.id))
		m.table(slotIndeterminate).set(c.id, verdictOf(chosen[c.group] == 0))
	}
}

// https://html.spec.whatwg.org/#reset-the-form-owner
func (m *matcher) groupMembers(root tree.ID) (members []member) {
	forms := []tree.ID{0}
	visit(m.Tree, root, func(id tree.ID) bool {
		switch form := forms[len(forms)-1]; {
		case m.Node(id).Is(name.Form):
			forms = append(forms, id)
		case m.isSubmitButton(id):
			members = append(members, member{id, group{form: form}})
		case m.isGroupedRadio(id):
			radios, _ := m.Attr(id, name.Name)
			members = append(members, member{id, group{form, radios}})
		}
		return true
	}, func(id tree.ID) {
		if m.Node(id).Is(name.Form) {
			forms = forms[:len(forms)-1]
		}
	})

	var byID map[string]tree.ID
	for i := range members {
		c := &members[i]
		if formID, ok := m.Attr(c.id, name.Form); ok {
			if byID == nil {
				byID = m.elementsByID(root)
			}
			if c.form = byID[formID]; !m.Node(c.form).Is(name.Form) {
				c.form = 0
			}
		}
	}
	return members
}

func (m *matcher) elementsByID(root tree.ID) map[string]tree.ID {
	byID := map[string]tree.ID{}
	for at := root; at != 0; at = m.Following(at, root) {
		if id, _ := m.Attr(at, name.IDAttr); id != "" && byID[id] == 0 {
			byID[id] = at
		}
	}
	return byID
}
