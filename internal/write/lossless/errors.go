package lossless

import (
	"fmt"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/tree"
)

func encodingChanged(was, read charset.Encoding) error {
	return fmt.Errorf("%w: the file is in %s, but would then be read as %s; keep its encoding declared as it is, or convert it first",
		ErrUnwritable, was, read)
}

func (p *plan) unencodable(id tree.ID, cause error) error {
	if p.t.Node(id).Kind() == tree.Text {
		id = p.t.Node(id).Parent()
	}
	return fmt.Errorf("%w: %s holds %w", ErrUnwritable, p.locate(id), cause)
}

func (p *plan) unwritable(d difference) error {
	t, id := p.t, d.want.node
	want, got := describeStep(t, d.want), describeStep(d.back, d.got)
	if n := t.Node(id); want == got && n.Kind() == tree.Element {
		wanted, found := t.AttrsOf(id), d.back.AttrsOf(d.got.node)
		i := commonAttrs(t, wanted, d.back, found)
		return fmt.Errorf("%w: on %s a parser would find %s in place of %s", ErrUnwritable, p.locate(id),
			describeAttr(d.back, found[i:]), describeAttr(t, wanted[i:]))
	}
	if !d.want.end {
		id = t.Above(id)
	}
	return fmt.Errorf("%w: in %s a parser would find %s in place of %s", ErrUnwritable, p.locate(id), got, want)
}

// locate names a node with its place, or else with that of an ancestor.
func (p *plan) locate(id tree.ID) string {
	t := p.t
	if host := t.Host(id); host != 0 {
		id = host
	}
	for outer := id; outer > tree.Root; outer = t.Above(outer) {
		if at := t.Position(outer); at.Flags != 0 {
			cursor, where := t.Origin.Map.Cursor(int(at.Start)), describe(t, outer)
			if outer != id {
				where = describe(t, id) + " inside " + where
			}
			return fmt.Sprintf("%s at %d:%d", where, cursor.Line+1, cursor.Column+1)
		}
	}
	return describe(t, id)
}

func describeStep(t *tree.Tree, at step) string {
	if at.end {
		return "the end of " + describe(t, at.node)
	}
	return describe(t, at.node)
}

var foreignPrefixes = [tree.FirstCustom]string{tree.SVG: "SVG ", tree.MathML: "MathML "}

func describe(t *tree.Tree, id tree.ID) string {
	switch n := t.Node(id); n.Kind() {
	case tree.Element:
		if n.NS() == tree.NoNamespace || n.NS() > tree.MathML {
			return fmt.Sprintf("<%s> of the namespace %q", t.Name(id), t.NamespaceURI(n.NS()))
		}
		return foreignPrefixes[n.NS()] + "<" + t.Name(id) + ">"
	case tree.Text:
		return fmt.Sprintf("the text %.40q", t.Data(id))
	case tree.Comment:
		return fmt.Sprintf("the comment %.40q", t.Data(id))
	case tree.Instruction:
		return fmt.Sprintf("<?%s %.40s?>", t.Name(id), t.Data(id))
	case tree.Doctype:
		return "the doctype"
	case tree.Document:
		return "the document"
	case tree.ShadowRoot:
		return "a shadow root"
	}
	return "the fragment"
}

// describeAttr describes the first of some attributes.
func describeAttr(t *tree.Tree, attrs []tree.Attr) string {
	if len(attrs) == 0 {
		return "no further attribute"
	}
	text := fmt.Sprintf("%s=%.40q", t.Names.String(attrs[0].Name), t.Text(attrs[0].Value))
	if ns := attrs[0].NS; ns != tree.NoNamespace {
		text += fmt.Sprintf(" of the namespace %q", t.NamespaceURI(ns))
	}
	return text
}
