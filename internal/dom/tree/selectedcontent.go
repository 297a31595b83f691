package tree

import "github.com/namu-html/namu/internal/base/name"

// selectedcontents is how far the nodes have been searched for such an element.
type selectedcontents struct {
	searched int
	found    bool
}

// MayHaveSelectedcontent reports whether a selectedcontent element was ever made for t. It
// records in t how far it has searched, so concurrent readers must not call it.
func (t *Tree) MayHaveSelectedcontent() bool {
	s := &t.selectedcontents
	for ; !s.found && s.searched < len(t.nodes); s.searched++ {
		s.found = t.nodes[s.searched].Is(name.Selectedcontent)
	}
	return s.found
}

// ExpectSelectedcontent makes MayHaveSelectedcontent true. Call it on renaming an element
// to selectedcontent, since the search may have passed that element.
func (t *Tree) ExpectSelectedcontent() { t.selectedcontents.found = true }
