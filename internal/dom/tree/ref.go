package tree

// Owner and Ref are what the public Document and Node are made of. See [Open].
type Owner struct {
	tree Tree
	// Building is set while a parser holds the tree.
	Building bool
}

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

// IsZero reports whether r is the zero Ref, or one into a tree that was emptied.
func (r Ref) IsZero() bool { return r.owner == nil || uint(r.id) >= uint(len(r.owner.tree.nodes)) }

// Open returns the tree and the node. If r IsZero they read as zeros and must
// not be changed.
func (r Ref) Open() (*Tree, ID) {
	if r.owner == nil || uint(r.id) >= uint(len(r.owner.tree.nodes)) {
		return &nowhere, 0
	}
	return &r.owner.tree, r.id
}

// Owner returns the owner of the node's tree, or nil for the zero Ref.
func (r Ref) Owner() *Owner { return r.owner }

// At returns another node of the same tree.
func (r Ref) At(id ID) Ref { return r.owner.Ref(id) }

// The rest is called for every node of a walk. Written out like this, it inlines.

// node is Tree.Node.
func (r Ref) node() *Node {
	if r.owner == nil || uint(r.id) >= uint(len(r.owner.tree.nodes)) {
		return &noNode
	}
	return &r.owner.tree.nodes[r.id]
}

var noNode Node

func (r Ref) Kind() Kind { return r.node().kind }

func (r Ref) Parent() Ref { return r.owner.Ref(r.node().parent) }

func (r Ref) First() Ref { return r.owner.Ref(r.node().first) }

func (r Ref) Next() Ref { return r.owner.Ref(r.node().next) }

// Name is Tree.Name.
func (r Ref) Name() string {
	if r.owner == nil || uint(r.id) >= uint(len(r.owner.tree.nodes)) {
		return ""
	}
	return r.owner.tree.Names.String(r.owner.tree.nodes[r.id].name)
}

// Data is Tree.Data.
func (r Ref) Data() string {
	if r.owner == nil || uint(r.id) >= uint(len(r.owner.tree.nodes)) || r.owner.tree.nodes[r.id].kind-Text > Instruction-Text {
		return ""
	}
	return r.owner.tree.Text(r.owner.tree.nodes[r.id].span)
}
