package parser

import (
	"errors"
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
	ns, local := tree.HTML, ascii.Lower(ascii.TrimSpace(spec))
	if prefix, rest, found := strings.Cut(local, " "); found && (prefix == "svg" || prefix == "math") {
		ns, local = tree.NamespaceWith(prefix), ascii.TrimSpace(rest)
	}
	if local == "" || !ascii.IsAlpha(local[0]) || strings.ContainsAny(local, ascii.Spaces+"/<>") {
		return nil, fmt.Errorf(`%q is no fragment context: name an element, as in "td", "svg path" or "math mi"`, spec)
	}
	return contextFor(ns, name.Fixed(local)), nil
}

func contextFor(ns tree.Namespace, local name.ID) *treebuilder.Context {
	return &treebuilder.Context{NS: ns, Name: local, InForm: ns == tree.HTML && local == name.Form}
}

// ContextOf returns the context for an element of a tree, or for a body if that is 0.
func ContextOf(t *tree.Tree, element tree.ID) *treebuilder.Context {
	context := &treebuilder.Context{NS: tree.HTML, Name: name.Body, Mode: t.Mode}
	if element != 0 {
		// Only known names have rules, and a page's own can be of any length.
		const longestKnown = 64
		local := t.Name(element)
		context.NS, context.Name = t.Node(element).NS(), name.Fixed(ascii.Lower(local[:min(len(local), longestKnown)]))
		if context.Name == name.AnnotationXML {
			context.Encoding, _ = t.Attr(element, name.Encoding)
		}
	}
	return context
}

// Into parses markup as the children of a context element, and returns a new
// fragment of t that holds them.
func Into(t *tree.Tree, context tree.ID, markup string) (tree.ID, error) {
	return Filter{}.into(t, context, markup)
}

// Filter has a say in markup that is parsed into a tree. Either function may be nil.
type Filter struct {
	Prepare func(*Config)                  // runs before the parse
	Finish  func(scratch *tree.Tree) error // may change the nodes before they are copied
}

func (f Filter) into(t *tree.Tree, context tree.ID, markup string) (tree.ID, error) {
	p := like(t)
	defer p.Release()
	p.Context = ContextOf(t, context)
	if f.Prepare != nil {
		f.Prepare(&p.Config)
	}
	// Climbing to a form takes as long as the tree is deep, and matters only to form tags.
	if hasFormTag(markup) {
		for id := context; id != 0 && !p.Context.InForm; id = t.Node(id).Parent() {
			p.Context.InForm = t.Node(id).Is(name.Form)
		}
	}
	p.in.raw, p.in.ended = unsafeview.Bytes(charset.ToValidUTF8(markup)), true
	p.in.started, p.in.fixed = true, charset.UTF8 // here U+FEFF is a character
	maxDepth := p.Limits.Depth
	if maxDepth > 0 {
		// The fragment's own root stands for the context element.
		p.Limits.Depth = max(maxDepth-depthOf(t, context, maxDepth), 0) + 1
	}
	if err := p.advance(); err != nil {
		if limit, ok := errors.AsType[*treebuilder.LimitError](err); ok && limit.Limit == treebuilder.DepthLimit {
			limit.Max = maxDepth
		}
		return 0, err
	}
	if f.Finish != nil {
		if err := f.Finish(p.tree); err != nil {
			return 0, err
		}
	}
	fragment, err := t.Copy(p.tree, tree.Root, true)
	if err == nil && t.Full {
		err, t.Full = &treebuilder.LimitError{Limit: treebuilder.StorageLimit, Max: tree.MaxText}, false
	}
	return fragment, err
}

// depthOf counts the elements from id upwards, but no more than most.
func depthOf(t *tree.Tree, id tree.ID, most int) (depth int) {
	for ; id != 0 && depth < most; id = t.Above(id) {
		if t.Node(id).Kind() == tree.Element {
			depth++
		}
	}
	return depth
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
