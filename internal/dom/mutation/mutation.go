// Package mutation changes trees under the DOM's rules, and under one more: what the
// caller gives as text or as a name must not become markup when it is written.
// A function that returns an error has changed nothing.
//
// https://dom.spec.whatwg.org/
package mutation

import (
	"errors"
	"fmt"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Every error wraps one of these. The root package documents them.
var (
	ErrKind          = errors.New("wrong kind of node")
	ErrHierarchy     = errors.New("node cannot go there")
	ErrNotChild      = errors.New("node is not a child of that parent")
	ErrWrongDocument = errors.New("node belongs to another document; Import it first")
	ErrName          = errors.New("invalid name")
	ErrBreakout      = errors.New("content would be read back as markup")
	ErrFull          = errors.New("document is full")
)

func fail(kind error, format string, args ...any) error {
	return fmt.Errorf("%w: %s", kind, fmt.Sprintf(format, args...))
}

// WrongKind returns the error for a node that is not what an operation needs.
func WrongKind(t *tree.Tree, id tree.ID, want string) error {
	return fail(ErrKind, "want %s, have %s", want, describe(t, id))
}

func describe(t *tree.Tree, id tree.ID) string {
	if kind := t.Node(id).Kind(); kind != tree.Element {
		return descriptions[kind]
	}
	return "<" + t.Name(id) + ">"
}

var descriptions = [...]string{
	tree.None:        "the zero Node",
	tree.Text:        "a text node",
	tree.Comment:     "a comment",
	tree.Instruction: "a processing instruction",
	tree.Doctype:     "a doctype",
	tree.Document:    "a document",
	tree.Fragment:    "a fragment",
	tree.ShadowRoot:  "a shadow root",
}

func needElement(t *tree.Tree, id tree.ID) error {
	if t.Node(id).Kind() != tree.Element {
		return WrongKind(t, id, "an element")
	}
	return nil
}

var errTextFull = fmt.Errorf("%w: it holds 2 GiB of new text; Document.Clone frees what is no longer in use", ErrFull)

// keep stores text from the caller.
func keep(t *tree.Tree, text string) (tree.Span, error) {
	if text = charset.ToValidUTF8(text); !t.Fits(len(text)) {
		return tree.Span{}, errTextFull
	}
	return t.Store.Add(text), nil
}

func internNamespace(t *tree.Tree, uri string) (tree.Namespace, error) {
	if ns, ok := t.FindNamespace(uri); ok {
		return ns, nil
	}
	ns, err := t.InternNamespace(charset.ToValidUTF8(uri))
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrFull, err)
	}
	return ns, nil
}
