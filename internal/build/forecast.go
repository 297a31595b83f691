package build

import (
	"hash/maphash"
	"slices"

	"github.com/namu-html/namu/internal/lex"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/store"
)

// Forecast tells a lexer what tree construction would, without a tree. It
// follows only the elements from the outermost svg or math inwards.
type Forecast struct {
	Scripting bool
	open      []forecastElement
}

type forecastElement struct {
	name  uint64 // a hash, since a stream forgets its names
	ns    store.Namespace
	class class
}

// maxForecastDepth bounds both memory and the search for an end tag's element.
const maxForecastDepth = 256

var forecastSeed = maphash.MakeSeed()

func forecastName(t *lex.Token, s *store.Store) uint64 {
	if t.Name < name.Known {
		return uint64(t.Name)
	}
	return maphash.String(forecastSeed, s.Names.String(t.Name))
}

var changesForecast = [name.Known]bool{
	name.SVG: true, name.Math: true, name.Title: true, name.Textarea: true, name.Style: true, name.Xmp: true,
	name.Iframe: true, name.Noembed: true, name.Noframes: true, name.Noscript: true, name.Script: true,
	name.Plaintext: true,
}

// Minds reports whether a token has to go through Take.
func (f *Forecast) Minds(t *lex.Token) bool {
	return len(f.open) > 0 || t.Name < name.Known && changesForecast[t.Name] && t.Kind == lex.StartTag
}

// Clone returns a copy that shares nothing with f.
func (f *Forecast) Clone() Forecast { return Forecast{f.Scripting, slices.Clone(f.open)} }

// InForeignContent is for the lexer.
func (f *Forecast) InForeignContent() bool { return f.current().class&foreign != 0 }

func (f *Forecast) current() forecastElement {
	if len(f.open) == 0 {
		return forecastElement{}
	}
	return f.open[len(f.open)-1]
}

// Take returns the state for what follows a token.
func (f *Forecast) Take(t *lex.Token, s *store.Store) lex.State {
	if t.Kind == lex.EndTag {
		f.close(t, s)
	}
	if t.Kind != lex.StartTag {
		return lex.Data
	}
	current := f.current()
	if current.class&foreign != 0 && !(&openElement{class: current.class}).integrates(t) {
		if !LeavesForeignContent(t, s) {
			f.pushForeign(t, s, current.ns)
			return lex.Data
		}
		f.leaveForeignContent()
	}
	switch {
	case t.Name == name.SVG:
		f.pushForeign(t, s, store.SVG)
	case t.Name == name.Math:
		f.pushForeign(t, s, store.MathML)
	case len(f.open) > 0 && !name.IsVoid(t.Name):
		f.push(forecastElement{name: forecastName(t, s), ns: store.HTML})
	}
	return lex.TextState(t.Name, f.Scripting)
}

func (f *Forecast) pushForeign(t *lex.Token, s *store.Store, ns store.Namespace) {
	if t.Flags&lex.SelfClosing != 0 {
		return
	}
	c := keyOf(ns, t.Name).class() | foreign
	if c&annotation != 0 {
		encoding, _ := s.AttrIn(t.Data, name.Encoding)
		c |= annotationClass(encoding)
	}
	f.push(forecastElement{forecastName(t, s), ns, c})
}

func (f *Forecast) push(e forecastElement) {
	if len(f.open) < maxForecastDepth {
		f.open = append(f.open, e)
	}
}

func (f *Forecast) leaveForeignContent() {
	for f.current().class&(foreign|mathText|htmlPoint) == foreign {
		f.open = f.open[:len(f.open)-1]
	}
}

// close takes an end tag that matches nothing here for that of an HTML element
// further out, if the name is that of a usual container.
func (f *Forecast) close(t *lex.Token, s *store.Store) {
	wanted := forecastName(t, s)
	for i, e := range slices.Backward(f.open) {
		if e.name == wanted {
			f.open = f.open[:i]
			return
		}
	}
	asStartTag := lex.Token{Kind: lex.StartTag, Name: t.Name}
	if t.Name == name.A || t.Name == name.Label || htmlKey(t.Name).class()&special != 0 || LeavesForeignContent(&asStartTag, s) {
		f.leaveForeignContent()
	}
}
