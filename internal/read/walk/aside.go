package walk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// This file knows the common markup for what stands in a line but is no part of
// its words. The rules that go with it are nearly always in a linked sheet.

// sectionEditor is the class of the "[edit]" that MediaWiki puts in each heading.
const sectionEditor = "mw-editsection"

// mayBeAside is a quick test that sectionEditor and the classes of isForScreenReaders pass.
func mayBeAside(class string) bool {
	if len(class) < len("sr-only") {
		return false
	}
	switch class[:4] {
	case "mw-e", "sr-o", "scre", "visu":
		return true
	}
	return false
}

// isForScreenReaders reports whether a class moves its text out of sight, so
// that the page needs no space between it and its neighbours.
func isForScreenReaders(class string) bool {
	return slices.ContainsFunc([]string{"sr-only", "screen-reader", "screenreader", "visually-hidden", "visuallyhidden"},
		func(start string) bool { return strings.HasPrefix(class, start) })
}

// mayBeGlyph is a quick test that the texts of isGlyph pass.
func mayBeGlyph(text string) bool {
	const size, longest = len("\ue000"), 8
	if len(text) < size || len(text) > longest {
		return false
	}
	text = ascii.TrimSpace(text)
	return len(text) == size && text[0] >= "\ue000"[0]
}

// isGlyph reports whether a text node is an icon: a private-use character that
// means nothing without the site's font. Others may be rare letters, so the
// element has to say that it is one.
func (w *Walker) isGlyph(id tree.ID, text string) bool {
	r, _ := utf8.DecodeRuneInString(ascii.TrimSpace(text))
	parent := w.tree.Node(id).Parent()
	if n := w.tree.Node(parent); !unicode.Is(unicode.Co, r) || n.First() != id || w.tree.Node(id).Next() != 0 {
		return false
	}
	class := ascii.Lower(w.attr(parent, name.Class))
	return strings.Contains(class, "icon") || class == "fa" || strings.HasPrefix(class, "fa ")
}

// holdsSource reports whether all that a noscript has is tags as text. A parser
// with scripting on reads it so, and many tools then save it escaped.
func (w *Walker) holdsSource(noscript *tree.Node) bool {
	only := w.tree.Node(noscript.First())
	if only.Kind() != tree.Text || only.Next() != 0 {
		return false
	}
	text := ascii.TrimSpace(w.tree.Text(only.Span()))
	if !strings.HasPrefix(text, "<") || !strings.HasSuffix(text, ">") {
		return false
	}
	// Words between the tags are for the reader, and must not be lost.
	for text != "" {
		_, rest, _ := strings.Cut(text, ">")
		if text = ascii.SkipSpace(rest); text != "" && text[0] != '<' {
			return false
		}
	}
	return true
}
