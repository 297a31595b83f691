package xpath

// valueType is one of XPath's four. Without variables, each term's is known in advance.
type valueType uint8

const (
	nodesType valueType = iota
	booleanType
	numberType
	stringType
)

var typeNames = [...]string{"nodes", "a boolean", "a number", "a string"}

// uses is the set of the parts of the context that a term's value depends on.
type uses uint8

const (
	usesNode uses = 1 << iota
	usesPosition
	usesSize
)

type operator uint8

const (
	opNumber  operator = iota
	opLiteral          // text
	opCall             // text(args...)
	opRoot
	opContext
	opPath   // args[0]/steps...
	opFilter // args[0][args[1]][args[2]]...
	opUnion
	opNegate
	opOr
	opAnd
	opEqual
	opUnequal
	opLess
	opAtMost
	opGreater
	opAtLeast
	opAdd
	opSubtract
	opMultiply
	opDivide
	opModulo
)

// term is a node of an expression's syntax tree.
type term struct {
	op     operator
	typ    valueType
	uses   uses
	args   []*term
	steps  []stepTerm
	text   string
	number float64
}

// stepTerm is one step of a path.
type stepTerm struct {
	axis       axis
	test       nodeTest
	predicates []*term
}

func newTerm(op operator, typ valueType, args ...*term) *term {
	t := &term{op: op, typ: typ, args: args}
	for _, arg := range args {
		t.uses |= arg.uses
	}
	return t
}

var (
	rootTerm    = &term{op: opRoot}
	contextTerm = &term{op: opContext, uses: usesNode}
)

func newPath(start *term, steps ...stepTerm) *term {
	if len(steps) == 0 {
		return start
	}
	return &term{op: opPath, uses: start.uses, args: []*term{start}, steps: steps}
}

func (t *term) isCall(function string) bool { return t.op == opCall && t.text == function }

func (t *term) isComparison() bool { return opEqual <= t.op && t.op <= opAtLeast }

// isPositional reports whether a predicate depends on where a node is among the others.
func (t *term) isPositional() bool {
	return t.typ == numberType || t.uses&(usesPosition|usesSize) != 0
}

// isSingle reports whether t can select at most one node, and does so without a search.
func (t *term) isSingle() bool {
	return t.op == opContext || t.op == opRoot || t.ownAttribute() != nil
}

// ownAttribute returns the test of a term such as @href, or nil.
func (t *term) ownAttribute() *nodeTest {
	if t.op != opPath || t.args[0] != contextTerm || len(t.steps) != 1 {
		return nil
	}
	if s := &t.steps[0]; s.axis == attributeAxis && s.test.kind == nameTest && s.predicates == nil {
		return &s.test
	}
	return nil
}
