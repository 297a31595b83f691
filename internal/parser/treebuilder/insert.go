package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// location is a place for a node: in parent, before a child or last.
type location struct{ parent, before tree.ID }

// https://html.spec.whatwg.org/#appropriate-place-for-inserting-a-node
func (b *Builder) placeIn(target slot) location {
	if b.open.entries[target].class&b.detour&holdsRows != 0 {
		// The topmost table, template or html element.
		target = b.open.nearest(tableScope)
		if table := &b.open.entries[target]; table.is(name.Table) {
			if parent := b.tree.Node(table.node).Parent(); parent != 0 {
				return location{parent, table.node}
			}
			target = table.below
		}
	}
	e := &b.open.entries[target]
	if e.class&redirects != 0 {
		return b.placeInTemplate(e.node)
	}
	return location{parent: e.node}
}

// insert makes a node for a token and puts it in the appropriate place. Every
// node enters the tree here or, if it was made earlier, through attachAt. The
// rules for the commonest tokens skip the call while there is no detour, so
// whatever must see each node, as a trace does, sets one.
func (b *Builder) insert(t *tokenizer.Token, kind tree.Kind, ns tree.Namespace, local name.ID) tree.ID {
	if b.open.class&b.detour != 0 {
		return b.attach(b.create(t, kind, ns, local))
	}
	node := b.tree.AppendNew(b.open.node, kind, ns, local, t.Data)
	if b.Positions {
		b.markToken(node, t)
	}
	return node
}

// isDirect reports whether insert would do nothing but append.
func (b *Builder) isDirect() bool { return b.open.class&b.detour == 0 && !b.Positions }

func (b *Builder) create(t *tokenizer.Token, kind tree.Kind, ns tree.Namespace, local name.ID) tree.ID {
	node := b.tree.Add(kind, ns, local, t.Data)
	if b.Positions {
		b.markToken(node, t)
	}
	return node
}

func (b *Builder) attach(node tree.ID) tree.ID {
	if b.open.class&b.detour == 0 {
		b.tree.Append(b.open.node, node)
	} else {
		b.attachAt(b.placeIn(b.open.top), node)
	}
	return node
}

// attachAt drops a node that the document cannot have, which only scripts bring about.
func (b *Builder) attachAt(at location, node tree.ID) {
	if kind := b.tree.Node(node).Kind(); b.tree.Node(at.parent).Kind() == tree.Document {
		taken := kind != tree.Comment && kind != tree.Instruction && b.tree.Child(at.parent, tree.Element) != 0
		if taken || kind == tree.Text || kind == tree.Doctype && b.tree.Child(at.parent, kind) != 0 {
			return
		}
	}
	if at.before == 0 && int(node) == b.tree.NodeCount()-1 && b.tree.Node(node).First() == 0 && b.Trace == nil {
		// The newest node, put last somewhere, often leaves the tree in order.
		if b.open.depth > 0 {
			b.tree.Unsort(node)
		}
		b.tree.Append(at.parent, node)
		return
	}
	b.tree.Insert(at.parent, node, at.before)
}

// https://html.spec.whatwg.org/#create-an-element-for-the-token
func (b *Builder) createElement(t *tokenizer.Token, ns tree.Namespace, local name.ID) tree.ID {
	return b.create(t, tree.Element, ns, local)
}

// https://html.spec.whatwg.org/#insert-an-html-element
func (b *Builder) insertElement(t *tokenizer.Token) tree.ID {
	var node tree.ID
	if b.isDirect() {
		node = b.tree.AppendNew(b.open.node, tree.Element, tree.HTML, t.Name, t.Data)
	} else {
		node = b.insert(t, tree.Element, tree.HTML, t.Name)
	}
	k := htmlKey(t.Name)
	b.open.push(node, k, k.class())
	return node
}

// insertEmpty inserts an element that is closed at once.
func (b *Builder) insertEmpty(t *tokenizer.Token) tree.ID {
	node := b.insert(t, tree.Element, tree.HTML, t.Name)
	b.announceClosed(node)
	return node
}

// implied returns a start tag that the page left out before t.
func implied(local name.ID, t *tokenizer.Token) *tokenizer.Token {
	return &tokenizer.Token{Kind: tokenizer.StartTag, Name: local, Raw: diag.Range{Start: t.Raw.Start, End: t.Raw.Start}}
}

// https://html.spec.whatwg.org/#insert-a-character
func (b *Builder) insertText(t *tokenizer.Token) {
	if b.isDirect() && b.tree.AppendNew(b.open.node, tree.Text, tree.NoNamespace, 0, t.Data) != 0 {
		return
	}
	previous := b.tree.Last(b.open.node)
	if b.open.class&b.detour != 0 {
		if at := b.placeIn(b.open.top); at.before != 0 {
			previous = b.tree.Prev(at.before)
		} else {
			previous = b.tree.Last(at.parent)
		}
	}
	if b.tree.Node(previous).Kind() == tree.Text {
		b.tree.AppendData(previous, t.Data)
		if b.Positions {
			b.markMoreText(previous, t)
		}
		return
	}
	b.insert(t, tree.Text, tree.NoNamespace, 0)
}

// createComment makes the node for a comment or a processing instruction,
// which every mode treats alike.
func (b *Builder) createComment(t *tokenizer.Token) tree.ID {
	if t.Kind == tokenizer.Comment {
		return b.create(t, tree.Comment, tree.NoNamespace, 0)
	}
	return b.create(t, tree.Instruction, tree.NoNamespace, t.Name)
}

// https://html.spec.whatwg.org/#insert-a-comment
func (b *Builder) insertComment(t *tokenizer.Token) step {
	b.attach(b.createComment(t))
	return done
}

func (b *Builder) appendComment(parent tree.ID, t *tokenizer.Token) step {
	b.attachAt(location{parent: parent}, b.createComment(t))
	return done
}

type mergedAttr struct {
	element tree.ID
	name    name.ID // 0 stands for "the element's own attributes are listed"
}

// mergeAttributes gives an element those attributes of a tag that it lacks.
func (b *Builder) mergeAttributes(element tree.ID, t *tokenizer.Token) {
	b.markLateTag(t)
	if b.merged == nil {
		b.merged = map[mergedAttr]struct{}{}
	}
	if _, listed := b.merged[mergedAttr{element, 0}]; !listed {
		b.merged[mergedAttr{element, 0}] = struct{}{}
		for _, attr := range b.tree.AttrsOf(element) {
			b.merged[mergedAttr{element, attr.Name}] = struct{}{}
		}
	}
	for i := t.Data.Off; i < t.Data.Off+t.Data.Len; i++ {
		attr := b.tree.Attrs[i]
		if _, present := b.merged[mergedAttr{element, attr.Name}]; !present {
			b.merged[mergedAttr{element, attr.Name}] = struct{}{}
			b.tree.AddAttr(element, attr, b.tree.AttrPosition(i))
		}
	}
	if b.Trace != nil {
		b.Trace.Grew(element)
	}
}
