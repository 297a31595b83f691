package mutation

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Insert moves node, or a fragment's children, into parent: before a child, or
// last if before is 0.
func Insert(t *tree.Tree, parent, node, before tree.ID) error {
	if before != 0 && t.Node(before).Parent() != parent {
		return ErrNotChild
	}
	return splice{t: t, parent: parent, node: node, before: before}.run()
}

// Append is Insert at the end.
func Append(t *tree.Tree, parent, node tree.ID) error {
	// Building a tree is mostly this: a new element or text for an ordinary element.
	p, n := t.Node(parent), t.Node(node)
	isNew := n.Parent() == 0 && node != parent && (n.Kind() == tree.Element || n.Kind() == tree.Text)
	if !isNew || p.Kind() != tree.Element || hasOwnRule(p.HTMLName()) || t.MayHaveSelectedcontent() {
		return Insert(t, parent, node, 0)
	}
	if n.Kind() == tree.Element && !isNearTop(t, parent, node) {
		if err := checkEnclosure(t, parent, node); err != nil {
			return err
		}
	}
	t.Insert(parent, node, 0)
	return nil
}

// hasOwnRule reports whether splice.check may refuse a child for an HTML element of this name.
func hasOwnRule(local name.ID) bool {
	return name.IsVoid(local) || local == name.Template || holdsOnlyText(local, true)
}

// InsertBeside is Insert, before or after a sibling.
func InsertBeside(t *tree.Tree, sibling, node tree.ID, after bool) error {
	parent, err := ParentOf(t, sibling)
	if err != nil {
		return err
	}
	if after {
		sibling = t.Node(sibling).Next()
	}
	return Insert(t, parent, node, sibling)
}

// Replace puts node, or a fragment's children, in the place of old.
func Replace(t *tree.Tree, old, node tree.ID) error {
	parent, err := ParentOf(t, old)
	if err != nil {
		return err
	}
	return splice{t: t, parent: parent, node: node, before: t.Node(old).Next(), old: old}.run()
}

// ReplaceAll makes node, or a fragment's children, the only children of parent.
func ReplaceAll(t *tree.Tree, parent, node tree.ID) error {
	return splice{t: t, parent: parent, node: node, all: true}.run()
}

// Parsed is a fragment that markup was parsed to. Its methods are the functions
// of the same names, but let that markup stand as the text of a noscript.
type Parsed tree.ID

func (f Parsed) Insert(t *tree.Tree, parent, before tree.ID) error {
	return splice{t: t, parent: parent, node: tree.ID(f), before: before, parsed: true}.run()
}

func (f Parsed) Replace(t *tree.Tree, old tree.ID) error {
	n := t.Node(old)
	return splice{t: t, parent: n.Parent(), node: tree.ID(f), before: n.Next(), old: old, parsed: true}.run()
}

func (f Parsed) ReplaceAll(t *tree.Tree, parent tree.ID) error {
	return splice{t: t, parent: parent, node: tree.ID(f), all: true, parsed: true}.run()
}

// Unwrap puts an element's children in its place. A template's contents and a
// shadow tree are not children, and leave with the element.
func Unwrap(t *tree.Tree, id tree.ID) error {
	if err := needElement(t, id); err != nil {
		return err
	}
	parent, err := ParentOf(t, id)
	if err != nil {
		return err
	}
	return splice{t: t, parent: parent, node: id, unwrap: true, before: t.Node(id).Next(), old: id}.run()
}

// Wrap puts an element in the place of id and makes id its last child.
func Wrap(t *tree.Tree, id, wrapper tree.ID) error {
	if err := needElement(t, wrapper); err != nil {
		return err
	}
	was := *t.Node(wrapper)
	if parent := t.Node(id).Parent(); parent != 0 {
		if err := Insert(t, parent, wrapper, id); err != nil {
			return err
		}
	}
	err := Insert(t, Inside(t, wrapper), id, 0)
	if err != nil {
		if t.Remove(wrapper); was.Parent() != 0 {
			t.Insert(was.Parent(), wrapper, was.Next())
		}
	}
	return err
}

// Remove takes a node from its parent, if it has one.
func Remove(t *tree.Tree, id tree.ID) {
	if t.Node(id).Parent() == 0 {
		return
	}
	var selects stale
	if t.MayHaveSelectedcontent() {
		selects.noteRemoval(t, id)
	}
	t.Remove(id)
	selects.refresh(t)
	if t.Node(id).Kind() == tree.Doctype {
		followDoctype(t)
	}
}

// RemoveChildren leaves a node without children.
func RemoveChildren(t *tree.Tree, id tree.ID) {
	var selects stale
	if t.MayHaveSelectedcontent() {
		selects.noteEmptying(t, id)
	}
	t.RemoveChildren(id)
	selects.refresh(t)
}

// followDoctype gives a document the mode that it will have when read back.
func followDoctype(t *tree.Tree) {
	t.Mode = tree.Quirks
	if doctype := t.Child(tree.Root, tree.Doctype); t.Node(doctype).Name() == name.HTML {
		t.Mode = tree.ModeOf(t.Identifiers(doctype))
	}
}

// ParentOf returns the parent of a node that must have one.
func ParentOf(t *tree.Tree, id tree.ID) (tree.ID, error) {
	if id == 0 {
		return 0, WrongKind(t, id, "a node")
	}
	if t.Node(id).Parent() == 0 {
		return 0, fail(ErrHierarchy, "%s has no parent", describe(t, id))
	}
	return t.Node(id).Parent(), nil
}

// Inside returns a template's contents, and any other node itself.
func Inside(t *tree.Tree, id tree.ID) tree.ID {
	if t.Node(id).Is(name.Template) && t.Contents(id) != 0 {
		return t.Contents(id)
	}
	return id
}

// splice is any change to a list of children that adds to it.
type splice struct {
	t      *tree.Tree
	parent tree.ID
	node   tree.ID
	unwrap bool    // node's children come, as a fragment's do
	before tree.ID // 0 for the end
	old    tree.ID // a child that goes
	all    bool    // all children go
	parsed bool    // node is what markup was parsed to, for this parent
}

// first and next step through the nodes that come.
func (s *splice) first() tree.ID {
	if s.unwrap || s.t.Node(s.node).Kind() >= tree.Fragment {
		return s.t.Node(s.node).First()
	}
	return s.node
}

func (s *splice) next(id tree.ID) tree.ID {
	if id == s.node {
		return 0
	}
	return s.t.Node(id).Next()
}

func (s *splice) stays(child tree.ID) bool { return !s.all && child != s.old && child != s.node }

// previous returns the child that the nodes will follow.
func (s *splice) previous() tree.ID {
	if s.all {
		return 0
	}
	id := s.t.Last(s.parent)
	if s.before != 0 {
		id = s.t.Prev(s.before)
	}
	for id != 0 && !s.stays(id) {
		id = s.t.Prev(id)
	}
	return id
}

func (s splice) run() error {
	t := s.t
	if s.before == s.node {
		s.before = t.Node(s.node).Next()
	}
	if err := s.check(); err != nil {
		return err
	}
	newMode := s.parent == tree.Root && (s.all || t.Node(s.old).Kind() == tree.Doctype || t.Node(s.node).Kind() == tree.Doctype)
	var selects stale
	watches := t.MayHaveSelectedcontent() && (s.all || s.old != 0 || s.before != 0 || !isWrapping(t, s.node, s.parent))
	if watches {
		s.noteLeaving(&selects)
	}
	t.Remove(s.old)
	if s.all {
		t.RemoveChildren(s.parent)
	}
	for id := s.first(); id != 0; {
		next := s.next(id)
		from := t.Node(id).Parent()
		t.Remove(id)
		t.Insert(s.parent, id, s.before)
		if watches && !s.unwrap {
			selects.noteArrival(t, id, from)
		}
		id = next
	}
	selects.refresh(t)
	if newMode && t.Node(tree.Root).Kind() == tree.Document {
		followDoctype(t)
	}
	return nil
}

// noteLeaving notes the selects that are about to lose something.
func (s *splice) noteLeaving(selects *stale) {
	t := s.t
	switch {
	case s.unwrap:
		if concernsSelects(t.Node(s.old).HTMLName()) {
			selects.noteElement(t, s.parent)
		}
		return
	case s.all:
		selects.noteEmptying(t, s.parent)
	case s.old != 0:
		selects.noteRemoval(t, s.old)
	}
	if t.Node(s.node).Parent() != 0 {
		selects.noteRemoval(t, s.node)
	}
}

// https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
func (s *splice) check() error {
	t := s.t
	parent, node := t.Node(s.parent), t.Node(s.node)
	switch {
	case s.parent == 0:
		return WrongKind(t, 0, "a parent")
	case s.node == 0:
		return WrongKind(t, 0, "a node to insert")
	case parent.Kind() != tree.Element && parent.Kind() < tree.Document, node.Kind() == tree.Document,
		node.Kind() == tree.Doctype && parent.Kind() != tree.Document:
		return cannotHold(t, s.parent, s.node)
	case s.node == s.parent:
		return cycle(t, s.node)
	case s.first() == 0:
		return nil
	}
	var err error
	switch {
	case parent.Kind() == tree.Document:
		err = s.checkDocument()
	case parent.IsVoid():
		err = void(parent.Name())
	case parent.Is(name.Template):
		err = fail(ErrHierarchy, "the children of <template> would not be written; use its Content")
	case parent.NS() == tree.HTML && holdsOnlyText(parent.Name(), t.Scripting):
		err = s.checkText()
	}
	if err != nil || s.unwrap {
		return err
	}
	return checkEnclosure(t, s.parent, s.node)
}

func cannotHold(t *tree.Tree, parent, child tree.ID) error {
	return fail(ErrHierarchy, "%s cannot hold %s", describe(t, parent), describe(t, child))
}

func cycle(t *tree.Tree, id tree.ID) error {
	return fail(ErrHierarchy, "%s would be inside itself", describe(t, id))
}

func void(local name.ID) error {
	return fail(ErrHierarchy, "<%s> is void, so its children would not be written", name.Spelling(local))
}

// checkDocument allows at most one doctype and after it at most one element.
func (s *splice) checkDocument() error {
	t := s.t
	var kinds []tree.Kind
	ranked := func(kinds []tree.Kind, id tree.ID) []tree.Kind {
		if kind := t.Node(id).Kind(); kind == tree.Doctype || kind == tree.Element {
			return append(kinds, kind)
		}
		return kinds
	}
	for id := s.first(); id != 0; id = s.next(id) {
		if t.Node(id).Kind() == tree.Text {
			return cannotHold(t, s.parent, id)
		}
		kinds = ranked(kinds, id)
	}
	if kinds == nil {
		return nil
	}
	var order []tree.Kind
	for id := t.Node(s.parent).First(); ; id = t.Node(id).Next() {
		if id == s.before {
			order = append(order, kinds...)
		}
		if id == 0 {
			break
		}
		if s.stays(id) {
			order = ranked(order, id)
		}
	}
	if len(order) > 2 || len(order) == 2 && (order[0] != tree.Doctype || order[1] != tree.Element) {
		return fail(ErrHierarchy, "a document has at most one doctype and then one element")
	}
	return nil
}

// checkText is for a parent in which a parser sees no tags.
func (s *splice) checkText() error {
	t := s.t
	raw, local := t.IsRawText(s.parent), t.Node(s.parent).Name()
	if previous := s.previous(); raw && previous != 0 {
		if err := checkJoint(local, t.Data(previous)); err != nil {
			return err
		}
	}
	for id := s.first(); id != 0; id = s.next(id) {
		if t.Node(id).Kind() != tree.Text {
			return notText(t, local, id)
		}
		if raw && !s.parsed {
			if err := checkNoscriptText(local, t.Data(id)); err != nil {
				return err
			}
		}
		if raw {
			if err := checkRawText(t, s.parent, local, t.Data(id), s.next(id) == 0 && s.before == 0); err != nil {
				return err
			}
		}
	}
	return nil
}
