package xpath

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxNesting bounds the recursion of parsing and evaluating, which follows the expression.
const maxNesting = 1024

// usualSteps is room for most absolute paths.
const usualSteps = 6

// parser reads the grammar of https://www.w3.org/TR/xpath-10/. After an error it sees
// only the end of the expression, so its methods need not check.
type parser struct {
	source        string
	first, second token   // those that come next
	open          []token // the brackets that are not yet closed
	err           error
}

func parse(source string) (*term, error) {
	p := parser{source: source, second: tokenAt(source, 0)}
	p.next()
	if p.first.kind == endToken {
		return nil, cmp.Or(p.err, errors.New("the expression is empty"))
	}
	t := p.binary(0)
	if next := p.first; next.text == ")" || next.text == "]" {
		p.fail(next, "closes nothing")
	} else if next.kind != endToken {
		p.fail(next, "is unexpected text after the expression")
	}
	return t, p.err
}

func (p *parser) fail(t token, format string, args ...any) {
	if p.err == nil {
		p.stop(errorAt(p.source, t, fmt.Sprintf(format, args...)))
	}
}

func (p *parser) stop(err error) {
	end := token{offset: len(p.source)}
	p.first, p.second, p.err = end, end, err
}

// lacks fails because the next token is not what must come.
func (p *parser) lacks(what string) {
	if p.first.kind == endToken && len(p.open) > 0 {
		p.fail(p.open[len(p.open)-1], "is never closed")
	}
	p.fail(p.first, "stands where %s should be", what)
}

func (p *parser) next() token {
	t := p.first
	p.first, p.second = p.second, tokenAt(p.source, p.second.offset+len(p.second.text))
	if p.first.kind == strayToken {
		p.stop(strayError(p.source, p.first))
	}
	return t
}

func (p *parser) take(symbol string) bool {
	if p.first.text != symbol {
		return false
	}
	p.next()
	return true
}

// enter takes an opening bracket.
func (p *parser) enter() {
	p.open = append(p.open, p.next())
	if len(p.open) > maxNesting {
		p.fail(p.open[maxNesting], "is past the limit of %d nested brackets", maxNesting)
	}
}

func (p *parser) leave(bracket string) {
	if !p.take(bracket) {
		p.lacks(bracket)
	}
	p.open = p.open[:len(p.open)-1]
}

var binaryOperators = map[string]struct {
	op         operator
	typ        valueType
	precedence int
}{
	"or": {opOr, booleanType, 1}, "and": {opAnd, booleanType, 2},
	"=": {opEqual, booleanType, 3}, "!=": {opUnequal, booleanType, 3},
	"<": {opLess, booleanType, 4}, "<=": {opAtMost, booleanType, 4}, ">": {opGreater, booleanType, 4}, ">=": {opAtLeast, booleanType, 4},
	"+": {opAdd, numberType, 5}, "-": {opSubtract, numberType, 5},
	"*": {opMultiply, numberType, 6}, "div": {opDivide, numberType, 6}, "mod": {opModulo, numberType, 6},
}

// binary reads operands and the operators between them that bind tighter than precedence.
func (p *parser) binary(precedence int) *term {
	left := p.unary()
	for {
		operator := binaryOperators[p.first.text]
		if operator.precedence <= precedence {
			return left
		}
		p.next()
		left = newTerm(operator.op, operator.typ, left, p.binary(operator.precedence))
	}
}

func (p *parser) unary() *term {
	signs := 0
	for p.take("-") {
		signs++
	}
	t := p.union()
	if signs > 0 {
		t = newTerm(opNegate, numberType, t)
	}
	if signs > 0 && signs%2 == 0 {
		t = newTerm(opNegate, numberType, t)
	}
	return t
}

func (p *parser) union() *term {
	first := p.path()
	if p.first.text != "|" {
		return first
	}
	operands := []*term{p.needNodes(p.first, first)}
	for p.first.text == "|" {
		bar := p.next()
		operands = append(operands, p.needNodes(bar, p.path()))
	}
	return newTerm(opUnion, nodesType, operands...)
}

func (p *parser) needNodes(by token, t *term) *term {
	if t.typ != nodesType {
		p.fail(by, "needs nodes, not %s", typeNames[t.typ])
	}
	return t
}

func (p *parser) path() *term {
	switch t := p.first; {
	case t.text == "/" && !startsStep(p.second):
		p.next()
		return rootTerm
	case t.text == "/" || t.text == "//":
		return newPath(rootTerm, p.steps(make([]stepTerm, 0, usualSteps))...)
	case startsStep(t) && (t.kind != nameToken || p.second.text != "(" || isTypeTest(t)):
		return newPath(contextTerm, p.steps(p.step(nil))...)
	}
	start := p.primary()
	if bracket := p.first; bracket.text == "[" {
		predicates := p.predicates()
		start = &term{op: opFilter, uses: start.uses, args: append([]*term{p.needNodes(bracket, start)}, predicates...)}
	}
	if slash := p.first; slash.text == "/" || slash.text == "//" {
		return newPath(p.needNodes(slash, start), p.steps(nil)...)
	}
	return start
}

func startsStep(t token) bool {
	return t.kind == nameToken || t.text == "@" || t.text == "." || t.text == ".."
}

// steps appends those that each come after a slash.
func (p *parser) steps(steps []stepTerm) []stepTerm {
	for {
		if p.take("//") {
			steps = append(steps, stepTerm{axis: descendantOrSelfAxis})
		} else if !p.take("/") {
			return steps
		}
		steps = p.step(steps)
	}
}

func (p *parser) step(steps []stepTerm) []stepTerm {
	s := stepTerm{axis: childAxis}
	switch {
	case p.take("."):
		s.axis = selfAxis
	case p.take(".."):
		s.axis = parentAxis
	case p.take("@"):
		s.axis, s.test = attributeAxis, p.nodeTest()
	case p.second.text == "::":
		s.axis = p.axis()
		s.test = p.nodeTest()
	default:
		s.test = p.nodeTest()
	}
	s.predicates = p.predicates()
	if s.axis == selfAxis && s.test.kind == anyTest && s.predicates == nil {
		return steps
	}
	return append(steps, s)
}

func (p *parser) axis() axis {
	t := p.next()
	p.next()
	i := slices.Index(axisNames[:], t.text)
	if t.text == "namespace" {
		p.fail(t, "is an axis that HTML has no nodes on; see namespace-uri()")
	} else if i < 0 {
		p.fail(t, "is not an axis")
	}
	return axis(max(i, 0))
}

var typeTests = map[string]testKind{"node": anyTest, "text": textTest, "comment": commentTest, "processing-instruction": instructionTest}

func isTypeTest(t token) bool {
	_, ok := typeTests[t.text]
	return ok
}

func (p *parser) nodeTest() nodeTest {
	if p.first.kind != nameToken {
		p.lacks("a name")
		return nodeTest{}
	}
	switch t := p.next(); {
	case p.first.text == "(":
		return p.typeTest(t)
	case t.text == "*":
		return nodeTest{kind: wildcardTest}
	case strings.HasSuffix(t.text, ":*"):
		return newNameTest(prefixTest, strings.TrimSuffix(t.text, "*"))
	default:
		return newNameTest(nameTest, t.text)
	}
}

func (p *parser) typeTest(t token) nodeTest {
	if !isTypeTest(t) {
		p.fail(t, "cannot be called as a step; in XPath 1.0 a function goes around a path")
		return nodeTest{}
	}
	test := nodeTest{kind: typeTests[t.text]}
	p.enter()
	if test.kind == instructionTest && p.first.kind == literalToken {
		test = nodeTest{kind: targetTest, exact: unquote(p.next())}
	}
	p.leave(")")
	return test
}

func unquote(literal token) string { return literal.text[1 : len(literal.text)-1] }

func (p *parser) predicates() (predicates []*term) {
	for p.first.text == "[" {
		p.enter()
		predicates = append(predicates, p.binary(0))
		p.leave("]")
	}
	return predicates
}

func (p *parser) primary() *term {
	switch t := p.first; {
	case t.kind == numberToken:
		return &term{op: opNumber, typ: numberType, number: parseNumber(p.next().text)}
	case t.kind == literalToken:
		return &term{op: opLiteral, typ: stringType, text: unquote(p.next())}
	case t.kind == nameToken:
		return p.call()
	case t.text == "(":
		p.enter()
		inner := p.binary(0)
		p.leave(")")
		return inner
	case t.text == "$":
		p.fail(t, "starts a variable, and there are none")
	}
	p.lacks("an expression")
	return rootTerm
}

func (p *parser) call() *term {
	function := p.next()
	var args []*term
	p.enter()
	for more := p.first.text != ")"; more; more = p.take(",") {
		args = append(args, p.binary(0))
	}
	p.leave(")")
	t, err := newCall(function.text, args)
	if err != nil {
		p.fail(function, "%v", err)
		return rootTerm
	}
	return t
}
