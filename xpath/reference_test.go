package xpath

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
)

// reference evaluates a syntax tree as the standard words it, with no shortcut. Its
// values are []node, bool, float64 and string.
type reference struct {
	t     *tree.Tree
	order []node // all nodes and attributes, in tree order
	fuel  int    // below zero, the expression is too slow to check
}

func newReference(t *tree.Tree, top tree.ID) *reference {
	r := &reference{t: t}
	for id := top; id != 0; id = t.Following(id, top) {
		for i := range len(t.AttrsOf(id)) + 1 {
			r.order = append(r.order, nodeOf(id)+node(i))
		}
	}
	return r
}

func (r *reference) parent(n node) node {
	if n.isAttr() {
		return nodeOf(n.id())
	}
	return nodeOf(r.t.Node(n.id()).Parent())
}

func (r *reference) isAbove(a, n node) bool {
	for n != 0 && r.parent(n) != a {
		n = r.parent(n)
	}
	return n != 0
}

func (r *reference) isOn(a axis, from, n node, after bool) bool {
	if n == from {
		return a.hasSelf()
	}
	if n.isAttr() != (a == attributeAxis) {
		return false
	}
	switch a {
	case childAxis, attributeAxis:
		return r.parent(n) == from
	case parentAxis:
		return r.parent(from) == n
	case descendantAxis, descendantOrSelfAxis:
		return r.isAbove(from, n)
	case ancestorAxis, ancestorOrSelfAxis:
		return r.isAbove(n, from)
	case followingSiblingAxis, precedingSiblingAxis:
		return !from.isAttr() && r.parent(n) == r.parent(from) && after != a.isReverse()
	case followingAxis:
		return after && !r.isAbove(from, n)
	case precedingAxis:
		return !after && !r.isAbove(n, from)
	}
	return false
}

func (r *reference) step(s stepTerm, from node) (found []node) {
	s.test.bind(r.t)
	at := slices.Index(r.order, from)
	for i, n := range r.order {
		r.fuel--
		own := r.t.Node(n.id())
		switch {
		case !r.isOn(s.axis, from, n, i > at):
		case n == from && s.test.kind == anyTest,
			s.axis == attributeAxis && s.test.acceptsAttr(r.t, own, r.t.AttrsOf(n.id())[uint32(n)-1]),
			!n.isAttr() && s.test.accepts(r.t, own):
			found = append(found, n)
		}
	}
	if s.axis.isReverse() {
		slices.Reverse(found)
	}
	return r.filter(found, s.predicates)
}

func (r *reference) filter(nodes []node, predicates []*term) []node {
	for _, predicate := range predicates {
		var kept []node
		for i, n := range nodes {
			v := r.eval(predicate, context{n, uint32(i + 1), uint32(len(nodes))})
			if x, ok := v.(float64); ok && x == float64(i+1) || !ok && r.boolean(v) {
				kept = append(kept, n)
			}
		}
		nodes = kept
	}
	return nodes
}

func (r *reference) sorted(nodes []node) []node {
	return slices.DeleteFunc(slices.Clone(r.order), func(n node) bool { return !slices.Contains(nodes, n) })
}

func (r *reference) eval(t *term, c context) any {
	arg := func(i int) any { return r.eval(t.args[i], c) }
	if r.fuel < 0 {
		return []any{[]node(nil), false, 0.0, ""}[t.typ]
	}
	switch t.op {
	case opNumber:
		return t.number
	case opLiteral:
		return t.text
	case opRoot:
		return r.order[:1]
	case opContext:
		return []node{c.node}
	case opFilter:
		return r.filter(arg(0).([]node), t.args[1:])
	case opPath:
		nodes := arg(0).([]node)
		for _, s := range t.steps {
			var next []node
			for _, n := range nodes {
				next = append(next, r.step(s, n)...)
			}
			nodes = r.sorted(next)
		}
		return nodes
	case opUnion:
		var nodes []node
		for i := range t.args {
			nodes = append(nodes, arg(i).([]node)...)
		}
		return r.sorted(nodes)
	case opCall:
		return r.call(t, c)
	case opNegate:
		return -r.number(arg(0))
	case opOr:
		return r.boolean(arg(0)) || r.boolean(arg(1))
	case opAnd:
		return r.boolean(arg(0)) && r.boolean(arg(1))
	case opModulo:
		return math.Mod(r.number(arg(0)), r.number(arg(1)))
	}
	if t.isComparison() {
		return r.compare(t.op, arg(0), arg(1))
	}
	return t.op.calculate(r.number(arg(0)), r.number(arg(1)))
}

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

func (r *reference) compare(op operator, a, b any) bool {
	switch {
	case is[[]node](a) && is[bool](b), is[bool](a) && is[[]node](b):
		return r.compare(op, r.boolean(a), r.boolean(b))
	case is[[]node](a):
		return slices.ContainsFunc(a.([]node), func(n node) bool { return r.compare(op, r.string([]node{n}), b) })
	case is[[]node](b):
		return slices.ContainsFunc(b.([]node), func(n node) bool { return r.compare(op, a, r.string([]node{n})) })
	case op.isEquality() && (is[bool](a) || is[bool](b)):
		return (r.boolean(a) == r.boolean(b)) == (op == opEqual)
	case op.isEquality() && is[string](a) && is[string](b):
		return (a == b) == (op == opEqual)
	}
	return op.compareNumbers(r.number(a), r.number(b))
}

// call leaves functions of strings and numbers to the engine, on arguments that it has computed.
func (r *reference) call(t *term, c context) any {
	var args []any
	for _, arg := range t.args {
		args = append(args, r.eval(arg, c))
	}
	switch t.text {
	case "position":
		return float64(c.position)
	case "last":
		return float64(c.size)
	case "boolean", "not":
		return r.boolean(args[0]) == (t.text == "boolean")
	case "count":
		return float64(len(args[0].([]node)))
	case "sum":
		sum := 0.0
		for _, n := range args[0].([]node) {
			sum += r.number([]node{n})
		}
		return sum
	case "id":
		var nodes []node
		for key := range strings.FieldsSeq(r.string(args[0])) {
			if i := slices.IndexFunc(r.order, func(n node) bool {
				id, _ := r.t.Attr(n.id(), r.t.Names.Find("id"))
				return id == key
			}); i >= 0 {
				nodes = append(nodes, r.order[i])
			}
		}
		return r.sorted(nodes)
	}
	call := &term{op: opCall, typ: t.typ, text: t.text}
	for _, v := range args {
		if nodes, ok := v.([]node); ok { // only the first counts
			c.node, call.args = append(slices.Clip(nodes), 0)[0], append(call.args, contextTerm)
		} else if x, ok := v.(float64); ok {
			call.args = append(call.args, &term{op: opNumber, typ: numberType, number: x})
		} else {
			call.args = append(call.args, &term{op: opLiteral, typ: stringType, text: r.string(v)})
		}
	}
	p := compile(call)
	e := newEvaluation(p, r.t, r.order[0].id())
	defer e.release()
	return p.value(e, c)
}

func (r *reference) boolean(v any) bool {
	if nodes, ok := v.([]node); ok {
		return len(nodes) > 0
	}
	return v != false && v != "" && v != 0.0 && (!is[float64](v) || !math.IsNaN(v.(float64)))
}

func (r *reference) number(v any) float64 {
	switch v := v.(type) {
	case float64:
		return v
	case bool:
		return numberOf(v)
	}
	return parseNumber(r.string(v))
}

func (r *reference) string(v any) string {
	switch nodes, ok := v.([]node); {
	case !ok:
		return Item{Value: v}.String()
	case len(nodes) == 0:
		return ""
	case nodes[0].isAttr():
		return r.t.Text(r.t.AttrsOf(nodes[0].id())[uint32(nodes[0])-1].Value)
	default:
		return r.t.TextContent(nodes[0].id())
	}
}

// randomTree returns the root of a parsed document, of a changed one, or of a detached tree.
func randomTree(t *testing.T, random *rand.Rand) namu.Node {
	t.Helper()
	pieces := strings.Split(`<q>|<q id=1>|<q a=2 id=x>|<x-y>|<x-y a=1>|<kbd a=x>|</q>|</q>|</x-y>|</kbd>|1|2| x |<!--1-->|<?q 1?>`, "|")
	markup := "<!DOCTYPE html><template><q>3</template>"
	for range 10 + random.IntN(30) {
		markup += pieces[random.IntN(len(pieces))]
	}
	doc, err := namu.ParseString(markup)
	if err != nil {
		t.Fatal(err)
	}
	nodes, kind := slices.Collect(doc.Body().Descendants()), random.IntN(4)
	for i := 0; kind >= 2 && i < min(len(nodes), 5); i++ {
		_ = nodes[random.IntN(len(nodes))].AppendChild(nodes[random.IntN(len(nodes))]) // not every move is allowed
	}
	if body := doc.Body(); kind == 3 {
		body.Remove()
		return body
	}
	return doc.Root()
}

var rounds = flag.Int("rounds", 10_000, "how many expressions to check against the reference")

// Small trees get their indexes after a few steps, so this tests walks and indexes alike.
func TestShortcutsAgreeWithTheReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	g := shapes.XPaths{
		Random: random, Axes: shapes.AllAxes,
		Elements: []string{"q", "Q", "x-y", "kbd", "*"}, Attrs: []string{"a", "ID"}, Texts: []string{"1", "2", "x", ""},
	}
	count, nonEmpty := *rounds, 0
	if testing.Short() {
		count /= 10
	}
	for range count {
		root, source := randomTree(t, random), g.Next(3+random.IntN(4))
		syntax, err := parse(source)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		r := newReference(tree.Open(root))
		from := r.order[random.IntN(len(r.order))].id()
		r.fuel = 200_000
		want := r.eval(syntax, context{nodeOf(from), 1, 1})
		if r.fuel < 0 {
			continue
		}
		wantNodes, _ := want.([]node)
		nonEmpty += min(len(wantNodes), 1)
		for _, most := range []int{1, all} {
			err := MustCompile(source).run(tree.At(root, from), most, func(_ *evaluation, nodes []node, value any) {
				if !slices.Equal(nodes[:min(most, len(nodes))], wantNodes[:min(most, len(wantNodes))]) || value != nil && fmt.Sprint(value) != fmt.Sprint(want) {
					t.Fatalf("%s from node %d of %s:\n got %x %v\nwant %x", source, from, root.OuterHTML(), nodes, value, want)
				}
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if nonEmpty < count/5 {
		t.Errorf("only %d of %d expressions selected anything", nonEmpty, count)
	}
}

// Nodes far from the start are sorted by ranks that the tree keeps, which must follow each move.
func TestConcurrentQueriesKeepOrderInAChangingTree(t *testing.T) {
	doc, err := namu.ParseString(strings.Repeat("<p><b></b><i></i></p>", 200))
	if err != nil {
		t.Fatal(err)
	}
	random, expr, same := rand.New(rand.NewPCG(1, 2)), MustCompile("//i | //b"), namu.MustCompile("i, b")
	paragraphs := slices.Collect(doc.Body().Children())
	for range 20 {
		if err := doc.Body().AppendChild(paragraphs[random.IntN(len(paragraphs))]); err != nil {
			t.Fatal(err)
		}
		var group sync.WaitGroup
		for range 2 {
			group.Go(func() {
				if got, err := expr.QueryAll(doc.Root()); err != nil || !slices.Equal(got, slices.Collect(doc.Root().QueryAll(same))) {
					t.Errorf("the order is wrong, %v", err)
				}
			})
		}
		group.Wait()
	}
}
