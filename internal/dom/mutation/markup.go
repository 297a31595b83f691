package mutation

import (
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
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
	fragment, err := parseFor(t, id, markup)
	if err != nil {
		return err
	}
	return ReplaceAll(t, inside(t, id), fragment)
}

// SetOuterHTML replaces a node.
//
// https://html.spec.whatwg.org/#dom-element-outerhtml
func SetOuterHTML(t *tree.Tree, id tree.ID, markup string) error {
	parent, err := parentOf(t, id)
	if err != nil {
		return err
	}
	fragment, err := parseFor(t, parent, markup)
	if err != nil {
		return err
	}
	return Replace(t, id, fragment)
}

// InsertHTML adds nodes beside or inside a node.
//
// https://html.spec.whatwg.org/#dom-element-insertadjacenthtml
func InsertHTML(t *tree.Tree, id tree.ID, where Position, markup string) (err error) {
	parent, before := inside(t, id), tree.ID(0)
	switch where {
	case BeforeBegin:
		parent, err = parentOf(t, id)
		before = id
	case AfterBegin:
		before = t.Node(parent).First()
	case BeforeEnd:
	case AfterEnd:
		parent, err = parentOf(t, id)
		before = t.Node(id).Next()
	default:
		err = fail(ErrHierarchy, "there is no position %d", where)
	}
	if err != nil {
		return err
	}
	var fragment tree.ID
	if t.Node(parent).Is(name.HTML) {
		fragment, err = parser.Into(t, 0, charset.ToValidUTF8(markup))
	} else {
		fragment, err = parseFor(t, parent, markup)
	}
	if err != nil {
		return err
	}
	return Insert(t, parent, fragment, before)
}

// parseFor parses markup that is to go into parent.
func parseFor(t *tree.Tree, parent tree.ID, markup string) (tree.ID, error) {
	switch t.Node(parent).Kind() {
	case tree.Element:
		return parser.Into(t, parent, charset.ToValidUTF8(markup))
	case tree.Fragment, tree.ShadowRoot:
		return parser.Into(t, t.Host(parent), charset.ToValidUTF8(markup))
	case tree.Document:
		return 0, fail(ErrHierarchy, "markup cannot go directly into a document; parse a new one")
	}
	return 0, WrongKind(t, parent, "an element or a fragment")
}
