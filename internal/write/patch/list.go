package patch

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// List is the value of an attribute such as class or rel: tokens with white
// space between. Changing it leaves the other tokens and their spacing alone.
type List struct {
	Value string
	Fold  bool // tokens that differ only in ASCII case are the same
}

// ListOf returns the value of an attribute as a list.
func ListOf(attr, value string) List {
	// These hold keywords. Classes, IDs and URLs are case-sensitive.
	switch ascii.Lower(attr) {
	case "rel", "rev", "sandbox", "blocking", "sizes", "autocomplete", "role":
		return List{Value: value, Fold: true}
	}
	return List{Value: value}
}

// Add returns the value with those of some tokens appended that it lacks.
func (l List) Add(tokens string) string {
	var added strings.Builder
	has := l.set(l.Value, len(tokens))
	for token := range ascii.Fields(tokens) {
		if !has.contains(token) {
			added.WriteString(" ")
			added.WriteString(token)
			has.add(token)
		}
	}
	end := len(strings.TrimRight(l.Value, ascii.Spaces))
	switch {
	case added.Len() == 0:
		return l.Value
	case end == 0:
		return added.String()[len(" "):]
	}
	return l.Value[:end] + added.String() + l.Value[end:]
}

// Remove returns the value without some tokens. Each takes the white space
// before it along, or else that after it.
func (l List) Remove(tokens string) string {
	var kept strings.Builder
	unwanted, changed := l.set(tokens, len(l.Value)), false
	indent := l.Value[:ascii.SpacePrefix(l.Value)]
	rest := l.Value
	for token := range ascii.Fields(l.Value) {
		space := rest[:ascii.SpacePrefix(rest)]
		rest = rest[len(space)+len(token):]
		if unwanted.contains(token) {
			changed = true
			continue
		}
		if kept.Len() == 0 {
			space = indent
		}
		kept.WriteString(space)
		kept.WriteString(token)
	}
	switch {
	case !changed:
		return l.Value
	case kept.Len() == 0:
		return ""
	}
	return kept.String() + rest
}

// tokenSet is searched in its text while that is cheaper than building a map.
type tokenSet struct {
	text  string
	fold  bool
	index map[string]bool
}

// set returns the tokens of a text, for looking up other tokens of this total size.
func (l List) set(text string, lookups int) tokenSet {
	const short = 256
	s := tokenSet{text: text, fold: l.Fold}
	if lookups > short {
		s.index = map[string]bool{}
		for token := range ascii.Fields(text) {
			s.add(token)
		}
	}
	return s
}

func (s *tokenSet) key(token string) string {
	if s.fold {
		return ascii.Lower(token)
	}
	return token
}

func (s *tokenSet) add(token string) {
	if s.index != nil {
		s.index[s.key(token)] = true
	} else {
		s.text += " " + token
	}
}

func (s *tokenSet) contains(token string) bool {
	if s.index != nil {
		return s.index[s.key(token)]
	}
	for other := range ascii.Fields(s.text) {
		if other == token || s.fold && ascii.EqualFold(other, token) {
			return true
		}
	}
	return false
}
