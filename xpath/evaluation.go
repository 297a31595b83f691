package xpath

import (
	"sync"

	"github.com/namu-html/namu/internal/dom/tree"
)

// A node is a node of the tree, in its upper half, or one of that node's attributes,
// counted from 1 in its lower half. Zero is no node.
type node uint64

func nodeOf(id tree.ID) node { return node(id) << 32 }

func (n node) id() tree.ID  { return tree.ID(n >> 32) }
func (n node) isAttr() bool { return uint32(n) != 0 }

// context is what a term is evaluated for.
type context struct {
	node           node
	position, size uint32
}

// evaluation is the state of one run of an expression. A compiled expression has
// none of its own, and keeps what it learns in numbered places here.
type evaluation struct {
	t      *tree.Tree
	nodes  tree.Nodes
	start  tree.ID
	top    tree.ID // 0 until it is needed
	sorted bool    // IDs are in tree order

	steps     []stepState
	constants []constant
	nearby    map[tree.ID]uint32 // see sortInChangedTree
	numbering *numbering
	texts     texts
	ids       map[string]tree.ID

	climbsLeft int64
	err        error

	// The rest is scratch memory, which later evaluations reuse.
	buffers [][]node
	marks   []uint32
	mark    uint32
	bytes   []byte
}

// constant is the value of a term that stands in a predicate but is the same for all nodes.
type constant struct {
	known   bool
	boolean bool
	number  float64
	text    string
	nodes   []node
	summary *summary
}

var evaluations = sync.Pool{New: func() any { return new(evaluation) }}

func newEvaluation(p *program, t *tree.Tree, start tree.ID) *evaluation {
	e := evaluations.Get().(*evaluation)
	e.t, e.nodes, e.start, e.sorted = t, t.Nodes(), start, t.Sorted(start)
	e.climbsLeft = baseClimbs + climbsPerNode*int64(t.NodeCount())
	for _, test := range p.tests {
		test.bind(t)
		e.steps = append(e.steps, stepState{test: test})
	}
	e.constants = append(e.constants, make([]constant, p.constants)...)
	return e
}

// release ends the evaluation. What stays in the pool refers to no tree.
func (e *evaluation) release() {
	clear(e.steps)
	clear(e.constants)
	*e = evaluation{steps: e.steps[:0], constants: e.constants[:0], buffers: e.buffers, marks: e.marks, mark: e.mark, bytes: e.bytes}
	evaluations.Put(e)
}

// buffer returns an empty list, which should go back to free.
func (e *evaluation) buffer() []node {
	last := len(e.buffers) - 1
	if last < 0 {
		return make([]node, 0, 16)
	}
	nodes := e.buffers[last]
	e.buffers = e.buffers[:last]
	return nodes
}

func (e *evaluation) free(nodes []node) { e.buffers = append(e.buffers, nodes[:0]) }

// root returns the root of the tree that the evaluation started in.
func (e *evaluation) root() tree.ID {
	if e.sorted {
		return tree.Root
	}
	if e.top == 0 {
		e.top = e.t.Top(e.start)
	}
	return e.top
}

func (e *evaluation) attr(n node) tree.Attr { return e.t.AttrsOf(n.id())[uint32(n)-1] }

// clearMarks leaves no node for which marks has the value of mark.
func (e *evaluation) clearMarks() {
	e.marks = tree.Extend(e.marks, e.t.NodeCount())
	e.mark++
	if e.mark == 0 {
		clear(e.marks)
		e.mark++
	}
}

// An expression can list the ancestors of every node, which no index makes linear.
// So lists longer than freeClimb draw on a budget. Real pages are not that deep.
const (
	freeClimb     = 256
	baseClimbs    = 1 << 22
	climbsPerNode = 8
)

// climb accounts for passing some ancestors of one node.
func (e *evaluation) climb(levels int) {
	e.climbsLeft -= int64(max(levels-freeClimb, 0))
	if e.climbsLeft < 0 {
		e.err = ErrTooDeep
	}
}
