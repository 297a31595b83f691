package mutation

import (
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Loader fills an empty tree, in tree order, with what another parser made. It
// accepts the oddities that parsing can produce and that Insert and SetAttr
// refuse. After an error the tree is of no use.
type Loader struct {
	Tree    *tree.Tree
	current tree.ID
	lastOn  []tree.ID // for each name, the last element that got such an attribute
}

// NewLoader returns a Loader whose current node is the Root.
func NewLoader(t *tree.Tree) *Loader { return &Loader{Tree: t, current: tree.Root} }

// Open takes the results of a Create function. The node goes last in the
// current one and takes over from it.
func (l *Loader) Open(id tree.ID, err error) error {
	t := l.Tree
	if err != nil {
		return err
	}
	if kind := t.Node(l.current).Kind(); kind != tree.Element && l.current != tree.Root {
		return cannotHold(t, l.current, id)
	}
	t.Append(Inside(t, l.current), id)
	l.current = id
	return nil
}

// Attr gives the current element an attribute, unless it has one of that name.
func (l *Loader) Attr(ns tree.Namespace, qualified, value string) error {
	t := l.Tree
	qualified = charset.ToValidUTF8(foldName(t, l.current, qualified))
	if qualified != "=" { // a parser takes "=" as the first character
		if err := checkAttrName(strings.TrimPrefix(qualified, "=")); err != nil {
			return err
		}
	}
	key := t.Names.Intern(qualified)
	l.lastOn = append(l.lastOn, make([]tree.ID, t.Names.Len()-len(l.lastOn))...)
	if l.lastOn[key] == l.current {
		return nil
	}
	l.lastOn[key] = l.current
	span, err := keep(t, value)
	if err != nil {
		return err
	}
	t.AppendAttr(l.current, tree.Attr{Name: key, NS: ns, Value: span})
	return nil
}

// Close checks the current node's children and returns to its parent.
func (l *Loader) Close() error {
	t, id := l.Tree, l.current
	if l.current = t.Above(id); l.current != tree.Root && t.Node(l.current).Kind() == tree.Fragment {
		l.current = t.Host(l.current)
	}
	switch n := t.Node(id); {
	case n.First() == 0 || n.NS() != tree.HTML || n.Name() == name.Plaintext:
	case n.IsVoid():
		return void(n.Name())
	case n.Name() == name.Noscript && checkOnlyText(t, id, n.Name()) != nil:
		return checkRawChildren(t, id, n.Name()) // parsed with scripting off
	case holdsOnlyText(n.Name(), t.Scripting):
		if Normalize(t, id); t.IsRawText(id) && endsEarly(n.Name(), t.Data(n.First())) {
			return breaksOut(enclosureNamed(n.Name()))
		}
		return checkOnlyText(t, id, n.Name())
	}
	return nil
}

// Finish makes the tree ready for use.
func (l *Loader) Finish() {
	if l.Tree.Node(tree.Root).Kind() == tree.Document {
		followDoctype(l.Tree)
	}
	l.Tree.Settle(true)
}
