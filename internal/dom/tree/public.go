package tree

import "github.com/namu-html/namu/internal/base/unsafeview"

// The root package's Node and Document are structs whose only field is a Ref
// and an Owner. That field is private, so that users never meet this package.
// The module's other packages get at it here:
//
//	t, id := tree.Open(node)
//	parent := tree.At(node, t.Above(id))

// PublicNode is namu.Node, which this package cannot import.
type PublicNode interface {
	comparable
	OuterHTML() string
}

// RefOf returns the reference in a namu.Node.
func RefOf[N PublicNode](n N) Ref { return *unsafeview.Cast[Ref](&n) }

// NodeOf is the inverse of RefOf: tree.NodeOf[namu.Node](ref).
func NodeOf[N PublicNode](r Ref) N { return *unsafeview.Cast[N](&r) }

// Open returns the tree and the ID of a namu.Node. See [Ref.Open].
func Open[N PublicNode](n N) (*Tree, ID) { return unsafeview.Cast[Ref](&n).Open() }

// At returns the namu.Node with this ID in n's document, or the zero Node for 0.
func At[N PublicNode](n N, id ID) N {
	r := unsafeview.Cast[Ref](&n).At(id)
	return *unsafeview.Cast[N](&r)
}
