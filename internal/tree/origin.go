package tree

import (
	"github.com/namu-html/namu/internal/charset"
)

// Origin is what a tree remembers of its input.
type Origin struct {
	Encoding charset.Encoding

	// Positions runs parallel to Nodes but may be shorter.
	Positions []Position
}

// Position tells where a node lies in Source.
type Position struct {
	Start, End uint32
}
