package extract

import (
	"bytes"
	"cmp"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/relink"
	"github.com/namu-html/namu/internal/write/serialize"
)

// value returns what a path reads from the element that it led to.
func (r *reader) value(p *path, id tree.ID) (value string, err error) {
	if p.part == attribute {
		value, _ = r.lookUp(p, id)
		if err := r.spend(int64(len(value))); err != nil || r.urls == nil {
			return value, err
		}
		return relink.AttrValue(r.tree, id, p.attr, value).Absolute(r.urls)
	}
	if err := r.visit(id); err != nil {
		return "", err
	}
	switch p.part {
	case innerHTML:
		return r.markup(id, serialize.Inner)
	case outerHTML:
		return r.markup(id, serialize.Outer)
	case textContent:
		return r.node(id).TextContent(), nil
	case innerText:
		value = r.textBy(r.memory().innerText.AppendShown, id)
	case markdownText:
		return r.markdown(id)
	default:
		value = r.text(id)
	}
	return value, r.err()
}

// lookUp returns the attribute that a path names.
func (r *reader) lookUp(p *path, id tree.ID) (value string, ok bool) {
	if p.fixed != 0 {
		return r.tree.Attr(id, p.fixed)
	}
	return r.node(id).LookupAttr(p.attr)
}

// markup writes an element. URLs are resolved in a copy, since the document is only read.
func (r *reader) markup(id tree.ID, write func(*tree.Tree, tree.ID, serialize.Options) string) (string, error) {
	t := r.tree
	if r.urls != nil {
		t = new(tree.Tree)
		t.ResetLike(r.tree)
		twin, err := t.Copy(r.tree, id, true)
		if err != nil {
			return "", err
		}
		if err := relink.MakeAbsolute(r.urls, t, twin); err != nil {
			return "", err
		}
		id = twin
	}
	markup := write(t, id, 0)
	return markup, r.spend(int64(len(markup)))
}

// markdown is not trimmed at its start, where spaces can mean code.
func (r *reader) markdown(id tree.ID) (string, error) {
	s := r.memory()
	s.buf = s.markdown.Append(s.buf[:0], r.tree, id)
	err := r.spend(int64(len(s.buf)))
	return string(bytes.TrimSuffix(s.buf, []byte("\n"))), cmp.Or(r.err(), err)
}
