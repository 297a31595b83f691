package xpath

import (
	"math"
	"slices"
)

// mirrored returns the comparison that holds when the operands change places.
func (op operator) mirrored() operator {
	switch op {
	case opLess:
		return opGreater
	case opAtMost:
		return opAtLeast
	case opGreater:
		return opLess
	case opAtLeast:
		return opAtMost
	}
	return op
}

func (op operator) isEquality() bool { return op == opEqual || op == opUnequal }

func (op operator) compareNumbers(a, b float64) bool {
	switch op {
	case opEqual:
		return a == b
	case opUnequal:
		return a != b
	case opLess:
		return a < b
	case opAtMost:
		return a <= b
	case opGreater:
		return a > b
	}
	return a >= b
}

func (op operator) compareStrings(a, b string) bool {
	if op.isEquality() {
		return (a == b) == (op == opEqual)
	}
	return op.compareNumbers(parseNumber(a), parseNumber(b))
}

// https://www.w3.org/TR/xpath-10/#booleans
func (c *compiler) comparison(op operator, left, right *term) booleanFunc {
	// Nodes go to the left; of two sets, the one that changes or has a single node does.
	if right.typ == nodesType && (left.typ != nodesType || left.uses == 0 || right.uses != 0 && right.isSingle()) {
		op, left, right = op.mirrored(), right, left
	}
	switch hasBoolean := left.typ == booleanType || right.typ == booleanType; {
	case hasBoolean && op.isEquality():
		return apply2(c.boolean(left), c.boolean(right), func(a, b bool) bool { return (a == b) == (op == opEqual) })
	case hasBoolean && left.typ == nodesType:
		return apply2(apply(c.boolean(left), numberOf), c.number(right), op.compareNumbers)
	case left.typ == stringType && right.typ == stringType:
		return apply2(c.string(left), c.string(right), op.compareStrings)
	case left.typ != nodesType:
		return apply2(c.number(left), c.number(right), op.compareNumbers)
	case right.op == opLiteral && op == opEqual && left.isSingle(): // the commonest, as in @id = "main"
		first := c.first(left)
		return func(e *evaluation, c context) bool {
			n := first(e, c)
			return n != 0 && e.stringValue(n) == right.text
		}
	case right.uses == 0:
		return c.some(left, (&compiler{c.program, true}).compareWithConstant(op, right))
	case right.typ == numberType:
		return compareNodes(c.values(left), c.number(right), op.mirrored(), values.hasNumber)
	case right.typ == stringType:
		return compareNodes(c.values(left), c.string(right), op.mirrored(), values.hasString)
	}
	nodes, others := c.nodes(left), c.values(right)
	return func(e *evaluation, c context) bool {
		found, v := nodes(e, c, e.buffer(), all), others(e, c)
		defer e.free(found)
		defer v.free()
		if len(found) > fewValues {
			v.summarize()
		}
		return slices.ContainsFunc(found, func(n node) bool { return v.hasString(op, e.stringValue(n)) })
	}
}

// compareWithConstant compiles ". op t".
func (c *compiler) compareWithConstant(op operator, t *term) booleanFunc {
	switch t.typ {
	case numberType:
		return apply2(c.number(contextTerm), c.number(t), op.compareNumbers)
	case stringType:
		return apply2(c.string(contextTerm), c.string(t), op.compareStrings)
	}
	return compareNodes(c.values(t), c.string(contextTerm), op, values.hasString)
}

// compareNodes returns the compiled term for "scalar op nodes".
func compareNodes[T any](nodes valuesFunc, scalar func(*evaluation, context) T, op operator, has func(values, operator, T) bool) booleanFunc {
	return func(e *evaluation, c context) bool {
		v := nodes(e, c)
		defer v.free()
		return has(v, op, scalar(e, c))
	}
}

// values are the string values of some nodes, as the right side of a comparison.
type values struct {
	e       *evaluation
	nodes   []node // a buffer, unless there is only the summary
	summary *summary
}

type valuesFunc = func(*evaluation, context) values

// With up to this many values on one side, a summary of the other does not pay.
const fewValues = 4

// summary answers a comparison with any number of values at once.
type summary struct {
	strings         map[string]bool
	numbers         map[float64]bool // without NaN
	hasNaN          bool
	least, greatest float64 // NaN if there are no numbers
}

func (c *compiler) values(t *term) valuesFunc {
	if t.uses != 0 || !c.repeated {
		nodes := c.nodes(t)
		return func(e *evaluation, c context) values { return values{e: e, nodes: nodes(e, c, e.buffer(), all)} }
	}
	list := c.once().values(t)
	summarized := cached(c, apply(list, func(v values) *summary {
		defer v.free()
		v.summarize()
		return v.summary
	}), func(k *constant) **summary { return &k.summary })
	return apply(summarized, func(s *summary) values { return values{summary: s} })
}

func (v values) free() {
	if v.nodes != nil {
		v.e.free(v.nodes)
	}
}

func (v *values) summarize() {
	if v.summary != nil {
		return
	}
	s := &summary{strings: map[string]bool{}, numbers: map[float64]bool{}, least: math.NaN(), greatest: math.NaN()}
	for _, n := range v.nodes {
		text := v.e.stringValue(n)
		s.strings[text] = true
		switch x := parseNumber(text); {
		case math.IsNaN(x):
			s.hasNaN = true
		case len(s.numbers) == 0:
			s.numbers[x], s.least, s.greatest = true, x, x
		default:
			s.numbers[x], s.least, s.greatest = true, min(s.least, x), max(s.greatest, x)
		}
	}
	v.summary = s
}

// hasString reports whether "text op value" holds for any value.
func (v values) hasString(op operator, text string) bool {
	switch s := v.summary; {
	case !op.isEquality():
		return v.hasNumber(op, parseNumber(text))
	case s == nil:
		return slices.ContainsFunc(v.nodes, func(n node) bool { return op.compareStrings(text, v.e.stringValue(n)) })
	case op == opEqual:
		return s.strings[text]
	default:
		return len(s.strings) > 1 || len(s.strings) == 1 && !s.strings[text]
	}
}

// hasNumber reports whether "x op value" holds for any value.
func (v values) hasNumber(op operator, x float64) bool {
	switch s := v.summary; {
	case s == nil:
		return slices.ContainsFunc(v.nodes, func(n node) bool { return op.compareNumbers(x, parseNumber(v.e.stringValue(n))) })
	case op == opEqual:
		return s.numbers[x]
	case op == opUnequal:
		return s.hasNaN || len(s.numbers) > 1 || len(s.numbers) == 1 && !s.numbers[x]
	default:
		return op.compareNumbers(x, s.least) || op.compareNumbers(x, s.greatest)
	}
}
