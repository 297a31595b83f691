package mutation

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// CreateElementNS is CreateElement for a namespace's URI.
func CreateElementNS(t *tree.Tree, uri, local string) (tree.ID, error) {
	ns, err := internNamespace(t, uri)
	if err != nil {
		return 0, err
	}
	return CreateElement(t, ns, local)
}

// CreateElement makes an element. A name in the HTML namespace is lowered.
func CreateElement(t *tree.Tree, ns tree.Namespace, local string) (tree.ID, error) {
	id, err := elementName(t, ns, local)
	if err != nil {
		return 0, err
	}
	return t.AddElement(ns, id, tree.Span{}), nil
}

// elementName is stricter than the DOM about the first character: only a letter opens a tag.
//
// https://dom.spec.whatwg.org/#valid-element-local-name
func elementName(t *tree.Tree, ns tree.Namespace, local string) (name.ID, error) {
	if ns == tree.HTML {
		local = ascii.Lower(local)
	}
	if known := name.Fixed(local); known != 0 {
		return known, nil
	}
	if err := checkName("element", local, "/>"); err != nil {
		return 0, err
	}
	if !ascii.IsAlpha(local[0]) {
		return 0, fail(ErrName, "element name %q does not start with an ASCII letter", local)
	}
	return t.Names.Intern(local), nil
}

func checkName(of, s, forbidden string) error {
	if s == "" {
		return fail(ErrName, "%s name is empty", of)
	}
	if !utf8.ValidString(s) {
		return fail(ErrName, "%s name %q is not UTF-8", of, s)
	}
	for i := range len(s) {
		if c := s[i]; c == 0 || ascii.IsSpace(c) || c <= '>' && strings.IndexByte(forbidden, c) >= 0 {
			return fail(ErrName, "%s name %q holds %q", of, s, c)
		}
	}
	return nil
}

// CreateText makes a text node.
func CreateText(t *tree.Tree, text string) (tree.ID, error) {
	span, err := keep(t, text)
	if err != nil {
		return 0, err
	}
	return t.Add(tree.Text, tree.NoNamespace, 0, span), nil
}

// CreateFragment makes an empty fragment.
func CreateFragment(t *tree.Tree) (tree.ID, error) {
	return t.Add(tree.Fragment, tree.NoNamespace, 0, tree.Span{}), nil
}

// CreateComment makes a comment.
func CreateComment(t *tree.Tree, text string) (tree.ID, error) {
	return create(t, tree.Comment, 0, text)
}

// CreateInstruction makes a processing instruction with a target that HTML can spell.
func CreateInstruction(t *tree.Tree, target, data string) (tree.ID, error) {
	ok := target != "" && !ascii.EqualFold(target, "xml") && !ascii.EqualFold(target, "xml-stylesheet")
	for i, c := range []byte(target) {
		ok = ok && (ascii.IsAlpha(c) || c == '_' || i > 0 && (ascii.IsDigit(c) || c == '-'))
	}
	if !ok {
		return 0, fail(ErrName, "HTML has no processing instruction with the target %q", target)
	}
	return create(t, tree.Instruction, t.Names.Intern(target), data)
}

func create(t *tree.Tree, kind tree.Kind, target name.ID, data string) (tree.ID, error) {
	if err := checkData(kind, data); err != nil {
		return 0, err
	}
	span, err := keep(t, data)
	if err != nil {
		return 0, err
	}
	return t.Add(kind, tree.NoNamespace, target, span), nil
}

// CreateDoctype makes a doctype.
func CreateDoctype(t *tree.Tree, root, public, system string) (tree.ID, error) {
	if err := checkName("doctype", root, ">"); err != nil && root+public+system != "" { // <!DOCTYPE> has no name
		return 0, err
	}
	var spans [2]tree.Span
	for i, identifier := range [...]string{public, system} {
		if strings.Contains(identifier, ">") || strings.Contains(identifier, `"`) && strings.Contains(identifier, "'") {
			return 0, fail(ErrBreakout, `a doctype's identifier cannot hold ">" or both kinds of quote`)
		}
		var err error
		if spans[i], err = keep(t, identifier); err != nil {
			return 0, err
		}
	}
	return t.AddDoctype(t.Names.Intern(ascii.Lower(root)), spans[0], spans[1]), nil
}

// Import makes in t a deep copy of a node of from.
func Import(t, from *tree.Tree, id tree.ID) (tree.ID, error) {
	if kind := from.Node(id).Kind(); kind == tree.None || kind == tree.Document {
		return 0, WrongKind(from, id, "a node that can be a child, or a fragment")
	}
	twin, err := t.Copy(from, id, true)
	if t.Full {
		t.Full = false
		return 0, errTextFull
	}
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrFull, err)
	}
	if t.Scripting && !from.Scripting {
		if err := checkNoscripts(t, twin); err != nil {
			return 0, err
		}
	}
	return twin, nil
}
