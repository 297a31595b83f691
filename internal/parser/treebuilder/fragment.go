package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// Context describes the element that a fragment is parsed for.
type Context struct {
	NS       tree.Namespace
	Name     name.ID // in lower case; 0 unless it is a known name
	Encoding string  // its encoding attribute
	Implied  bool    // the caller named no context element, so a template stands in
	InForm   bool
	Mode     tree.Mode
}

func (c *Context) htmlName() name.ID {
	if c.NS != tree.HTML {
		return 0
	}
	return c.Name
}

func (b *Builder) contextIs(local name.ID) bool {
	return b.Context != nil && b.Context.htmlName() == local
}

// startFragment pushes the fragment's root where the standard pushes an html element. That
// entry also has the classes of a foreign context element, so that the dispatcher needs no
// "adjusted current node".
//
// https://html.spec.whatwg.org/#html-fragment-parsing-algorithm
func (b *Builder) startFragment() {
	context, root := b.Context, htmlKey(name.HTML)
	b.tree.Mode = context.Mode
	b.lexer.Switch(tokenizer.TextState(context.htmlName(), b.Scripting), "")
	if context.NS == tree.SVG || context.NS == tree.MathML {
		c := keyOf(context.NS, context.Name).class() & (mathText | htmlPoint | annotation)
		if c&annotation != 0 {
			c |= annotationClass(context.Encoding)
		}
		b.open.pushForeign(tree.Root, root, root.class()|c)
	} else {
		b.open.push(tree.Root, root, root.class())
	}
	if b.contextIs(name.Template) {
		b.templateModes = append(b.templateModes, inTemplate)
	}
	if context.InForm {
		b.form = tree.Root // any node that is no open form will do
	}
	b.resetMode()
}
