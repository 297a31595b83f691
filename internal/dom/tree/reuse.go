package tree

// Arrays is the part of a tree's memory that no string refers to, and that
// another tree can therefore take over safely.
type Arrays struct {
	nodes         []Node
	attrs         []Attr
	attrPositions []AttrPosition
	positions     []Position
}

// Empty takes the arrays of o, unless they are too large to keep. From now on
// every Ref into o reads as the zero Ref does.
func (o *Owner) Empty() Arrays {
	var arrays Arrays
	if !tooLarge(o.tree.nodes) && !tooLarge(o.tree.Attrs) {
		o.tree.Swap(&arrays)
	}
	o.tree = Tree{}
	return arrays
}

// IsEmpty reports whether there is no memory in a.
func (a *Arrays) IsEmpty() bool { return cap(a.nodes) == 0 }

// Swap exchanges t's arrays for others. Only Reset may be called on t afterwards.
func (t *Tree) Swap(a *Arrays) {
	t.nodes, a.nodes = a.nodes, t.nodes
	t.Attrs, a.attrs = a.attrs, t.Attrs
	t.AttrPositions, a.attrPositions = a.attrPositions, t.AttrPositions
	t.Origin.Positions, a.positions = a.positions, t.Origin.Positions
}

// GiveTo is MoveTo without copying the arrays: the other tree takes them over, and t gets
// others in their place.
func (t *Tree) GiveTo(to *Tree, others Arrays) {
	*to = *t
	to.Extra, to.Names = Detach(&t.Extra), t.Names.Clone()
	t.Swap(&others)
}
