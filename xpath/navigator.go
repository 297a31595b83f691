package xpath

import (
	"strings"

	engine "github.com/antchfx/xpath"

	"github.com/namu-html/namu/internal/dom/tree"
)

// To sort nodes the engine notes each one's whole path, which in a very deep
// tree takes more memory than there is. So climbs of more than freeClimb levels
// draw on a budget. Real pages are not that deep.
const (
	freeClimb     = 256
	baseClimbs    = 1 << 22
	climbsPerNode = 8
)

// evaluation is what the cursors of one run share.
type evaluation struct {
	t          *tree.Tree
	climbsLeft int64
}

// navigator is the engine's cursor.
type navigator struct {
	*evaluation
	place
	climbed uint32 // levels since it last went down
}

func newNavigator(t *tree.Tree, id tree.ID) *navigator {
	return &navigator{evaluation: &evaluation{t, baseClimbs + climbsPerNode*int64(t.NodeCount())}, place: place{id: id}}
}

func (n *navigator) NodeType() engine.NodeType {
	switch kind := n.t.Node(n.id).Kind(); {
	case n.attr > 0:
		return engine.AttributeNode
	case kind == tree.Element:
		return engine.ElementNode
	case kind == tree.Text:
		return engine.TextNode
	case kind == tree.Comment:
		return engine.CommentNode
	}
	return engine.RootNode
}

// name splits at a colon in any namespace, so that Word's <o:p> can be named.
func (n *navigator) name() (prefix, local string) {
	id := n.t.Node(n.id).Name()
	if n.attr > 0 {
		id = n.t.AttrsOf(n.id)[n.attr-1].Name
	}
	local = n.t.Names.String(id)
	if i := strings.IndexByte(local, ':'); i > 0 {
		return local[:i], local[i+1:]
	}
	return "", local
}

func (n *navigator) LocalName() string {
	_, local := n.name()
	return local
}

func (n *navigator) Prefix() string {
	prefix, _ := n.name()
	return prefix
}

// NamespaceURL serves namespace-uri().
func (n *navigator) NamespaceURL() string {
	if n.attr > 0 {
		return n.t.NamespaceURI(n.t.AttrsOf(n.id)[n.attr-1].NS)
	}
	return n.t.NamespaceURI(n.t.Node(n.id).NS())
}

func (n *navigator) Value() string {
	if n.attr > 0 {
		return n.t.Text(n.t.AttrsOf(n.id)[n.attr-1].Value)
	}
	return n.t.TextContent(n.id)
}

func (n *navigator) Copy() engine.NodeNavigator {
	twin := *n
	return &twin
}

func (n *navigator) MoveTo(other engine.NodeNavigator) bool {
	*n = *other.(*navigator)
	return true
}

func (n *navigator) MoveToRoot() {
	for more := true; more; {
		more = n.MoveToParent()
	}
}

func (n *navigator) MoveToParent() bool {
	if n.attr > 0 {
		n.attr = 0
		return true
	}
	if n.climbed++; n.climbed > freeClimb {
		if n.climbsLeft--; n.climbsLeft < 0 {
			panic(ErrTooDeep)
		}
	}
	return n.move(n.t.Node(n.id).Parent())
}

func (n *navigator) MoveToNextAttribute() bool {
	if int(n.attr) == len(n.t.AttrsOf(n.id)) {
		return false
	}
	n.attr++
	return true
}

func (n *navigator) MoveToChild() bool {
	n.climbed = 0
	return n.moveOn(n.t.Node(n.id).First())
}

func (n *navigator) MoveToNext() bool { return n.moveOn(n.t.Node(n.id).Next()) }

func (n *navigator) MoveToFirst() bool {
	from := n.id
	return n.moveOn(n.t.Node(n.t.Node(n.id).Parent()).First()) && n.id != from
}

func (n *navigator) MoveToPrevious() bool {
	id := n.t.Prev(n.id)
	for n.hides(id) {
		id = n.t.Prev(id)
	}
	return n.move(id)
}

// moveOn moves to id, or to the first sibling after it that the engine has a type for.
func (n *navigator) moveOn(id tree.ID) bool {
	for n.hides(id) {
		id = n.t.Node(id).Next()
	}
	return n.move(id)
}

func (n *navigator) hides(id tree.ID) bool {
	kind := n.t.Node(id).Kind()
	return kind == tree.Doctype || kind == tree.Instruction
}

func (n *navigator) move(id tree.ID) bool {
	if id == 0 || n.attr > 0 {
		return false
	}
	n.id = id
	return true
}
