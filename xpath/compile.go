package xpath

import (
	"math"
	"slices"
	"strconv"
)

// A compiled term is a function, of one of these types.
type (
	booleanFunc = func(*evaluation, context) bool
	numberFunc  = func(*evaluation, context) float64
	stringFunc  = func(*evaluation, context) string
	// nodeFunc returns the first of some nodes, or 0.
	nodeFunc = func(*evaluation, context) node
	// nodesFunc appends nodes in tree order. It may stop once it has the first most.
	nodesFunc = func(e *evaluation, c context, dst []node, most int) []node
)

// program is a compiled expression.
type program struct {
	nodes nodesFunc // nil if it computes a value
	value func(*evaluation, context) any

	tests     []nodeTest // one for each of evaluation.steps
	constants int        // the length of evaluation.constants
}

type compiler struct {
	*program
	// repeated is set within a predicate, where a term is evaluated for many nodes.
	repeated bool
}

func compile(t *term) *program {
	c := compiler{program: &program{tests: make([]nodeTest, 0, usualSteps)}}
	switch t.typ {
	case nodesType:
		c.program.nodes = c.nodes(t)
	case booleanType:
		c.value = boxed(c.boolean(t))
	case numberType:
		c.value = boxed(c.number(t))
	case stringType:
		c.value = boxed(c.string(t))
	}
	return c.program
}

func boxed[T any](f func(*evaluation, context) T) func(*evaluation, context) any {
	return func(e *evaluation, c context) any { return f(e, c) }
}

func (c *compiler) addTest(test nodeTest) int {
	c.tests = append(c.tests, test)
	return len(c.tests) - 1
}

func (c *compiler) addConstant() int {
	c.constants++
	return c.constants - 1
}

// predicate compiles what stands in square brackets.
func (c *compiler) predicate(t *term) booleanFunc {
	inner := compiler{c.program, true}
	if t.typ != numberType {
		return inner.boolean(t)
	}
	position := inner.number(t)
	return func(e *evaluation, c context) bool { return position(e, c) == float64(c.position) }
}

// isConstant reports whether t would be evaluated again and again to the same value.
func (c *compiler) isConstant(t *term) bool {
	return c.repeated && t.uses == 0 && t.op != opNumber && t.op != opLiteral && t.op != opRoot
}

// once returns the compiler for the parts of a term that is evaluated only once.
func (c *compiler) once() *compiler { return &compiler{program: c.program} }

// cached makes a function keep its first value in a field of a constant.
func cached[T any](c *compiler, f func(*evaluation, context) T, field func(*constant) *T) func(*evaluation, context) T {
	i := c.addConstant()
	return func(e *evaluation, c context) T {
		k := &e.constants[i]
		if !k.known {
			*field(k), k.known = f(e, c), true
		}
		return *field(k)
	}
}

// cachedNodes returns f, or if t is constant a function that evaluates f only once.
func (c *compiler) cachedNodes(t *term, f nodesFunc) nodesFunc {
	if !c.isConstant(t) {
		return f
	}
	list := cached(c, func(e *evaluation, c context) []node { return f(e, c, nil, all) }, func(k *constant) *[]node { return &k.nodes })
	return func(e *evaluation, c context, dst []node, most int) []node {
		nodes := list(e, c)
		return append(dst, nodes[:min(len(nodes), most)]...)
	}
}

func (c *compiler) nodes(t *term) nodesFunc {
	if c.isConstant(t) {
		return c.cachedNodes(t, c.once().nodes(t))
	}
	switch t.op {
	case opRoot:
		return func(e *evaluation, _ context, dst []node, _ int) []node { return append(dst, nodeOf(e.root())) }
	case opContext:
		return func(_ *evaluation, c context, dst []node, _ int) []node { return append(dst, c.node) }
	case opPath:
		return c.path(t).appendTo
	case opFilter:
		return c.filtered(t)
	case opUnion:
		operands := each(t.args, c.nodes)
		return func(e *evaluation, c context, dst []node, most int) []node {
			start := len(dst)
			for _, operand := range operands {
				dst = operand(e, c, dst, most)
			}
			return e.inTreeOrder(dst, start)
		}
	}
	return c.byID(t.args[0])
}

func each[F any](terms []*term, compile func(*term) F) []F {
	compiled := make([]F, len(terms))
	for i, t := range terms {
		compiled[i] = compile(t)
	}
	return compiled
}

// first compiles a term for its first node.
func (c *compiler) first(t *term) nodeFunc {
	if t.op == opContext {
		return func(_ *evaluation, c context) node { return c.node }
	}
	if test := t.ownAttribute(); test != nil {
		state := c.addTest(*test)
		return func(e *evaluation, c context) node {
			if c.node.isAttr() {
				return 0
			}
			want := e.steps[state].test.nameOn(e.nodes.At(c.node.id()))
			for i, attr := range e.t.AttrsOf(c.node.id()) {
				if attr.Name == want {
					return c.node + node(i+1)
				}
			}
			return 0
		}
	}
	nodes := c.nodes(t)
	return func(e *evaluation, c context) node {
		found := nodes(e, c, e.buffer(), 1)
		e.free(found)
		if len(found) == 0 {
			return 0
		}
		return found[0]
	}
}

// some compiles a test of whether any node of t passes a condition, which may be nil.
func (c *compiler) some(t *term, condition booleanFunc) booleanFunc {
	var nodes nodesFunc
	switch {
	case t.isSingle():
		first := c.first(t)
		return func(e *evaluation, c context) bool {
			n := first(e, c)
			return n != 0 && (condition == nil || condition(e, context{node: n}))
		}
	case t.op == opUnion:
		operands := each(t.args, func(t *term) booleanFunc { return c.some(t, condition) })
		return func(e *evaluation, c context) bool {
			return slices.ContainsFunc(operands, func(operand booleanFunc) bool { return operand(e, c) })
		}
	case c.isConstant(t):
		return cached(c, c.once().some(t, condition), func(k *constant) *bool { return &k.boolean })
	case t.op == opPath:
		p := c.path(t)
		if p.start == nil && !p.branches() {
			return p.search(condition)
		}
		nodes = p.appendTo
	default:
		nodes = c.nodes(t)
	}
	most := all
	if condition == nil {
		most = 1
	}
	return func(e *evaluation, c context) bool {
		found := nodes(e, c, e.buffer(), most)
		defer e.free(found)
		return slices.ContainsFunc(found, func(n node) bool { return condition == nil || condition(e, context{node: n}) })
	}
}

// boolean, number and string compile a term of any type, and convert its value.
func (c *compiler) boolean(t *term) booleanFunc {
	switch {
	case c.isConstant(t):
		return cached(c, c.once().boolean(t), func(k *constant) *bool { return &k.boolean })
	case t.typ == nodesType:
		return c.some(t, nil)
	case t.typ == numberType:
		return apply(c.number(t), func(x float64) bool { return x != 0 && !math.IsNaN(x) })
	case t.typ == stringType:
		return apply(c.string(t), func(s string) bool { return s != "" })
	case t.op == opCall:
		return c.booleanCall(t)
	case t.isComparison():
		return c.comparison(t.op, t.args[0], t.args[1])
	}
	left, right := c.boolean(t.args[0]), c.boolean(t.args[1])
	if t.op == opOr {
		return func(e *evaluation, c context) bool { return left(e, c) || right(e, c) }
	}
	return func(e *evaluation, c context) bool { return left(e, c) && right(e, c) }
}

func (c *compiler) number(t *term) numberFunc {
	switch {
	case c.isConstant(t):
		return cached(c, c.once().number(t), func(k *constant) *float64 { return &k.number })
	case t.typ == booleanType:
		return apply(c.boolean(t), numberOf)
	case t.typ != numberType:
		return apply(c.string(t), parseNumber)
	case t.op == opNumber:
		return func(*evaluation, context) float64 { return t.number }
	case t.op == opCall:
		return c.numberCall(t)
	case t.op == opNegate:
		return apply(c.number(t.args[0]), func(x float64) float64 { return -x })
	}
	return apply2(c.number(t.args[0]), c.number(t.args[1]), t.op.calculate)
}

func (c *compiler) string(t *term) stringFunc {
	switch {
	case c.isConstant(t):
		return cached(c, c.once().string(t), func(k *constant) *string { return &k.text })
	case t.typ == nodesType:
		first := c.first(t)
		return func(e *evaluation, c context) string { return e.stringValue(first(e, c)) }
	case t.typ == booleanType:
		return apply(c.boolean(t), strconv.FormatBool)
	case t.typ == numberType:
		return apply(c.number(t), formatNumber)
	case t.op == opLiteral:
		return func(*evaluation, context) string { return t.text }
	}
	return c.stringCall(t)
}

// apply returns the compiled term for f(a).
func apply[A, R any](a func(*evaluation, context) A, f func(A) R) func(*evaluation, context) R {
	return func(e *evaluation, c context) R { return f(a(e, c)) }
}

// apply2 returns the compiled term for f(a, b).
func apply2[A, R any](a, b func(*evaluation, context) A, f func(A, A) R) func(*evaluation, context) R {
	return func(e *evaluation, c context) R { return f(a(e, c), b(e, c)) }
}
