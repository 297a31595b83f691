// Package xpath evaluates XPath 1.0 on namu's nodes.
//
//	links := xpath.MustCompile(`//a[contains(., "next")]/@href`)
//	urls, err := links.Strings(doc.Root())
//
// Nodes come in tree order, each once. A path that starts with "/" starts at the
// root of the tree, whatever node it is given; write ".//a" to search below a node.
//
// Names of HTML elements and of their attributes match in any case. Others match as
// the tree spells them, and namespaces play no part: //svg/linearGradient,
// //use/@xlink:href. Doctypes, template contents and shadow trees are not seen, and
// processing instructions only by processing-instruction().
//
// From XPath 2.0 there are ends-with, lower-case, upper-case, string-join, matches
// and replace. The last two take a pattern for package regexp, in quotes.
//
// The usual expressions take linear time on any page, but an expression can be
// written to take much longer. Do not take expressions from strangers.
package xpath

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

const maxLength = 1 << 16

// ErrTooDeep is the error of an expression that lists the ancestors of node after
// node in a tree more than 256 levels deep.
var ErrTooDeep = errors.New("the tree is too deep for this expression; use a CSS selector")

var errNotNodes = errors.New("it computes a value, not nodes; use Strings or Evaluate")

// Expr is a compiled expression. Any number of goroutines may use it at once.
type Expr struct {
	source  string
	program *program
}

// Compile parses an expression. A function that is given the wrong type is an error.
func Compile(expr string) (*Expr, error) {
	if len(expr) > maxLength {
		return nil, fmt.Errorf("XPath expression longer than %d bytes", maxLength)
	}
	e := &Expr{source: expr}
	t, err := parse(expr)
	if err != nil {
		return nil, e.wrap(err)
	}
	e.program = compile(t)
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

// run evaluates e from a node. It hands use either the nodes, of which it may find only
// the first most, or the computed value.
func (e *Expr) run(from namu.Node, most int, use func(run *evaluation, nodes []node, value any)) error {
	if from.IsZero() {
		return nil
	}
	t, id := tree.Open(from)
	run := newEvaluation(e.program, t, id)
	defer run.release()
	nodes, start := run.buffer(), context{nodeOf(id), 1, 1}
	var value any
	if e.program.nodes != nil {
		nodes = e.program.nodes(run, start, nodes, most)
	} else {
		value = e.program.value(run, start)
	}
	defer run.free(nodes)
	if run.err != nil {
		return e.wrap(run.err)
	}
	use(run, nodes, value)
	return nil
}

// Evaluate returns the nodes and attributes that e selects from n, or the one
// value that it computes.
func (e *Expr) Evaluate(n namu.Node) (items []Item, err error) {
	err = e.run(n, all, func(run *evaluation, nodes []node, value any) {
		if value != nil {
			items = []Item{{Value: value}}
			return
		}
		items = make([]Item, len(nodes))
		for i, found := range nodes {
			items[i].Node = tree.At(n, found.id())
			if found.isAttr() {
				items[i].Attr, items[i].Value = run.t.Names.String(run.attr(found).Name), run.stringValue(found)
			}
		}
	})
	return items, err
}

// Strings is Evaluate with each item as a string.
func (e *Expr) Strings(n namu.Node) (texts []string, err error) {
	err = e.run(n, all, func(run *evaluation, nodes []node, value any) {
		if value != nil {
			texts = []string{Item{Value: value}.String()}
		} else if len(nodes) > 0 {
			texts = run.stringValues(nodes)
		}
	})
	return texts, err
}

// QueryAll returns the nodes that e selects from n. An attribute stands for its
// element. An expression that computes a value is an error.
func (e *Expr) QueryAll(n namu.Node) (found []namu.Node, err error) {
	if e.program.nodes == nil && !n.IsZero() {
		return nil, e.wrap(errNotNodes)
	}
	err = e.run(n, all, func(_ *evaluation, nodes []node, _ any) {
		found = make([]namu.Node, 0, len(nodes))
		for i, selected := range nodes {
			if i == 0 || selected.id() != nodes[i-1].id() {
				found = append(found, tree.At(n, selected.id()))
			}
		}
	})
	return found, err
}

// Query returns the first node of [Expr.QueryAll], or the zero Node.
func (e *Expr) Query(n namu.Node) (first namu.Node, err error) {
	if e.program.nodes == nil && !n.IsZero() {
		return first, e.wrap(errNotNodes)
	}
	err = e.run(n, 1, func(_ *evaluation, nodes []node, _ any) {
		if len(nodes) > 0 {
			first = tree.At(n, nodes[0].id())
		}
	})
	return first, err
}
