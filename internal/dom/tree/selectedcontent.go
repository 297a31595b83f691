package tree

import "github.com/namu-html/namu/internal/base/name"

// selectedcontents is how far the nodes have been searched for such an element.
type selectedcontents struct {
	searched int
	found    bool
}

// MayHaveSelectedcontent reports whether a selectedcontent element was ever made
// for t. It looks at each node once, and is only for those who may change t.
func (t *Tree) MayHaveSelectedcontent() bool {
	s := &t.selectedcontents
	for ; !s.found && s.searched < len(t.nodes); s.searched++ {
		s.found = t.nodes[s.searched].Is(name.Selectedcontent)
	}
	return s.found
}

// ExpectSelectedcontent is for an element that is renamed to selectedcontent.
func (t *Tree) ExpectSelectedcontent() { t.selectedcontents.found = true }
