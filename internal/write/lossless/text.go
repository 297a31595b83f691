package lossless

import (
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/patch"
)

// syntaxOf returns the syntax of the place where a node stands.
func syntaxOf(t *tree.Tree, id tree.ID) patch.Syntax {
	parent := t.Node(t.Node(id).Parent())
	switch kind := rawtext.KindOf(parent.Name(), t.Scripting); {
	case parent.Kind() == tree.Element && parent.NS() != tree.HTML:
		return patch.ForeignMarkup
	case kind == rawtext.Markup:
		return patch.Markup
	case kind == rawtext.Escapable:
		return patch.EscapableText
	}
	return patch.RawText
}
