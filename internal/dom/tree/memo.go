package tree

import "sync/atomic"

// Memo names something that readers derive from a tree and keep with it.
type Memo uint8

// The memos.
const (
	BaseMemo     Memo = iota // the document's base URL
	OrderMemo                // the order of the nodes, once some have moved
	StyleMemo                // the style sheets
	ReadMemo                 // what package read/walk found out about the page
	SelectorMemo             // which elements have which names, attributes and classes
	memoCount
)

type memos [memoCount]atomic.Value

// Memo returns a place that concurrent readers may fill. What is kept there
// must say for which Version it holds.
func (t *Tree) Memo(m Memo) *atomic.Value { return &t.memos[m] }
