package tree

type unedited struct{}

func (t *Tree) keepUnedited() {}
