package xpath

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

type testKind uint8

const (
	anyTest testKind = iota // node()
	textTest
	commentTest
	instructionTest
	targetTest   // processing-instruction("target")
	wildcardTest // *
	prefixTest   // prefix:*
	nameTest
)

// nodeTest is the part of a step between its axis and its predicates. An HTML element
// and its attributes must have the name in lower case, and others as it is written.
type nodeTest struct {
	kind             testKind
	exact, lower     string
	exactID, lowerID name.ID // 0 unless the name is fixed, or the test is bound
}

func newNameTest(kind testKind, spelling string) nodeTest {
	lower := ascii.Lower(spelling)
	return nodeTest{kind, spelling, lower, name.Fixed(spelling), name.Fixed(lower)}
}

// noName is an ID that no node has.
const noName = ^name.ID(0)

// bind looks up the names that each tree numbers in its own way.
func (test *nodeTest) bind(t *tree.Tree) {
	find := func(id name.ID, spelling string) name.ID {
		if id == 0 {
			id = t.Names.Find(spelling)
		}
		if id == 0 {
			return noName
		}
		return id
	}
	if test.kind == nameTest {
		test.exactID, test.lowerID = find(test.exactID, test.exact), find(test.lowerID, test.lower)
	}
}

// nameOn returns the name that a bound test asks of an element or its attributes.
func (test *nodeTest) nameOn(element *tree.Node) name.ID {
	if element.NS() == tree.HTML {
		return test.lowerID
	}
	return test.exactID
}

// accepts applies a bound test on any axis but that of attributes.
func (test *nodeTest) accepts(t *tree.Tree, n *tree.Node) bool {
	if test.kind == nameTest {
		return n.Name() == test.nameOn(n) && n.Kind() == tree.Element
	}
	switch kind := n.Kind(); test.kind {
	case wildcardTest:
		return kind == tree.Element
	case textTest:
		return kind == tree.Text
	case anyTest:
		return kind != tree.Doctype && kind != tree.Instruction
	case commentTest:
		return kind == tree.Comment
	case prefixTest:
		return kind == tree.Element && test.isPrefixOf(t.Names.String(n.Name()), n)
	default:
		return kind == tree.Instruction && (test.kind == instructionTest || t.Names.String(n.Name()) == test.exact)
	}
}

// acceptsAttr applies a bound test to an attribute. To XPath a namespace declaration is
// none, so it is found only by its name.
func (test *nodeTest) acceptsAttr(t *tree.Tree, element *tree.Node, attr tree.Attr) bool {
	switch test.kind {
	case nameTest:
		return attr.Name == test.nameOn(element)
	case prefixTest:
		return test.isPrefixOf(t.Names.String(attr.Name), element)
	case anyTest, wildcardTest:
		return attr.NS != tree.XMLNS
	}
	return false
}

func (test *nodeTest) isPrefixOf(qualified string, element *tree.Node) bool {
	if element.NS() == tree.HTML {
		return strings.HasPrefix(qualified, test.lower)
	}
	return strings.HasPrefix(qualified, test.exact)
}

// skip returns how many nodes at the start of a list a bound test plainly refuses.
func (test *nodeTest) skip(nodes []tree.Node) int {
	i := 0
	switch test.kind {
	case nameTest:
		for exact, lower := test.exactID, test.lowerID; i < len(nodes) && nodes[i].Name() != lower && nodes[i].Name() != exact; {
			i++
		}
	case commentTest:
		for i < len(nodes) && nodes[i].Kind() != tree.Comment {
			i++
		}
	}
	return i
}
