package selector

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/bidi"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// https://html.spec.whatwg.org/#language
func (m *matcher) hasLanguage(t *test, id tree.ID) bool {
	return m.search(t.slot, id, outward, func(at tree.ID) verdict {
		language, ok := m.ownLanguage(at)
		if !ok && m.step(at, outward) != 0 {
			return unknown
		}
		return verdictOf(t.acceptsLanguage(language))
	})
}

func (t *test) acceptsLanguage(language string) bool {
	return slices.ContainsFunc(t.words, func(wanted string) bool { return inRange(language, wanted) })
}

func (m *matcher) ownLanguage(id tree.ID) (language string, ok bool) {
	n := m.Node(id)
	if n.Kind() == tree.Document && m.needMemo() {
		return m.defaultLanguage(), true
	}
	for _, attr := range m.AttrsOf(id) {
		if attr.NS == tree.XML && m.LocalName(attr) == "lang" {
			return m.Text(attr.Value), true
		}
	}
	if n.NS() != tree.HTML && n.NS() != tree.SVG {
		return "", false
	}
	return m.Attr(id, name.Lang)
}

func (m *matcher) defaultLanguage() (language string) {
	for id := tree.Root; id != 0; id = m.Following(id, tree.Root) {
		m.allowance--
		if declared, ok := m.declaredLanguage(id); ok {
			language = declared
		}
	}
	return language
}

// https://html.spec.whatwg.org/#pragma-set-default-language
func (m *matcher) declaredLanguage(meta tree.ID) (language string, ok bool) {
	if !m.Node(meta).Is(name.Meta) || !m.attrIs(meta, name.HTTPEquiv, "content-language") {
		return "", false
	}
	if content, _ := m.Attr(meta, name.Content); !strings.Contains(content, ",") {
		for language := range ascii.Fields(content) {
			return language, true
		}
	}
	return "", false
}

// inRange is extended filtering: https://www.rfc-editor.org/rfc/rfc4647#section-3.3.2
func inRange(language, wanted string) bool {
	if language == "" || wanted == "" {
		return language == wanted
	}
	have, language, _ := strings.Cut(language, "-")
	want, wanted, more := strings.Cut(wanted, "-")
	if want != "*" && !ascii.EqualFold(have, want) {
		return false
	}
	for more {
		want, wanted, more = strings.Cut(wanted, "-")
		for found := want == "*"; !found; {
			have, language, _ = strings.Cut(language, "-")
			if found = have != "" && ascii.EqualFold(have, want); !found && len(have) < 2 {
				return false
			}
		}
	}
	return true
}

// https://html.spec.whatwg.org/#the-directionality
func (m *matcher) isRightToLeft(id tree.ID) bool {
	return m.search(slotRightToLeft, id, outward, func(at tree.ID) verdict {
		switch dir := m.dirState(at); {
		case dir == "auto":
			return verdictOf(m.autoDirection(at) == yes)
		case dir != "":
			return verdictOf(dir == "rtl")
		case m.Node(at).Is(name.Input) && m.inputType(at) == "tel":
			return no
		}
		return unknown
	})
}

// dirState returns "ltr", "rtl", "auto" or "".
func (m *matcher) dirState(id tree.ID) string {
	if m.Node(id).NS() != tree.HTML {
		return ""
	}
	dir := m.keyword(id, name.Dir, "ltr", "rtl", "auto")
	if dir == "" && m.Node(id).Is(name.Bdi) {
		return "auto"
	}
	return dir
}

// autoDirection tells whether the first strong character is written right to left.
// It leaves out the elements that have their own direction, so no text is read twice.
func (m *matcher) autoDirection(root tree.ID) verdict {
	if m.Node(root).Is(name.Input) {
		switch m.inputType(root) {
		case "hidden", "text", "search", "tel", "url", "email", "password", "submit", "reset", "button":
			value, _ := m.Attr(root, name.Value)
			return textDirection(value)
		}
	}
	for at := m.Node(root).First(); at != 0 && m.spend(); {
		n := m.Node(at)
		if n.Kind() == tree.Text {
			if v := textDirection(m.Text(n.Span())); v != unknown {
				return v
			}
		}
		if n.Is(name.Script) || n.Is(name.Style) || n.Is(name.Textarea) || m.dirState(at) != "" {
			at = m.After(at, root)
		} else {
			at = m.Following(at, root)
		}
	}
	return unknown
}

func textDirection(text string) verdict {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return no
		case bidi.R, bidi.AL:
			return yes
		}
	}
	return unknown
}
