package extract

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/relink"
	"github.com/namu-html/namu/internal/write/serialize"
)

// path is a compiled SELECTOR@ATTRIBUTE.
type path struct {
	selector *selector.Selector // nil for the record's own element
	attr     string             // "" for text
}

// The DOM's properties can stand where an attribute does. The parser gives no
// HTML attribute such a name, since it writes names in lower case.
const (
	innerHTML   = "innerHTML"
	outerHTML   = "outerHTML"
	textContent = "textContent"
)

func compilePath(source string) (path, error) {
	css, attr, hasAttr := cutAttr(source)
	p := path{attr: ascii.TrimSpace(attr)}
	if hasAttr && (p.attr == "" || strings.ContainsAny(p.attr, ascii.Spaces+",")) {
		return p, fmt.Errorf("%q must end in one attribute's name after the @", source)
	}
	if ascii.TrimSpace(css) == "" {
		return p, nil
	}
	scope := ""
	switch start := ascii.SpacePrefix(css); css[start] {
	case '>':
		scope = ":scope"
	case '+', '~':
		return p, &namu.SelectorError{Selector: css, Offset: start, Reason: "a field is searched below its record's element, not beside it"}
	}
	compiled, err := selector.Compile(scope + css)
	if err != nil {
		return p, &namu.SelectorError{Selector: css, Offset: max(err.Offset-len(scope), 0), Reason: err.Reason}
	}
	p.selector = compiled
	return p, nil
}

// cutAttr cuts at the first @ that is outside strings, brackets and escapes.
func cutAttr(source string) (css, attr string, found bool) {
	depth, quote := 0, byte(0)
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"', c == '\'':
			quote = c
		case c == '[', c == '(':
			depth++
		case c == ']', c == ')':
			depth--
		case c == '@' && depth == 0:
			return source[:i], source[i+1:], true
		}
	}
	return source, "", false
}

func (p path) readsAttr() bool {
	return p.attr != "" && p.attr != innerHTML && p.attr != outerHTML && p.attr != textContent
}

// has reports whether an element has what the path reads.
func (r *reader) has(p path, id tree.ID) bool {
	return id != 0 && (!p.readsAttr() || r.node(id).HasAttr(p.attr))
}

// all returns the elements that a path leads to from a record.
func (r *reader) all(p path, record tree.ID) []tree.ID {
	var found []tree.ID
	if p.selector == nil {
		found = []tree.ID{record}
	} else {
		found = p.selector.AppendAll(nil, r.tree, record)
	}
	kept := found[:0]
	for _, id := range found {
		if r.has(p, id) {
			kept = append(kept, id)
		}
	}
	return kept
}

// first returns the first of all, or 0.
func (r *reader) first(p path, record tree.ID) tree.ID {
	id := record
	if p.selector != nil {
		id = p.selector.First(r.tree, record)
	}
	if id == 0 || r.has(p, id) {
		return id
	}
	if found := r.all(p, record); len(found) > 0 {
		return found[0]
	}
	return 0
}

// value returns what a path reads from the element that it led to.
func (r *reader) value(p path, id tree.ID) (string, error) {
	n := r.node(id)
	if p.readsAttr() {
		value, err := relink.AttrValue(r.tree, id, p.attr, n.Attr(p.attr)).Absolute(r.urls)
		return value, cmp.Or(err, r.spend(int64(len(value))))
	}
	if err := r.visit(id); err != nil {
		return "", err
	}
	switch p.attr {
	case innerHTML:
		return r.markup(id, serialize.Inner)
	case outerHTML:
		return r.markup(id, serialize.Outer)
	case textContent:
		return n.TextContent(), nil
	}
	return r.text(id), nil
}

// markup writes an element. URLs are resolved in a copy, since the document is only read.
func (r *reader) markup(id tree.ID, write func(*tree.Tree, tree.ID, serialize.Options) string) (string, error) {
	if r.urls == nil {
		return write(r.tree, id, 0), nil
	}
	scratch := new(tree.Tree)
	scratch.ResetLike(r.tree)
	twin, err := scratch.Copy(r.tree, id, true)
	if err != nil {
		return "", err
	}
	if err := relink.MakeAbsolute(r.urls, scratch, twin); err != nil {
		return "", err
	}
	markup := write(scratch, twin, 0)
	return markup, r.spend(int64(len(markup)))
}
