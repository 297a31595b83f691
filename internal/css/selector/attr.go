package selector

import (
	"regexp"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
)

// An attrTest is an attribute, id or class selector.
type attrTest struct {
	name         spelling
	value        string
	pattern      *regexp.Regexp // for "#="
	operator     byte           // the first character of it, or 0 if any value will do
	fold         folding
	anyNamespace bool
}

// folding tells when the case of a value is ignored.
type folding uint8

const (
	foldNever folding = iota
	foldAlways
	foldInHTML
	foldInQuirks
)

// https://html.spec.whatwg.org/#case-sensitivity-of-selectors
func isCaseless(attribute string) bool {
	switch attribute {
	case "accept", "accept-charset", "align", "alink", "axis", "bgcolor", "charset", "checked", "clear",
		"codetype", "color", "compact", "declare", "defer", "dir", "direction", "disabled", "enctype", "face",
		"frame", "hreflang", "http-equiv", "lang", "language", "link", "media", "method", "multiple", "nohref",
		"noresize", "noshade", "nowrap", "readonly", "rel", "rev", "rules", "scope", "scrolling", "selected",
		"shape", "target", "text", "type", "valign", "valuetype", "vlink":
		return true
	}
	return false
}

// hopeless reports whether no value passes the test.
func (a *attrTest) hopeless() bool {
	switch a.operator {
	case '~':
		return a.value == "" || strings.ContainsAny(a.value, ascii.Spaces)
	case '^', '$', '*':
		return a.value == ""
	}
	return false
}

// hasOneName reports whether the test asks every element for the same attribute, without a namespace.
func (a *attrTest) hasOneName() bool { return !a.anyNamespace && !a.name.hasCapitals }

func (m *matcher) hasAttr(a *attrTest, ns tree.Namespace, attrs tree.Span) bool {
	t, key := m.Tree, a.name.in(ns == tree.HTML)
	m.allowance -= 1 + int(attrs.Len)/4
	if m.allowance < 0 {
		return false
	}
	for _, attr := range t.AttrsIn(attrs) {
		if attr.NS == tree.NoNamespace {
			if !key.is(attr.Name, &t.Names) {
				continue
			}
		} else if !a.anyNamespace || t.LocalName(attr) != key.text {
			continue
		}
		m.allowance -= int(attr.Value.Len) / 8
		if a.operator == 0 || a.accepts(t.Text(attr.Value), a.folds(t, ns)) {
			return true
		}
	}
	return false
}

func (a *attrTest) folds(t *tree.Tree, ns tree.Namespace) bool {
	return a.fold == foldAlways || a.fold == foldInHTML && ns == tree.HTML || a.fold == foldInQuirks && t.Mode == tree.Quirks
}

// https://drafts.csswg.org/selectors/#attribute-representation
func (a *attrTest) accepts(value string, fold bool) bool {
	want := a.value
	if len(value) < len(want) {
		return false
	}
	switch a.operator {
	case '=':
		return equal(value, want, fold)
	case '~':
		return hasWord(value, want, fold)
	case '|':
		return equal(value[:len(want)], want, fold) && (len(value) == len(want) || value[len(want)] == '-')
	case '^':
		return equal(value[:len(want)], want, fold)
	case '$':
		return equal(value[len(value)-len(want):], want, fold)
	case '*':
		return index(value, want, fold) >= 0
	}
	return a.pattern.MatchString(value)
}

func equal(a, b string, fold bool) bool { return a == b || fold && ascii.EqualFold(a, b) }

// index is strings.Index for a part that is not empty.
func index(s, part string, fold bool) int {
	if !fold {
		return strings.Index(s, part)
	}
	first := part[0] | 0x20
	for i := range len(s) - len(part) + 1 {
		if s[i]|0x20 == first && ascii.HasPrefixFold(s[i:], part) {
			return i
		}
	}
	return -1
}

// hasWord reports whether word stands in s between whitespace.
func hasWord(s, word string, fold bool) bool {
	for {
		start := index(s, word, fold)
		if start < 0 {
			return false
		}
		end := start + len(word)
		if (start == 0 || ascii.IsSpace(s[start-1])) && (end == len(s) || ascii.IsSpace(s[end])) {
			return true
		}
		for end < len(s) && !ascii.IsSpace(s[end]) {
			end++
		}
		s = s[end:]
	}
}
