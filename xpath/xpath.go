// Package xpath evaluates XPath 1.0 on namu's nodes, with the engine of
// github.com/antchfx/xpath.
//
//	links := xpath.MustCompile(`//a[contains(., "next")]/@href`)
//	urls, err := links.Strings(doc.Root())
//
// Nodes come in tree order, each once. A path that starts with "/" starts at the
// root of the tree, whatever node it is given; write ".//a" to search below a node.
//
// Names are matched as the tree spells them, and namespaces play no part:
// //svg/linearGradient, //use/@xlink:href. Doctypes, processing instructions,
// template contents and shadow trees are not seen.
//
// XPath has no bound on its running time. For pages or queries from strangers,
// prefer CSS selectors: see [namu.Compile].
package xpath

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	engine "github.com/antchfx/xpath"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// maxLength bounds the engine's recursion, which follows the expression.
const maxLength = 1 << 16

// ErrTooDeep is the error of an expression that climbs over and over through a
// tree more than 256 levels deep.
var ErrTooDeep = errors.New("the tree is too deep for this expression; use a CSS selector")

// Expr is a compiled expression. Any number of goroutines may use it at once.
type Expr struct {
	source   string
	amended  string // what the engine is given
	branches []*Expr
	idle     sync.Pool // the engine's expressions keep state while they run
}

// Compile parses an expression.
func Compile(expr string) (*Expr, error) {
	if len(expr) > maxLength {
		return nil, fmt.Errorf("XPath expression longer than %d bytes", maxLength)
	}
	e := &Expr{source: expr}
	compiled, err := compile(expr)
	if err != nil {
		return nil, e.wrap(err)
	}
	e.amended, e.branches = compiled.String(), branches(expr)
	e.idle.Put(compiled)
	return e, nil
}

// MustCompile is Compile for an expression that is known to be right. It panics on an error.
func MustCompile(expr string) *Expr {
	e, err := Compile(expr)
	if err != nil {
		panic(err)
	}
	return e
}

// String returns the text that e was compiled from.
func (e *Expr) String() string { return e.source }

func (e *Expr) wrap(err error) error { return fmt.Errorf("XPath %.80q: %w", e.source, err) }

// Item is one part of a result: a node, an attribute, or a computed value.
type Item struct {
	Node  namu.Node // the node, or the element that has the attribute
	Attr  string    // an attribute's qualified name
	Value any       // an attribute's value, or the computed string, float64 or bool; nil for a node
}

// String returns what XPath's string() does: for a node, its text content.
func (it Item) String() string {
	switch v := it.Value.(type) {
	case string:
		return v
	case bool:
		return strconv.FormatBool(v)
	case float64:
		return formatNumber(v)
	}
	return it.Node.TextContent()
}

func formatNumber(v float64) string {
	switch {
	case v == 0:
		return "0" // also for -0
	case math.IsInf(v, 1):
		return "Infinity"
	case math.IsInf(v, -1):
		return "-Infinity"
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Evaluate returns the nodes and attributes that e selects from n, or the one
// value that it computes. A function that is given the wrong type is an error.
func (e *Expr) Evaluate(n namu.Node) ([]Item, error) {
	if n.IsZero() {
		return nil, nil
	}
	t, id := tree.Ref(n).Open()
	places, value, err := e.run(t, id)
	if err != nil {
		return nil, e.wrap(err)
	}
	if value != nil {
		return []Item{{Value: value}}, nil
	}
	places = inTreeOrder(t, id, places)
	items := make([]Item, len(places))
	for i, p := range places {
		items[i].Node = namu.Node(tree.Ref(n).At(p.id))
		if p.attr > 0 {
			attr := t.AttrsOf(p.id)[p.attr-1]
			items[i].Attr, items[i].Value = t.Names.String(attr.Name), t.Text(attr.Value)
		}
	}
	return items, nil
}

func (e *Expr) run(t *tree.Tree, id tree.ID) (places []place, value any, err error) {
	for _, branch := range e.branches {
		found, value, err := branch.run(t, id)
		if value != nil || err != nil { // the bar was not the outermost operator
			return e.runWhole(t, id)
		}
		places = append(places, found...)
	}
	if e.branches != nil {
		return places, nil, nil
	}
	return e.runWhole(t, id)
}

func (e *Expr) runWhole(t *tree.Tree, id tree.ID) (places []place, value any, err error) {
	compiled, ok := e.idle.Get().(*engine.Expr)
	if !ok {
		compiled = engine.MustCompile(e.amended)
	}
	// The engine reports errors by panicking.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			err = cause
		default:
			err = fmt.Errorf("%v", cause)
		}
	}()
	value = compiled.Evaluate(newNavigator(t, id))
	if nodes, ok := value.(*engine.NodeIterator); ok {
		for value = nil; nodes.MoveNext(); {
			places = append(places, nodes.Current().(*navigator).place)
		}
	}
	e.idle.Put(compiled)
	return places, value, nil
}

// Strings is Evaluate with each item as a string.
func (e *Expr) Strings(n namu.Node) ([]string, error) {
	items, err := e.Evaluate(n)
	var texts []string
	for _, it := range items {
		texts = append(texts, it.String())
	}
	return texts, err
}

// QueryAll returns the nodes that e selects from n. An attribute stands for its
// element. An expression that computes a value is an error.
func (e *Expr) QueryAll(n namu.Node) ([]namu.Node, error) {
	items, err := e.Evaluate(n)
	if err != nil {
		return nil, err
	}
	nodes := make([]namu.Node, len(items))
	for i, it := range items {
		if it.Node.IsZero() {
			return nil, e.wrap(errors.New("it computes a value, not nodes; use Strings or Evaluate"))
		}
		nodes[i] = it.Node
	}
	return slices.Compact(nodes), nil
}

// Query returns the first node of [Expr.QueryAll], or the zero Node.
func (e *Expr) Query(n namu.Node) (namu.Node, error) {
	nodes, err := e.QueryAll(n)
	if len(nodes) == 0 {
		return namu.Node{}, err
	}
	return nodes[0], nil
}
