package mutation

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// These apply the rules for names and unescaped text to a writer that has no tree.

// CheckAttrName returns an error unless an attribute can have this name.
func CheckAttrName(s string) error { return checkAttrName(s) }

// CheckElementName returns an error unless an element can have this name.
func CheckElementName(s string) error {
	_, err := elementName(new(tree.Tree), tree.NoNamespace, s)
	return err
}

// CheckComment returns an error if data would end its comment.
func CheckComment(data string) error { return checkData(tree.Comment, data) }

// CheckRawText returns an error if text would end its raw text element or keep it
// from ending. Unless it is last, that holds whatever text follows.
func CheckRawText(element name.ID, text string, last bool) error {
	return checkRawText(tree.New(tree.Fragment), 0, element, text, last)
}
