package lossless_test

import (
	"strings"

	"github.com/namu-html/namu"
)

// edit changes an element or, for the few that make sense there, any node.
type edit func(n namu.Node) error

func setAttr(key, value string) edit { return func(n namu.Node) error { return n.SetAttr(key, value) } }
func setText(text string) edit       { return func(n namu.Node) error { return n.SetTextContent(text) } }
func setHTML(markup string) edit     { return func(n namu.Node) error { return n.SetInnerHTML(markup) } }
func rename(name string) edit        { return func(n namu.Node) error { return n.Rename(name) } }
func unwrap(n namu.Node) error       { return n.Unwrap() }
func remove(n namu.Node) error       { n.Remove(); return nil }
func moveLast(n namu.Node) error     { return n.Parent().AppendChild(n) }
func moveFirst(n namu.Node) error    { return n.Parent().PrependChild(n) }

func removeAttr(key string) edit { return func(n namu.Node) error { n.RemoveAttr(key); return nil } }

func insert(where namu.Where, markup string) edit {
	return func(n namu.Node) error { return n.InsertAdjacentHTML(where, markup) }
}

func wrap(name string) edit {
	return func(n namu.Node) error {
		wrapper, err := n.Document().CreateElement(name)
		if err != nil {
			return err
		}
		return n.Wrap(wrapper)
	}
}

// replace changes the data of the element's children.
func replace(old, now string) edit {
	return func(n namu.Node) error {
		for child := n.FirstChild(); !child.IsZero(); child = child.NextSibling() {
			if strings.Contains(child.Data(), old) {
				return child.SetData(strings.Replace(child.Data(), old, now, 1))
			}
		}
		return namu.ErrNotChild
	}
}

func all(edits ...edit) edit {
	return func(n namu.Node) error {
		for _, e := range edits {
			if err := e(n); err != nil {
				return err
			}
		}
		return nil
	}
}
