package style

import (
	"cmp"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Child returns the style of a node whose parent has the given one. Its
// Display is None if the node is not rendered.
func (w *Walker) Child(parent Box, id tree.ID) Box {
	if parent.children() != allChildren && !w.shows(parent.children(), id) {
		return Box{}
	}
	switch w.tree.Node(id).Kind() {
	case tree.Text:
		return parent.inherit()
	case tree.Element:
		return w.element(parent, id)
	}
	return Box{}
}

// Hides reports whether a node's own style keeps it from being rendered.
func (w *Walker) Hides(id tree.ID) bool { return w.Child(Box{}, id).Display == None }

// Shown is Child, but gives a node that is not rendered the style that it would
// have if a script revealed it.
func (w *Walker) Shown(parent Box, id tree.ID) (_ Box, rendered bool) {
	if b := w.Child(parent, id); b.Display != None {
		return b, true
	}
	n := w.tree.Node(id)
	b := parent.inherit()
	if n.Kind() >= tree.Document {
		b.Display = Block
		return b, true
	}
	if n.NS() != tree.HTML {
		return b, false
	}
	byDefault, _ := htmlDefaults(w.tree, id, b)
	parent.show(allChildren)
	if b = w.element(parent, id); b.Display == None {
		b.Display = cmp.Or(byDefault.Display, Block)
	}
	return b, false
}

// shows reports whether a child is among those that its parent renders.
func (w *Walker) shows(children flags, id tree.ID) bool {
	t := w.tree
	n := t.Node(id)
	switch children {
	case tableParts, items:
		return n.Kind() != tree.Text || !IsBlank(t.Text(n.Span()))
	case summaryOnly:
		return n.Is(name.Summary) && !w.follows(id, func(id tree.ID) bool { return t.Node(id).Is(name.Summary) })
	case slottedOnly:
		return w.isSlotted(id)
	case optionsOnly:
		return n.Kind() == tree.Element
	case groupOptions:
		return n.Kind() == tree.Element && !n.Is(name.Optgroup)
	case svgShapes:
		return n.NS() == tree.SVG
	case firstShape:
		eligible := func(id tree.ID) bool { return t.Node(id).NS() == tree.SVG && !t.HasAttr(id, name.RequiredExtensions) }
		return eligible(id) && !w.follows(id, eligible)
	case svgSpans:
		return n.NS() == tree.SVG || n.Kind() == tree.Text
	case mathItems:
		return n.NS() == tree.MathML
	case firstMathItem:
		return n.NS() == tree.MathML && !w.follows(id, func(id tree.ID) bool { return t.Node(id).Kind() == tree.Element })
	}
	return false
}

// follows reports whether an earlier sibling matches.
func (w *Walker) follows(id tree.ID, match func(tree.ID) bool) bool {
	for id = w.tree.Prev(id); id != 0; id = w.tree.Prev(id) {
		if match(id) {
			return true
		}
	}
	return false
}

type slot struct {
	host tree.ID
	name string
}

// isSlotted reports whether the parent's shadow tree has a slot for a node.
func (w *Walker) isSlotted(id tree.ID) bool {
	t := w.tree
	host := t.Node(id).Parent()
	// The entry of the shadow root itself marks a host whose slots are listed.
	if root := t.Contents(host); !w.slots[slot{host: root}] {
		if w.slots == nil {
			w.slots = map[slot]bool{}
		}
		w.slots[slot{host: root}] = true
		for n := root; n != 0; n = t.Following(n, root) {
			if t.Node(n).Is(name.Slot) {
				offered, _ := t.Attr(n, name.Name)
				w.slots[slot{host, offered}] = true
			}
		}
	}
	wanted, _ := t.Attr(id, name.Slot)
	return w.slots[slot{host, wanted}]
}

func (w *Walker) element(parent Box, id tree.ID) Box {
	t := w.tree
	n := t.Node(id)
	b, final := parent.inherit(), false
	within := parent.children()
	switch n.NS() {
	case tree.HTML:
		if within == optionsOnly || within == groupOptions {
			return w.inSelect(parent, id)
		}
		b, final = htmlDefaults(t, id, b)
	case tree.SVG:
		b = svgDefaults(n.Name(), b, within)
		final = b.Display == None
	case tree.MathML:
		b = mathDefaults(t, id, b)
	}
	if final {
		return b
	}
	if n.Span().Len > 0 || w.cascade != nil {
		b = w.authored(id, b, parent)
	}

	if n.Is(name.HTML) && t.Node(n.Parent()).Kind() == tree.Document {
		b.Display = asRoot(b.Display)
	}
	if isItem := parent.flags&blockifies != 0; isItem || b.OutOfFlow() {
		b.Display = b.Display.blockified()
		if isItem {
			b.flags &^= outOfFlow // no line goes on around an item
		}
	}
	switch b.Display {
	case Contents:
		b.flags = b.flags&^(blockifies|outOfFlow) | parent.flags&blockifies
		if within == tableParts && b.children() == allChildren {
			b.show(tableParts)
		}
	case Table, InlineTable, RowGroup, Row:
		if b.children() == allChildren {
			b.show(tableParts)
		}
	case Column:
		b.show(noChildren)
	default:
		if b.Space == Preserve && b.flags&blockifies != 0 && b.children() == allChildren {
			b.show(items)
		}
	}
	if b.flags&pseudoMask != 0 && (b.children() != allChildren || b.HasItems()) {
		b.flags &^= pseudoMask // no line holds both the generated content and text
	}
	if n.First() != 0 && t.Contents(id) != 0 && !n.Is(name.Template) {
		b.show(slottedOnly)
	}
	return b
}

// inSelect styles a descendant of select or optgroup, where only options have boxes.
func (w *Walker) inSelect(parent Box, id tree.ID) Box {
	b := parent.inherit()
	switch w.tree.Node(id).Name() {
	case name.Option, name.Optgroup:
		b, _ = htmlDefaults(w.tree, id, b)
	case name.Datalist, name.Select:
		return Box{}
	default:
		b.Display = Contents
		b.show(parent.children())
	}
	return b
}

// authored lets an element's attributes and the page's sheets override its default style.
func (w *Walker) authored(id tree.ID, byDefault, parent Box) Box {
	t := w.tree
	n := t.Node(id)
	c := computed{Box: byDefault}
	var hints values // any rule overrides them
	var inline string
	for _, attr := range t.AttrsIn(n.Span()) {
		switch attr.Name {
		case name.Style:
			inline = t.Text(attr.Value)
		case name.Hidden:
			if c.skipsContents = ascii.EqualFold(t.Text(attr.Value), "until-found"); !c.skipsContents && n.NS() == tree.HTML {
				c.Display = None
			}
		case name.Popover:
			if n.NS() == tree.HTML && n.Name() != name.Dialog {
				c.Display = None
				c.flags |= positioned
			}
		case name.Display, name.Visibility:
			if n.NS() == tree.SVG {
				declarableNamed(t.Names.String(attr.Name)).set(&hints, t.Text(attr.Value))
			}
		}
	}
	declared := w.declared(id, inline)
	c.flags = c.flags&^(flags(declared.pseudoMask)<<beforeShift) | flags(declared.pseudo)<<beforeShift
	if hints != (values{}) {
		c.apply(&hints, byDefault, parent)
	} else if declared.values == (values{}) && !c.skipsContents {
		return c.Box
	}
	c.apply(&declared.values, byDefault, parent)
	return c.finish(n, byDefault.Display)
}

// declared returns the values that the sheets and the style attribute give an element.
func (w *Walker) declared(id tree.ID, inline string) result {
	if w.cascade == nil {
		if inline == "" {
			return result{}
		}
		var b block
		b.read(inline, nil)
		if !b.hasVariables {
			b.normal.override(&b.important)
			return result{values: b.normal}
		}
		w.cascade = cascadeOf(w.tree, &w.Options)
	}
	return w.cascade.resultFor(w.tree, id)
}
