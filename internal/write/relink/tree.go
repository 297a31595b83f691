package relink

import (
	"errors"
	"iter"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// Value is an attribute or a style element's text that can hold URLs.
type Value struct {
	Element tree.ID
	Attr    string // "" for text
	Syntax  Syntax
	Text    string
	// IsBase marks a base element's href, which is not relative to itself.
	IsBase bool

	index int     // of the attribute
	node  tree.ID // that has the text
}

// AttrValue describes an element's attribute.
func AttrValue(t *tree.Tree, id tree.ID, attr, text string) Value {
	e := Element{t.Node(id).NS(), t.Name(id), func(key string) string {
		value, _ := t.Attr(id, t.Names.Find(key))
		return value
	}}
	syntax := e.Syntax(attr)
	return Value{Element: id, Attr: attr, Syntax: syntax, Text: text, IsBase: syntax == Href && t.Node(id).Is(name.Base)}
}

// Reach tells how far a walk goes.
type Reach bool

// The reaches.
const (
	Descendants  Reach = false
	WithContents Reach = true // also template contents and shadow trees
)

// Values yields the values of root and of the nodes below it, in tree order.
func Values(t *tree.Tree, root tree.ID, reach Reach) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for id := root; id != 0 && valuesOf(t, id, yield); {
			if reach == WithContents {
				id = t.FollowingAll(id, root)
			} else {
				id = t.Following(id, root)
			}
		}
	}
}

func valuesOf(t *tree.Tree, id tree.ID, yield func(Value) bool) bool {
	if n := t.Node(id); n.Kind() == tree.Text {
		parent := t.Node(n.Parent())
		if parent.Name() != name.Style {
			return true
		}
		syntax := Element{NS: parent.NS(), Name: "style"}.TextSyntax()
		return syntax == None || yield(Value{Element: n.Parent(), Syntax: syntax, Text: t.Data(id), node: id})
	}
	for i, attr := range t.AttrsOf(id) {
		if attr.Name == name.Class { // the commonest by far
			continue
		}
		v := AttrValue(t, id, t.Names.String(attr.Name), t.Text(attr.Value))
		v.index = i
		if v.Syntax != None && !yield(v) {
			return false
		}
	}
	return true
}

var errChanged = errors.New("the document was changed while its URLs were being rewritten")

// Rewrite gives each of the Values the text that change returns. It asks for all
// of them first, so after an error from change the tree is as it was.
func Rewrite(t *tree.Tree, root tree.ID, reach Reach, change func(Value) (string, error)) error {
	var changed []Value
	size, version := 0, t.Version()
	for v := range Values(t, root, reach) {
		text, err := change(v)
		switch {
		case err != nil:
			return err
		case t.Version() != version:
			return errChanged
		case text != v.Text:
			v.Text = charset.ToValidUTF8(text)
			changed, size = append(changed, v), size+len(v.Text)
		}
	}
	if !t.Fits(size) {
		return mutation.ErrFull
	}
	for _, v := range changed {
		if v.node != 0 {
			t.SetData(v.node, t.Store.Add(v.Text))
			continue
		}
		attr := t.AttrsOf(v.Element)[v.index]
		attr.Value = t.Store.Add(v.Text)
		t.SetAttr(v.Element, v.index, attr)
	}
	return nil
}

// Resolve returns one of the value's URLs as an absolute one, or as it is if that fails.
func (v Value) Resolve(r *weburl.Resolver, u URL) string {
	if v.IsBase {
		return r.ResolveBase(u.Text)
	}
	return r.Resolve(u.Text)
}

// Absolute returns the value with its URLs made absolute. Its error is r.Err.
func (v Value) Absolute(r *weburl.Resolver) (string, error) {
	if r == nil {
		return v.Text, nil
	}
	if v.Syntax != Href && v.Syntax != Single {
		text := v.Syntax.Map(v.Text, func(u URL) string { return v.Resolve(r, u) })
		return text, r.Err()
	}
	// Unlike Map, this also drops the white space around a URL that is absolute already.
	text := v.Text
	if v.Syntax == Href || weburl.Clean(text) != "" {
		text = v.Resolve(r, URL{Text: text})
	}
	return text, r.Err()
}

// MakeAbsolute makes the URLs of root and its descendants absolute, in the tree itself.
func MakeAbsolute(r *weburl.Resolver, t *tree.Tree, root tree.ID) error {
	return Rewrite(t, root, Descendants, func(v Value) (string, error) { return v.Absolute(r) })
}
