package rewrite

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/write/patch"
)

// Tag is an element at its start tag. A method that returns an error has changed
// nothing. The errors are those of [namu.Node], such as [namu.ErrName].
type Tag struct {
	s       *session
	isValid bool

	slot   slot
	ns     tree.Namespace
	local  name.ID // in lower case
	origin origin
	raw    string
	attrs  tree.Span // in the session's store

	changes  []change
	edit     *edit // nil while only attributes have changed
	subtrees []*handler
	located  []locatedAttr // scratch
}

// origin tells where an element's start tag is.
type origin uint8

const (
	written origin = iota
	implied
	cloned // earlier: it is a formatting element that is opened again
)

// change is the new state of an attribute.
type change struct {
	name, value string
	isRemoved   bool
	isNew       bool // the input does not have it
}

// errLate is for a Tag, an End or a Content that was kept.
var errLate = errors.New("a handler's argument cannot be changed after the handler has returned")

// Name returns the element's name as a [namu.Node] has it: in lower case, but for
// SVG names such as "clipPath".
func (t *Tag) Name() string {
	switch {
	case !t.isValid:
		return ""
	case t.edit != nil && t.edit.name != "":
		return t.edit.name
	}
	return t.s.spelling(t.ns, t.local)
}

// spelling returns an element's name as the DOM has it.
func (s *session) spelling(ns tree.Namespace, local name.ID) string {
	switch {
	case local >= name.Known:
		return s.strings.clone(s.decode(s.tree.Names.String(local)))
	case ns == tree.SVG:
		return name.Spelling(name.SVGElement(local))
	}
	return name.Spelling(local)
}

func (t *Tag) inputName() string { return t.s.tree.Names.String(t.local) }

// Namespace returns the element's namespace, as [namu.Node.Namespace] does.
func (t *Tag) Namespace() string {
	if !t.isValid {
		return ""
	}
	return t.s.tree.NamespaceURI(t.ns)
}

// Raw returns the start tag as the page has it, in UTF-8. It is "" where the page
// leaves it out, as it may <tbody>.
func (t *Tag) Raw() string {
	if !t.isValid || t.origin == implied {
		return ""
	}
	return t.s.strings.clone(t.s.decode(t.raw))
}

// Position returns where the element starts in the input.
func (t *Tag) Position() namu.Position {
	if !t.isValid {
		return namu.Position{}
	}
	return t.s.position(t.s.offsetOf(t.s.here()))
}

// SelfClosing reports whether the tag ends in "/>". That closes the element only
// in SVG and MathML.
func (t *Tag) SelfClosing() bool {
	return t.isValid && t.origin == written && t.s.token.Flags&tokenizer.SelfClosing != 0
}

// Attr returns the value of an attribute, or "" if there is none of that name.
// The name may be in any case.
func (t *Tag) Attr(name string) string {
	value, _ := t.LookupAttr(name)
	return value
}

// LookupAttr is [Tag.Attr], but tells a missing attribute from an empty one.
func (t *Tag) LookupAttr(name string) (value string, ok bool) {
	if !t.isValid {
		return "", false
	}
	if c := t.changeOf(name); c != nil {
		return c.value, !c.isRemoved
	}
	value, ok = t.inputAttr(name)
	return t.s.share(value), ok
}

// inputAttr returns a value that lasts only as long as the tag.
func (t *Tag) inputAttr(key string) (string, bool) {
	t.s.frames[t.slot].flags |= handled
	store := &t.s.tree.Store
	for _, attr := range t.s.tree.AttrsIn(t.attrs) {
		if ascii.EqualFold(store.Names.String(attr.Name), key) {
			return store.Text(attr.Value), true
		}
	}
	return "", false
}

func (t *Tag) changeOf(key string) *change {
	for i := range t.changes {
		if ascii.EqualFold(t.changes[i].name, key) {
			return &t.changes[i]
		}
	}
	return nil
}

// Attrs yields the attributes in order, with the changes so far. The loop may
// change them; it does not meet those that it adds.
func (t *Tag) Attrs() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		if !t.isValid {
			return
		}
		t.s.frames[t.slot].flags |= handled
		store, earlier := &t.s.tree.Store, len(t.changes)
		for _, attr := range t.s.tree.AttrsIn(t.attrs) {
			key := store.Names.String(attr.Name)
			if attr.Name >= name.Known {
				key = t.s.share(key)
			}
			if c := t.changeOf(key); c == nil && !yield(key, t.s.share(store.Text(attr.Value))) || c != nil && !c.isRemoved && !yield(key, c.value) {
				return
			}
		}
		for i := range earlier {
			if c := t.changes[i]; c.isNew && !c.isRemoved && !yield(c.name, c.value) {
				return
			}
		}
	}
}

// SetAttr gives an attribute a value. One that is there keeps its place and its quotes.
func (t *Tag) SetAttr(name, value string) error {
	if err := mutation.CheckAttrName(name); err != nil {
		return err
	}
	return t.setAttr(name, value)
}

func (t *Tag) setAttr(name, value string) error {
	return t.change(change{name: name, value: valid(value)})
}

// RemoveAttr takes an attribute away, if it is there.
func (t *Tag) RemoveAttr(name string) error { return t.change(change{name: name, isRemoved: true}) }

// AddToken adds a token to a list such as class or rel, unless it is there.
func (t *Tag) AddToken(name, token string) error {
	if err := checkToken(token); err != nil {
		return err
	}
	return t.SetAttr(name, patch.ListOf(name, t.Attr(name)).Add(token))
}

// RemoveToken takes a token out of a list such as class or rel.
func (t *Tag) RemoveToken(name, token string) error {
	list, found := t.LookupAttr(name)
	if err := checkToken(token); err != nil || !found {
		return err
	}
	return t.SetAttr(name, patch.ListOf(name, list).Remove(token))
}

func checkToken(token string) error {
	if token == "" || strings.ContainsAny(token, ascii.Spaces) {
		return fmt.Errorf("%w: %q is not one token", namu.ErrName, token)
	}
	return nil
}

func (t *Tag) change(c change) error {
	if !t.isValid {
		return errLate
	}
	if t.ns == tree.HTML {
		c.name = ascii.Lower(c.name)
	}
	if earlier := t.changeOf(c.name); earlier != nil {
		earlier.value, earlier.isRemoved = c.value, c.isRemoved
	} else if was, found := t.inputAttr(c.name); found == c.isRemoved || found && was != c.value && !readsAs(was, c.value) {
		c.isNew = !found
		t.changes = append(t.changes, c)
	}
	return nil
}

// readsAs reports whether a value with invalid UTF-8 is what a handler got as text.
func readsAs(value, text string) bool {
	return strings.Contains(text, "\uFFFD") && charset.ToValidUTF8(value) == text
}

// prepare finds the attributes of a tag that the stream's tokenizer has not just
// read, or could not decode.
func (t *Tag) prepare() {
	s := t.s
	switch t.origin {
	case implied:
		t.raw, t.attrs = "<"+t.inputName()+">", tree.Span{}
	case cloned:
		t.raw = unsafeview.String(s.formats[s.frames[t.slot].entry].tag)
		t.attrs = s.importAttrs(t.raw)
	default:
		t.decodeAttrs()
	}
}

func (t *Tag) decodeAttrs() {
	s := t.s
	if t.attrs.Len == 0 || s.encoding == charset.UTF8 || s.isText(t.raw) {
		return
	}
	adjusted := s.tree.AttrsIn(t.attrs)
	t.attrs = s.importAttrs(t.raw)
	// The builder has given SVG's attributes their capitals and namespaces.
	if decoded := s.tree.AttrsIn(t.attrs); len(decoded) == len(adjusted) {
		for i, attr := range adjusted {
			if attr.Name < name.Known {
				decoded[i].Name, decoded[i].NS = attr.Name, attr.NS
			}
		}
	}
}

// matchedName returns the name that selectors are to see.
func (t *Tag) matchedName() name.ID {
	if t.local < name.Known || t.s.encoding == charset.UTF8 {
		return t.local
	}
	return t.s.tree.Names.Intern(t.s.decode(t.inputName()))
}

// changesParsing reports whether a changed attribute is one that tree construction reads.
func (t *Tag) changesParsing() bool {
	switch t.local {
	case name.Input:
		return t.changeOf("type") != nil
	case name.AnnotationXML, name.Font:
		return true
	}
	return false
}

func (t *Tag) event(depth int32) event {
	e := event{kind: element, ns: t.ns, depth: depth, value: nameKey(&t.s.tree.Names, t.local)}
	if t.edit != nil && t.edit.name != "" {
		e.value = spellingKey(ascii.Lower(t.edit.name))
	}
	return e
}
