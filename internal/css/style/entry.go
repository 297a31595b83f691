package style

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/css/syntax"
)

// An entry stands for one selector of a rule's list, with some of what it asks for.
//
// Most selectors name a class or an id that no element has. So an entry sleeps
// until an element with such a key, its alarm, is met. Until then the selector
// may be unread but for that key.
type entry struct {
	alarm     key    // of the element that matches or of an ancestor; anyKey if it never sleeps
	subject   key    // of the element that matches
	ancestors [2]key // each of one of its ancestors
	rule      int32
	part      int32 // the selector's number in the list
	next      int32 // in the index
	start     int32 // of the selector in the list, or alreadyRead
	pseudo    bool  // it is for a pseudo-element
}

const alreadyRead = -1

// addEntries adds one for each selector of a list that may match an element. It
// does not check them: what is invalid is found out if it is ever compiled. If
// lazy, it leaves selectors unread where it can.
func (s *Sheet) addEntries(selectors string, rule int32, in context, lazy bool) {
	var nesting key // what "&" asks for
	if in.end-in.first == 1 {
		nesting = s.entries[in.first].subject
	}
	// A reader need not meet an element's siblings, so those cannot wake an entry.
	lazy = lazy && strings.IndexByte(selectors, '+') < 0 && strings.IndexByte(selectors, '~') < 0
	several := strings.IndexByte(selectors, ',') >= 0
	z := syntax.Tokenizer{Source: selectors}
	for part := int32(0); z.Pos < len(selectors); part++ {
		e := entry{rule: rule, part: part, start: int32(z.Pos)}
		if lazy {
			e.alarm = leadingKey(&z)
		}
		if e.alarm != anyKey {
			s.entries = append(s.entries, e)
		} else {
			z.Pos = int(e.start)
			if e.read(&z, nesting, s.withPseudo) {
				s.entries = append(s.entries, e)
				continue
			}
		}
		if !several {
			return
		}
		z.SkipTo(syntax.AtComma)
		z.Pos++
	}
}

// leadingKey returns that of the class or id that a selector starts with, after any types.
func leadingKey(z *syntax.Tokenizer) key {
	for ; z.Pos < len(z.Source); z.Pos++ {
		switch c := z.Source[z.Pos]; {
		case c == '.':
			z.Pos++
			return keyOf(classKey, z.Name())
		case c == '#':
			z.Pos++
			return keyOf(idKey, z.Name())
		case !ascii.IsAlphanumeric(c) && !ascii.IsSpace(c) && c != '>':
			return anyKey
		}
	}
	return anyKey
}

// read takes the keys from a selector, and reads the comma after it. It stops
// and returns false on finding that the selector matches no element.
func (e *entry) read(z *syntax.Tokenizer, nesting key, withPseudo bool) (mayMatch bool) {
	e.start = alreadyRead
	for spaced := false; ; {
		t := z.Next()
		switch {
		case t.Kind == syntax.End, t.Kind == syntax.Comma:
			e.alarm = rarer(e.subject, e.ancestors[0])
			if e.alarm&kindMask < classKey {
				e.alarm = anyKey
			}
			return true
		case t.Kind == syntax.Space:
			spaced = true
			continue
		case t.IsDelim('+'), t.IsDelim('~'):
			e.subject = anyKey
		case t.IsDelim('>'), spaced:
			e.makeAncestor()
		}
		spaced = false

		switch {
		case t.Kind == syntax.Ident:
			e.subject = rarer(e.subject, keyOf(typeKey, t.Value()))
		case t.Kind == syntax.Hash:
			e.subject = rarer(e.subject, keyOf(idKey, t.Value()))
		case t.IsDelim('.'):
			e.subject = rarer(keyOf(classKey, z.Name()), e.subject)
		case t.IsDelim('&'):
			e.subject = rarer(e.subject, nesting)
		case t.Kind == syntax.OpenBracket:
			ahead := *z
			if attribute := ahead.NextSolid(); attribute.Kind == syntax.Ident {
				e.subject = rarer(e.subject, keyOf(attrKey, attribute.Value()))
			}
			z.SkipBlock(t)
		case t.Kind == syntax.Colon:
			t = z.Next()
			element := t.Kind == syntax.Colon
			if element {
				t = z.Next()
			}
			z.SkipBlock(t)
			pseudo := word(t)
			known := selector.PseudoElementNamed(pseudo) != selector.NoPseudoElement
			if known && !withPseudo || !known && (element || takesUser(pseudo)) {
				return false
			}
			e.pseudo = e.pseudo || known
		default:
			z.SkipBlock(t)
		}
	}
}

// makeAncestor notes that the compound just read stands for an ancestor.
func (e *entry) makeAncestor() {
	a := &e.ancestors
	if kind := e.subject & kindMask; kind >= a[0]&kindMask {
		a[0], a[1] = e.subject, a[0]
	} else if kind >= a[1]&kindMask {
		a[1] = e.subject
	}
	e.subject = anyKey
}

// takesUser knows the commonest pseudo-classes that never match. Others are left to the selector.
func takesUser(pseudo string) bool {
	switch pseudo {
	case "hover", "focus", "active", "visited", "focus-visible", "focus-within":
		return true
	}
	return false
}
