package parser

import (
	"fmt"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// AnyContext lets the first tag decide, so that a row or a cell needs no table.
var AnyContext = &treebuilder.Context{NS: tree.HTML, Name: name.Template, Implied: true}

// ContextNamed returns the context for "td", "svg path" or "math mi".
func ContextNamed(spec string) (*treebuilder.Context, error) {
	context := &treebuilder.Context{NS: tree.HTML}
	local := ascii.Lower(ascii.TrimSpace(spec))
	if prefix, rest, found := strings.Cut(local, " "); found && (prefix == "svg" || prefix == "math") {
		if local, context.NS = ascii.TrimSpace(rest), tree.SVG; prefix == "math" {
			context.NS = tree.MathML
		}
	}
	if local == "" || !ascii.IsAlpha(local[0]) || strings.ContainsAny(local, ascii.Spaces+"/<>") {
		return nil, fmt.Errorf(`%q is no fragment context: name an element, as in "td", "svg path" or "math mi"`, spec)
	}
	context.Name = name.Fixed(local)
	context.InForm = context.NS == tree.HTML && context.Name == name.Form
	return context, nil
}

// ContextOf returns the context for an element of a tree, or for a body if that is 0.
func ContextOf(t *tree.Tree, element tree.ID) *treebuilder.Context {
	context := &treebuilder.Context{NS: tree.HTML, Name: name.Body, Mode: t.Mode}
	if element != 0 {
		context.NS, context.Name = t.Node(element).NS(), name.Fixed(ascii.Lower(t.Name(element)))
		context.Encoding, _ = t.Attr(element, name.Encoding)
	}
	return context
}

// Into parses markup as the children of a context element, and returns a new
// fragment of t that holds them.
func Into(t *tree.Tree, context tree.ID, markup string) (tree.ID, error) {
	p := New()
	defer p.Release()
	p.Context, p.Scripting = ContextOf(t, context), t.Scripting
	// Climbing to a form takes as long as the tree is deep, and matters only to form tags.
	if hasFormTag(markup) {
		for id := context; id != 0 && !p.Context.InForm; id = t.Node(id).Parent() {
			p.Context.InForm = t.Node(id).Is(name.Form)
		}
	}
	p.in.raw, p.in.ended = unsafeview.Bytes(markup), true
	p.in.started, p.in.declared, p.in.certain = true, charset.UTF8, true // here U+FEFF is a character
	if err := p.advance(); err != nil {
		return 0, err
	}
	fragment, err := t.Copy(p.tree, tree.Root, true)
	if err == nil && t.Full {
		err, t.Full = &treebuilder.LimitError{Limit: treebuilder.StorageLimit, Max: tree.MaxText}, false
	}
	return fragment, err
}

func hasFormTag(markup string) bool {
	for {
		_, rest, found := strings.Cut(markup, "<")
		if !found || ascii.HasPrefixFold(rest, "form") {
			return found
		}
		markup = rest
	}
}
