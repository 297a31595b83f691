package selector

import (
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

func isControl(local name.ID) bool {
	return local == name.Input || local == name.Button || local == name.Select || local == name.Textarea
}

// https://html.spec.whatwg.org/#attr-input-type
func (m *matcher) inputType(id tree.ID) string {
	if kind := m.keyword(id, name.Type, "hidden", "search", "tel", "url", "email", "password", "date", "month",
		"week", "time", "datetime-local", "number", "range", "color", "checkbox", "radio", "file", "submit",
		"image", "reset", "button"); kind != "" {
		return kind
	}
	return "text"
}

// isTyped reports whether a user types the value of this type of input.
func isTyped(kind string) bool {
	switch kind {
	case "text", "search", "tel", "url", "email", "password", "number":
		return true
	}
	return false
}

func canBeReadOnly(kind string) bool {
	switch kind {
	case "date", "month", "week", "time", "datetime-local":
		return true
	}
	return isTyped(kind)
}

// disabled is unknown for an element that can be neither enabled nor disabled.
// https://html.spec.whatwg.org/#concept-element-disabled
func (m *matcher) disabled(id tree.ID) verdict {
	n := m.Node(id)
	switch {
	case isControl(n.Name()) || n.Name() == name.Fieldset:
		return verdictOf(m.HasAttr(id, name.Disabled) || m.inDisabledFieldset(id))
	case n.Name() == name.Optgroup:
		return verdictOf(m.HasAttr(id, name.Disabled) || m.inDisabledSelect(n.Parent()))
	case n.Name() == name.Option:
		return verdictOf(m.isDisabledOption(id) || m.inDisabledSelect(n.Parent()))
	}
	return unknown
}

func (m *matcher) inDisabledFieldset(id tree.ID) bool {
	return m.search(slotInDisabledFieldset, id, up, func(at tree.ID) verdict {
		if m.isDisabledFieldset(m.Node(at).Parent()) && !m.isFirstLegend(at) {
			return yes
		}
		return unknown
	})
}

func (m *matcher) isDisabledFieldset(id tree.ID) bool {
	// Every child asks, and there may be many attributes to look through.
	return m.Node(id).Is(name.Fieldset) && m.once(slotDisabledFieldset, id, func() bool { return m.HasAttr(id, name.Disabled) })
}

func (m *matcher) isFirstLegend(id tree.ID) bool {
	if !m.Node(id).Is(name.Legend) {
		return false
	}
	for id = m.Prev(id); id != 0 && m.spend(); id = m.Prev(id) {
		if m.Node(id).Is(name.Legend) {
			return false
		}
	}
	return true
}

// required is unknown for an element that can be neither required nor optional.
func (m *matcher) required(id tree.ID) verdict {
	switch m.Node(id).Name() {
	case name.Input:
		if kind := m.inputType(id); !canBeReadOnly(kind) && kind != "checkbox" && kind != "radio" && kind != "file" {
			return unknown
		}
	case name.Select, name.Textarea:
	default:
		return unknown
	}
	return verdictOf(m.HasAttr(id, name.Required))
}

func (m *matcher) isWritable(id tree.ID) bool {
	if local := m.Node(id).Name(); local == name.Input || local == name.Textarea {
		return (local == name.Textarea || canBeReadOnly(m.inputType(id))) && !m.HasAttr(id, name.Readonly) && m.disabled(id) == no
	}
	return m.search(slotEditable, id, up, func(at tree.ID) verdict {
		value, ok := m.Attr(at, name.Contenteditable)
		switch {
		case !ok || m.Node(at).NS() != tree.HTML:
		case value == "" || m.keyword(at, name.Contenteditable, "true", "plaintext-only") != "":
			return yes
		case ascii.EqualFold(value, "false"):
			return no
		}
		return unknown
	})
}

func (m *matcher) showsPlaceholder(id tree.ID) bool {
	local := m.Node(id).Name()
	if local != name.Input && local != name.Textarea || !m.HasAttr(id, name.Placeholder) {
		return false
	}
	if local == name.Textarea {
		return m.isEmpty(id)
	}
	// Each type sanitizes its value, which may leave nothing.
	value, _ := m.Attr(id, name.Value)
	switch kind := m.inputType(id); kind {
	case "number":
		return !isNumber(value)
	case "url", "email":
		return ascii.TrimSpace(value) == ""
	default:
		return isTyped(kind) && strings.Trim(value, "\r\n") == ""
	}
}

// https://html.spec.whatwg.org/#valid-floating-point-number
func isNumber(s string) bool {
	_, err := strconv.ParseFloat(s, 64)
	_, fraction, dotted := strings.Cut(s, ".")
	return err == nil && s[0] != '+' && strings.Trim(s, "0123456789.eE+-") == "" &&
		(!dotted || fraction != "" && ascii.IsDigit(fraction[0]))
}

func (m *matcher) isChecked(id tree.ID) bool {
	switch m.Node(id).Name() {
	case name.Option:
		return m.isSelected(id)
	case name.Input:
		return m.isCheckedByDefault(id) && (!m.isGroupedRadio(id) || m.formState(slotChecked, id))
	}
	return false
}

func (m *matcher) isCheckedByDefault(input tree.ID) bool {
	return m.HasAttr(input, name.Checked) && m.keyword(input, name.Type, "checkbox", "radio") != ""
}

func (m *matcher) isDefault(id tree.ID) bool {
	if m.Node(id).Name() == name.Option {
		return m.HasAttr(id, name.Selected)
	}
	if m.isSubmitButton(id) {
		return m.formState(slotDefault, id)
	}
	return m.Node(id).Name() == name.Input && m.isCheckedByDefault(id)
}

func (m *matcher) isIndeterminate(id tree.ID) bool {
	switch n := m.Node(id); {
	case n.Name() == name.Progress:
		return !m.HasAttr(id, name.Value)
	case n.Name() != name.Input || !m.attrIs(id, name.Type, "radio") || m.HasAttr(id, name.Checked):
		return false
	}
	return !m.isGroupedRadio(id) || m.formState(slotIndeterminate, id)
}
