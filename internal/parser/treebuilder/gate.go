package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Verdict is what a Policy makes of a node.
type Verdict uint8

// The verdicts. An element that is not kept still takes part in tree construction.
const (
	Keep   Verdict = iota
	Drop           // leave it out, with all that is inside it
	Unwrap         // its children go where it would have gone; a template's contents are dropped
)

// Policy is asked about every node as it enters the tree, clones included. The
// node has its position, but maybe no parent yet. The policy may change its
// attributes through the tree's methods; the rules go on reading the tag's own.
//
// A repeated <html> or <body> tag is shown as an element of its own, and the attributes
// that the policy leaves on it are merged into the real element. Text that is appended to
// an existing text node is not shown.
type Policy func(t *tree.Tree, node tree.ID) Verdict

// location is a place for a node: in parent, before a child or last.
type location struct{ parent, before tree.ID }

// gate is the builder's only way to write to the tree: every insertion, move,
// clone and merge passes here. So this is where a policy filters, where a trace
// learns of changes, and where a stream builds nothing at all.
type gate struct {
	tree   *tree.Tree
	policy Policy
	trace  Tracer

	// A stream has no nodes, only numbers that tell its elements apart.
	streamed   bool
	lastNumber tree.ID

	rootIsOpen      bool      // the html element has been inserted, or this is a fragment
	keptInstruction bool      // the policy has kept a processing instruction, which may be a marker
	refusals        []refusal // by node, up to the last that the policy did not keep
	merged          map[mergedAttr]struct{}
}

// refusal is what the gate remembers of a node that is not in the tree.
type refusal struct {
	verdict  Verdict
	children location // where an unwrapped element's children go
}

func (g *gate) reset() {
	refusals := g.refusals[:0]
	if cap(refusals) > maxKeptEntries {
		refusals = nil
	}
	*g = gate{refusals: refusals, lastNumber: tree.Root}
}

// appendNew makes a node the last child of parent in one step, without asking a policy or
// telling a trace. It makes nothing and returns 0 if a text node would follow another.
func (g *gate) appendNew(parent tree.ID, kind tree.Kind, ns tree.Namespace, local name.ID, span tree.Span) tree.ID {
	return g.tree.AppendNew(parent, kind, ns, local, span)
}

// create makes a node, which is to be judged and then put somewhere.
func (g *gate) create(kind tree.Kind, ns tree.Namespace, local name.ID, span tree.Span) tree.ID {
	if g.streamed {
		return g.nextNumber()
	}
	return g.tree.Add(kind, ns, local, span)
}

func (g *gate) createDoctype(root name.ID, public, system tree.Span) tree.ID {
	if g.streamed {
		return g.nextNumber()
	}
	return g.tree.AddDoctype(root, public, system)
}

func (g *gate) nextNumber() tree.ID {
	g.lastNumber++
	return g.lastNumber
}

// judge asks the policy about a new node.
func (g *gate) judge(node tree.ID) {
	if g.policy == nil {
		return
	}
	if verdict := g.policy(g.tree, node); verdict != Keep {
		g.refuse(node, verdict)
	} else if g.tree.Node(node).Kind() == tree.Instruction {
		g.keptInstruction = true
	}
}

func (g *gate) refuse(node tree.ID, verdict Verdict) {
	g.refusals = tree.Extend(g.refusals, int(node)+1)
	g.refusals[node].verdict = verdict
	g.tree.Unsort(node)
}

// appendJudged is appendNew with a policy, but still no trace. It appends the node before
// asking, and removes it if it is refused: that is faster, as most are kept.
func (g *gate) appendJudged(parent tree.ID, kind tree.Kind, ns tree.Namespace, local name.ID, span tree.Span) tree.ID {
	node := g.tree.AppendNew(parent, kind, ns, local, span)
	if node == 0 {
		return 0
	}
	if verdict := g.policy(g.tree, node); verdict != Keep {
		g.tree.Remove(node)
		g.refuse(node, verdict)
		g.admits(location{parent: parent}, node) // redirects the children of an unwrapped element
	}
	return node
}

// mayHoldMarkers reports whether the tree may hold a <?marker> or <?start> for a <template
// for> to find.
func (g *gate) mayHoldMarkers() bool { return g.policy == nil || g.keptInstruction }

func (g *gate) verdict(node tree.ID) Verdict {
	if int(node) < len(g.refusals) {
		return g.refusals[node].verdict
	}
	return Keep
}

// redirect says where the children of unwrapped elements go from now on.
func (g *gate) redirect(to location, elements ...tree.ID) {
	for _, element := range elements {
		g.refusals[element].children = to
	}
}

// placeOfChildren returns where a node goes that belongs at the end of an element.
func (g *gate) placeOfChildren(element tree.ID) location {
	if g.verdict(element) != Unwrap {
		return location{parent: element}
	}
	at := g.refusals[element].children
	if g.tree.Node(at.before).Parent() != at.parent {
		at.before = 0
	}
	return at
}

// admits reports whether a node is to be inserted at a location. For an unwrapped element,
// it records that the children go there instead.
func (g *gate) admits(at location, node tree.ID) bool {
	verdict := g.verdict(node)
	if verdict == Unwrap {
		g.redirect(at, node)
	}
	return verdict == Keep && !g.streamed
}

// append puts a new node at the end of the current node, which keeps the nodes in tree order.
func (g *gate) append(current, node tree.ID) {
	if g.admits(location{parent: current}, node) {
		g.tree.Append(current, node)
		g.moved(node)
	}
}

// put inserts a node that has no parent, unless the policy refused it. It also drops a
// node that cannot be a child of the document, like a second element, which happens only
// after a script has moved nodes.
func (g *gate) put(at location, node tree.ID) {
	t := g.tree
	if !g.admits(at, node) || t.Node(at.parent).Kind() == tree.Document && !fitsDocument(t, at.parent, node) {
		return
	}
	if at.before == 0 && int(node) == t.NodeCount()-1 && t.Node(node).First() == 0 {
		// Appending the newest node often leaves the IDs in tree order, so Settle need
		// only check from this node on. Up to the html element, they are always in order.
		if g.rootIsOpen {
			t.Unsort(node)
		}
		g.rootIsOpen = g.rootIsOpen || t.Node(node).Kind() == tree.Element
		t.Append(at.parent, node)
	} else {
		t.Insert(at.parent, node, at.before)
	}
	g.moved(node)
}

func fitsDocument(t *tree.Tree, document, node tree.ID) bool {
	switch t.Node(node).Kind() {
	case tree.Comment, tree.Instruction:
		return true
	case tree.Element:
		return t.Child(document, tree.Element) == 0
	case tree.Doctype:
		return t.Child(document, tree.Element) == 0 && t.Child(document, tree.Doctype) == 0
	}
	return false
}

// remove takes a node from its parent, if it has one.
func (g *gate) remove(node tree.ID) {
	if !g.streamed && g.tree.Node(node).Parent() != 0 {
		g.tree.Remove(node)
		g.moved(node)
	}
}

// move makes a node the last child of parent.
func (g *gate) move(node, parent tree.ID) {
	if g.streamed {
		return
	}
	g.remove(node)
	g.tree.Insert(parent, node, 0)
	g.moved(node)
}

func (g *gate) moveChildren(from, to tree.ID) {
	for !g.streamed && g.tree.Node(from).First() != 0 {
		g.move(g.tree.Node(from).First(), to)
	}
}

func (g *gate) moved(node tree.ID) {
	if g.trace != nil {
		g.trace.Moved(node)
	}
}

// copyDeep returns a detached copy of an element, for its children to be moved from. The
// policy is asked about each copied descendant, and one that it does not keep is left out
// with all that is inside it.
func (g *gate) copyDeep(element tree.ID) tree.ID {
	t := g.tree
	holder, _ := t.Copy(t, element, true) // within one tree it cannot fail
	t.Unsort(holder)
	for id, end := holder+1, tree.ID(t.NodeCount()); g.policy != nil && id < end; id++ {
		if t.Host(id) == 0 && g.policy(t, id) != Keep {
			t.Remove(id)
		}
	}
	return holder
}

// extendText adds to a text node.
func (g *gate) extendText(node tree.ID, more tree.Span) { g.tree.AppendData(node, more) }

// addContents gives a template a fragment of its own.
func (g *gate) addContents(template tree.ID) {
	if !g.streamed {
		g.tree.AddContents(template)
	}
}

func (g *gate) attachShadow(host tree.ID, options tree.ShadowOptions) tree.ID {
	return g.tree.AttachShadow(host, options)
}

// leaveOut notes that a new node is never inserted, so that queries must not find its ID.
func (g *gate) leaveOut(node tree.ID) { g.tree.Unsort(node) }

// reenter notes that a closed element is about to get more children, whose IDs will be out
// of tree order.
func (g *gate) reenter(element tree.ID) { g.tree.Unsort(element) }

type mergedAttr struct {
	element tree.ID
	name    name.ID // an entry with 0 says that the element's own attributes are in the map
}

// merge gives an element those of a run of attributes that it lacks.
func (g *gate) merge(element tree.ID, run tree.Span) {
	t := g.tree
	if g.merged == nil {
		g.merged = map[mergedAttr]struct{}{}
	}
	if _, listed := g.merged[mergedAttr{element, 0}]; !listed {
		g.merged[mergedAttr{element, 0}] = struct{}{}
		for _, attr := range t.AttrsOf(element) {
			g.merged[mergedAttr{element, attr.Name}] = struct{}{}
		}
	}
	for i := run.Off; i < run.Off+run.Len; i++ {
		attr := t.Attrs[i]
		if _, present := g.merged[mergedAttr{element, attr.Name}]; !present {
			g.merged[mergedAttr{element, attr.Name}] = struct{}{}
			t.AddAttr(element, attr, t.AttrPosition(i))
		}
	}
}

// allowedAttrs returns the attributes that the policy left on the stand-in element of a
// repeated <html> or <body> tag. That element is never inserted.
func (g *gate) allowedAttrs(element tree.ID) tree.Span {
	g.leaveOut(element)
	if g.verdict(element) != Keep {
		return tree.Span{}
	}
	return g.tree.Node(element).Span()
}

// forgetMerged drops the cache of attribute names that merge keeps, after a script
// has changed the tree.
func (g *gate) forgetMerged() { g.merged = nil }
