package style

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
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

func keyOf(kind key, s string) key { return key(ascii.HashFold(s))&^kindMask | kind }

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
		keys[id] = keyOf(anyKey, name.Spelling(name.ID(id)))
	}
	return keys
}()

func nameKeyIn(t *tree.Tree, kind key, id name.ID) key {
	if id < name.Known {
		return fixedKeys[id] | kind
	}
	return keyOf(kind, t.Names.String(id))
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
			start := len(keys)
			keys = tree.AppendFieldHashes(keys, &t.Store, attr.Value)
			for i := start; i < len(keys); i++ {
				keys[i] = keys[i]&^kindMask | classKey
			}
		}
	}
	return keys
}
