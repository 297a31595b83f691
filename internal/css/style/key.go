package style

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/css/syntax"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A key is the hash of a name that an element has, or that a selector asks for.
// Keys only pick the selectors to try, so they may collide, and they ignore case.
type key uint32

// The kinds of key, in its lowest bits. The higher the kind, the fewer elements
// tend to have a key.
const (
	anyKey key = iota // all elements have it
	typeKey
	attrKey
	classKey
	idKey

	kindMask key = 7
)

func keyOf(kind key, s string) key {
	const multiplier, caseBits = 0x9E3779B97F4A7C15, ones * 0x20
	h, last := uint64(len(s))<<3|uint64(kind), uint64(0)
	if len(s) < 8 {
		for i := range len(s) {
			last = last<<8 | uint64(s[i])
		}
	} else {
		for i := 0; i+8 < len(s); i += 8 {
			h = (h ^ (unsafeview.Word(s, uint(i)) | caseBits)) * multiplier
			h ^= h >> 32
		}
		last = unsafeview.Word(s, uint(len(s)-8))
	}
	h = (h*multiplier ^ (last | caseBits)) * multiplier
	return key(h>>32)&^kindMask | kind
}

// rarer returns whichever key fewer elements tend to have, or else the first.
func rarer(a, b key) key {
	if b&kindMask > a&kindMask {
		return b
	}
	return a
}

// fixedKeys has the hash of each fixed name, without a kind.
var fixedKeys = func() (keys [name.Known]key) {
	for id := range keys {
		keys[id] = nameKey(anyKey, name.Spelling(name.ID(id)))
	}
	return keys
}()

// nameKey returns the key of an element's or an attribute's name.
func nameKey(kind key, s string) key { return keyOf(anyKey, s) | kind }

func nameKeyIn(t *tree.Tree, kind key, id name.ID) key {
	if id < name.Known {
		return fixedKeys[id] | kind
	}
	return nameKey(kind, t.Names.String(id))
}

// appendKeys appends those of an element.
func appendKeys(keys []key, t *tree.Tree, n *tree.Node) []key {
	keys = append(keys, anyKey, nameKeyIn(t, typeKey, n.Name()))
	for _, attr := range t.AttrsIn(n.Span()) {
		keys = append(keys, nameKeyIn(t, attrKey, attr.Name))
		switch attr.Name {
		case name.IDAttr:
			keys = append(keys, keyOf(idKey, t.Text(attr.Value)))
		case name.Class:
			keys = appendClassKeys(keys, t.Text(attr.Value))
		}
	}
	return keys
}

func appendClassKeys(keys []key, classes string) []key {
	for i := 0; i < len(classes); i++ {
		start := i
		for i+8 <= len(classes) && below(unsafeview.Word(classes, uint(i)), ' '+1) == 0 {
			i += 8
		}
		for i < len(classes) && !ascii.IsSpace(classes[i]) {
			i++
		}
		if i > start {
			keys = append(keys, keyOf(classKey, classes[start:i]))
		}
	}
	return keys
}

// An entry stands for one selector of a rule's list, with some of what it asks for.
type entry struct {
	subject   key    // of the element that matches
	ancestors [2]key // each of one of its ancestors
	rule      int32
	part      int32 // the selector's number in the list
	next      int32 // in the index
	pseudo    bool  // it is for a pseudo-element
}

// addEntries adds one for each selector of a list that may match an element. It
// does not check them: what is invalid is found out if it is ever compiled.
func (s *Sheet) addEntries(selectors string, rule int32, in context) {
	var nesting key // what "&" asks for
	if in.end-in.first == 1 {
		nesting = s.entries[in.first].subject
	}
	z := syntax.Tokenizer{Source: selectors}
	for part := int32(0); z.Pos < len(selectors); part++ {
		e := entry{rule: rule, part: part}
		if e.read(&z, nesting, s.withPseudo) {
			s.entries = append(s.entries, e)
		} else {
			z.SkipTo(syntax.AtComma)
			z.Next()
		}
	}
}

// read takes the keys from a selector, and reads the comma after it. It stops
// and returns false on finding that the selector matches no element.
func (e *entry) read(z *syntax.Tokenizer, nesting key, withPseudo bool) (mayMatch bool) {
	spaced := false
	for {
		t := z.Next()
		switch {
		case t.Kind == syntax.End, t.Kind == syntax.Comma:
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
			e.subject = rarer(e.subject, nameKey(typeKey, t.Value()))
		case t.Kind == syntax.Hash:
			e.subject = rarer(e.subject, keyOf(idKey, t.Value()))
		case t.IsDelim('.'):
			e.subject = rarer(keyOf(classKey, z.Next().Value()), e.subject)
		case t.IsDelim('&'):
			e.subject = rarer(e.subject, nesting)
		case t.Kind == syntax.OpenBracket:
			ahead := *z
			if attribute := ahead.NextSolid(); attribute.Kind == syntax.Ident {
				e.subject = rarer(e.subject, nameKey(attrKey, attribute.Value()))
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
