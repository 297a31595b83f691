package treebuilder

import (
	"hash/maphash"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// Forecast tells a lexer what tree construction would, without a tree. It
// follows only the elements from the outermost svg or math inwards.
type Forecast struct {
	Scripting bool
	open      []forecastElement
}

type forecastElement struct {
	name  uint64 // a hash, since a stream forgets its names
	ns    tree.Namespace
	class class
}

// maxForecastDepth bounds both memory and the search for an end tag's element.
const maxForecastDepth = 256

var forecastSeed = maphash.MakeSeed()

func forecastName(t *tokenizer.Token, s *tree.Store) uint64 {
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
func (f *Forecast) Minds(t *tokenizer.Token) bool {
	return len(f.open) > 0 || t.Name < name.Known && changesForecast[t.Name] && t.Kind == tokenizer.StartTag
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
func (f *Forecast) Take(t *tokenizer.Token, s *tree.Store) tokenizer.State {
	if t.Kind == tokenizer.EndTag {
		f.close(t, s)
	}
	if t.Kind != tokenizer.StartTag {
		return tokenizer.Data
	}
	current := f.current()
	if current.class&foreign != 0 && !(&openElement{class: current.class}).integrates(t) {
		if !LeavesForeignContent(t, s) {
			f.pushForeign(t, s, current.ns)
			return tokenizer.Data
		}
		f.leaveForeignContent()
	}
	switch {
	case t.Name == name.SVG:
		f.pushForeign(t, s, tree.SVG)
	case t.Name == name.Math:
		f.pushForeign(t, s, tree.MathML)
	case len(f.open) > 0 && !name.IsVoid(t.Name):
		f.push(forecastElement{name: forecastName(t, s), ns: tree.HTML})
	}
	return tokenizer.TextState(t.Name, f.Scripting)
}

func (f *Forecast) pushForeign(t *tokenizer.Token, s *tree.Store, ns tree.Namespace) {
	if t.Flags&tokenizer.SelfClosing != 0 {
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
func (f *Forecast) close(t *tokenizer.Token, s *tree.Store) {
	wanted := forecastName(t, s)
	for i, e := range slices.Backward(f.open) {
		if e.name == wanted {
			f.open = f.open[:i]
			return
		}
	}
	asStartTag := tokenizer.Token{Kind: tokenizer.StartTag, Name: t.Name}
	if t.Name == name.A || t.Name == name.Label || htmlKey(t.Name).class()&special != 0 || LeavesForeignContent(&asStartTag, s) {
		f.leaveForeignContent()
	}
}
