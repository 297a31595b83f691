package tree

// HasShadowRoot reports whether any element of t, in the tree or not, has one.
func (t *Tree) HasShadowRoot() bool {
	for _, contents := range t.contents {
		if t.nodes[contents].kind == ShadowRoot {
			return true
		}
	}
	return false
}
