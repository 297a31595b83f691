// Package rawtext knows the elements whose content is text and never tags. The
// tokenizer, which reads that text, and the code that writes it share these rules.
package rawtext

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
)

// Kind tells how the content of an element is read.
type Kind uint8

// The kinds. From Raw on, character references are not decoded.
const (
	Markup    Kind = iota // tags and text
	Escapable             // text with character references, as in title
	Raw                   // text as it stands, as in style
	Script                // likewise, but "<!--" can hide the end tag
	Plain                 // likewise, and no end tag ends it
)

var kinds = [name.Known]Kind{
	name.Title: Escapable, name.Textarea: Escapable,
	name.Style: Raw, name.Xmp: Raw, name.Iframe: Raw, name.Noembed: Raw, name.Noframes: Raw, name.Noscript: Raw,
	name.Script: Script, name.Plaintext: Plain,
}

// KindOf returns the kind of an HTML element's content.
func KindOf(element name.ID, scripting bool) Kind {
	if element >= name.Known || element == name.Noscript && !scripting {
		return Markup
	}
	return kinds[element]
}

// IsVerbatim reports whether an HTML element's text is written without escaping.
func IsVerbatim(element name.ID, scripting bool) bool { return KindOf(element, scripting) >= Raw }

// Closable returns the elements whose text only their own end tag ends, noscript included.
func Closable() (elements []name.ID) {
	for element, kind := range kinds {
		if kind != Markup && kind != Plain {
			elements = append(elements, name.ID(element))
		}
	}
	return elements
}

// StartsWithTagName reports whether s starts with a name, in any case, and then
// a character that ends a tag's name.
func StartsWithTagName(s, local string) bool {
	if len(s) <= len(local) || !ascii.HasPrefixFold(s, local) {
		return false
	}
	c := s[len(local)]
	return c == '>' || c == '/' || ascii.IsSpace(c)
}
