package edit

import (
	"errors"
	"fmt"
	"iter"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// node is an element of a stand-in. Its values have their template code, not masks.
type node struct {
	namu.Node
	edit *treeEdit
}

func (n node) LookupAttr(name string) (string, bool) {
	value, ok := n.Node.LookupAttr(name)
	return n.edit.page.Unmask(value), ok
}

func (n node) Attrs() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for name, value := range n.Node.Attrs() {
			if !yield(name, n.edit.page.Unmask(value)) {
				return
			}
		}
	}
}

func (n node) SetAttr(name, value string) error {
	return n.Node.SetAttr(name, n.edit.page.Remask(value, n.Attr(name)))
}

func (n node) namespace() tree.Namespace {
	t, id := tree.Open(n.Node)
	return t.Node(id).NS()
}

func (n node) removeAttr(name string) error {
	n.RemoveAttr(name)
	return nil
}

func (n node) setText(text string) error { return n.SetTextContent(text) }

func (n node) setHTML(markup string) error {
	markup, err := n.edit.page.MaskMarkup(markup, n.Name())
	if err != nil {
		return err
	}
	return n.SetInnerHTML(markup)
}

func (n node) insert(where namu.Where, markup string) error {
	parent := n.Node
	if where == namu.BeforeBegin || where == namu.AfterEnd {
		parent = n.Parent()
	}
	markup, err := n.edit.page.MaskMarkup(markup, parent.Name())
	if err != nil {
		return err
	}
	return n.InsertAdjacentHTML(where, markup)
}

func (n node) wrap(markup string) error {
	previous := n.PreviousSibling()
	if err := n.insert(namu.BeforeBegin, markup); err != nil {
		return err
	}
	wrapper := n.PreviousSibling()
	if wrapper == previous || wrapper.Kind() != namu.ElementNode {
		return fmt.Errorf("the markup of --wrap makes no element inside <%s>", n.Parent().Name())
	}
	return n.Wrap(wrapper)
}

func (n node) unwrap() error {
	if !n.Content().FirstChild().IsZero() {
		if !n.edit.force {
			return refusal(errLiveTemplate)
		}
		return n.ReplaceWith(n.Content())
	}
	return n.Unwrap()
}

var errLiveTemplate = errors.New("unwrapping a template would show its contents and run their scripts")

func (n node) remove(wholeLine bool) error {
	if wholeLine {
		if err := n.edit.lines.takeAlong(n.Node); err != nil {
			return err
		}
	}
	n.Remove()
	return nil
}
