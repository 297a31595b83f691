package style

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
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
