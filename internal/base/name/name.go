// Package name gives tag and attribute names dense IDs, so that nothing after
// the tokenizer compares strings.
package name

import (
	"strings"
)

//go:generate go run ./gen

// ID stands for one exact spelling. IDs below Known are fixed; the others
// belong to one Pool. Zero is the empty name.
type ID uint32

// Fixed returns the ID of a known name, or 0.
func Fixed(s string) ID {
	if id := slots[HashSlot(HashKey(s), multiplier, slotBits)]; spellings[id] == s {
		return ID(id)
	}
	return 0
}

// wordEntry lets FromWord answer from one cache line.
type wordEntry struct {
	word uint64
	id   ID
}

// FromWord is Fixed for a name of up to eight small letters, given as a
// little-endian word.
func FromWord(word uint64) (ID, bool) {
	entry := &words[HashSlot(word, wordMultiplier, wordSlotBits)]
	return entry.id, entry.word == word
}

// SVGElement restores the case of an SVG element's name, as in "clipPath".
func SVGElement(lower ID) ID { return restore(&svgElementCase, lower) }

// SVGAttribute restores the case of an SVG attribute's name, as in "viewBox".
func SVGAttribute(lower ID) ID { return restore(&svgAttributeCase, lower) }

// MathAttribute restores the case of a MathML attribute's name.
func MathAttribute(lower ID) ID { return restore(&mathAttributeCase, lower) }

func restore(cases *[Known]uint16, lower ID) ID {
	if lower < Known && cases[lower] != 0 {
		return ID(cases[lower])
	}
	return lower
}

// IsVoid reports whether an HTML element of this name is written without
// content or an end tag.
func IsVoid(id ID) bool {
	switch id {
	case Area, Base, Basefont, Bgsound, Br, Col, Embed, Frame, Hr, Img, Input, Keygen, Link, Meta,
		Param, Source, Track, Wbr:
		return true
	}
	return false
}

// IsCustom reports whether an HTML element of this name is a custom element.
//
// https://html.spec.whatwg.org/#valid-custom-element-name
func IsCustom(element string) bool {
	switch element {
	case "annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri", "font-face-format",
		"font-face-name", "missing-glyph":
		return false
	}
	return strings.Contains(element, "-")
}

// Spelling returns the spelling of an ID below Known.
func Spelling(known ID) string { return spellings[known] }
