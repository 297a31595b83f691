package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// isFostering reports whether a node that is inserted into target gets foster parented.
func (b *Builder) isFostering(target Slot) bool {
	return b.open.entries[target].class&b.redirecting&holdsRows != 0
}

// https://html.spec.whatwg.org/#appropriate-place-for-inserting-a-node
func (b *Builder) placeIn(target Slot) location {
	if b.Streamed {
		return location{}
	}
	if b.isFostering(target) {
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
	if e.is(name.Template) {
		return b.placeInTemplate(e.node)
	}
	return b.gate.placeOfChildren(e.node)
}

// appendsPlainly reports whether a new node simply goes last into the current
// node, with nothing to ask or to record. Nearly all do.
func (b *Builder) appendsPlainly() bool { return b.open.class&b.redirecting == 0 && b.unwatched }

// appendsFiltered reports whether only a policy keeps appendsPlainly from being true.
func (b *Builder) appendsFiltered() bool {
	return b.Policy != nil && b.open.class&b.redirecting == 0 && !b.Positions && b.Trace == nil
}

// insert makes a node for a token and puts it in the appropriate place.
func (b *Builder) insert(t *tokenizer.Token, kind tree.Kind, ns tree.Namespace, local name.ID) tree.ID {
	if b.Streamed {
		return b.gate.nextNumber()
	}
	if b.appendsFiltered() {
		return b.gate.appendJudged(b.open.node, kind, ns, local, t.Data)
	}
	if b.open.class&b.redirecting != 0 || b.Policy != nil || b.Trace != nil {
		node := b.create(t, kind, ns, local)
		b.attach(node)
		return node
	}
	node := b.gate.appendNew(b.open.node, kind, ns, local, t.Data)
	b.created(node, t)
	return node
}

// https://html.spec.whatwg.org/#create-an-element-for-the-token
func (b *Builder) create(t *tokenizer.Token, kind tree.Kind, ns tree.Namespace, local name.ID) tree.ID {
	node := b.gate.create(kind, ns, local, t.Data)
	b.created(node, t)
	b.gate.judge(node)
	return node
}

// attach puts a node that was just created in the appropriate place.
func (b *Builder) attach(node tree.ID) {
	if b.open.class&b.redirecting == 0 {
		b.gate.append(b.open.node, node)
	} else {
		b.gate.put(b.placeIn(b.open.top), node)
	}
}

// classOf returns the class that an element has on the stack.
func (b *Builder) classOf(node tree.ID, k key) class {
	if b.gate.verdict(node) == Unwrap {
		return k.class() | redirects
	}
	return k.class()
}

// https://html.spec.whatwg.org/#insert-an-html-element
func (b *Builder) insertElement(t *tokenizer.Token) tree.ID {
	k := htmlKey(t.Name)
	if b.appendsPlainly() {
		node := b.gate.appendNew(b.open.node, tree.Element, tree.HTML, t.Name, t.Data)
		b.open.push(node, k, k.class())
		return node
	}
	if b.Streamed {
		node := b.gate.nextNumber()
		b.open.push(node, k, k.class())
		b.streamOpened(t, 0)
		return node
	}
	node := b.insert(t, tree.Element, tree.HTML, t.Name)
	b.open.push(node, k, b.classOf(node, k))
	return node
}

// insertEmpty inserts an element that is closed at once.
func (b *Builder) insertEmpty(t *tokenizer.Token) tree.ID {
	if b.Watcher != nil {
		node := b.insertElement(t)
		b.pop()
		return node
	}
	node := b.insert(t, tree.Element, tree.HTML, t.Name)
	b.queueCloseHook(node)
	return node
}

// implied makes a start tag that the page left out before t.
func implied(local name.ID, t *tokenizer.Token) *tokenizer.Token {
	return &tokenizer.Token{Kind: tokenizer.StartTag, Name: local, Raw: diag.Point(t.Raw.Start)}
}

// https://html.spec.whatwg.org/#insert-a-character
func (b *Builder) insertText(t *tokenizer.Token) {
	if b.appendsPlainly() && b.gate.appendNew(b.open.node, tree.Text, tree.NoNamespace, 0, t.Data) != 0 {
		return
	}
	if b.Streamed {
		b.streamContent(t, b.open.top)
		return
	}
	if b.appendsFiltered() && b.gate.appendJudged(b.open.node, tree.Text, tree.NoNamespace, 0, t.Data) != 0 {
		return
	}
	previous := b.tree.Last(b.open.node)
	if b.open.class&b.redirecting != 0 {
		if at := b.placeIn(b.open.top); at.before != 0 {
			previous = b.tree.Prev(at.before)
		} else {
			previous = b.tree.Last(at.parent)
		}
	}
	if b.tree.Node(previous).Kind() == tree.Text {
		b.gate.extendText(previous, t.Data)
		b.textGrew(previous, t)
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
	if b.Streamed {
		b.streamContent(t, b.open.top)
	} else {
		b.attach(b.createComment(t))
	}
	return done
}

// appendComment puts a comment at the end of an open element, or of the document.
func (b *Builder) appendComment(parent Slot, t *tokenizer.Token) step {
	switch {
	case b.Streamed:
		b.streamContent(t, parent)
	case parent == Document:
		b.gate.put(location{parent: tree.Root}, b.createComment(t))
	default:
		b.gate.put(b.placeIn(parent), b.createComment(t))
	}
	return done
}

// mergeAttributes gives an open element those attributes of a tag that it lacks.
func (b *Builder) mergeAttributes(into Slot, t *tokenizer.Token) {
	element := b.open.entries[into].node
	switch {
	case b.Streamed:
	case b.Policy != nil:
		b.gate.merge(element, b.gate.allowedAttrs(b.create(t, tree.Element, tree.HTML, t.Name)))
	default:
		b.gate.merge(element, t.Data)
	}
	b.attributesMerged(into, t)
}
