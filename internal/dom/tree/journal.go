package tree

type journal struct{}

func (t *Tree) record(ID) {}
