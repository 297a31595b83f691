package tree

// Owner and Ref are what the public Document and Node are made of. Their
// fields are hidden, yet the module's other packages reach the storage with a
// conversion:
//
//	t, id := tree.Ref(node).Open()
//	child := namu.Node(tree.Ref(node).At(t.Node(id).First()))
type Owner struct{ tree Tree }

// Tree returns the storage.
func (o *Owner) Tree() *Tree { return &o.tree }

// Ref returns the reference to a node, or the zero Ref for 0.
func (o *Owner) Ref(id ID) Ref {
	if id == 0 {
		return Ref{}
	}
	return Ref{o, id}
}

// Ref is a node of some tree. See Owner.
type Ref struct {
	owner *Owner
	id    ID
}

// nowhere is what the zero Ref reads from. Nothing writes to it.
var nowhere = Tree{nodes: []Node{{}, {}}}

// Open returns the tree and the node. For the zero Ref they read as zeros and
// must not be changed.
func (r Ref) Open() (*Tree, ID) {
	if r.owner == nil {
		return &nowhere, 0
	}
	return &r.owner.tree, r.id
}

// Owner returns the owner of the node's tree, or nil for the zero Ref.
func (r Ref) Owner() *Owner { return r.owner }

// At returns another node of the same tree.
func (r Ref) At(id ID) Ref { return r.owner.Ref(id) }

// Name and Data are called for every node of a walk. Written out like this, they inline.

// Name is Tree.Name.
func (r Ref) Name() string {
	if r.owner == nil {
		return ""
	}
	return r.owner.tree.Names.String(r.owner.tree.nodes[r.id].name)
}

// Data is Tree.Data.
func (r Ref) Data() string {
	if r.owner == nil || r.owner.tree.nodes[r.id].kind-Text > Instruction-Text {
		return ""
	}
	return r.owner.tree.Text(r.owner.tree.nodes[r.id].span)
}
