package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
)

// edit is what happens to an element, apart from its attributes.
type edit struct {
	before, prepend, append, after []piece

	name  string // if it is renamed
	wraps int32  // the number of elements that were put around it
	onEnd []func(*End) error

	isRemoved, isUnwrapped, isEmptied bool
	takesLine                         bool

	inside         place // where its children go
	outside        place // where its siblings go
	isVoid         bool
	wasSelfClosing bool // in SVG or MathML, and it now gets content
	respellsText   bool
}

// editing returns the tag's edit, and starts one if need be.
func (t *Tag) editing() *edit {
	if t.edit == nil {
		t.edit = &edit{inside: t.s.placeIn(t.slot), outside: t.s.placeIn(t.s.frames[t.slot].parent)}
		t.edit.isVoid = t.ns == tree.HTML && name.IsVoid(t.local)
	}
	return t.edit
}

// Before adds markup right before the element.
//
// Markup is parsed in its place and written balanced, so it cannot close or
// swallow what is around it. Use [html.EscapeString] to add text.
func (t *Tag) Before(markup string) error {
	if !t.isValid {
		return errLate
	}
	e := t.editing()
	p, err := t.s.parseMarkup(markup, e.outside, e.wraps)
	e.before = append(e.before, p)
	return err
}

// After adds markup right after the element, and so before what was added there earlier.
func (t *Tag) After(markup string) error {
	if !t.isValid {
		return errLate
	}
	return t.editing().addAfter(t.s, markup)
}

func (e *edit) addAfter(s *session, markup string) error {
	p, err := s.parseMarkup(markup, e.outside, e.wraps)
	e.after = slices.Insert(e.after, 0, p)
	return err
}

// Prepend adds markup as the element's first children.
func (t *Tag) Prepend(markup string) error {
	e, err := t.container()
	if err != nil {
		return err
	}
	if e.inside.isVerbatim(t.s) {
		if err := mutation.CheckRawText(e.inside.name, markup, false); err != nil {
			return err
		}
	}
	p, err := t.s.parseMarkup(markup, e.inside, 0)
	e.prepend = slices.Insert(e.prepend, 0, p)
	return err
}

// Append adds markup as the element's last children.
func (t *Tag) Append(markup string) error {
	e, err := t.container()
	if err != nil {
		return err
	}
	return e.addLast(t.s, markup)
}

func (e *edit) addLast(s *session, markup string) error {
	if e.inside.isVerbatim(s) {
		// It must be harmless after any text, and a script's may have an open "<!--".
		if err := mutation.CheckRawText(e.inside.name, "<!--"+markup, true); err != nil {
			return err
		}
	}
	p, err := s.parseMarkup(markup, e.inside, 0)
	e.append = append(e.append, p)
	return err
}

// SetHTML replaces the element's children.
func (t *Tag) SetHTML(markup string) error {
	e, err := t.container()
	if err != nil {
		return err
	}
	p, err := t.s.parseMarkup(markup, e.inside, 0)
	return e.setContent(p, err)
}

// SetText replaces the element's children with text, which stays text. In a
// script or style, text that would end the element is an error.
func (t *Tag) SetText(text string) error {
	e, err := t.container()
	if err != nil {
		return err
	}
	p, err := t.s.spellText(text, e.inside)
	return e.setContent(p, err)
}

func (e *edit) setContent(p piece, err error) error {
	if err == nil {
		e.prepend, e.append, e.isEmptied = []piece{p}, nil, true
	}
	return err
}

// container is editing, for an element that is to get children.
func (t *Tag) container() (*edit, error) {
	if !t.isValid {
		return nil, errLate
	}
	e := t.editing()
	if e.isVoid {
		return nil, fmt.Errorf("%w: <%s> has no children", namu.ErrHierarchy, t.Name())
	}
	e.wasSelfClosing = t.ns != tree.HTML && t.SelfClosing()
	return e, nil
}

// Wrap puts the element last into a new one. Markup must be that one element.
func (t *Tag) Wrap(markup string) error {
	if !t.isValid {
		return errLate
	}
	e := t.editing()
	start, end, inside, err := t.s.parseWrapper(markup, e.outside, e.wraps)
	if err == nil {
		e.before, e.after = append(e.before, start), slices.Insert(e.after, 0, end)
		e.outside, e.wraps = inside, e.wraps+1
	}
	return err
}

// Replace puts markup in the place of the element and its children.
func (t *Tag) Replace(markup string) error {
	if err := t.Before(markup); err != nil {
		return err
	}
	return t.Remove()
}

// Remove takes the element out, with its children. No rule is applied to those,
// and no later rule to the element.
func (t *Tag) Remove() error {
	if !t.isValid {
		return errLate
	}
	t.editing().isRemoved = true
	return nil
}

// RemoveLine is [Tag.Remove], but takes along the element's line if that leaves
// it blank, except inside pre.
func (t *Tag) RemoveLine() error {
	err := t.Remove()
	if err == nil {
		t.edit.takesLine = true
	}
	return err
}

// Unwrap takes the element out, and leaves its children in its place. A
// template's contents are no children, and go with it. No later rule is applied
// to the element.
func (t *Tag) Unwrap() error {
	if !t.isValid {
		return errLate
	}
	e := t.editing()
	if e.inside.name == name.Template && e.inside.ns == tree.HTML {
		return t.Remove()
	}
	if err := t.moveContent(e.outside); err != nil {
		return err
	}
	e.isUnwrapped = true
	return nil
}

// Rename changes the element's name, in its end tag too. An element that holds
// tags cannot become one that holds only text, nor a void one another.
func (t *Tag) Rename(to string) error {
	if !t.isValid {
		return errLate
	}
	if err := mutation.CheckElementName(to); err != nil {
		return err
	}
	if t.ns == tree.HTML {
		to = ascii.Lower(to)
	}
	if to == t.Name() {
		return nil
	}
	e := t.editing()
	inside := place{t.ns, name.Fixed(ascii.Lower(to)), e.inside.inNoscript}
	isVoid := t.ns == tree.HTML && name.IsVoid(inside.name)
	switch {
	case isVoid && !e.isVoid:
		return fmt.Errorf("%w: <%s> may have children, and <%s> cannot", namu.ErrHierarchy, t.Name(), to)
	case t.ns == tree.HTML && (t.local == name.Template) != (inside.name == name.Template) && !e.isVoid:
		return fmt.Errorf("%w: a template's contents are no children, so a stream cannot rename one", namu.ErrHierarchy)
	}
	if err := t.moveContent(inside); err != nil {
		return err
	}
	e.name, e.wasSelfClosing, e.isVoid = to, e.wasSelfClosing || e.isVoid && !isVoid, isVoid
	return nil
}

// moveContent prepares for the element's children to stand in another place.
func (t *Tag) moveContent(to place) error {
	e := t.edit
	was, now := e.inside.kind(t.s), to.kind(t.s)
	if was == rawtext.Markup && now == rawtext.Markup || e.isVoid {
		e.inside = to
		return nil
	}
	if was == rawtext.Markup || len(e.prepend)+len(e.append) > 0 {
		return fmt.Errorf("%w: the content of <%s> would be read in another way", namu.ErrBreakout, t.Name())
	}
	e.inside, e.respellsText = to, true
	return nil
}

// OnEnd has handle called when the element ends, whether by its end tag or not.
// It is not called for an element that is removed.
func (t *Tag) OnEnd(handle func(*End) error) error {
	if !t.isValid {
		return errLate
	}
	if handle == nil {
		return errors.New("OnEnd needs a function")
	}
	e := t.editing()
	e.onEnd = append(e.onEnd, handle)
	return nil
}

// End is an element at its end.
type End struct {
	s    *session
	edit *edit // nil once the handler has returned
	name string
	// isClosed says that its start tag, which closes it, has been written.
	isClosed bool
}

// Name returns the element's name.
func (e *End) Name() string { return e.name }

// Append adds markup as the element's last children.
func (e *End) Append(markup string) error {
	switch {
	case e.edit == nil:
		return errLate
	case e.isClosed:
		return fmt.Errorf("%w: this <%s> has no place for children", namu.ErrHierarchy, e.name)
	}
	return e.edit.addLast(e.s, markup)
}

// After adds markup right after the element.
func (e *End) After(markup string) error {
	if e.edit == nil {
		return errLate
	}
	return e.edit.addAfter(e.s, markup)
}

func (s *session) runEndHandlers(at slot, e *edit) {
	if len(e.onEnd) == 0 || e.isRemoved {
		return
	}
	end := &End{s, e, cmp.Or(e.name, s.spelling(s.builder.NameOf(at))), s.endingOf(at) == byStartTag && !e.wasSelfClosing}
	for _, handle := range e.onEnd {
		if s.err == nil {
			s.fail(handle(end))
		}
	}
	end.edit = nil
}

// writeAppended writes an element's new last children.
func (s *session) writeAppended(e *edit, depth int32) {
	if !e.inside.isVerbatim(s) {
		s.writePieces(e.append, depth)
		return
	}
	// No reference can keep raw text from running into what it follows.
	for _, p := range e.append {
		before := string(s.out.ending(maxWord))
		if i := strings.LastIndexAny(before, "<>"); i >= 0 && before[i] == '<' {
			s.fail(mutation.CheckRawText(e.inside.name, "<!--"+before[i:]+string(p.bytes), true))
		}
		s.out.settle(string(p.bytes))
		s.out.isOpen = false
		s.writePieces([]piece{p}, depth)
	}
}
