package parser

import (
	"fmt"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Position is a place beside or inside an element.
type Position uint8

// The positions, in the order of the markup.
const (
	BeforeBegin Position = iota
	AfterBegin
	BeforeEnd
	AfterEnd
)

// SetInnerHTML replaces the children of a node, or a template's contents.
//
// https://html.spec.whatwg.org/#dom-element-innerhtml
func SetInnerHTML(t *tree.Tree, id tree.ID, markup string) error {
	return Filter{}.SetInnerHTML(t, id, markup)
}

// SetInnerHTML is the function of that name, with the filter applied.
func (f Filter) SetInnerHTML(t *tree.Tree, id tree.ID, markup string) error {
	fragment, err := f.parseFor(t, id, markup)
	if err != nil {
		return err
	}
	return mutation.Parsed(fragment).ReplaceAll(t, mutation.Inside(t, id))
}

// SetOuterHTML replaces a node.
//
// https://html.spec.whatwg.org/#dom-element-outerhtml
func SetOuterHTML(t *tree.Tree, id tree.ID, markup string) error {
	parent, err := mutation.ParentOf(t, id)
	if err != nil {
		return err
	}
	fragment, err := Filter{}.parseFor(t, parent, markup)
	if err != nil {
		return err
	}
	return mutation.Parsed(fragment).Replace(t, id)
}

// InsertHTML adds nodes beside or inside a node.
//
// https://html.spec.whatwg.org/#dom-element-insertadjacenthtml
func InsertHTML(t *tree.Tree, id tree.ID, where Position, markup string) (err error) {
	parent, before := mutation.Inside(t, id), tree.ID(0)
	switch where {
	case BeforeBegin:
		parent, err = mutation.ParentOf(t, id)
		before = id
	case AfterBegin:
		before = t.Node(parent).First()
	case BeforeEnd:
	case AfterEnd:
		parent, err = mutation.ParentOf(t, id)
		before = t.Node(id).Next()
	default:
		err = fmt.Errorf("%w: there is no position %d", mutation.ErrHierarchy, where)
	}
	if err != nil {
		return err
	}
	var fragment tree.ID
	if t.Node(parent).Is(name.HTML) {
		fragment, err = Into(t, 0, markup)
	} else {
		fragment, err = Filter{}.parseFor(t, parent, markup)
	}
	if err != nil {
		return err
	}
	return mutation.Parsed(fragment).Insert(t, parent, before)
}

// parseFor parses markup that is to go into parent.
func (f Filter) parseFor(t *tree.Tree, parent tree.ID, markup string) (tree.ID, error) {
	switch t.Node(parent).Kind() {
	case tree.Element:
		return f.into(t, parent, markup)
	case tree.Fragment, tree.ShadowRoot:
		return f.into(t, t.Host(parent), markup)
	case tree.Document:
		return 0, fmt.Errorf("%w: markup cannot go directly into a document; parse a new one", mutation.ErrHierarchy)
	}
	return 0, mutation.WrongKind(t, parent, "an element or a fragment")
}
